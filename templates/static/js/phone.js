// Tells the server that this phone is still here. It cannot learn that from the stream.

const EVERY = 20000;
let timer;

function speakUp() {
  const url = document.querySelector("[data-here]")?.dataset.here;
  if (url && !document.hidden) fetch(url, { method: "POST" }).catch(() => {});
  wait();
}

function wait() {
  clearTimeout(timer);
  timer = setTimeout(speakUp, EVERY);
}

document.addEventListener("answered", wait);
wait();
