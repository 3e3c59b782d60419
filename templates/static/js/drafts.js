// Carries what was typed across a link or a form marked `data-keeps-draft`, such as a change of language.

const SAVED = `draft ${location.pathname}`;
const touched = new Set();
const keyOf = (field) => `${field.form?.getAttribute("action")} ${field.name} ${isTicked(field) ? field.value : ""}`;
const isTicked = (field) => ["checkbox", "radio"].includes(field.type);
const fields = () => [...document.querySelectorAll(":is(input, select, textarea)[name]:not([type=hidden], [type=file])")];

// Autofill and some input methods send only one of the two.
for (const kind of ["input", "change"]) document.addEventListener(kind, ({ target }) => touched.add(target));

// Fields whose names begin with `except` take the next page's values.
export function keepDraft(except) {
  const kept = fields().filter((field) => touched.has(field) && !(except && field.name.startsWith(except)));
  sessionStorage.setItem(SAVED, JSON.stringify(kept.map((field) => [keyOf(field), isTicked(field) ? field.checked : field.value])));
}

document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[data-keeps-draft]");
  if (link) keepDraft(link.dataset.keepsDraft);
});

const draft = new Map(JSON.parse(sessionStorage.getItem(SAVED)));
sessionStorage.removeItem(SAVED);
for (const field of fields().filter((one) => draft.has(keyOf(one)))) {
  field[isTicked(field) ? "checked" : "value"] = draft.get(keyOf(field));
  touched.add(field);
  field.closest("details:not(.menu)")?.setAttribute("open", "");
}
