// The rehearsal page. In a block, since it shares one script with page.js.
{
  const DOUBLE_TAP_MS = 900;
  const SEEING_MS = 350; // nobody aims at a button in a page that they have seen for less
  const FINGER_PX = 16;

  const dock = document.querySelector(".dock");
  const recall = (key) => JSON.parse(sessionStorage.getItem(key));
  const remember = (key, value) => sessionStorage.setItem(key, JSON.stringify(value));

  // Each account's typed text outlives every step and link, with its DM mark, until it has been sent.
  function setUpComposer() {
    const { text, direct, once, as: account } = dock.elements;
    const key = `typed ${account.value}`;
    const before = recall(key) ?? {};
    let tickedByHand = Boolean(before.tickedByHand);
    let example = before.example;
    text.value = before.once === dock.dataset.sent ? "" : (before.text ?? "");
    direct.checked = direct.defaultChecked || (text.value ? before.direct : tickedByHand);

    const save = () =>
      remember(key, { text: text.value, direct: direct.checked, once: once.value, tickedByHand, example });
    direct.addEventListener("input", () => (tickedByHand = direct.checked));
    dock.addEventListener("input", save);
    dock.addEventListener("submit", save);

    dock.addEventListener("click", (event) => {
      const button = event.target.closest("[data-example]");
      if (!button) return;
      // Prose stays in front of an example, unless that would show a DM's words in the open.
      const isDirect = "direct" in button.dataset;
      const prose = text.value.includes("[") || (direct.checked && !isDirect) ? "" : text.value.trim();
      const isLost = !prose && text.value.trim() && text.value !== example;
      if (isLost && !confirm("적어 둔 글을 지우고 예시를 넣을까요?")) return;
      example = button.dataset.example;
      text.value = `${prose} ${example}`.trim();
      direct.checked = isDirect;
      button.closest("[popover]")?.hidePopover();
      text.focus();
      save();
    });

    text.addEventListener("keydown", (event) => {
      // While Hangul is being composed, Enter only finishes the syllable. On a phone it makes a new line.
      const sends = event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229;
      if (sends && !matchMedia("(pointer: coarse)").matches) {
        event.preventDefault();
        dock.requestSubmit(dock.querySelector("[data-send]"));
      }
    });
  }

  function restButtonsUnder(tap, within) {
    const isNear = (box) =>
      Math.max(box.left - tap.x, tap.x - box.right, box.top - tap.y, tap.y - box.bottom) < FINGER_PX;
    const resting = [...within.querySelectorAll("button")].filter((b) => isNear(b.getBoundingClientRect()));
    resting.forEach((button) => button.classList.add("resting"));
    const wait = Math.max(tap.at + DOUBLE_TAP_MS - Date.now(), SEEING_MS);
    setTimeout(() => resting.forEach((button) => button.classList.remove("resting")), wait);
  }

  // Between the halves of a double tap, a new page or a drawer may put another button under the finger.
  function ignoreSecondTap() {
    const earlier = recall("tap");
    sessionStorage.removeItem("tap");
    if (earlier) restButtonsUnder(earlier, document);
    document.addEventListener("click", (event) => {
      const button = event.detail && !event.defaultPrevented && event.target.closest("button");
      if (!button) return;
      const tap = { x: event.clientX, y: event.clientY, at: Date.now() };
      if (button.form && button.type === "submit") {
        remember("tap", tap);
      } else if (button.matches(".opens")) {
        event.preventDefault(); // it would open only after this, too late to be measured
        button.popoverTargetElement.showPopover();
        restButtonsUnder(tap, button.popoverTargetElement);
      }
    });
    // Likewise a held key, and the button that has the focus next.
    document.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter" && event.target.matches("button")) event.preventDefault();
    });
  }

  function setUpSearch(input) {
    const drawer = input.closest(".drawer");
    input.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
    input.addEventListener("input", () => {
      const wanted = input.value.trim().toLowerCase();
      for (const button of drawer.querySelectorAll(".choices button")) {
        button.hidden = !`${button.textContent} ${button.title}`.toLowerCase().includes(wanted);
      }
    });
  }

  function sendOncePicked(input) {
    input.addEventListener("change", () => {
      const { question } = input.dataset;
      if (!input.files.length || (question && !confirm(question))) return input.form.reset();
      input.form.elements.name.value = input.files[0].name;
      input.form.requestSubmit();
    });
  }

  // A tablet that is turned has room for these in the page, where an open one would cover the posts.
  function closePanelsThatStand() {
    for (const opener of document.querySelectorAll(".switch, .to-card")) {
      if (!opener.offsetParent) opener.popoverTargetElement.togglePopover(false);
    }
  }

  if (dock) {
    addEventListener("resize", closePanelsThatStand);
    setUpComposer();
    ignoreSecondTap();
    document.querySelector(".welcome")?.scrollIntoView(); // otherwise the feed opens at its end
    document.querySelectorAll(".drawer [type=search]").forEach(setUpSearch);
    document.querySelectorAll(".upload input").forEach(sendOncePicked);
  }
}
