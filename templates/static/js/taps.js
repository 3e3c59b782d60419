// A tap applies to what the player saw. The page changes faster than a double tap, whose second half would
// land on whatever came next, so for a moment the tapped spot takes no other tap.
// This is no module, so that it runs before a new page can be tapped.
// A counter that is meant to be tapped again and again says so with `data-repeat`.

{
  const DOUBLE_TAP = 550; // ms
  const TO_NOTICE = 400; // ms: after the page has answered the tap, since on a slow network that comes later
  const SLOWEST_ANSWER = 3000; // ms
  const NEAR = 40; // px: the most that the spot reaches from the finger, within the control
  const SLIP = 10; // px: the least, since a finger does not land twice on one point
  const CONTROLS = "button, a[href], summary, label:has([type=checkbox]), [type=checkbox]";
  const SAVED = "tapped spot";
  let last = { until: 0 };

  function spotOf({ clientX: x, clientY: y }, element) {
    const box = element.getBoundingClientRect();
    const reach = (room) => Math.min(NEAR, Math.max(SLIP, room));
    return { left: x - reach(x - box.left), right: x + reach(box.right - x), top: y - reach(y - box.top), bottom: y + reach(box.bottom - y) };
  }

  function cover({ left, right, top, bottom }, duration) {
    const guard = document.createElement("div");
    guard.className = "tap-guard";
    Object.assign(guard.style, { left: `${left}px`, top: `${top}px`, width: `${right - left}px`, height: `${bottom - top}px` });
    // Or the second tap would take the focus from a field.
    guard.addEventListener("mousedown", (event) => event.preventDefault());
    document.documentElement.append(guard);
    setTimeout(() => guard.remove(), duration);
  }

  function isSecondHalf(event, control) {
    if (event.target.matches(".tap-guard")) return true;
    if (Date.now() >= last.until) return false;
    if (last.counter && control === last.control) return false;
    // A key has no place, and presses whatever has the focus.
    if (!event.detail) return last.byKey && control === last.control;
    const { clientX: x, clientY: y } = event;
    return last.counter && x >= last.left && x <= last.right && y >= last.top && y <= last.bottom;
  }

  addEventListener("click", (event) => {
    if (!event.isTrusted) return;
    const control = event.target.closest(CONTROLS);
    if (isSecondHalf(event, control)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    // A label passes its click on to its field, and a field is tapped twice to select a word.
    if (event.target.closest("select, textarea, input:not([type=checkbox])") || (event.target.labels && last.control?.control === event.target)) return;
    const spot = { ...spotOf(event, control ?? event.target), until: Date.now() + DOUBLE_TAP };
    last = { ...spot, control, byKey: !event.detail, counter: control?.matches("[data-repeat]") };
    if (last.byKey || last.counter) return;
    last.unanswered = true;
    cover(spot, DOUBLE_TAP);
    sessionStorage.setItem(SAVED, JSON.stringify(spot));
  }, true);

  // What the tap brought, an update or another page, is new to the player.
  function coverAgain() {
    const spot = JSON.parse(sessionStorage.getItem(SAVED));
    if (spot && Math.abs(Date.now() - spot.until) < SLOWEST_ANSWER) cover(spot, TO_NOTICE);
  }
  document.addEventListener("updated", () => {
    if (!last.unanswered) return;
    last.unanswered = false;
    coverAgain();
  });
  addEventListener("pageshow", coverAgain);
  coverAgain();
}
