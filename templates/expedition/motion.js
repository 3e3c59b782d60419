// Motions that only decorate: the page is already in its new state, and nothing here takes a tap.

const CALM = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(0.2, 0.8, 0.3, 1)";
const CONFETTI = ["sun", "coral", "leaf", "sky", "plum", "rose"];
const CARD_HEIGHT = 4.2; // em, as in cards.css
const FLIGHT = 320; // ms

const centre = (box) => [box.left + box.width / 2, box.top + box.height / 2];

function offset(from, to) {
  const [[x, y], [toX, toY]] = [centre(from), centre(to)];
  return `${toX - x}px ${toY - y}px`;
}

// It lives outside the regions, so that no update disturbs it, and goes when its motion ends.
function float(element, [x, y], keyframes, timing) {
  element.classList.add("xs-floating");
  element.setAttribute("aria-hidden", "true");
  Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
  document.body.append(element);
  const motion = element.animate(keyframes, { fill: "both", ...timing });
  motion.onfinish = motion.oncancel = () => element.remove();
}

export function flyIn(element, from) {
  const to = element.getBoundingClientRect();
  if (CALM.matches || !to.width || !from?.width) return;
  const start = { translate: offset(to, from), rotate: "-14deg" };
  element.animate([start, { translate: "0 0", rotate: "0deg" }], { duration: FLIGHT, easing: EASE });
}

// `cards` are copies, each with the box where its original lay.
export function sweep(cards, to) {
  if (CALM.matches || !to?.width) return;
  for (const [index, { copy, box }] of cards.entries()) {
    copy.style.fontSize = `${box.height / CARD_HEIGHT}px`;
    const gone = { translate: offset(box, to), scale: 0.35, rotate: "25deg", opacity: 0 };
    float(copy, [box.left, box.top], [{ opacity: 1, offset: 0.75 }, gone], {
      duration: 420,
      delay: 30 * index,
      easing: "ease-in",
    });
  }
}

export function cheer(element, pieces, reach) {
  const box = element.getBoundingClientRect();
  if (CALM.matches || !box.width) return;
  element.animate({ scale: [1, 1.5, 1], rotate: ["0deg", "-10deg", "0deg"] }, { duration: 650, easing: "ease-in-out" });
  for (let index = 0; index < pieces; index++) {
    const piece = document.createElement("span");
    piece.className = "xs-confetti";
    piece.style.background = `var(--${CONFETTI[index % CONFETTI.length]})`;
    const [angle, far] = [(2 * Math.PI * index) / pieces, reach * (0.4 + 0.6 * Math.random())];
    const [x, y] = [far * Math.cos(angle), far * Math.sin(angle)];
    const path = [
      { translate: "0 0", easing: EASE },
      { translate: `${x}px ${y}px`, opacity: 1, easing: "ease-in" },
      { translate: `${1.1 * x}px ${y + reach / 2}px`, rotate: `${720 * Math.random()}deg`, opacity: 0 },
    ];
    float(piece, centre(box), path, { duration: 900 + 2 * reach });
  }
}
