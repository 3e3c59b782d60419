// Draws the state on the page: what glows, what is pending, and what to do next.
import { ownTokens, paintBoard } from "./board.js";
import { coachingStep } from "./coach.js";
import { paintKeys } from "./keys.js";
import { showChanges } from "./motion.js";
import { has, like } from "./moves.js";
import { showFlash } from "./news.js";
import { paintSlots } from "./posts.js";
import { $, $$, aim, is, mark, options, pending, placeOf, say, state, step, word } from "./state.js";
import { isResting } from "./turn.js";

// A hint names one of the rules' moves, and these have no button of their own.
const TAPPED_AS = { contribute: { do: "point" }, settle: { do: "end_turn" } };

// Marks whatever leads on towards one of these moves.
function markTargets(name, among) {
  const { pick } = state;
  const picked = among.filter((move) => has(move, options()));
  const points = pick.card
    ? []
    : like({ do: "point" }, among).filter(({ project, job, track }) => !isResting({ project, job, track }));
  mark("[data-card]", name, ({ card }) => {
    if (pick.job) return has({ card }, picked);
    if (pick.card) return card !== pick.card && has({ do: "start", project: card }, picked);
    return has({ card }, among) || has({ do: "start", project: card }, among);
  });
  mark("[data-need]", name, ({ need }) => has({ do: "start", job: need }, picked));
  mark("[data-job]", name, (_, team) => has({ do: "recruit", ...placeOf(team) }, picked));
  mark("[data-seat]", name, ({ seat }) => has({ to: Number(seat) }, picked));
  mark("[data-track]", name, (_, token) => has({ do: "point", ...placeOf(token) }, points));
  mark("[data-mine]", name, (_, own) => has({ project: placeOf(own).project }, points));
  mark("[data-site]", name, ({ site: project }, site) => {
    const onlyInside = !site.matches(".v-open") && !ownTokens(site).length && has({ project }, points);
    return onlyInside || has({ do: "force", project }, picked) || has({ do: "recruit", project }, picked);
  });
  mark("[data-do]", name, (data) => has({ do: data.do }, among));
}

function nextTap() {
  const [{ pick }, picked] = [state, options()];
  if (!state.moves.length) return $(".v-could") ? "pick.could" : undefined;
  if (!picked.length) return undefined;
  if (pick.job) return "pick.payer";
  if (has({ do: "start", project: pick.card }, picked)) return "pick.job";
  if (has({ do: "recruit" }, picked)) return step() === "recruit" ? "pick.free_row" : "pick.row";
  if (picked[0].do === "start") return "pick.project";
  return picked[0].project ? "pick.site" : picked[0].to === undefined ? "pick.button" : "pick.seat";
}

function paintPrompt() {
  const [tip, coaching] = [$(".v-tip"), word(`coach.${coachingStep()}`)];
  say(tip, coaching ?? word(nextTap()));
  tip.classList.toggle("v-coach", Boolean(coaching));
  $(".v-standing").hidden = !tip.hidden;
  $("[data-no-coach]").hidden = !coaching;
}

function paintTray() {
  const { pick, unsure } = state;
  const [tray, picked] = [$(".v-tray"), $(".v-picked")];
  if (!picked.contains(pick.brief ?? null)) picked.replaceChildren(pick.brief ?? "");
  // A job card has nothing to read, and the board needs the room.
  const hasPlace = options().some((move) => move.job) || (!state.moves.length && $(".v-could"));
  tray.hidden = !pick.brief || (is("job", pick.card) && Boolean(hasPlace));
  tray.classList.toggle("v-aimed", !tray.hidden && aim() === "project" && has({ do: "force" }, options()));
  say($(".v-why"), pick.why);
  for (const button of $$("[data-play]")) {
    const { play } = button.dataset;
    button.hidden = !has({ do: play }, options()) || (play === "force" && aim() !== "nothing");
  }
  say(
    $(".v-question"),
    unsure && word(step() === "act" || step() === "wild" ? "sure.settle" : "sure.done"),
    $(".v-sure"),
  );
  say($("[data-anyway]"), word(`anyway.${unsure}`));
}

export function markMoreCards() {
  mark(".v-hand", "v-more", (_, hand) => hand.scrollWidth - hand.scrollLeft > hand.clientWidth + 16);
}

export function paint() {
  if (!$(".v-board")) return;
  const { moves, pick, hinted, round } = state;
  paintBoard();
  paintSlots();
  paintTray();
  paintPrompt();
  markTargets("v-can", moves);
  markTargets("v-hinted", hinted ? like(TAPPED_AS[hinted.do] ?? hinted, moves) : []);
  for (const token of $$("[data-track]")) token.toggleAttribute("data-repeat", moves.length > 0);
  for (const site of $$("[data-site]")) {
    site.querySelector("[data-mine]").toggleAttribute("data-repeat", !pick.card && Boolean(tokenOnRow(site)));
  }
  const lit = $("[data-site]:is(.v-can, .v-could)");
  mark("[data-site]", "v-dim", (_, site) => pick.card && lit && !site.matches(".v-can, .v-could"));
  mark("[data-card]", "v-up", ({ card }) => card === pick.card || card === pick.payer);
  mark("[data-card]", "v-dim", (_, card) => moves.length && !card.matches(".v-can, .v-up"));
  mark(
    "[data-card]",
    "pending",
    ({ card }) => has({ card }, pending()) || has({ do: "start", project: card }, pending()),
  );
  mark("[data-do]", "pending", (data) => data.do === state.waiting || has({ do: data.do }, pending()));
  mark("[data-seat]", "v-awaited", ({ seat }) => round.awaited.includes(Number(seat)));
  markMoreCards();
  showFlash();
  showChanges();
  paintKeys();
}

// The token that a closed row's own button stands for. Where there is a choice to make, there is none.
export function tokenOnRow(site) {
  const [token, another] = ownTokens(site);
  const certain = token?.matches(".v-can") || !site.querySelector("[data-track].v-can");
  return state.moves.length && !another && certain && step() !== "drop" ? token : undefined;
}

// Scrolls to something that can be tapped, unless one is in sight already.
export function reveal(marked = ".v-can") {
  for (const area of $$(":is(.v-board, .v-hand)")) {
    if (area.scrollHeight <= area.clientHeight && area.scrollWidth <= area.clientWidth) continue;
    const box = area.getBoundingClientRect();
    const targets = [...area.querySelectorAll(marked)].filter((target) => target.offsetParent);
    const inSight = (target) => {
      const { top, bottom, left, right } = target.getBoundingClientRect();
      return top >= box.top - 1 && bottom <= box.bottom + 1 && left >= box.left && right <= box.right;
    };
    if (!targets.some(inSight)) targets[0]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
