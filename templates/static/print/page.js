// The page that a teacher prints herself. It shows preflight's faults in place of the kit.
function faults() {
  const found = new Set();
  const checked = new Set();
  const wording = document.getElementById("faults").dataset.fault;
  for (const frame of document.querySelectorAll(".frame")) {
    if (checked.has(frame.dataset.id + frame.textContent)) continue;
    checked.add(frame.dataset.id + frame.textContent);
    for (const field of overflowing(frame)) {
      found.add(wording.replace("%field", field).replace("%id", () => frame.dataset.id));
    }
  }
  return found;
}

addEventListener("load", async () => {
  document.getElementById("print").addEventListener("click", () => print());
  await document.fonts.ready;
  document.body.className = "measuring";
  const found = faults();
  const list = document.getElementById("faults");
  for (const fault of found) list.appendChild(document.createElement("p")).textContent = fault;
  list.hidden = !found.size;
  document.body.className = found.size ? "stopped" : "ready";
});
