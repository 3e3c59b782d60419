// Announces headlines one at a time, counts scores up, and lets a table's sentences of praise take turns.
import { fitAll } from "./fit.js";
import { morph } from "./morph.js";
import { sound } from "./sounds.js";

const stage = document.getElementById("announcement");
const seen = new Set();
let queue = [];
let timer;

function announceNext() {
  clearTimeout(timer);
  stage.replaceChildren(...queue.splice(0, 1));
  fitAll();
  const tune = stage.querySelector("[data-tune]")?.dataset.tune;
  if (tune) sound(tune);
  // Tables often begin a round together: a queue moves faster, so that no reveal is stale.
  if (stage.firstChild) timer = setTimeout(announceNext, queue.length > 1 ? 3500 : 7000);
}

document.addEventListener("updated", () => {
  const playing = document.querySelector(".stage-play:not(.paused)");
  const standing = new Map(
    [...document.querySelectorAll("[data-region] [data-headline]")].map((one) => [one.dataset.headline, one]),
  );
  for (const [id, headline] of standing) {
    if (!seen.has(id)) queue.push(headline.cloneNode(true));
    seen.add(id);
  }
  // One that was taken back is withdrawn. The others are kept up to date, since a name may have changed.
  const stands = (one) => playing && standing.has(one.dataset.headline);
  queue = queue.filter(stands).map((one) => standing.get(one.dataset.headline).cloneNode(true));
  const showing = stage.firstElementChild;
  if (!showing || !stands(showing)) announceNext();
  else morph(showing, standing.get(showing.dataset.headline).innerHTML);
  takeTurns();
  fitAll();
  countUp();
  fanfare();
});

let onPodium;

function fanfare() {
  const key = document.querySelector(".one-table:has(.podium), .all-tables")?.dataset.key;
  if (key && key !== onPodium) sound("podium");
  onPodium = key;
}

const COUNTING = 900; // milliseconds
const counted = new WeakMap();

function countUp() {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  for (const score of document.querySelectorAll("[data-score]")) {
    const [from, to, start] = [counted.get(score), Number(score.dataset.score), performance.now()];
    counted.set(score, to);
    if (still || !(to > from)) continue;
    score.animate({ scale: [1, 1.35, 1] }, COUNTING);
    const step = () => {
      if (score.dataset.score !== String(to)) return;
      const share = Math.min(1, (performance.now() - start) / COUNTING);
      score.textContent = Math.round(from + (to - from) * share);
      if (share < 1) requestAnimationFrame(step);
    };
    step();
  }
}

function takeTurns() {
  const turn = Math.floor(performance.now() / 6000);
  for (const { children } of document.querySelectorAll("[data-take-turns]")) {
    for (const child of children) child.classList.toggle("showing", child === children[turn % children.length]);
  }
}
setInterval(takeTurns, 500);

// Any touch also lets the page chime, so the button has done its job either way.
addEventListener("click", ({ target }) => {
  if (target.closest(".full-screen")) document.documentElement.requestFullscreen?.();
  document.body.classList.add("touched");
});
