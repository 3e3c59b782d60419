// Draws the state on the page: what glows, what is pending, and what to do next.
import { showChanges } from "./motion.js";
import { has, like } from "./moves.js";
import {
  $,
  $$,
  aim,
  can,
  coached,
  is,
  mySeat,
  names,
  options,
  pending,
  placeOf,
  postOn,
  remembered,
  state,
  step,
  topicOf,
  word,
} from "./state.js";

const heights = new Map(); // of the projects, so that one that closes leaves a gap of its own size

function mark(selector, name, test) {
  for (const element of $$(selector)) element.classList.toggle(name, Boolean(test(element.dataset, element)));
}

// The text is compared with what was last said, since a translator rewrites what is shown.
function say(element, text, container = element) {
  container.hidden = !text;
  if (text && element.dataset.said !== text) element.textContent = element.dataset.said = text;
}

// Marks whatever leads on towards one of these moves.
function markTargets(name, among) {
  const { pick } = state;
  const picked = among.filter((move) => has(move, options()));
  mark("[data-card]", name, ({ card }) => {
    if (pick.job) return has({ card }, picked);
    if (pick.card) return card !== pick.card && has({ do: "start", project: card }, picked);
    return has({ card }, among) || has({ do: "start", project: card }, among);
  });
  mark(".v-picked [data-job]", name, ({ job }) => has({ do: "start", job }, picked));
  mark("[data-site] [data-job]", name, (_, team) => has({ do: "recruit", ...placeOf(team) }, picked));
  mark("[data-site]", name, ({ site }) => has({ do: "force", project: site }, picked));
  mark("[data-seat]", name, ({ seat }) => has({ to: Number(seat) }, picked));
  mark("[data-track]", name, (_, token) => has({ do: "point", ...placeOf(token) }, among));
  mark("[data-do]", name, (data) => has({ do: data.do }, among));
}

// Whose turn it is makes no difference to these.
function markNeeds() {
  const isOpen = (team) => team.querySelector("[data-slot]") && !team.matches(".v-met");
  mark("[data-site] [data-job]", "v-needs", ({ job }, team) => isOpen(team) && is("job", job));
  mark("[data-site] [data-job]", "v-could", ({ job }, team) => isOpen(team) && job === state.pick.card);
  mark(".v-hand .vc-job", "v-needed", ({ card }) => $(`.v-needs[data-job="${card}"]`));
}

function paintTeams() {
  const by = step() === "drop" ? -1 : 1;
  const points = like({ do: "point" }, pending());
  for (const list of $$("[data-teams]")) {
    JSON.parse(list.dataset.teams).forEach(([total, goal, ...positions], index) => {
      const team = list.querySelectorAll("[data-job]")[index];
      const sum = total + by * like(placeOf(team), points).length;
      team.classList.toggle("v-met", sum >= goal);
      say(team.querySelector("b"), `${sum}/${goal}`);
      team.querySelectorAll("[data-track]").forEach((token, track) => {
        const coming = by * like(placeOf(token), points).length;
        say(token, String(positions[track] + coming));
        token.style.setProperty("--at", positions[track] + coming);
        token.classList.toggle("pending", coming !== 0);
      });
    });
  }
  names().forEach((name, seat) => {
    for (const token of $$(`[data-track].v-s${seat}`)) token.title = name;
  });
}

function paintSlots() {
  for (const slot of $$("[data-slot]")) {
    const place = placeOf(slot);
    const post = postOn(place);
    const coming = has({ do: "recruit", ...place }, pending());
    const mine = post && (post.seat === mySeat() || post.helpers.includes(mySeat()));
    const joining = has({ do: "recruit", ...place }, options());
    const label = word(joining ? "post.join" : !post ? "post.ask" : mine ? "post.withdraw" : "post.help");
    slot.className = coming ? `v-coming v-s${mySeat()}` : post ? "v-posted" : "";
    slot.classList.toggle("pending", coming || state.asking === topicOf(place));
    slot.setAttribute("aria-label", label);
    slot.dataset.label = label;
    slot.parentElement.dataset.badge = post?.badge ?? "";
  }
  for (const team of $$("[data-site] [data-badge]:not(:has([data-slot]))")) delete team.dataset.badge;
}

export function keepPlaces() {
  for (const closed of $$("[data-closed]")) closed.style.height = `${heights.get(closed.dataset.closed) ?? 56}px`;
  for (const site of $$("[data-site]")) if (site.offsetHeight) heights.set(site.dataset.site, site.offsetHeight);
}

function nextTap() {
  const [{ pick }, picked] = [state, options()];
  if (!state.moves.length) return $(".v-could") ? "pick.could" : undefined;
  if (!picked.length) return undefined;
  if (pick.job) return "pick.payer";
  if (has({ do: "recruit" }, picked) || has({ do: "start", project: pick.card }, picked)) return "pick.job";
  if (picked[0].do === "start") return "pick.project";
  return picked[0].project ? "pick.site" : picked[0].to === undefined ? "pick.button" : "pick.seat";
}

function coachingStep() {
  const [{ pick }, picked] = [state, options()];
  if (remembered(coached()) || $(".v-lapsed")) return false;
  if (!state.moves.length)
    return !pick.card && !remembered(coached("post")) && $("[data-slot]") && mySeat() >= 0 && "post";
  // A first turn seldom has a point to spare for recruiting, so that tip comes back until it has been tried.
  if (remembered(coached("end_turn"))) {
    if (remembered(coached("recruit"))) return false;
    if (pick.card) return has({ do: "recruit" }, picked) && "place";
    return can({ do: "settle" }) && can({ do: "recruit" }) && "recruit";
  }
  if (can({ do: "end_turn" })) return !pick.card && "refill";
  if (can({ do: "point" })) return step() === "raise" && "raise";
  if (has({ do: "start", project: pick.card }, picked)) return "plan";
  if (has({ do: "recruit" }, picked)) return "place";
  if (pick.card) return has({ do: "force" }, picked) && "force";
  if (!can({ do: "settle" })) return false;
  return ["contribute", "start", "recruit", "force", "settle"].find((name) => can({ do: name }));
}

function paintTray() {
  const { pick, unsure } = state;
  const picked = $(".v-picked");
  if (!picked.contains(pick.brief ?? null)) picked.replaceChildren(pick.brief ?? "");
  // A job card has nothing to read, and the board needs the room.
  const hasPlace = options().some((move) => move.job) || (!state.moves.length && $(".v-could"));
  $(".v-tray").hidden = !pick.brief || (is("job", pick.card) && Boolean(hasPlace));
  say($(".v-why"), pick.why);
  for (const button of $$("[data-play]")) {
    const { play } = button.dataset;
    button.hidden = !has({ do: play }, options()) || (play === "force" && aim() !== "nothing");
  }
  say($(".v-sure p"), unsure && word(`sure.${unsure}`), $(".v-sure"));
}

export function markMoreCards() {
  mark(".v-hand", "v-more", (_, hand) => hand.scrollWidth - hand.scrollLeft > hand.clientWidth + 16);
}

export function paint() {
  if (!$(".v-board")) return;
  const { moves, pick, hinted, round } = state;
  paintTeams();
  paintSlots();
  markNeeds();
  paintTray();
  const [standing, next] = $$(".v-top [role=status] p");
  say(next, word(nextTap()));
  standing.hidden = !next.hidden;
  say($(".v-coach p"), !state.unsure && word(`coach.${coachingStep()}`), $(".v-coach"));
  markTargets("v-can", moves);
  markTargets("v-hinted", hinted ? like(hinted, moves) : []);
  const counting = has({ do: "contribute" }, pending());
  for (const token of $$("[data-track]")) token.toggleAttribute("data-repeat", counting || token.matches(".v-can"));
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
  showChanges();
}

// Scrolls to something that can be tapped, unless one is in sight already.
export function reveal(marked = ".v-can") {
  for (const area of $$(":is(.v-board, .v-sites, .v-hand)")) {
    if (area.scrollHeight <= area.clientHeight && area.scrollWidth <= area.clientWidth) continue;
    const box = area.getBoundingClientRect();
    const targets = [...area.querySelectorAll(marked)];
    const inSight = (target) => {
      const { top, bottom, left, right } = target.getBoundingClientRect();
      return top >= box.top && bottom <= box.bottom && left >= box.left && right <= box.right;
    };
    if (!targets.some(inSight)) targets[0]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
