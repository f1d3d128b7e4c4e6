#include "batch/gallery.hpp"

#include <fmt/format.h>

#include "batch/markup.hpp"

namespace mode13 {
namespace {

constexpr std::string_view kGalleryStyle = R"css(
main { display: grid; gap: 16px; grid-template-columns: repeat(auto-fill, minmax(250px, 1fr)) }
.card { padding: 10px }
.card a { display: flex; height: 190px; align-items: center; justify-content: center }
.card img { width: auto; height: auto; max-width: 100%; max-height: 100% }
figcaption { margin-top: 8px }
figcaption span { display: block; font-size: 13px }
.failed { border-color: var(--bad) }
.failed pre { max-height: 190px; overflow: auto; color: var(--bad) }
)css";

std::string picture_card(const Plan& plan, const Job& job, const Rendered& rendered) {
  const std::filesystem::path output = plan.output(job, rendered.frames);
  const std::filesystem::path first =
      output.parent_path() / plan.files(job, rendered.frames).front().filename();
  return fmt::format(
      R"(<figure class="card"><a href="{0}"><img src="{1}" alt="{2}" loading="lazy"></a>)"
      R"(<figcaption><b>{2}</b><span class="dim">{3}x{4}, {5} frame{6}, {7:.1f} KB</span>)"
      "</figcaption></figure>\n",
      escape_url(output.native()), escape_url(first.native()), escape_markup(job.name),
      rendered.size.width, rendered.size.height, rendered.frames, rendered.frames == 1 ? "" : "s",
      static_cast<double>(rendered.bytes) / 1000);
}

std::string failure_card(const JobResult& result) {
  return fmt::format(R"(<figure class="card failed"><pre>{}</pre><figcaption><b>{}</b>)"
                     "<span class=\"dim\">failed</span></figcaption></figure>\n",
                     escape_markup(Error(result.messages).what()), escape_markup(result.job->name));
}

}  // namespace

std::string gallery_page(const Plan& plan, std::span<const JobResult> results) {
  std::map<std::string_view, const JobResult*> own;
  for (const JobResult& result : results) own[result.job->name] = &result;
  std::string cards;
  int shown = 0;
  for (const Job& job : plan.jobs()) {
    const JobResult* result = own[job.name];
    if (result != nullptr && result->status == JobResult::kFailed) {
      cards += failure_card(*result);
    } else if (result != nullptr) {
      cards += picture_card(plan, job, result->rendered);
      ++shown;
    } else if (const std::optional<Record> record = read_record(plan, job)) {
      cards += picture_card(plan, job, record->rendered);
      ++shown;
    }
  }
  return html_page("Gallery", kGalleryStyle,
                   fmt::format("<p class=\"dim\">{} of {} rendered</p>\n<main>\n{}</main>\n", shown,
                               plan.jobs().size(), cards));
}

}  // namespace mode13
