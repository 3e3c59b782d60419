// Opens the dialog of pictures.html, and uploads an image as soon as it is chosen. A refusal stays in the dialog.

import { post } from "./post.js";

// Gives the stored image's name, or "" if it was refused.
async function upload(dialog, input) {
  const [working, problem] = dialog.querySelectorAll("[role=status], [role=alert]");
  const [file] = input.files;
  problem.hidden = true;
  working.hidden = false;
  input.disabled = true;
  try {
    if (file.size > Number(dialog.dataset.most)) throw new Error(dialog.dataset.tooLarge);
    return await (await post(dialog.dataset.upload, { file })).text();
  } catch (error) {
    problem.textContent = error.message;
    problem.hidden = false;
    return "";
  } finally {
    working.hidden = true;
    input.disabled = false;
    input.value = ""; // or choosing the same file again would do nothing
  }
}

// Resolves to a standard picture's id or an uploaded image's name, or to "" if the dialog is only closed.
export function choosePicture(dialog, present) {
  const input = dialog.querySelector("[type=file]");
  for (const button of dialog.querySelectorAll(".picture-gallery button")) {
    button.setAttribute("aria-pressed", button.value === present);
  }
  dialog.querySelector("[role=alert]").hidden = true;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    let closed = false; // an upload that ends later must not go to the next card
    input.onchange = async () => {
      const name = input.files.length && (await upload(dialog, input));
      if (name && !closed) dialog.close(name);
    };
    dialog.onclose = () => {
      closed = true;
      resolve(dialog.returnValue);
    };
  });
}
