// A presenter's clicker is a keyboard. It presses the yellow button, on the console or on her projector page.
import { notify, send } from "./forms.js";

const STEPS = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, " ": 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };
// A clicker cannot answer a dialog, so it confirms with a second press: no bounce, and not long after.
const SOONEST = 600; // ms
const LATEST = 8000;
let tabbing = false; // Space then presses the button that was tabbed to
let warned = {};
let listedAt = -Infinity; // when the list of names that holds the button was opened

addEventListener("pointerdown", () => {
  tabbing = false;
});

// A bounce or a double click must not pass names that she has had no time to see.
const isTooSoon = (button) => button.closest(".names-first") && performance.now() - listedAt < SOONEST;

addEventListener(
  "click",
  (event) => {
    const { target } = event;
    if (target.closest(".names-first > summary")) {
      listedAt = performance.now();
      if (tabbing) setTimeout(() => document.querySelector("#next-step").focus());
    } else if (target.closest("#next-step") && isTooSoon(target)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

function isConfirmed(button) {
  if (!button.dataset.confirm) return true;
  const since = performance.now() - warned.at;
  if (warned.button === button.value && since < LATEST) return since >= SOONEST;
  warned = { button: button.value, at: performance.now() };
  notify(`${button.dataset.confirm} ${button.form.dataset.again}`);
  return false;
}

addEventListener("keydown", (event) => {
  if (event.key === "Tab") tabbing = true;
  const button = document.querySelector("button#next-step");
  const by = STEPS[event.key];
  const busy = event.target.closest?.("input, select, textarea") || (event.key === " " && tabbing);
  if (!button || !by || busy || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  // Or letting go of Space would press the button that was last clicked.
  if (!tabbing) document.activeElement?.blur();
  if (event.repeat) return;
  if (by < 0) {
    warned = {};
    send(button.form, {}, { url: button.form.dataset.back });
  } else if (button.closest(".names-first:not([open])")) {
    button.closest(".names-first").querySelector("summary").click();
  } else if (!isTooSoon(button) && isConfirmed(button)) {
    send(button.form, { at: button.value });
  }
});
