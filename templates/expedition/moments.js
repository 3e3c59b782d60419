// Notices what an update changed on a player's device, and marks it with a motion and a sound.
import { cheer, flyIn, sweep } from "./motion.js";

const LINGER = 1300; // ms that a finished trick lies on a table that has the previous trick beside it
const one = (selector) => document.querySelector(`.phone-page ${selector}`);
const all = (selector) => [...document.querySelectorAll(`.phone-page ${selector}`)];
const boxOf = (element) => element?.getBoundingClientRect();
const placeOf = (seat) => one(`[data-seat="${seat}"]`);
const seatOf = (card) => card.parentElement.className.match(/xs-s(\d)/)[1];
const sound = (name) => document.dispatchEvent(new CustomEvent("sound", { detail: name }));
const played = () => all(".xs-ring [data-region] .xcard");
let before;
let lying; // the finished trick, until it is swept away

// It reads only classes and attributes, since a translator may rewrite any text.
function look() {
  return {
    root: one(".xs[data-mission]"),
    cards: played().map((card) => `${seatOf(card)} ${card.getAttribute("aria-label")}`),
    winner: one(".xs-finished [data-turn]")?.dataset.turn,
    done: all(".xs-place .xtask").map((task) => task.matches(".xt-done")),
    urgent: one(".xs-urgent") !== null,
    sent: one(".xs-ring .xs-pending") !== null,
    flying: one(":is(.xs[data-mission], .xs-causes)") !== null,
    outcome: one(".xs-won") ? "win" : one(".xs-lost") ? "lose" : null,
  };
}

function sweepAway() {
  if (!lying) return;
  clearTimeout(lying.timer);
  sweep(lying.cards, boxOf(placeOf(lying.winner)));
  lying = null;
}

function layDown(winner) {
  // A card may be in flight, so its slot says where it lies.
  const cards = played().map((card) => ({ copy: card.cloneNode(true), box: boxOf(card.parentElement) }));
  const timer = setTimeout(() => {
    const ring = one(".xs-docked .xs-finished");
    if (!ring) return;
    ring.classList.add("xs-swept");
    sweepAway();
  }, LINGER);
  lying = { winner, timer, cards: cards.filter(({ box }) => box.width) };
}

function markTrick(now) {
  const fresh = played().filter((_, index) => !before.cards.includes(now.cards[index]));
  if (fresh.length || !now.winner) one(".xs-swept")?.classList.remove("xs-swept");
  if (fresh.length || now.sent) sweepAway();
  for (const card of fresh) {
    const landed = before.sent && card.closest(".xs-row0");
    if (!landed) flyIn(card, boxOf(placeOf(seatOf(card))));
  }
  if (fresh.length) sound("place");
  if (fresh.length && now.winner) layDown(now.winner);
}

function markTasks(now) {
  for (const [index, task] of all(".xs-place .xtask").entries()) {
    if (now.done[index] && before.done[index] === false) cheer(task, 14, 90);
  }
}

export function markMoments() {
  const now = look();
  if (now.root && now.root === before?.root) {
    markTrick(now);
    markTasks(now);
  } else {
    clearTimeout(lying?.timer);
    lying = null;
  }
  if (before && now.urgent && !before.urgent) sound("turn");
  if (before?.flying && now.outcome) {
    sound(now.outcome);
    if (now.outcome === "win") cheer(one(".xs-won > .icon"), 60, Math.min(innerWidth, innerHeight) * 0.7);
  }
  before = now;
}
