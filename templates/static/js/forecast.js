// Says what should fit the lesson, and says it again when the settings change.

const forecast = document.querySelector("[data-forecast]");
const form = forecast?.closest("form.settings");
let asked = 0;
let timer;

async function ask() {
  const turn = ++asked;
  const body = new URLSearchParams(form ? new FormData(form) : []);
  const text = await fetch(forecast.dataset.forecast, { method: "POST", body }).then((answer) => answer.text(), () => "");
  if (turn === asked) forecast.textContent = text;
}

form?.addEventListener("change", () => {
  clearTimeout(timer);
  timer = setTimeout(ask, 400);
});
if (forecast) ask();
