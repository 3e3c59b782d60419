// Carries what was typed across a reload that a form caused, or a link marked `data-keeps-draft`.

const SAVED = `draft ${location.pathname}`;
const touched = new Set();
const keyOf = (field) => `${field.form?.getAttribute("action")} ${field.form?.dataset.key ?? ""} ${field.name} ${namesakesBefore(field)} ${isTicked(field) ? field.value : ""}`;
const namesakesBefore = (field) => [...(field.form?.elements ?? [])].filter(({ name }) => name === field.name).indexOf(field) * !isTicked(field);
const isTicked = (field) => ["checkbox", "radio"].includes(field.type);
const fields = () => [...document.querySelectorAll(":is(input, select, textarea)[name]:not([type=hidden], [type=file])")];

// Autofill and some input methods send only one of the two.
for (const kind of ["input", "change"]) document.addEventListener(kind, ({ target }) => touched.add(target));

export function keepDraft(isWanted) {
  const kept = fields().filter((field) => touched.has(field) && isWanted(field));
  sessionStorage.setItem(SAVED, JSON.stringify(kept.map((field) => [keyOf(field), isTicked(field) ? field.checked : field.value])));
}

document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[data-keeps-draft]");
  // Fields whose names begin with the mark's value take the next page's values.
  if (link) keepDraft((field) => !(link.dataset.keepsDraft && field.name.startsWith(link.dataset.keepsDraft)));
});

const draft = new Map(JSON.parse(sessionStorage.getItem(SAVED)));
sessionStorage.removeItem(SAVED);
for (const field of fields().filter((one) => draft.has(keyOf(one)))) {
  field[isTicked(field) ? "checked" : "value"] = draft.get(keyOf(field));
  touched.add(field);
  field.closest("details:not(.menu)")?.setAttribute("open", "");
}
