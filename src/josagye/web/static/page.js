"use strict";

const field = document.getElementById("text");

document.addEventListener("click", (event) => {
  const draft = event.target.closest("[data-draft]");
  if (draft) {
    field.value = draft.dataset.draft;
    field.focus();
  }
  const careful = event.target.closest("[data-confirm]");
  if (careful && !confirm(careful.dataset.confirm)) event.preventDefault();
});

document.addEventListener("submit", (event) => event.submitter?.setAttribute("aria-busy", "true"));

for (const current of document.querySelectorAll("nav [aria-current]")) {
  const nav = current.closest("nav");
  const [item, box] = [current.getBoundingClientRect(), nav.getBoundingClientRect()];
  if (item.right > box.right) nav.scrollLeft = item.left - box.left - box.width / 2;
  if (item.bottom > box.bottom) nav.scrollTop = item.top - box.top - box.height / 2;
}
