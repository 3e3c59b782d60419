// Colours the lesson's clock, and chimes at the warning and at zero.

const TUNES = { warning: [784, 1047], zero: [1047, 880, 784, 523] };
let audio;
let left = 0;

// Browsers allow sound only once the page has been touched.
function wakeAudio() {
  audio ??= new AudioContext();
  audio.resume();
}
addEventListener("click", wakeAudio);
addEventListener("keydown", wakeAudio);

function chime(tune) {
  if (!audio) return;
  TUNES[tune].forEach((frequency, index) => {
    const start = audio.currentTime + 0.35 * index;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.4, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 1.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 1.4);
  });
}

document.addEventListener("countdown", ({ target, detail: seconds }) => {
  const clock = target.closest("[data-warning]");
  if (!clock) return;
  const warning = Number(clock.dataset.warning);
  clock.classList.toggle("warning", seconds <= warning);
  clock.classList.toggle("zero", seconds === 0);
  if (left > 0 && seconds === 0) chime("zero");
  else if (left > warning && seconds <= warning) chime("warning");
  left = seconds;
});

// Play can end before the clock shows 0:00.
document.addEventListener("updated", () => {
  if (left === 0 || document.querySelector("[data-warning]")) return;
  chime("zero");
  left = 0;
});
