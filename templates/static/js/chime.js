// Colours the lesson's clock, and chimes at the warning and at zero.
import { sound } from "./sounds.js";

let left = 0;

document.addEventListener("countdown", ({ target, detail: seconds }) => {
  const clock = target.closest("[data-warning]");
  if (!clock) return;
  const warning = Number(clock.dataset.warning);
  clock.classList.toggle("warning", seconds <= warning);
  clock.classList.toggle("zero", seconds === 0);
  if (left > 0 && seconds === 0) sound("zero");
  else if (left > warning && seconds <= warning) sound("warning");
  left = seconds;
});

// Play can end before the clock shows 0:00.
document.addEventListener("updated", () => {
  if (left === 0 || document.querySelector("[data-warning]")) return;
  sound("zero");
  left = 0;
});
