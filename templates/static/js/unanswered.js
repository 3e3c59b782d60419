// A page on the laptop itself needs no Wi-Fi, so silence there means that Workshop has stopped.
const words = document.querySelector("meta[name=unanswered]");
const onTheLaptop = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);

document.body.dataset.unreachable = onTheLaptop ? words.dataset.here : words.content;
if (onTheLaptop) document.getElementById("offline")?.firstChild.replaceWith(words.dataset.here);
