"use strict";

const REFRESH_MS = 10000;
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

// A button must not turn into another under the pointer, nor a selection or a half-filled form vanish.
function inUse(part) {
  const selection = getSelection();
  const selected = !selection.isCollapsed && part.contains(selection.anchorNode);
  const pointed = matchMedia("(hover: hover)").matches && part.querySelector("button:hover");
  const filled = [...part.querySelectorAll("[name^=field-]")].some((input) => input.value);
  return selected || pointed || filled || part.querySelector(":focus-visible");
}

async function refresh() {
  if (document.hidden) return;
  const response = await fetch(location.href, { headers: { "X-Refresh": "1" } }).catch(() => null);
  document.getElementById("offline").hidden = Boolean(response?.ok);
  if (!response?.ok) return;
  if (response.redirected) return location.assign(response.url);
  // Only the body is parsed: the policy would report the head's style as a stranger's.
  const text = await response.text();
  const fresh = new DOMParser().parseFromString(text.slice(text.indexOf("<body>")), "text/html");
  for (const part of document.querySelectorAll("[data-live]")) {
    if (!inUse(part)) part.replaceWith(fresh.getElementById(part.id));
  }
}

if (document.querySelector("#content[data-live]")) {
  setInterval(refresh, REFRESH_MS);
  document.addEventListener("visibilitychange", refresh);
}
