// Play by keyboard. The hand is one Tab stop, arrows move along it, Enter chooses, and Enter again confirms.

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const LEGAL = '[aria-disabled="false"]';
const shown = (root, selector) => [...root.querySelectorAll(selector)].filter((each) => each.offsetParent);
const table = () => document.querySelector(".xs-table:not([hidden])");
let byKeyboard = false;

// The tasks while this player must pick one, and otherwise the hand.
function choices(root) {
  return shown(root, root.querySelector(`[data-task]${LEGAL}`) ? "[data-task]" : "[data-card]");
}

function entry(buttons) {
  const first = (selector) => buttons.find((button) => button.matches(selector));
  return first(":focus") ?? first('[aria-pressed="true"]') ?? first(LEGAL) ?? buttons[0];
}

export function paintTabStops(root) {
  for (const group of ["[data-card]", "[data-task]"]) {
    const buttons = [...root.querySelectorAll(group)];
    const stop = entry(buttons);
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  }
}

function moveAlong(root, focused, step) {
  const buttons = focused.matches("[data-card]") ? shown(root, "[data-card]") : choices(root);
  const index = buttons.indexOf(focused);
  (index < 0 ? entry(buttons) : buttons.at((index + step) % buttons.length))?.focus();
  paintTabStops(root);
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  byKeyboard = true;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const root = table();
  if (target !== document.body && !target.closest(".xs, .xs-sheet")) return;
  if (key === "Enter" && event.repeat) {
    event.preventDefault(); // a key that is held down would choose a card and play it too
  } else if (key === "Escape") {
    const ways = '[data-open="table"], [data-switch="play"], .xs-table [aria-pressed="true"]:not([name])';
    shown(document, `${ways}, .xs-onward [open] > summary`)[0]?.click();
  } else if (key in STEPS && root && !target.closest(".xs-side")) {
    event.preventDefault();
    moveAlong(root, target, STEPS[key]);
  }
});
document.addEventListener("pointerdown", () => {
  byKeyboard = false;
});

// On the window, so that it runs after table.js has painted the choice.
addEventListener("click", ({ target }) => {
  const root = table();
  if (!byKeyboard || !root) return;
  if (target.matches(':is([data-card], [data-task])[aria-pressed="true"]')) shown(root, "[data-confirms]")[0]?.focus();
  else if (target.matches('[data-switch], [data-open="table"], [data-confirms]')) entry(choices(root))?.focus();
});

// A button that has done its job leaves the page, and would take the focus with it.
document.addEventListener("updated", () => {
  const root = table();
  if (byKeyboard && root && document.activeElement === document.body) entry(choices(root))?.focus();
});
