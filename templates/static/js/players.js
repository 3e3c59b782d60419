// Ticks every player whose device is offline.

document.getElementById("tick-offline").addEventListener("click", () => {
  for (const box of document.querySelectorAll("[name=player]")) box.checked = "offline" in box.dataset;
});
