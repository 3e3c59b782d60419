// Adds the minutes up as she types, sends slides as soon as they are chosen, and keeps her place over a reload.
import { notify, send } from "../js/forms.js";

const LONGEST_WAIT = 300_000; // ms, since a long PDF is drawn page by page
const OPEN = `open ${location.pathname}`;
const form = document.querySelector(".plan-editor");
const total = document.getElementById("total");
const minutes = [...form.querySelectorAll(".step-minutes input")];
let sending = false;

function addUp() {
  const each = minutes.map((field) => Number(field.value));
  const sum = each.reduce((a, b) => a + b);
  const period = Number(form.elements.period.value);
  const said = [total.dataset.total.replace("{total}", sum).replace("{period}", period)];
  if (sum !== period) said.push(total.dataset[sum > period ? "over" : "under"].replace("{n}", Math.abs(sum - period)));
  total.textContent = said.join(" · ");
  total.classList.toggle("over", sum > period);
  document.getElementById("fit").hidden = sum === period;
  const shares = [...each, Math.max(0, period - sum)];
  form.querySelectorAll(".timeline span").forEach((span, place) => {
    span.style.flexGrow = shares[place];
  });
}

// A refused file is let go of, or it would be refused again with every later change.
function dropFiles() {
  for (const field of form.querySelectorAll("[type=file]")) field.value = "";
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { submitter } = event;
  if (sending || (submitter?.dataset.confirm && !confirm(submitter.dataset.confirm))) return;
  const slides = [...form.querySelectorAll(".upload input")].flatMap((field) => [...field.files]);
  if (slides.reduce((size, file) => size + file.size, 0) > Number(form.dataset.mostBytes)) {
    dropFiles();
    return notify(form.dataset.tooLarge, true);
  }
  const open = [...form.querySelectorAll("details[id][open]")].map(({ id }) => id);
  sessionStorage.setItem(OPEN, JSON.stringify({ open, pressed: submitter?.value }));
  const busy = [...form.querySelectorAll(".upload")].find(({ control }) => control.files.length) ?? submitter;
  if (slides.length) notify(form.dataset.drawing);
  sending = true;
  busy?.classList.add("pending");
  const { ok, reason } = await send(form, submitter?.name ? { do: submitter.value } : {}, { timeout: LONGEST_WAIT });
  if (ok || reason === "form.changed_meanwhile") return; // the page is loading again
  sending = false;
  busy?.classList.remove("pending");
  dropFiles();
});

form.addEventListener("input", addUp);
form.addEventListener("change", ({ target }) => {
  if (target.matches(".upload input") && target.files.length) form.requestSubmit();
});
addEventListener("beforeunload", (event) => {
  if (!sending && "edited" in form.dataset) event.preventDefault();
});

const { open = [], pressed } = JSON.parse(sessionStorage.getItem(OPEN)) ?? {};
sessionStorage.removeItem(OPEN);
for (const id of open) document.getElementById(id)?.setAttribute("open", "");
if (pressed?.startsWith("add ")) {
  const number = (row) => Number(row.querySelector("details").id.split("-")[1]);
  const [newest] = [...form.querySelectorAll(".plan-row")].sort((a, b) => number(b) - number(a));
  newest.querySelector(".step-title").focus();
} else if (pressed) {
  [...form.elements.do].find(({ value }) => value === pressed)?.focus();
}
addUp();
