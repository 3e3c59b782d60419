// The Village on a device: tap a card, then where it goes. The server lists what is legal and words what is not.
import { notify, send, sendMove } from "/static/js/forms.js";
import { fetchCard, open, read, showSheet, tapSheet } from "./dialog.js";
import { announceTurn, flash, forgetFlashes } from "./motion.js";
import { expand, has, like } from "./moves.js";
import { keepPlaces, markMoreCards, paint, reveal } from "./paint.js";
import {
  $,
  $$,
  aim,
  can,
  coached,
  form,
  is,
  mySeat,
  options,
  pending,
  placeOf,
  postOn,
  remember,
  state,
  step,
  topicOf,
  word,
} from "./state.js";

const RUN = 1000; // ms between the taps of one count
const TOP_POSITION = 6;
const HURRY = 15; // seconds

// An illegal move is sent too: the answer says why not.
async function play(move, how) {
  const { pick } = state;
  Object.assign(state, { unsure: undefined, hinted: undefined, pick: can(move) ? {} : pick });
  const { ok } = await sendMove(form(), move, how);
  if (ok && ["recruit", "end_turn"].includes(move.do)) remember(coached(move.do));
  if (!ok && !state.pick.card && $$("[data-card]").some(({ dataset }) => dataset.card === pick.card)) state.pick = pick;
  paint();
}

// Every tap on a token counts, however slow the answers. Those past the last point are dropped in silence.
function count(token) {
  const move = { do: "point", ...placeOf(token) };
  const points = like({ do: "point" }, pending()).length;
  const left = has({ do: "contribute" }, pending()) ? state.round.contribute : Number($(".v-top").dataset.left);
  const position = Number(token.dataset.said);
  const stuck = step() === "drop" ? position === 1 : position === TOP_POSITION || token.closest(".v-met");
  const inRun = points > 0 || (has(move, [state.lastPoint]) && performance.now() - state.lastPoint.at < RUN);
  if (inRun || can(move)) state.lastPoint = { ...move, at: performance.now() };
  if (!(inRun && (stuck || points >= left))) play(move, { repeat: true });
}

// Asks the server why it would refuse the card's likeliest move.
async function whyNot(card) {
  const siteWith = (job = "") => $(`[data-site]${job && ` [data-job="${job}"]`}`)?.closest("[data-site]").dataset.site;
  let move = { do: "recruit", card, job: card, project: siteWith(is("job", card) ? card : "") ?? "" };
  if (step() === "give") move = { do: "give", card };
  else if (is("force", card)) move = { do: "force", card, project: aim() === "project" ? siteWith() : undefined };
  else if (is("project", card)) {
    const jobs = $$(".v-picked [data-job]").map((team) => team.dataset.job);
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
  await explainPick();
}

function tapCard(card) {
  const { pick } = state;
  if (pick.job && is("job", card)) return play({ do: "start", project: pick.card, job: pick.job, card });
  if (card === pick.card) return choose({});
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

// One tap asks for the job, answers another's post, or takes either back.
async function tapSlot(place) {
  const post = postOn(place);
  const joinable = can({ do: "recruit", ...place, card: place.job });
  const mine = post && (post.seat === mySeat() || post.helpers.includes(mySeat()));
  if (joinable) choose({ card: place.job });
  if (joinable && (!post || mine)) return;
  state.asking = topicOf(place);
  const fields = { topic: state.asking, say: !post ? "wanted" : mine ? "withdraw" : "help" };
  const { ok } = await send(form(), fields, { url: new URL("post", form().action) });
  if (ok) remember(coached("post"));
  state.asking = undefined;
  paint();
}

function tapSite(target) {
  const { pick } = state;
  const { project, job, track } = placeOf(target);
  if (aim() === "project") return play({ do: "force", card: pick.card, project });
  if (is("job", pick.card)) {
    const places = like({ do: "recruit", project }, options());
    return play({
      do: "recruit",
      project,
      card: pick.card,
      job: job ?? (places.length === 1 ? places[0].job : pick.card),
    });
  }
  if (track !== undefined) return count(target.closest("[data-track]"));
  if (can({ do: "recruit", project, job })) return notify(word("no.card"));
  return play({ do: "recruit", project, job, card: job });
}

function tapButton(name) {
  const mayWaste = ["settle", "done"].includes(name);
  if (mayWaste && pending().length) state.waiting = has({ do: name }, pending()) ? undefined : name;
  else if (mayWaste && state.moves.length > 1 && !can({ do: "swap" })) Object.assign(state, { pick: {}, unsure: name });
  else play({ do: name });
}

function tap(target) {
  const { pick, moves } = state;
  const data = target.closest("button")?.dataset ?? {};
  const { project, job } = placeOf(target);
  const aimed = options().some((move) => move.project && move.do !== "start");
  if ("cancel" in data) choose({});
  else if ("noCoach" in data) remember(coached());
  else if (data.card) tapCard(data.card);
  else if ("slot" in data && !(moves.length && pick.card)) tapSlot({ project, job });
  else if (!moves.length && project) open($(`[data-site="${project}"] [data-read]`));
  else if (!moves.length) tapSheet(target);
  else if (data.play) play({ do: data.play, card: pick.card });
  else if (data.do) tapButton(data.do);
  else if ("anyway" in data) play({ do: state.unsure });
  else if (data.seat && aim() === "seat") play({ do: "force", card: pick.card, to: Number(data.seat) });
  else if (project && (job || aimed)) tapSite(target);
  else if (job) tapPlan(job);
  else tapSheet(target);
  paint();
}

function readPosts() {
  const before = state.posts.map(({ text }) => text);
  state.posts = $$("[data-post]").map(({ dataset, textContent }) => ({
    ...JSON.parse(dataset.post),
    badge: dataset.badge,
    text: textContent,
  }));
  for (const { text } of state.posts) if (state.moment && !before.includes(text)) flash(text);
}

// The others' moves leave a pick alone, and never scroll the board.
function follow() {
  const [wasMine, round] = [state.moves.length > 0, state.round.number];
  state.moves = JSON.parse($(".v-actions").dataset.moves).flatMap(expand);
  state.round = JSON.parse($("[data-round]").dataset.round);
  const newRound = round && state.round.number !== round;
  if (newRound && state.round.together) {
    forgetFlashes();
    state.pick = {};
  }
  if (newRound) $(".v-board").scrollTop = 0; // where its event is
  readPosts();
  const mine = state.moves.length > 0;
  const moment = `${mine} ${state.round.number} ${form().elements.decision.dataset.counted}`;
  const moved = moment !== state.moment;
  if (mine && state.moment && (!wasMine || newRound)) announceTurn();
  state.moment = moment;
  if (moved) Object.assign(state, { unsure: undefined, hinted: undefined });
  if (moved) state.pick.why = undefined;
  if (!$$("[data-card]").some(({ dataset }) => dataset.card === state.pick.card)) state.pick = {};
  return moved && !newRound;
}

function update() {
  keepPlaces();
  const moved = $(".v-board") && follow();
  showSheet();
  if (!$(".v-board")) return;
  paint();
  if (state.pick.brief) explainPick();
  if (state.waiting && !pending().length) {
    const name = state.waiting;
    state.waiting = undefined;
    if (can({ do: name })) tapButton(name);
    paint();
  }
  // Scrolling would move a token from under the finger that is counting on it.
  const counting = () => pending().length || performance.now() - state.lastPoint.at < RUN;
  if (moved && counting()) setTimeout(() => counting() || reveal(), RUN);
  else if (moved) reveal();
  for (const { dataset } of $$("[data-card]")) fetchCard(dataset.card);
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (!target.closest(".v-phone") || target.closest("[name], [data-hint]")) return;
  event.preventDefault();
  if (!$(".v-board") || target.closest(".v-sheet")) tapSheet(target);
  else tap(target);
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && $(".v-board") && !target.closest(".v-sheet")) choose({});
  const cards = $$(".v-hand [data-card]");
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && cards.includes(target)) cards[cards.indexOf(target) + by]?.focus();
});

document.addEventListener("hint", async ({ detail: move }) => {
  if (!$(".v-board")) return;
  const { seat: _, ...fields } = move;
  state.hinted = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
  await choose(move.do === "start" ? { card: move.project, payer: move.card } : { card: move.card });
  reveal(".v-hinted, .v-up");
});

document.addEventListener("countdown", ({ target, detail: seconds }) => {
  const timer = target.closest(".v-timer");
  if (!timer) return;
  timer.classList.toggle("v-hurry", seconds <= HURRY);
  const { until } = target.dataset;
  if (state.warned !== until && state.moves.length && state.round.together) flash(word("timer").replace("#", seconds));
  state.warned = until;
});

document.addEventListener("scroll", markMoreCards, true);
document.addEventListener("pending", () => (state.waiting && !pending().length ? update() : paint()));
addEventListener("resize", paint);
document.addEventListener("updated", update);
update();
