// Points that are typed. The small buttons need no script.
import { notify, sendMove } from "../js/forms.js";

const typing = new WeakMap(); // by form, the seat whose row is open

function show() {
  for (const row of document.querySelectorAll(".sb-row")) {
    row.classList.toggle("sb-typing", typing.get(row.closest("form")) === row.dataset.seat);
  }
}

function toggle(row) {
  const form = row.closest("form");
  const opening = typing.get(form) !== row.dataset.seat;
  typing.set(form, opening && row.dataset.seat);
  show();
  if (opening) row.querySelector("input").focus();
}

async function enter(row, sign) {
  const input = row.querySelector("input");
  // Chinese keyboards type full-width digits.
  const points = Number(input.value.normalize("NFKC"));
  const move = { do: "score", seat: Number(row.dataset.seat), points: Number.isInteger(points) ? sign * points : 0 };
  const { ok, text } = await sendMove(input.form, move, { quiet: true });
  if (!ok) return text && notify(text, true);
  input.value = "";
  typing.delete(input.form);
  show();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".sb-row :is([data-more], [data-sign])");
  if (!button) return;
  if (button.dataset.sign) enter(button.closest(".sb-row"), Number(button.dataset.sign));
  else toggle(button.closest(".sb-row"));
});

// Enter would otherwise press the form's first button, which is somebody else's.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches(".sb-more input")) return;
  event.preventDefault();
  enter(event.target.closest(".sb-row"), 1);
});

document.addEventListener("updated", show);
