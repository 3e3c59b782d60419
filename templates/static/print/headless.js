// Reports to workshop/print/engines/headless.py. All that comes back from the browser is its PDF, which names
// each place that a link points to. So every finding becomes such a place.
function link(id) {
  const anchor = document.body.appendChild(document.createElement("a"));
  anchor.href = `#${id}`;
  anchor.hidden = true;
}

function mark(face, id) {
  const place = face.insertBefore(document.createElement("span"), face.firstChild);
  place.id = id;
  place.style.position = "absolute";
  link(id);
}

// Fonts that are loading hold back the load event, after which the browser prints.
addEventListener("DOMContentLoaded", () => {
  for (const font of document.fonts) font.load();
});

addEventListener("load", () => {
  if ([...document.fonts].some((font) => font.status !== "loaded")) return;
  const zoom = Number(getComputedStyle(document.body).zoom);
  const faces = [...document.querySelectorAll(".frame, .document")];
  const found = faces.map((face) => overflowing(face, zoom));
  found.forEach((fields, number) => {
    for (const field of fields) mark(faces[number], `fault-${number}-${field}`);
  });
  for (const text of document.querySelectorAll(".document, .end-mark")) link(text.id);
  mark(faces[0], "checked");
});
