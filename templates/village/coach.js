// Tips for a first game: the basics for one who missed the tutorial, and for all what it leaves out.
// They take the prompt's place until they have been followed or put away.
import { has } from "./moves.js";
import { $, can, mySeat, options, remember, remembered, state, step } from "./state.js";

const key = (lesson) => `coached ${location.pathname}${lesson}`;
const learnt = (lesson) => remembered(key(lesson));

// With no lesson, it puts all the tips away.
export const learn = (lesson = "") => remember(key(lesson));

// What the tutorial leaves out, each with when it is of use.
const EXTRAS = {
  post: () => $('.v-vacant [data-slot="ask"]'),
  tree: () => $('[data-levels*="1"]'),
  force: () => can({ do: "force" }),
  swap: () => true,
};
let latest = {};

// One a round, in her own turn: with everyone at once, a slow player never waits.
function extra() {
  if (latest.name && latest.round !== state.round.number) learn(latest.name);
  // Swapping is always of use, so it gives way to a tip that has only just become so.
  if (!latest.name || (latest.name === "swap" && !learnt("swap")) || latest.round !== state.round.number) {
    latest = { name: Object.keys(EXTRAS).find((name) => !learnt(name) && EXTRAS[name]()), round: state.round.number };
  }
  const { name } = latest;
  return name && !learnt(name) && EXTRAS[name]() && ["act", "wild"].includes(step()) && name;
}

export function coachingStep() {
  const { coaching } = document.querySelector(".v-phone").dataset;
  if (coaching === "off" || learnt("") || state.unsure || $(".v-notice")) return false;
  if (!state.moves.length) return !state.pick.card && !learnt("post") && $(".v-vacant") && mySeat() >= 0 && "post";
  if (state.pick.card) return !learnt("force") && has({ do: "force" }, options()) && "force";
  if (!can({ do: "settle" })) return false;
  if (coaching === "extras") return extra();
  // A first turn seldom has a point to spare for joining, so that tip comes back until it has been tried.
  if (learnt("end_turn")) return !learnt("recruit") && can({ do: "recruit" }) ? "recruit" : extra();
  return ["contribute", "start", "recruit", "force", "settle"].find((name) => can({ do: name }));
}
