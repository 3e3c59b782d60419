// Tells a browser that is too old so. It must stay ES5, or those browsers could not read it.

// Of all that the pages need, each engine was last to learn one of these.
function isNewEnough() {
  try {
    document.querySelector("p:has(b)");
    return "submitter" in SubmitEvent.prototype && "at" in Array.prototype;
  } catch (_error) {
    return false;
  }
}

function warn(meta) {
  var line = document.createElement("p");
  line.className = "too-old";
  line.lang = meta.lang;
  line.setAttribute("role", "alert");
  line.appendChild(document.createTextNode(meta.content));
  document.body.insertBefore(line, document.body.firstChild);
}

if (!isNewEnough()) Array.prototype.slice.call(document.getElementsByName("too-old")).reverse().forEach(warn);
