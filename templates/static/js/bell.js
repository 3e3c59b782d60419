// The bell's time is shown and typed by this computer's clock, and sent as seconds from now.
// So the server's clock and time zone do not matter.

const DAY = 24 * 3600; // seconds
const SUGGESTED = "input[type=time][data-minutes]";

function suggest(field) {
  const bell = new Date(Date.now() + 60000 * field.dataset.minutes);
  field.value = bell.toTimeString().slice(0, 5);
  field.suggested = field.value;
}

for (const field of document.querySelectorAll(SUGGESTED)) if (!field.value) suggest(field);

document.addEventListener(
  "toggle",
  ({ target }) => {
    if (target.open) target.querySelectorAll(SUGGESTED).forEach(suggest);
  },
  true,
);

document.addEventListener("formdata", ({ target: form, formData }) => {
  const field = form.querySelector(SUGGESTED);
  // A new lesson that she has not given a time gets its whole length, however long the form was open.
  if (!field?.value || (field.value === field.suggested && form.matches(".settings"))) return;
  const [hours, minutes] = field.value.split(":").map(Number);
  const seconds = Math.round((new Date().setHours(hours, minutes, 0, 0) - Date.now()) / 1000);
  formData.set("bell_in", (seconds + DAY) % DAY);
});
