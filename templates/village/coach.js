// Tips for a first game. They take the prompt's place until they have been followed or put away.
import { has } from "./moves.js";
import { $, can, mySeat, options, remember, remembered, state, step } from "./state.js";

const key = (lesson) => `coached ${location.pathname}${lesson}`;
const learnt = (lesson) => remembered(key(lesson));

// With no lesson, it puts all the tips away.
export const learn = (lesson = "") => remember(key(lesson));

export function coachingStep() {
  const [{ pick }, picked] = [state, options()];
  if (learnt("") || state.unsure || $(".v-notice")) return false;
  if (!state.moves.length) return !pick.card && !learnt("post") && $(".v-vacant") && mySeat() >= 0 && "post";
  // A first turn seldom has a point to spare for joining, so that tip comes back until it has been tried.
  if (learnt("end_turn")) {
    if (learnt("recruit")) return false;
    if (pick.card) return has({ do: "recruit" }, picked) && "place";
    return can({ do: "settle" }) && can({ do: "recruit" }) && "recruit";
  }
  if (step() === "raise") return "raise";
  if (has({ do: "start", project: pick.card }, picked)) return "plan";
  if (has({ do: "recruit" }, picked)) return "place";
  if (pick.card) return has({ do: "force" }, picked) && "force";
  if (!can({ do: "settle" })) return false;
  return ["contribute", "start", "recruit", "force", "settle"].find((name) => can({ do: name }));
}
