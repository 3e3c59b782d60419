// Saves a card's draft as it is typed, and sends its picture: one of the set, a drawing, or a photo that is shrunk here.
import { bodyOf, deliver, notify, unreachable } from "../js/requests.js";
import { asPicture, isUnsent, markSent } from "./drawing.js";

const PAUSE = 900; // ms after the last key
const SIDE = 400; // pixels, as a pack stores an image
let timer;
let queue = Promise.resolve();

// One request at a time, so that an older draft never lands on a newer one.
function post(form, body, options) {
  queue = queue.then(() => deliver(form, body, options).catch(options?.quiet ? () => ({ ok: false }) : unreachable));
  return queue;
}

function save(fields) {
  clearTimeout(timer);
  timer = undefined;
  const form = document.getElementById("draft");
  return form && post(form, bodyOf(form, fields ?? {}), { quiet: !fields });
}

// What is wrong is said beside its field, until she changes something.
const fault = Object.assign(document.createElement("p"), { id: "fault", className: "problem" });
fault.setAttribute("role", "alert");
let faulty;

function showFault(field, text) {
  faulty = field.closest("label.deck-field, fieldset");
  fault.textContent = text;
  faulty.before(fault);
  fault.scrollIntoView({ block: "center" });
}

document.addEventListener("updated", () => faulty?.isConnected && !fault.isConnected && faulty.before(fault));

document.addEventListener("answered", ({ target: form, detail }) => {
  const [, name] = /^deck\.no\.(?:long_)?(name|about|category|jobs|glyph)$/.exec(detail.reason) ?? [];
  const field = name && form.querySelector(`[name=${name === "glyph" ? "name" : name}]`);
  if (!field) return;
  notify("");
  showFault(field, detail.text);
});

document.addEventListener("input", ({ target }) => {
  faulty = undefined;
  fault.remove();
  const group = target.closest("[data-most]");
  if (group && group.querySelectorAll(":checked").length > group.dataset.most) {
    target.checked = false;
    showFault(target, group.dataset.tooMany);
  }
  if (target.form?.id !== "draft") return;
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE);
});

function saveBeforeGoing() {
  const form = document.getElementById("draft");
  if (form && timer) navigator.sendBeacon(form.action, bodyOf(form, {}));
}
addEventListener("pagehide", saveBeforeGoing);
document.addEventListener("visibilitychange", () => document.hidden && saveBeforeGoing());

async function upload(form, picture) {
  const body = new FormData();
  body.set("file", await picture, "picture");
  return post(form, body, { timeout: 40000 });
}

async function useDrawing(canvas) {
  const answer = await upload(canvas.closest("form"), asPicture(canvas));
  if (answer.ok) markSent(canvas);
  return answer;
}

async function shrunk(file) {
  const photo = await createImageBitmap(file);
  const by = Math.min(1, SIDE / Math.max(photo.width, photo.height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [photo.width, photo.height].map((length) => Math.max(1, Math.round(length * by)));
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(photo, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
}

async function whilePending(control, work) {
  if (control.isWorking) return;
  control.isWorking = true;
  control.classList.add("pending");
  try {
    await work();
  } finally {
    control.isWorking = false;
    control.classList.remove("pending");
  }
}

document.addEventListener("change", ({ target }) => {
  const [photo] = target.matches(".deck-photo input") ? target.files : [];
  if (!photo) return;
  whilePending(target.parentElement, async () => {
    await upload(target.form, shrunk(photo)).catch(() => notify(target.form.dataset.unreadable, true));
    target.value = "";
  });
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-use-drawing], [data-send-card]");
  const canvas = document.querySelector(".deck-picture canvas");
  if (!button) return;
  whilePending(button, async () => {
    if (button.matches("[data-use-drawing]")) return useDrawing(canvas);
    // A drawing that is still open is meant for the card.
    if (isUnsent(canvas) && canvas.closest("details").open && !(await useDrawing(canvas)).ok) return;
    await save({ send: "" });
  });
});

document.addEventListener("answered", ({ target: form, detail }) => {
  if (!(detail.ok && form.matches(".deck-picture"))) return;
  for (const tool of form.querySelectorAll("details")) tool.open = false;
  document.querySelector(".deck-face")?.scrollIntoView({ block: "center" });
});

// Each new task begins at the top of the page.
let task;
document.addEventListener("updated", () => {
  const now = [document.querySelector("[data-top]"), document.querySelector(".answering + .deck-ballot")];
  if (task && now.some((each, place) => each && each !== task[place])) document.querySelector("main").scrollTo(0, 0);
  task = now;
});
