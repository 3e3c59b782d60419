// Keeps a half-written answer through a reload. It goes with the tab, since the next class gets the same device.

const keyOf = (field) => `answer ${field.dataset.draft}`;
const restored = new WeakSet();

function restore() {
  for (const field of document.querySelectorAll("textarea[data-draft]")) {
    if (restored.has(field)) continue;
    restored.add(field);
    const draft = sessionStorage.getItem(keyOf(field));
    if (draft !== null) field.value = draft;
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("textarea[data-draft]")) sessionStorage.setItem(keyOf(target), target.value);
});

document.addEventListener("answered", ({ target: form, detail }) => {
  if (!detail.ok || !form.matches(".question")) return;
  const field = form.querySelector("textarea[data-draft]");
  if (field) sessionStorage.removeItem(keyOf(field));
});

document.addEventListener("updated", restore);
restore();
