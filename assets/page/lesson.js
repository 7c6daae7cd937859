"use strict";
const steps = [...document.querySelectorAll("section")];

for (const step of steps) {
  const slider = step.querySelector("input");
  if (!slider) continue;
  const picture = step.querySelector("img"), output = step.querySelector("output");
  const frames = [...step.querySelector("template").content.children];
  const own = picture.src;  // Its frame has no source of its own.
  const show = () => {
    const frame = frames[slider.valueAsNumber];
    picture.src = frame.getAttribute("src") || own;
    output.textContent = frame.alt;
    slider.setAttribute("aria-valuetext", frame.alt);
  };
  // A value that changed its width would move the slider under the finger.
  output.style.width = Math.max(...frames.map(frame => frame.alt.length)) + 0.5 + "ch";
  slider.addEventListener("input", show);
  slider.parentElement.hidden = false;
  show();
}

// The step that has the keyboard if it is in sight, or else the first that is mostly so; -1 above them all.
function currentStep() {
  const isInSight = step => {
    const box = step.getBoundingClientRect();
    return box.top < innerHeight / 2 && box.bottom > Math.min(box.height, innerHeight) / 2;
  };
  const focused = steps.findIndex(step => step.contains(document.activeElement));
  const box = steps[focused]?.getBoundingClientRect();
  if (box && box.top < innerHeight && box.bottom > 1) return focused;
  return scrollY > 0 ? steps.findIndex(isInSight) : -1;
}

// A clicker sends Page Down and Page Up, or the arrows. On a slider the arrows are its own.
addEventListener("keydown", event => {
  const arrows = event.target.matches("input") ? {} : { ArrowRight: 1, ArrowLeft: -1 };
  const move = { PageDown: 1, PageUp: -1, ...arrows }[event.key];
  if (!move || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const current = currentStep();
  // A step that is taller than the screen is paged through as usual.
  if (event.key === "PageDown" && steps[current]?.getBoundingClientRect().bottom > innerHeight + 32) return;
  const next = steps[current + move];
  if (!next) return;
  event.preventDefault();
  next.focus({ preventScroll: true });
  next.scrollIntoView();
});
