// Plays a short tune for each "sound" event on the document, while the page has an element with data-sounds.

// A tune is a wave, its loudness, the seconds between its notes, the seconds that each rings, and the notes in hertz.
const TUNES = {
  turn: ["sine", 0.25, 0.1, 0.3, [659, 988]],
  place: ["triangle", 0.25, 0, 0.09, [330]],
  win: ["triangle", 0.3, 0.11, 0.6, [523, 659, 784, 1047, 784, 1047]],
  lose: ["triangle", 0.25, 0.2, 0.45, [392, 349, 294]],
  event: ["sine", 0.25, 0.07, 0.35, [587, 831, 1175]],
  close: ["triangle", 0.3, 0.09, 0.5, [392, 523, 659, 784]],
  podium: ["triangle", 0.35, 0.15, 0.7, [392, 0, 0, 0, 494, 0, 0, 0, 523, 659, 784, 1047]],
  warning: ["sine", 0.4, 0.35, 1.4, [784, 1047]],
  zero: ["sine", 0.4, 0.35, 1.4, [1047, 880, 784, 523]],
};
let audio;

// The console's preview is a projector in a frame, and must not echo the real one.
const allowed = () => window === top && document.querySelector("[data-sounds]") !== null;

// Browsers allow sound only once the page has been touched.
function wake() {
  if (!allowed()) return;
  audio ??= new AudioContext();
  audio.resume();
}
addEventListener("click", wake);
addEventListener("keydown", wake);

function play([type, loudness, apart, rings, notes]) {
  notes.forEach((frequency, index) => {
    if (!frequency) return;
    const start = audio.currentTime + apart * index;
    const tone = new OscillatorNode(audio, { type, frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(loudness, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + rings);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + rings);
  });
}

document.addEventListener("sound", ({ detail: name }) => {
  if (!allowed() || !(name in TUNES)) return;
  // The touch may have come while the room was muted.
  if (navigator.userActivation?.hasBeenActive) wake();
  if (!audio) return;
  if (name === "turn") navigator.vibrate?.(120);
  play(TUNES[name]);
});

export const sound = (name) => document.dispatchEvent(new CustomEvent("sound", { detail: name }));
