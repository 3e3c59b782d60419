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

list.addEventListener("answered", ({ target, detail }) => {
  if (!detail.ok) return;
  order.dispatchEvent(new Event("input")); // what is in the tray has the old spelling
  update(target);
});
if (list.childElementCount) update();
order.addEventListener("submit", () => update());
for (const link of document.querySelectorAll("[data-prints-names]")) link.addEventListener("click", () => update());
