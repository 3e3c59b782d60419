// A page that is patched must not turn the control under a finger or the focus into another.

const CONTROLS = "button, a[href]";

// What pressing it would do.
function deed(control) {
  if (!control?.matches?.(CONTROLS)) return null;
  const target =
    control.getAttribute("href") ?? control.getAttribute("formaction") ?? control.form?.getAttribute("action");
  return JSON.stringify([target, control.name, control.value]);
}

export function keepingTheFocus(patch) {
  const focused = document.activeElement;
  const before = deed(focused);
  const label = before && focused.textContent;
  patch();
  if (before === null || (focused.isConnected && deed(focused) === before)) return;
  focused.blur();
  // Only a button with a name of its own can be told from its neighbours.
  const same = [...document.querySelectorAll(CONTROLS)].filter(
    (each) => deed(each) === before && each.textContent === label,
  );
  if (same.length === 1) same[0].focus({ preventScroll: true });
}

let pressed;

addEventListener("pointerdown", ({ target }) => {
  const control = target.closest?.(CONTROLS);
  pressed = { control, deed: deed(control) };
});

addEventListener(
  "click",
  (event) => {
    const control = event.target.closest?.(CONTROLS);
    if (!event.detail || !control || control !== pressed?.control || deed(control) === pressed.deed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);
