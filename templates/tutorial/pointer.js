// Rings what the tutorial's prompt points at. The table changes under it in many ways, so it looks again often.
const LOOK_EVERY = 120; // ms
const MARGIN = 5; // px

const ring = Object.assign(document.createElement("div"), { className: "guide-ring", hidden: true });
document.body.append(ring);
let ringed;
let passingOn = false;

const isShown = (element) => element.getClientRects().length > 0 && getComputedStyle(element).visibility === "visible";
const find = (selectors) => selectors.flatMap((selector) => [...document.querySelectorAll(selector)]).find(isShown);
const nextButton = () => document.querySelector(".guide button");
const listed = (name) => JSON.parse(document.querySelector(".guide")?.dataset[name] ?? "[]");

// Whatever covers the table must be put away before a move.
function target() {
  const [own, closers] = [listed("pointsAt"), listed("closers")];
  if (!own.length) return undefined;
  return find(nextButton() ? own : [...closers, ...own]);
}

function point() {
  const element = target();
  if (element !== ringed) element?.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (element !== ringed) ringed?.classList.remove("guide-ringed");
  element?.classList.add("guide-ringed");
  ringed = element;
  ring.hidden = !element;
  if (!element) return;
  const box = element.getBoundingClientRect();
  const [left, top] = [Math.max(0, box.left - MARGIN), Math.max(0, box.top - MARGIN)];
  const width = Math.min(innerWidth, box.right + MARGIN) - left;
  const height = Math.min(innerHeight, box.bottom + MARGIN) - top;
  Object.assign(ring.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  // An arrow says "tap here", so there is none on what is only to be looked at.
  ring.classList.toggle("guide-look", Boolean(nextButton()) && !element.matches(listed("closers").join() || ":not(*)"));
}

// Putting away what a prompt is about is as good as its Next button, and the other way round.
document.addEventListener(
  "click",
  ({ target: tapped }) => {
    if (passingOn) return;
    passingOn = true;
    if (listed("closers").some((selector) => tapped.closest(selector))) nextButton()?.click();
    else if (tapped.closest(".guide button")) find(listed("closers"))?.click();
    passingOn = false;
  },
  true,
);
document.addEventListener("click", () => setTimeout(point));
document.addEventListener("updated", () => setTimeout(point));
setInterval(point, LOOK_EVERY);
