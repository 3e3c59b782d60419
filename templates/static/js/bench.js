// Orders a print job, follows its progress, and leafs through the preview.

const POLL = 200;
const [form, make, sheets, stopped, working, printed, blank] = [
  "order", "make", "sheets", "stopped", "working", "printed", "blank",
].map((id) => document.getElementById(id));
let edition = 0; // counts changes to the form, so that an answer to older choices is dropped

// Waits as long as a worker takes. Rejects with words for the user.
export async function ask(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error(document.body.dataset.unreachable);
  });
  if (!response.ok) throw new Error(await response.text(), { cause: response.headers.get("Workshop-Reason") });
  return response;
}

const post = (url) => ask(url, { method: "POST", body: new URLSearchParams(new FormData(form)) });

function show({ progress = null, problem = "", html = "" }) {
  working.hidden = progress === null;
  working.control.value = progress ?? 0;
  make.disabled = progress !== null;
  stopped.hidden = !problem;
  stopped.textContent = problem;
  printed.innerHTML = html;
  blank.hidden = progress !== null || Boolean(problem || html);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const ordered = ++edition;
  show({ progress: 0 });
  try {
    const url = await (await post(form.action)).text();
    while (ordered === edition) {
      const { progress, html } = await (await ask(url)).json();
      if (ordered !== edition) return;
      show(html ? { html } : { progress });
      if (html) return printed.querySelector("a").focus();
      await new Promise((resolve) => setTimeout(resolve, POLL));
    }
  } catch (error) {
    if (ordered !== edition) return;
    show({ problem: error.message });
    form.dispatchEvent(new CustomEvent("refused", { detail: error.cause }));
  }
});

let counted = 0;

async function countSheets() {
  const turn = ++counted;
  try {
    const { parts, sizes, total } = await (await post(form.dataset.sheets)).json();
    if (turn !== counted) return;
    sheets.textContent = total;
    for (const part of form.querySelectorAll("[data-part]")) part.textContent = parts[part.dataset.part];
    for (const size of form.querySelectorAll("[data-size]")) size.textContent = sizes[size.dataset.size];
  } catch (error) {
    if (turn !== counted) return;
    sheets.textContent = "";
    show({ problem: error.message });
  }
}

function showFieldsOfTheHandout() {
  for (const field of form.querySelectorAll("[data-for]")) {
    field.hidden = !field.dataset.for.split(" ").includes(form.elements.handout.value);
    for (const input of field.querySelectorAll("input")) input.disabled = field.hidden;
  }
}

// A file made with other choices must not be mistaken for this one.
function changed() {
  edition += 1;
  show({});
  showFieldsOfTheHandout();
  if (form.dataset.sheets) countSheets();
}

// Several tables suggest the compact kit, until the user has chosen a size.
let sizeChosen = false;

form.addEventListener("click", ({ target }) => (sizeChosen ||= target.name === "compact"));
form.addEventListener("input", ({ target }) => {
  const { compact } = form.elements;
  if (compact && !sizeChosen && target.name === "tables" && target.value) {
    compact.value = target.value > 1 ? "1" : "0";
    for (const size of compact) size.dispatchEvent(new Event("change", { bubbles: true })); // so that a draft keeps it
  }
  changed();
});
// By now a draft may have brought back other choices than those that the page was counted with.
addEventListener("load", () => form.dataset.sheets && countSheets());
form.addEventListener("click", ({ target }) => {
  if (!target.dataset.parts) return;
  for (const box of form.elements.parts) box.checked = target.dataset.parts === "all" && box.defaultChecked;
  changed();
});
// The browser cannot point to a wrong field that is folded away.
form.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);

// One page is drawn at a time, however fast the pages are turned.
function turnTo(slider) {
  const picture = printed.querySelector("img");
  const load = () => {
    const wanted = picture.src.replace(/\d+$/, slider.value);
    if (picture.complete && picture.src !== wanted) picture.src = wanted;
  };
  picture.onload = load;
  load();
  printed.querySelector("output").value = slider.value;
}

printed.addEventListener("input", ({ target }) => turnTo(target));
printed.addEventListener("click", ({ target }) => {
  if (!target.dataset.turn) return;
  const slider = printed.querySelector("input");
  slider.stepUp(Number(target.dataset.turn));
  turnTo(slider);
});

showFieldsOfTheHandout();
