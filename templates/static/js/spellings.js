// Keeps the list of names that cannot be printed up to date, since students join while its page is open.
import { ask } from "./bench.js";

const list = document.getElementById("spellings");
const order = document.getElementById("order");
const forms = () => new Map([...list.querySelectorAll("form")].map((form) => [form.elements.name.value, form]));

// Gives the first name that is new to the list. What is being typed, other than in `saved`, stays.
async function refresh(saved) {
  const html = await (await ask(list.dataset.url)).text();
  const [before, focused] = [forms(), document.activeElement];
  list.innerHTML = html;
  for (const [name, { elements: { spelling } }] of forms()) {
    const old = before.get(name);
    if (old && old !== saved) spelling.value = old.elements.spelling.value;
    if (old?.contains(focused)) spelling.focus();
  }
  return [...forms()].find(([name]) => !before.has(name))?.[1];
}

async function update(saved) {
  try {
    (await refresh(saved))?.scrollIntoView({ block: "center" });
  } catch {
    list.querySelector(":scope > p")?.remove();
    list.prepend(Object.assign(document.createElement("p"), { className: "problem", textContent: list.dataset.failed }));
  }
}

let resume; // what she asked for, which waits for the spellings

function askForTheNext() {
  const field = list.querySelector(".spelling-fault")?.closest("form").elements.spelling;
  field?.focus({ preventScroll: true });
  field?.scrollIntoView({ block: "center" });
  return field;
}

list.addEventListener("answered", async ({ target, detail }) => {
  if (!detail.ok) return;
  order.dispatchEvent(new Event("input")); // what is in the tray has the old spelling
  await update(target);
  if (!resume || askForTheNext()) return;
  resume();
  resume = null;
});
if (list.childElementCount) update();
order.addEventListener("refused", async ({ detail }) => {
  if (detail !== "spelling.first") return;
  await update();
  askForTheNext();
  resume = () => {
    document.getElementById("make").scrollIntoView({ block: "center" });
    order.requestSubmit();
  };
});
for (const link of document.querySelectorAll("[data-prints-names]")) {
  link.addEventListener("click", (event) => {
    if (!askForTheNext()) return void update();
    event.preventDefault();
    resume = () => link.click();
  });
}
