#pragma once

#include <string_view>

// The fixed parts of the report. No name or message is ever written into them.
namespace mode13 {

inline constexpr std::string_view kReportStyle = R"css(
h2 { margin: 0; font-size: 18px }
.card { margin: 18px 0 }
.badge { margin-right: 8px; padding: 1px 10px; border: 1px solid; border-radius: 20px;
  font-size: 13px; font-weight: 600; vertical-align: 2px; color: var(--good) }
.badge.failed, .badge.error { color: var(--bad) }
.badge.missing { color: var(--warn) }
h2 .dim { margin-left: 8px; font-size: 13px; font-weight: 400 }
summary { cursor: pointer; font-weight: 600 }
ul { columns: 280px; margin: 8px 0 0 }
input { accent-color: var(--accent) }
button { padding: 3px 14px; border: 1px solid var(--line); border-radius: 6px; font: inherit;
  color: inherit; background: var(--page); cursor: pointer }
button:disabled { opacity: .4; cursor: default }
.viewer { outline: none }
.controls { display: flex; flex-wrap: wrap; gap: 10px; align-items: center; margin: 12px 0 8px }
.controls output { flex: 1; font-weight: 600 }
.frame { display: grid; gap: 12px; grid-template-columns: repeat(4, minmax(0, 1fr)) }
.enlarged .frame { grid-template-columns: repeat(2, minmax(0, 1fr)) }
@media (max-width: 760px) { .frame { grid-template-columns: repeat(2, minmax(0, 1fr)) } }
.frame img { width: 100% }
.frame figure { display: flex; flex-direction: column }
figcaption { color: var(--dim); font-size: 12px; letter-spacing: .06em; text-transform: uppercase }
.absent { flex: 1; display: grid; place-items: center; margin: 0; padding: 12px; color: var(--dim);
  border: 1px dashed var(--line); text-align: center }
.wipe { position: relative; --split: 50% }
.wipe .expected { position: absolute; inset: 0; clip-path: inset(0 calc(100% - var(--split)) 0 0) }
.wipe::after { content: ""; position: absolute; inset: 0 auto 0 var(--split); width: 2px;
  background: #fff; box-shadow: 0 0 0 1px #0008; pointer-events: none }
.split { width: 100%; margin: 6px 0 0 }
)css";

inline constexpr std::string_view kReportControls = R"html(<div class="controls">
<button class="previous" aria-label="Previous frame">&larr;</button>
<input class="step" type="range" min="0" value="0" aria-label="Frame">
<button class="next" aria-label="Next frame">&rarr;</button>
<output></output>
<label><input class="enlarge" type="checkbox"> Enlarge</label>
</div>
)html";

inline constexpr std::string_view kReportScript = R"html(<template id="slider"><figure>
<figcaption>slider: expected | actual</figcaption><div class="wipe"></div>
<input class="split" type="range" step="any" value="50" aria-label="Expected against actual">
</figure></template>
<script>
function addSlider(viewer, frame) {
  const slider = document.querySelector("#slider").content.firstElementChild.cloneNode(true);
  const wipe = slider.querySelector(".wipe");
  for (const kind of [".actual", ".expected"]) wipe.append(frame.querySelector(kind).cloneNode());
  const splitAt = percent => {
    for (const each of viewer.querySelectorAll(".wipe")) {
      each.style.setProperty("--split", percent + "%");
      each.nextElementSibling.value = percent;
    }
  };
  slider.querySelector(".split").oninput = event => splitAt(event.target.value);
  wipe.onpointermove = event => splitAt(100 * event.offsetX / wipe.clientWidth);
  frame.append(slider);
}

for (const viewer of document.querySelectorAll(".viewer")) {
  const frames = [...viewer.querySelectorAll(".frame")];
  const [previous, step, next, enlarge] =
      [".previous", ".step", ".next", ".enlarge"].map(name => viewer.querySelector(name));
  const show = index => {
    step.value = index;
    const shown = step.valueAsNumber;
    frames.forEach((frame, i) => frame.hidden = i != shown);
    viewer.querySelector("output").textContent = frames[shown].dataset.caption;
    previous.disabled = shown == 0;
    next.disabled = shown == frames.length - 1;
  };
  for (const frame of frames) if (frame.querySelector(".difference")) addSlider(viewer, frame);
  step.max = frames.length - 1;
  step.oninput = () => show(step.value);
  previous.onclick = () => show(step.valueAsNumber - 1);
  next.onclick = () => show(step.valueAsNumber + 1);
  enlarge.onchange = () => viewer.classList.toggle("enlarged", enlarge.checked);
  viewer.onkeydown = event => {
    if (event.target.type != "range") ({ArrowLeft: previous, ArrowRight: next})[event.key]?.click();
  };
  show(0);
}
</script>
)html";

}  // namespace mode13
