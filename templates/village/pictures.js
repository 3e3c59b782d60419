// Shows a card as soon as it is chosen.

const which = document.getElementById("which");
which.addEventListener("change", () => which.submit());
