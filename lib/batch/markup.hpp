#pragma once

#include <string>
#include <string_view>

// What the HTML and XML files share.
namespace mode13 {

/// `text` as the content of an element or of a quoted attribute. What XML cannot hold, which is
/// most control characters and any byte that is not UTF-8, is spelt out: `\x1b`.
std::string escape_markup(std::string_view text);

/// A relative path as a URL.
std::string escape_url(std::string_view path);

/// A whole page in the project's style. `title` is plain text, and `body` is HTML.
std::string html_page(std::string_view title, std::string_view style, std::string_view body);

}  // namespace mode13
