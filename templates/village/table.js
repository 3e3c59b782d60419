// The Village on a phone: tap a card, then where it goes. The server lists what is legal and words what is not.
import { notify, send } from "/static/js/forms.js";
import { $, $$, fetchCard, names, open, read, remember, remembered, showSheet, tapSheet, word } from "./dialog.js";

let moves = [];
let listed; // the same, as the server wrote them
let decision;
let asking = Promise.resolve();
let busy = false; // from a move being sent until the page shows it
let pick = {}; // `card` is in the tray; a start may also have its `payer` (a job card) or its `job`
let unsure; // a move that would waste points, while it is queried
let hinted;
let counted = []; // taps on tokens, each waiting for the one before it to show
let lastCounted = {};
let revealing;

const form = () => $(".v-board").closest("form");
const RUN = 1000; // ms between the taps of one count
const coached = (step = "") => `coached ${location.pathname}${step}`;
const inHand = (kind) => $$(`.v-hand .vc-${kind}`).map((card) => card.dataset.card);
const is = (kind, card) => inHand(kind).includes(card);
const like = (wanted, among = moves) =>
  among.filter((move) => Object.entries(wanted).every(([name, value]) => value === undefined || move[name] === value));
const can = (wanted, among) => like(wanted, among).length > 0;

function readMoves() {
  return $(".v-actions").dataset.moves.split(" ").filter(Boolean).flatMap((text) => {
    const [name, card, project, job, track, to] = text.split(":").map((field) => field || undefined);
    const move = { do: name, card, project, job, track: track && +track, to: to && +to };
    return card === "*" ? inHand("job").filter((id) => id !== job).map((id) => ({ ...move, card: id })) : move;
  });
}

// The moves that the card in the tray can still lead to.
function options() {
  if (!pick.card) return [];
  const starts = like({ do: "start", project: pick.card, card: pick.payer, job: pick.job });
  return [...starts, ...like({ card: pick.card })];
}

// One request at a time, each for the moment at which it was chosen.
function ask(move, quiet = false) {
  const fields = { move: JSON.stringify(move), decision };
  const to = form();
  asking = asking.then(() => send(to, fields, { quiet }));
  return asking;
}

// An illegal move is sent too: the answer says why not.
async function play(move) {
  const sent = decision;
  busy = can(move);
  unsure = undefined;
  const { ok } = await ask(move);
  if (!ok && sent === decision) [busy, counted] = [false, []];
  if (ok && ["recruit", "end_turn"].includes(move.do)) remember(coached(move.do));
  draw();
}

// Every tap on a token counts, however slow the answers. Those past the last point are dropped in silence.
function count(move) {
  const inRun = can(move, [lastCounted]) && performance.now() - lastCounted.at < RUN;
  if (!(busy || inRun || can(move))) return play(move);
  lastCounted = { ...move, at: performance.now() };
  counted.push(move);
  return countNext();
}

function countNext() {
  while (!busy && counted.length) {
    const move = counted.shift();
    if (can(move)) play(move);
  }
}

// Asks the server to refuse the card's likeliest move, for the sake of its reason.
async function whyNot(card) {
  const siteWith = (job = "") => $(`[data-site]${job && ` [data-job="${job}"]`}`)?.closest("[data-site]").dataset.site;
  let move = { do: "recruit", card, job: card, project: siteWith(is("job", card) ? card : "") ?? "" };
  if ($(".v-top").dataset.step === "give") move = { do: "give", card };
  else if (is("force", card)) move = { do: "force", card, project: aim() === "project" ? siteWith() : undefined };
  else if (is("project", card)) {
    const jobs = $$(".v-picked [data-job]").map((team) => team.dataset.job);
    const job = jobs.find((one) => is("job", one)) ?? jobs[0];
    move = { do: "start", project: card, card: job, job };
  }
  const { reason, text } = await ask(move, true);
  const own = { "village.no.not_on_board": "no.job", "village.no.not_in_hand": "no.project" }[reason];
  return own ? word(own) : text;
}

const aim = () => $(".v-picked [data-aim]")?.dataset.aim;

async function choose(choice) {
  const mine = (pick = choice);
  unsure = undefined;
  draw();
  if (!pick.card) return;
  const brief = (await read(pick.card))?.firstElementChild;
  if (pick !== mine) return;
  if (!brief) return choose({});
  pick.brief = brief;
  draw();
  reveal(".v-can, .v-up");
  if (options().length) return;
  mine.why = moves.length ? await whyNot(pick.card) : word("no.turn");
  draw();
}

function tapCard(card) {
  if (pick.job && is("job", card)) return play({ do: "start", project: pick.card, job: pick.job, card });
  if (card === pick.card) return choose({});
  const paired = pick.card && can({ do: "start", project: card, card: pick.card });
  return choose(paired ? { card, payer: pick.card } : { card });
}

function tapPlan(job) {
  const starts = like({ do: "start", project: pick.card, card: pick.payer, job });
  // A wild start asks which card to spend, so that none goes by surprise.
  if (!pick.payer && starts.some((move) => move.card !== job)) {
    pick.job = job;
    return draw();
  }
  return play({ do: "start", project: pick.card, card: pick.payer ?? job, job });
}

function tapSite(project, { job, track }) {
  if (aim() === "project") return play({ do: "force", card: pick.card, project });
  if (is("job", pick.card)) {
    const places = like({ do: "recruit", project }, options());
    return play({ do: "recruit", project, card: pick.card, job: job ?? (places.length === 1 ? places[0].job : pick.card) });
  }
  if (track !== undefined) return count({ do: "point", project, job, track: +track });
  if (can({ do: "recruit", project, job })) return notify(word("no.card"));
  return play({ do: "recruit", project, job, card: job });
}

function tapButton(name) {
  const wasteful = ["settle", "done"].includes(name) && moves.length > 1 && !can({ do: "swap" });
  if (!wasteful) return play({ do: name });
  pick = {};
  unsure = name;
  return draw();
}

function tap(target) {
  const data = target.closest("button")?.dataset ?? {};
  const project = target.closest("[data-site]")?.dataset.site;
  const job = target.closest("[data-job]")?.dataset.job;
  const aimed = options().some((move) => move.project && move.do !== "start");
  if (busy) {
    if (data.track && can({ do: "point" })) count({ do: "point", project, job, track: +data.track });
  } else if ("cancel" in data) choose({});
  else if ("noCoach" in data) remember(coached());
  else if (data.card) tapCard(data.card);
  else if (!moves.length && project) open($(`[data-site="${project}"] [data-read]`));
  else if (!moves.length) tapSheet(target);
  else if (data.play) play({ do: data.play, card: pick.card });
  else if (data.do) tapButton(data.do);
  else if ("anyway" in data) play({ do: unsure });
  else if (data.seat && aim() === "seat") play({ do: "force", card: pick.card, to: +data.seat });
  else if (project && (job || aimed)) tapSite(project, { job, track: data.track });
  else if (job) tapPlan(job);
  else tapSheet(target);
  draw();
}

function mark(selector, name, test) {
  for (const element of $$(selector)) element.classList.toggle(name, Boolean(test(element.dataset, element)));
}

// Marks whatever leads on towards one of these moves.
function markTargets(name, among) {
  const picked = among.filter((move) => can(move, options()));
  const site = (element) => element.closest("[data-site]").dataset.site;
  mark("[data-card]", name, ({ card }) => {
    if (pick.job) return can({ card }, picked);
    if (pick.card) return card !== pick.card && can({ do: "start", project: card }, picked);
    return can({ card }, among) || can({ do: "start", project: card }, among);
  });
  mark(".v-picked [data-job]", name, ({ job }) => can({ do: "start", job }, picked));
  mark("[data-site] [data-job]", name, ({ job }, team) => can({ do: "recruit", project: site(team), job }, picked));
  mark("[data-site]", name, ({ site: project }) => can({ do: "force", project }, picked));
  mark("[data-seat]", name, ({ seat }) => can({ to: +seat }, picked));
  mark("[data-track]", name, ({ track }, token) =>
    can({ do: "point", project: site(token), job: token.closest("[data-job]").dataset.job, track: +track }, among));
  mark("[data-do]", name, (data) => can({ do: data.do }, among));
}

function nextTap() {
  const picked = options();
  if (!picked.length) return undefined;
  if (pick.job) return "pick.payer";
  if (can({ do: "recruit" }, picked) || can({ do: "start", project: pick.card }, picked)) return "pick.job";
  if (picked[0].do === "start") return "pick.project";
  return picked[0].project ? "pick.site" : picked[0].to === undefined ? "pick.button" : "pick.seat";
}

function coachingStep() {
  const picked = options();
  if (remembered(coached()) || $(".v-lapsed")) return false;
  // A first turn seldom has a point to spare for recruiting, so that tip comes back until it has been tried.
  if (remembered(coached("end_turn"))) {
    if (remembered(coached("recruit"))) return false;
    return pick.card ? can({ do: "recruit" }, picked) && "place" : can({ do: "settle" }) && can({ do: "recruit" }) && "recruit";
  }
  if (can({ do: "end_turn" })) return !pick.card && "refill";
  if (can({ do: "point" })) return $(".v-top").dataset.step === "raise" && "raise";
  if (can({ do: "start", project: pick.card }, picked)) return "plan";
  if (can({ do: "recruit" }, picked)) return "place";
  if (pick.card) return can({ do: "force" }, picked) && "force";
  if (!can({ do: "settle" })) return false;
  return ["contribute", "start", "recruit", "force", "settle"].find((name) => can({ do: name }));
}

// The text is compared with what was last said, since a translator rewrites what is shown.
function say(element, text, container = element) {
  container.hidden = !text;
  if (text && element.dataset.said !== text) element.textContent = element.dataset.said = text;
}

function draw() {
  if (!$(".v-board")) return;
  const top = $(".v-top");
  const picked = $(".v-picked");
  if (!picked.contains(pick.brief ?? null)) picked.replaceChildren(pick.brief ?? "");
  // A job card has nothing to read, and the board needs the room.
  $(".v-tray").hidden = !pick.brief || (is("job", pick.card) && options().some((move) => move.job));
  say($(".v-why"), pick.why);
  for (const button of $$("[data-play]")) {
    button.hidden = !can({ do: button.dataset.play }, options()) || (button.dataset.play === "force" && aim() !== "nothing");
  }
  say($(".v-sure p"), unsure && word(`sure.${unsure}`), $(".v-sure"));
  const [standing, next] = $$(".v-top [role] p");
  say(next, word(nextTap()));
  standing.hidden = !next.hidden;
  say($(".v-coach p"), !unsure && word(`coach.${coachingStep()}`), $(".v-coach"));
  markTargets("v-can", moves);
  for (const token of $$("[data-track]")) token.toggleAttribute("data-repeat", token.matches(".v-can"));
  markTargets("v-hinted", hinted ? like(hinted) : []);
  mark("[data-card]", "v-up", ({ card }) => card === pick.card || card === pick.payer);
  mark("[data-card]", "v-dim", (_, card) => moves.length && !card.matches(".v-can, .v-up"));
  mark("[data-seat]", "v-awaited", ({ seat }) => top.dataset.awaited.split(" ").includes(seat));
  markMoreCards();
}

function markMoreCards() {
  mark(".v-hand", "v-more", (_, hand) => hand.scrollWidth - hand.scrollLeft > hand.clientWidth + 16);
}

// Scrolls to something that can be tapped, unless one is in sight already.
function reveal(marked = ".v-can") {
  for (const area of $$(":is(.v-board, .v-hand)")) {
    const box = area.getBoundingClientRect();
    const targets = [...area.querySelectorAll(marked)];
    const inSight = (target) => {
      const { top, bottom, left, right } = target.getBoundingClientRect();
      return top >= box.top && bottom <= box.bottom && left >= box.left && right <= box.right;
    };
    if (!targets.some(inSight)) targets[0]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

function fillTeams() {
  for (const list of $$("[data-teams]")) {
    JSON.parse(list.dataset.teams).forEach(([total, goal, ...positions], index) => {
      const team = list.querySelectorAll("[data-job]")[index];
      team.classList.toggle("v-met", total === goal);
      say(team.querySelector("b"), `${total}/${goal}`);
      team.querySelectorAll("[data-track]").forEach((token, track) => {
        say(token, String(positions[track]));
        token.style.setProperty("--at", positions[track]);
      });
    });
  }
  names().forEach((name, seat) => $$(`[data-track].v-s${seat}`).forEach((token) => (token.title = name)));
}

function update() {
  showSheet();
  if (!$(".v-board")) return;
  fillTeams();
  const now = form().elements.decision.value;
  const list = $(".v-actions").dataset.moves;
  const moved = list !== listed || (busy && now !== decision);
  if (now !== decision) busy = false;
  [decision, listed, moves] = [now, list, readMoves()];
  // Someone who is reading a card is not interrupted by the others' moves.
  if (moved || !$$("[data-card]").some(({ dataset }) => dataset.card === pick.card)) pick = {};
  if (moved) unsure = hinted = undefined;
  draw();
  // Scrolling would move a token from under the finger that is counting on it.
  if (moved) clearTimeout(revealing);
  if (moved && performance.now() - lastCounted.at < RUN) revealing = setTimeout(reveal, RUN);
  else if (moved) reveal();
  countNext();
  for (const { dataset } of $$("[data-card]")) fetchCard(dataset.card);
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (!target.closest(".v-phone") || target.closest("[name], [data-hint]")) return;
  event.preventDefault();
  if (!$(".v-board") || target.closest(".v-sheet")) tapSheet(target);
  else tap(target);
});

document.addEventListener("hint", async ({ detail: move }) => {
  if (!$(".v-board")) return;
  const { seat, ...fields } = move;
  hinted = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
  await choose(move.do === "start" ? { card: move.project, payer: move.card } : { card: move.card });
  reveal(".v-hinted, .v-up");
});

document.addEventListener("scroll", markMoreCards, true);
document.addEventListener("updated", update);
update();
