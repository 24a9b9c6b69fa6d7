"use strict";

const field = document.getElementById("text");

document.addEventListener("click", (event) => {
  const draft = event.target.closest("[data-draft]");
  if (draft) {
    field.value = draft.dataset.draft;
    if (field.form.elements.direct) field.form.elements.direct.checked = "direct" in draft.dataset;
    field.focus();
  }
  const careful = event.target.closest("[data-confirm]");
  if (careful && !confirm(careful.dataset.confirm)) event.preventDefault();
  const menu = document.querySelector(".menu[open]");
  if (menu && !menu.contains(event.target)) menu.open = false;
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.querySelector(".menu[open] > summary")?.click();
  // While Hangul is being composed, Enter only finishes the syllable. On a phone it makes a new line.
  const sends = event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229;
  if (sends && event.target.matches(".composer textarea") && !matchMedia("(pointer: coarse)").matches) {
    event.preventDefault();
    field.form.requestSubmit(field.form.querySelector("[data-send]"));
  }
});

document.addEventListener("submit", (event) => event.submitter?.setAttribute("aria-busy", "true"));

for (const current of document.querySelectorAll("nav [aria-current]")) {
  const nav = current.closest("nav");
  const [item, box] = [current.getBoundingClientRect(), nav.getBoundingClientRect()];
  if (item.right > box.right) nav.scrollLeft = item.left - box.left - box.width / 2;
  if (item.bottom > box.bottom) nav.scrollTop = item.top - box.top - box.height / 2;
}
