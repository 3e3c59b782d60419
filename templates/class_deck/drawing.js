// Drawing with a finger. The strokes stay with the tab, so a reload keeps them and the next class never sees them.

const WIDTH = 9; // of the canvas's pixels
const drawings = new WeakMap();
const keyOf = (canvas) => `drawing ${canvas.dataset.strokes}`;
const keep = (canvas) => sessionStorage.setItem(keyOf(canvas), JSON.stringify(drawings.get(canvas)));

function paint(canvas) {
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white", lineWidth: WIDTH, lineCap: "round" });
  pen.lineJoin = "round";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  for (const { colour, points } of drawings.get(canvas).strokes) {
    pen.strokeStyle = colour;
    pen.beginPath();
    pen.moveTo(points[0][0] + 0.1, points[0][1]); // so that a tap leaves a dot
    for (const point of points) pen.lineTo(...point);
    pen.stroke();
  }
}

function restore() {
  const canvas = document.querySelector("canvas[data-strokes]");
  if (!canvas || drawings.has(canvas)) return;
  drawings.set(canvas, JSON.parse(sessionStorage.getItem(keyOf(canvas))) ?? { strokes: [], sent: true });
  paint(canvas);
}
document.addEventListener("updated", restore);
restore();

document.addEventListener("pointerdown", (down) => {
  const canvas = down.target;
  if (!drawings.has(canvas) || !down.isPrimary) return;
  const colour = getComputedStyle(canvas.closest("form").querySelector("[name=ink]:checked")).backgroundColor;
  const points = [];
  drawings.get(canvas).strokes.push({ colour, points });
  drawings.get(canvas).sent = false;
  canvas.onpointermove = ({ clientX, clientY, isPrimary }) => {
    const { left, top, width } = canvas.getBoundingClientRect();
    const at = [clientX - left, clientY - top].map((length) => Math.round((length * canvas.width) / width));
    if (isPrimary) points.push(at);
    paint(canvas);
  };
  canvas.onpointerup = canvas.onpointercancel = () => {
    canvas.onpointermove = null;
    keep(canvas);
  };
  canvas.setPointerCapture(down.pointerId);
  canvas.onpointermove(down);
});

document.addEventListener("click", ({ target }) => {
  const canvas = target.closest("[data-undo-stroke]")?.form.querySelector("canvas");
  if (!canvas) return;
  drawings.get(canvas).strokes.pop();
  drawings.get(canvas).sent = false;
  paint(canvas);
  keep(canvas);
});

export const asPicture = (canvas) => new Promise((resolve) => canvas.toBlob(resolve));
export const isUnsent = (canvas) => !drawings.get(canvas).sent && drawings.get(canvas).strokes.length > 0;

export function markSent(canvas) {
  drawings.get(canvas).sent = true;
  keep(canvas);
}
