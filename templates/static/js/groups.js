// Moves students between groups: by dragging, by picking one and then a group, or with ← and →.
import { send } from "./forms.js";

const board = document.querySelector("form.groups");
const groups = () => [...board.querySelectorAll(".group")];
let held = null;
let saving = Promise.resolve();

function hold(student) {
  held?.setAttribute("aria-pressed", "false");
  held = student;
  held?.setAttribute("aria-pressed", "true");
  board.classList.toggle("holding", held !== null);
}

// The spare group becomes a real one, and another takes its place.
function open(spare) {
  const next = spare.cloneNode(true);
  const taken = groups().map((group) => Number(group.dataset.group.replace(/\D/g, "")));
  let number = Number(spare.dataset.group);
  while (taken.includes(number)) number += 1;
  next.dataset.group = number;
  next.setAttribute("aria-label", board.dataset.label.replace("#", number));
  spare.classList.remove("spare");
  spare.querySelector("h3 bdi").textContent = spare.getAttribute("aria-label");
  spare.after(next);
}

function place(student, group) {
  if (group.classList.contains("spare")) open(group);
  const members = group.querySelector(".members");
  const later = [...members.children].find((other) => Number(other.dataset.number) > Number(student.dataset.number));
  members.insertBefore(student, later ?? null);
  for (const each of groups()) {
    each.querySelector("[data-count]").textContent = each.querySelectorAll(".student").length;
  }
}

function move(student, group) {
  hold(null);
  if (!group || group.contains(student)) return;
  student.savedIn ??= student.closest(".group");
  place(student, group);
  student.focus();
  document.getElementById("groups-said").textContent = `${student.textContent} → ${group.getAttribute("aria-label")}`;
  // In turn, so that quick key presses reach the laptop in their order.
  saving = saving.then(async () => {
    const { ok } = await send(board, { student: student.dataset.student, group: group.dataset.group });
    if (ok) student.savedIn = group;
    else place(student, student.savedIn);
  });
}

function mark(target) {
  for (const group of groups()) group.classList.toggle("over", group === target);
}

board.addEventListener("click", ({ target }) => {
  const student = target.closest(".student");
  if (student) hold(student === held ? null : student);
  else if (held) move(held, target.closest(".group"));
});

board.addEventListener("keydown", (event) => {
  if (event.key === "Escape") hold(null);
  const student = event.target.closest(".student");
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!student || !step || event.altKey) return;
  event.preventDefault();
  const from = student.closest(".group");
  const to = groups()[groups().indexOf(from) + step];
  const alone = from.querySelectorAll(".student").length === 1 && from.dataset.group;
  if (!(alone && to?.classList.contains("spare"))) move(student, to);
});

board.addEventListener("dragstart", (event) => {
  const student = event.target.closest?.(".student");
  if (!student) return;
  hold(student);
  event.dataTransfer.setData("text/plain", student.dataset.number);
  event.dataTransfer.effectAllowed = "move";
});

board.addEventListener("dragover", (event) => {
  const group = held && event.target.closest(".group");
  mark(group);
  if (group) event.preventDefault();
});

board.addEventListener("drop", (event) => {
  event.preventDefault();
  mark(null);
  if (held) move(held, event.target.closest(".group"));
});

board.addEventListener("dragend", () => {
  mark(null);
  hold(null);
});
