// Small motions that show what changed. None moves a target or takes a tap.
import { $, $$, mySeat, placeOf } from "./state.js";

const COLOURS = ["sun", "coral", "sky", "leaf", "plum", "rose"];
const still = matchMedia("(prefers-reduced-motion: reduce)");
const last = { positions: undefined, scores: [] };

const sound = (name) => document.dispatchEvent(new CustomEvent("sound", { detail: name }));

function animate(element, frames, duration, options = {}) {
  if (element && !still.matches) return element.animate(frames, { duration, easing: "ease-out", ...options });
}

export const flip = (element) => animate(element, [{ transform: "perspective(30em) rotateX(90deg)" }, {}], 250);

export function announceRound() {
  animate($(".v-happening"), [{ transform: "perspective(30em) rotateX(450deg)" }, {}], 700);
  sound("event");
}

export function announceTurn() {
  animate($(".v-top"), [{ boxShadow: "0 0 0 100vmax #ffc83d99" }, { boxShadow: "0 0 0 100vmax #ffc83d00" }], 700);
  sound("turn");
}

export function celebrate() {
  sound("close");
  if (still.matches) return;
  for (let n = 0; n < 36; n++) {
    const piece = document.body.appendChild(document.createElement("i"));
    piece.className = "v-confetti";
    piece.style.background = `var(--${COLOURS[n % COLOURS.length]})`;
    const [x, y] = [(Math.random() - 0.5) * 100, Math.random() * 80 - 35];
    const end = { transform: `translate(${x}vw, ${y}vh) rotate(${Math.random() * 900}deg)`, opacity: 0 };
    animate(piece, [{ opacity: 1 }, { opacity: 1, offset: 0.7 }, end], 900 + Math.random() * 700).onfinish = () =>
      piece.remove();
  }
}

function moveTokens() {
  const positions = new Map();
  for (const token of $$("[data-track]")) {
    const [key, at] = [JSON.stringify(placeOf(token)), token.dataset.said];
    const before = last.positions?.get(key);
    positions.set(key, at);
    if (!last.positions || before === at) continue;
    const from = before ? { scale: 1.25, filter: "brightness(1.3)" } : { translate: "0 -30px", opacity: 0 };
    const own = token.matches(`.v-s${mySeat()}`);
    animate(token, [from, {}], 350);
    if (own) animate(token.closest("[data-site]").querySelector("[data-mine]"), [from, {}], 350);
    if (own) sound("place");
  }
  last.positions = positions;
}

// The number itself is the server's, so the count is drawn over it.
function countUp(score, from, to) {
  const began = performance.now();
  (function frame() {
    const share = (performance.now() - began) / 900;
    score.dataset.counting = Math.round(from + (to - from) * Math.min(1, share));
    if (share < 1) requestAnimationFrame(frame);
    else delete score.dataset.counting;
  })();
  animate(score, [{ scale: 1 }, { scale: 1.5, color: "#ffc83d" }, { scale: 1 }], 900);
}

export function showChanges() {
  moveTokens();
  $$(".v-seats b").forEach((score, seat) => {
    const [from, to] = [last.scores[seat], Number(score.textContent)];
    if (to > from && !still.matches) countUp(score, from, to);
    last.scores[seat] = to;
  });
}
