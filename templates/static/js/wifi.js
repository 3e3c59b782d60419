// Puts the Wi-Fi on the join screen. Only the console's browser is told it, so no stream carries the password.

const ASK_EVERY = 4000;
const LONG = 24; // characters
const slot = () => document.querySelector(".welcome .wifi");
let wifi = null;

// An update empties the slot again, since the server's page has nothing in it.
function show() {
  const sign = slot();
  if (!sign) return;
  sign.hidden = !wifi;
  if (!wifi) return;
  sign.classList.toggle("long", wifi.name.length > LONG || wifi.password.length > LONG);
  sign.querySelector(".qr").innerHTML = wifi.qr;
  for (const field of sign.querySelectorAll("[data-wifi]")) field.textContent = wifi[field.dataset.wifi];
}

async function ask() {
  if (slot() && !document.hidden) {
    const response = await fetch("/console/wifi").catch(() => null);
    if (response?.status === 403) return;
    if (response?.ok) wifi = await response.json().catch(() => wifi);
    show();
  }
  setTimeout(ask, ASK_EVERY);
}

document.addEventListener("updated", show);
ask();
