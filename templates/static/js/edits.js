// A form says what it held when it was drawn, so that the server saves only what was changed in it.
// On a hosted server it also says whose console drew it.

const FIELDS = "input:not([type=hidden], [type=file]), select, textarea";

function asDrawn(form) {
  const copy = form.cloneNode(true);
  HTMLFormElement.prototype.reset.call(copy);
  return new URLSearchParams([...new FormData(copy)].filter(([, value]) => typeof value === "string"));
}

document.addEventListener("formdata", ({ target: form, formData }) => {
  if (form.getAttribute("method") !== "post") return;
  const { console: teacher } = document.body.dataset;
  if (teacher) formData.set("console", teacher);
  if (document.body.matches(".console") && form.querySelector(FIELDS)) formData.set("was", asDrawn(form));
});

// Marks a form in which something is typed and not yet saved.
function markEdited(form) {
  const typed = [...form.querySelectorAll("input:is(:not([type]), [type=text], [type=number]), textarea")];
  form.toggleAttribute(
    "data-edited",
    typed.some((field) => field.value !== field.defaultValue),
  );
}

document.addEventListener("input", ({ target }) => target.form && markEdited(target.form));
addEventListener("load", () => [...document.forms].forEach(markEdited)); // a draft may have been put back

// What was saved is what the next edit starts from.
document.addEventListener("answered", ({ target: form, detail }) => {
  if (!detail.ok || "clear" in form.dataset || form.closest("[data-stream]")) return;
  for (const field of form.querySelectorAll(FIELDS)) {
    if (field.options) for (const option of field.options) option.defaultSelected = option.selected;
    else if (["checkbox", "radio"].includes(field.type)) field.defaultChecked = field.checked;
    else field.defaultValue = field.value;
  }
  markEdited(form);
});
