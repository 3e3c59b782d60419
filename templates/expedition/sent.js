// A card or a task that has been confirmed shows where it is going, until the server shows it there or refuses it.
import { pendingMoves } from "../js/forms.js";
import { flyIn } from "./motion.js";

const MINE = ".xs-at0";

function copyOf(source, move, root) {
  const holder = document.createElement("p");
  holder.className = `xs-pending pending ${move.do === "play" ? `xs-s${root.querySelector(MINE).dataset.seat}` : "xs-tag"}`;
  holder.append(source.firstElementChild.cloneNode(true));
  return holder;
}

// `move` is the one last confirmed. Others are pending too, but were sent only to hear why they are not allowed.
// Returns whether it is on its way.
export function paintSent(root, move) {
  const pending =
    move && pendingMoves(root.closest("form")).some((one) => one.do === move.do && one.card === move.card);
  const source = pending && root.querySelector(`[data-${move.do === "pick" ? "task" : "card"}="${move.card}"]`);
  for (const button of root.querySelectorAll("[data-card], [data-task]")) {
    button.classList.toggle("xs-sent", button === source && move.do !== "signal");
  }
  const copy = root.querySelector(".xs-pending");
  if (!source) copy?.remove();
  else if (!copy) {
    // Outside the regions, so that another player's move leaves it there.
    const holder = copyOf(source, move, root);
    root.querySelector(move.do === "play" ? ".xs-ring > .xs-row0" : MINE).append(holder);
    flyIn(holder.firstElementChild, source.getBoundingClientRect());
  }
  return Boolean(source);
}
