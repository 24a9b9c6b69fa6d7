
// The console's pages follow the game by themselves, and keep the operator's place while they do.

const REFRESH_MS = 10000;
const WAITING_REFRESH_MS = 1500;
const AIMING_MS = 3000; // a pointer that has not moved for this long is resting
const SETTLING_MS = 800; // how long a button that has changed under the pointer takes no click
const byId = (id) => document.getElementById(id);
const otherTabs = new BroadcastChannel("josagye-console");
let pointerMovedAt = -Infinity;
let refreshedAt = Date.now();

function isFilledIn(input) {
  const usual = input.options ? input.options[0].value : "";
  return input.value !== usual;
}

// A button must not turn into another as it is aimed at, nor a selection or a half-filled form vanish.
function inUse(part) {
  const selection = getSelection();
  const selected = !selection.isCollapsed && part.contains(selection.anchorNode);
  const aimed = Date.now() - pointerMovedAt < AIMING_MS && part.querySelector("button:hover");
  const filled = [...part.querySelectorAll("select, [name^=field-]")].some(isFilledIn);
  return selected || aimed || filled || part.querySelector(":focus-visible");
}

function swap(part, fresh) {
  const surprises = part.querySelector("button:hover") && part.textContent !== fresh.textContent;
  const opened = [...part.querySelectorAll("[data-fold][open]")].map((fold) => fold.dataset.fold);
  for (const fold of fresh.querySelectorAll("[data-fold]")) fold.open = opened.includes(fold.dataset.fold);
  part.replaceWith(fresh);
  if (!surprises) return;
  fresh.inert = true;
  setTimeout(() => (fresh.inert = false), SETTLING_MS);
}

function show(page, force) {
  let behind = false;
  for (const part of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (!fresh) continue;
    if (force || !inUse(part)) swap(part, fresh);
    else behind ||= part.textContent !== fresh.textContent;
  }
  byId("behind").hidden = !behind;
  const answers = page.getElementById("answers");
  if (byId("answers").hasAttribute("data-awaited")) {
    if (answers.children.length) byId("answers").replaceChildren(...answers.children);
    byId("answers").toggleAttribute("data-awaited", answers.hasAttribute("data-awaited"));
  }
}

async function refresh(force = false) {
  refreshedAt = Date.now();
  const headers = { "X-Refresh": byId("answers").hasAttribute("data-awaited") ? "answers" : "1" };
  const response = await fetch(location.href, { headers }).catch(() => null);
  byId("offline").hidden = Boolean(response?.ok);
  if (!response?.ok) return;
  if (response.redirected) return location.replace(response.url);
  // Only the body is parsed: the policy would report the head's style as a stranger's.
  const text = await response.text();
  const page = new DOMParser().parseFromString(text.slice(text.indexOf("<body>")), "text/html");
  const token = page.querySelector("[name=token]").value; // another, if this tab has outlived a login
  for (const input of document.querySelectorAll("[name=token]")) input.value = token;
  show(page, force);
}

function refreshIfDue() {
  const isWaiting = byId("answers").hasAttribute("data-awaited") || byId("waiting").children.length;
  if (document.hidden || !(isWaiting || document.querySelector("#content[data-live]"))) return;
  if (Date.now() - refreshedAt >= (isWaiting ? WAITING_REFRESH_MS : REFRESH_MS)) refresh();
}

function returnToPlace() {
  const place = JSON.parse(sessionStorage.getItem("place"));
  sessionStorage.removeItem("place");
  if (place?.path === location.pathname) scrollTo(0, place.top);
}

function searchManual({ target }) {
  const manual = document.querySelector(".manual");
  for (const entry of manual.children) entry.hidden = !entry.textContent.includes(target.value.trim());
  manual.hidden = !manual.querySelector("li:not([hidden])");
  byId("no-match").hidden = !manual.hidden;
  target.scrollIntoView(); // so that what is found lies above a phone's keyboard
}

if (byId("answers")) {
  returnToPlace();
  byId("search")?.addEventListener("input", searchManual);
  setInterval(refreshIfDue, 500);
  otherTabs.onmessage = () => refresh();
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  addEventListener("pageshow", (event) => event.persisted && refresh());
  addEventListener("pointermove", (event) => {
    if (event.movementX || event.movementY) pointerMovedAt = Date.now();
  });
  document.addEventListener("submit", (event) => {
    if (event.target.getAttribute("action") !== "/command") return;
    sessionStorage.setItem("place", JSON.stringify({ path: location.pathname, top: scrollY }));
  });
  document.addEventListener("change", (event) => "submits" in event.target.dataset && event.target.form.submit());
  document.addEventListener("click", (event) => {
    if (event.target.matches("[data-dismiss]")) event.target.closest(".answer").remove();
    if (event.target.matches("#behind button")) refresh(true);
  });
} else {
  otherTabs.postMessage("at the login page"); // they check whether they are logged out too
}
