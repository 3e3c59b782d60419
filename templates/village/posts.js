// "Wanted" posts. An empty track's button does the one thing that its label says.
import { send } from "../js/forms.js";
import { has } from "./moves.js";
import { flash } from "./news.js";
import { $$, can, form, is, mySeat, options, pending, placeOf, state, word } from "./state.js";

const topicOf = ({ project, job }) => `${project}/${job}`;
const postOn = (place) => state.posts.find(({ topic }) => topic === topicOf(place));
const SAYINGS = { ask: "wanted", help: "help", wanted: "help", withdraw: "withdraw" };

export function readPosts() {
  const before = state.posts;
  state.posts = $$("[data-post]").map(({ dataset, textContent }) => ({
    ...JSON.parse(dataset.post),
    badge: dataset.badge,
    text: textContent,
  }));
  for (const { topic, helpers, text } of state.posts) {
    const earlier = before.find((post) => post.topic === topic);
    if (state.moment && (!earlier || helpers.length > earlier.helpers.length)) flash(text);
  }
}

// A post that she cannot answer reads "Wanted", and the server says why not.
export function purposeOf(place) {
  const post = postOn(place);
  if (has({ do: "recruit", ...place }, options())) return "join";
  if (!post) return can({ do: "recruit", ...place, card: place.job }) ? "join" : "ask";
  if (post.seat === mySeat() || post.helpers.includes(mySeat())) return "withdraw";
  return is("job", place.job) || can({ do: "recruit", ...place }) ? "help" : "wanted";
}

// Resolves to whether it was taken.
export async function post(place) {
  state.asking = topicOf(place);
  const fields = { topic: state.asking, say: SAYINGS[purposeOf(place)] };
  const { ok } = await send(form(), fields, { url: new URL("post", form().action) });
  state.asking = undefined;
  return ok;
}

export function paintSlots() {
  for (const team of $$("[data-job]")) team.dataset.badge = postOn(placeOf(team))?.badge ?? "";
  for (const name of $$(".v-name")) {
    const isWanted = name.closest("[data-site]").querySelector('[data-badge]:not([data-badge=""])');
    name.dataset.wanted = isWanted ? word("post.wanted") : "";
  }
  for (const slot of $$("[data-slot]")) {
    const place = placeOf(slot);
    const coming = has({ do: "recruit", ...place }, pending());
    slot.className = coming ? `v-coming v-s${mySeat()}` : "";
    slot.classList.toggle("pending", coming || state.asking === topicOf(place));
    slot.dataset.slot = purposeOf(place);
    slot.dataset.ask = word("post.ask_short");
    slot.setAttribute("aria-label", word(`post.${slot.dataset.slot}`));
  }
}
