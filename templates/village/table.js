// The Village on a device: tap a card, then where it goes. The server lists what is legal and words what is not.
import { notify, send } from "../js/forms.js";
import { ownTokens, paintBoard } from "./board.js";
import { learn } from "./coach.js";
import { fetchCard, open, read, showSheet, tapSheet } from "./dialog.js";
import { leadOn } from "./keys.js";
import { announceRound, announceTurn } from "./motion.js";
import { expand, has, like } from "./moves.js";
import { flash, followNews, forgetFlashes } from "./news.js";
import { markMoreCards, paint, reveal, tokenOnRow } from "./paint.js";
import { post, purposeOf, readPosts } from "./posts.js";
import { $, $$, aim, allOpen, can, form, is, options, pending, placeOf, siteOf, state, step, word } from "./state.js";
import {
  DOUBLE_TAP,
  finishUndoing,
  justCounted,
  movesFor,
  movesToEnd,
  noteUndo,
  sendAll,
  withShortcuts,
} from "./turn.js";

const HURRY = 15; // seconds

const holds = (card) => $$("[data-card]").some(({ dataset }) => dataset.card === card);

// An illegal move is sent too: the answer says why not.
async function play(...moves) {
  if (!moves.length) return;
  const { pick } = state;
  Object.assign(state, { unsure: undefined, hinted: undefined, pick: can(moves[0]) ? {} : pick });
  if (moves.at(-1).do === "point") setTimeout(paint, DOUBLE_TAP + 10); // when the token has rested
  const ok = await sendAll(moves);
  if (ok && ["recruit", "force", "end_turn"].includes(moves.at(-1).do)) learn(moves.at(-1).do);
  if (!ok && !state.pick.card && holds(pick.card)) state.pick = pick;
  paint();
}

// Asks the server why it would refuse the card's likeliest move.
async function whyNot(card) {
  const siteWith = (job = "") => $(`[data-site]${job && ` [data-job="${job}"]`}`)?.closest("[data-site]").dataset.site;
  let move = { do: "recruit", card, job: card, project: siteWith(is("job", card) ? card : "") ?? "" };
  if (step() === "give") move = { do: "give", card };
  else if (is("force", card)) move = { do: "force", card, project: aim() === "project" ? siteWith() : undefined };
  else if (is("project", card)) {
    const jobs = $$("[data-need]").map(({ dataset }) => dataset.need);
    const job = jobs.find((one) => is("job", one)) ?? jobs[0];
    move = { do: "start", project: card, card: job, job };
  }
  const { reason, text } = await send(form(), { why: "", move: JSON.stringify(move) }, { quiet: true });
  const own = { "village.no.not_on_board": "no.job", "village.no.not_in_hand": "no.project" }[reason];
  return own ? word(own) : text;
}

async function explainPick() {
  const { pick, moves } = state;
  if (!pick.brief || options().length || pending().length) pick.why = undefined;
  else if (moves.length) pick.why ??= await whyNot(pick.card);
  else pick.why = word(is("job", pick.card) && !$(".v-could") ? "no.job" : "no.turn");
  paint();
}

async function choose(pick) {
  Object.assign(state, { pick, unsure: undefined });
  paint();
  if (!pick.card) return;
  const brief = (await read(pick.card))?.firstElementChild;
  if (state.pick !== pick) return;
  if (!brief) return choose({});
  pick.brief = brief;
  paint();
  reveal(".v-can, .v-could, .v-up");
  leadOn();
  await explainPick();
}

function openRow(project) {
  state.open = project;
  paint();
  siteOf(project)?.scrollIntoView({ block: "nearest" });
}

function tapCard(card) {
  const { pick } = state;
  if (pick.job && is("job", card)) return play({ do: "start", project: pick.card, job: pick.job, card });
  if (card === pick.card) return choose({});
  state.open = undefined; // so that every row that takes it is in view
  const paired = pick.card && can({ do: "start", project: card, card: pick.card });
  return choose(paired ? { card, payer: pick.card } : { card });
}

function tapPlan(job) {
  const { pick } = state;
  const starts = like({ do: "start", project: pick.card, card: pick.payer, job }, state.moves);
  // A wild start asks which card to spend, so that none goes by surprise.
  if (!pick.payer && starts.some((move) => move.card !== job)) pick.job = job;
  else play({ do: "start", project: pick.card, card: pick.payer ?? job, job });
}

// Joining from here only picks the card up. A second tap spends it.
async function tapSlot(place) {
  if (purposeOf(place) === "join") return choose({ card: place.job });
  if (await post(place)) learn("post");
  paint();
}

// A wild card that could take several of a project's jobs opens its row for the choice.
function join({ project, job }) {
  const { card } = state.pick;
  const places = like({ do: "recruit", project }, options());
  if (!job && places.length > 1) openRow(project);
  else play({ do: "recruit", project, card, job: job ?? places[0]?.job ?? card });
}

function tapOwn(site) {
  const token = tokenOnRow(site);
  if (token) play(...movesFor(token));
  else if (!ownTokens(site).some((own) => justCounted(placeOf(own)))) openRow(site.dataset.site);
}

function tapSite(target, data) {
  const { pick, moves } = state;
  const place = placeOf(target);
  const { project } = place;
  if (has({ do: "force" }, options()) && aim() === "project") return play({ do: "force", card: pick.card, project });
  if (data.read) return tapSheet(target);
  const joining = moves.length && is("job", pick.card);
  if (data.slot && !(joining && ["join", "ask"].includes(data.slot))) return tapSlot(place);
  if (joining) return join(place);
  if (moves.length && pick.card) choose({});
  if ("mine" in data) return tapOwn(siteOf(project));
  if (data.track) return moves.length ? play(...movesFor(target.closest("button"))) : notify(word("no.turn"));
  if (allOpen()) return open(siteOf(project).querySelector("[data-read]"));
  if ("row" in data) return openRow(state.open === project ? undefined : project);
}

const press = (name) => play(...(name === "end_turn" ? movesToEnd() : [{ do: name }]));

function tapButton(name) {
  const wastes = !["stuck", "spent", "refill", "swap"].includes(step());
  if (has({ do: name }, pending())) return;
  if (pending().length) state.waiting = name;
  else if (wastes) Object.assign(state, { pick: {}, unsure: name });
  else press(name);
}

function tap(target) {
  const { pick } = state;
  const data = target.closest("button")?.dataset ?? {};
  if ("cancel" in data) choose({});
  else if ("noCoach" in data) learn();
  else if (data.card) tapCard(data.card);
  else if (target.closest("[data-site]")) tapSite(target, data);
  else if (!state.moves.length) tapSheet(target);
  else if (data.play) play({ do: data.play, card: pick.card });
  else if (data.do) tapButton(data.do);
  else if ("anyway" in data) press(state.unsure);
  else if (data.seat && aim() === "seat") play({ do: "force", card: pick.card, to: Number(data.seat) });
  else if (data.need) tapPlan(data.need);
  else tapSheet(target);
  paint();
  leadOn();
}

function beginRound() {
  if (state.round.together) state.pick = {};
  forgetFlashes();
  announceRound();
}

// The others' moves leave a pick alone, and never scroll the board. Returns whether this seat has moved.
function follow() {
  const [wasMine, round] = [state.moves.length > 0, state.round.number];
  paintBoard();
  state.moves = withShortcuts(JSON.parse($(".v-actions").dataset.moves).flatMap(expand));
  state.round = JSON.parse($("[data-round]").dataset.round);
  const [mine, newRound] = [state.moves.length > 0, round && state.round.number !== round];
  if (newRound) beginRound();
  readPosts();
  const moment = `${mine} ${state.round.number} ${form().elements.decision.dataset.counted}`;
  const moved = moment !== state.moment;
  const begins = mine && (!wasMine || newRound);
  if (begins && state.moment) announceTurn();
  // A turn begins and ends with the whole board in view.
  if (begins || (wasMine && !mine)) {
    state.open = undefined;
    $(".v-board").scrollTop = 0;
  }
  state.moment = moment;
  if (moved) Object.assign(state, { unsure: undefined, hinted: undefined });
  if (moved) state.pick.why = undefined;
  if (moved && step() === "drop") state.open = like({ do: "point" }, state.moves)[0]?.project;
  // A card that was picked to pass on, or before the time ran out, is no choice for what comes next.
  const [giving, noticed] = [["give", "others_give"].includes(step()), Boolean($(".v-notice"))];
  if (!holds(state.pick.card) || (state.giving && !giving) || (noticed && !state.noticed)) state.pick = {};
  Object.assign(state, { giving, noticed });
  return moved && !begins;
}

function update() {
  const moved = $(".v-board") && follow();
  followNews();
  showSheet();
  if (!$(".v-board")) return;
  paint();
  finishUndoing();
  if (state.pick.brief) explainPick();
  if (state.waiting && !pending().length) {
    const name = state.waiting;
    state.waiting = undefined;
    if (can({ do: name })) tapButton(name);
    paint();
    leadOn();
  }
  // Scrolling would move a token from under the finger that is counting on it.
  if (moved && !pending().length && !justCounted({})) reveal();
  for (const { dataset } of $$("[data-card]")) fetchCard(dataset.card);
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest(".v-phone [data-undo]")) noteUndo();
  if (!target.closest(".v-phone") || target.closest("[name], [data-hint], a")) return;
  event.preventDefault();
  if (!$(".v-board") || target.closest(".v-sheet")) tapSheet(target);
  else tap(target);
});

document.addEventListener("keydown", ({ key, defaultPrevented }) => {
  if (key !== "Escape" || defaultPrevented || !$(".v-board")) return;
  if (state.pick.card || state.unsure) choose({});
  else {
    siteOf(state.open)?.querySelector("[data-row]").focus();
    openRow(undefined);
  }
});

document.addEventListener("hint", async ({ detail: move }) => {
  if (!$(".v-board")) return;
  const { seat: _, ...fields } = move;
  state.hinted = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
  state.open = move.do === "point" || (move.do === "recruit" && step() === "wild") ? move.project : undefined;
  await choose(move.do === "start" ? { card: move.project, payer: move.card } : { card: move.card });
  reveal(".v-hinted, .v-up");
});

document.addEventListener("countdown", ({ target, detail: seconds }) => {
  const timer = target.closest(".v-timer");
  if (!timer) return;
  timer.classList.toggle("v-hurry", seconds <= HURRY);
  const { until } = target.dataset;
  if (state.warned !== until && state.moves.length && state.round.together) flash(word("timer", seconds));
  state.warned = until;
});

document.addEventListener("scroll", markMoreCards, true);
document.addEventListener("pending", () => (state.waiting && !pending().length ? update() : paint()));
addEventListener("resize", paint);
document.addEventListener("updated", update);
update();
