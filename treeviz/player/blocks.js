// A panel of markup whose blocks come and go with the slider. Python has escaped its text.

import { element, sameItems, showsAt } from "./look.js";

const LARGEST_TYPE = 1.5; // of the usual size
const SMALLEST_TYPE = 12; // pixels

// What was typed, by the name of its field, which the next Scene makes anew.
const drafts = new Map();

export class BlocksPanel {
  constructor(spec, player) {
    this.spec = spec;
    this.player = player;
    this.tools = [];
    this.body = element("div", {
      class: `tv-blocks tv-markup${spec.fitted ? "" : " tv-flowing"}`,
      ...(spec.fitted && { tabindex: 0, role: "group", "aria-label": spec.title || "Notes" }),
      // The second of a double click, or a held key, would land on what the first has brought.
      onclick: (event) => {
        if (event.detail === 2 && event.target.closest("button")) event.preventDefault();
        else if (event.target.dataset.types) this.type(event.target);
        else this.pick(event.target.closest("[data-pick]:not(form)")?.dataset.pick);
      },
      // A key leaves the focus in its field, so that a phone's keypad stays open.
      onmousedown: (event) => {
        if (event.target.dataset.types) event.preventDefault();
      },
      onkeydown: (event) => {
        if (event.repeat && event.key === "Enter") event.preventDefault();
        else if (!(event.ctrlKey || event.metaKey || event.altKey)) this.shortcut(event.key);
      },
      oninput: ({ target }) => drafts.set(target.name, target.value),
      onsubmit: (event) => {
        event.preventDefault();
        this.pick(`${event.target.dataset.pick}:${event.target.querySelector("input").value}`);
      },
    });
  }

  pick(id) {
    if (id && this.player.picks) this.player.pick(id);
  }

  /** Put a button's character in the field of its form. */
  type(key) {
    const field = key.form.querySelector("input");
    field.setRangeText(key.dataset.types, field.selectionStart, field.selectionEnd, "end");
    drafts.set(field.name, field.value);
    field.focus();
  }

  shortcut(key) {
    const buttons = [...this.body.querySelectorAll("[aria-keyshortcuts]")];
    buttons.find((each) => each.getAttribute("aria-keyshortcuts") === key.toUpperCase())?.click();
  }

  /** The markup stays when the room changes, as it does when a phone's keyboard opens. */
  build() {
    if (this.shown) this.fit();
    this.paint();
  }

  paint() {
    const shown = this.spec.blocks.filter((block) => showsAt(block, this.player.notch));
    if (sameItems(this.shown, shown)) return;
    this.shown = shown;
    const words = this.body.textContent;
    this.body.innerHTML = shown.map((block) => block.html).join("");
    for (const field of this.body.querySelectorAll("input")) {
      field.value = drafts.get(field.name) ?? field.value;
    }
    for (const link of this.body.querySelectorAll("a[data-to]")) {
      link.href = this.player.host.address(link.dataset.to);
    }
    this.fit(words === this.body.textContent ? this.size : undefined); // only the lights have moved
    queueMicrotask(() => this.attend()); // once the other panels have their places
  }

  attend() {
    const target = this.body.querySelector("[data-focus]");
    // On a touch screen, a field that took the focus would cover the question with its keyboard.
    if (!(target?.select && matchMedia("(pointer: coarse)").matches)) {
      target?.focus({ preventScroll: true });
      const end = target?.value?.length;
      target?.setSelectionRange?.(target.dataset.focus ? 0 : end, end);
    }
    const nearest = { block: "nearest", inline: "nearest" };
    this.body.querySelector("[data-reveal]")?.scrollIntoView(nearest);
  }

  /** Set the type as large as the room allows. What does not fit in the smallest, scrolls. */
  fit(largest = Math.round(LARGEST_TYPE * this.player.look.size)) {
    if (!this.spec.fitted) return;
    const { body } = this;
    let size = largest;
    for (;;) {
      this.size = size;
      body.style.fontSize = `${size}px`;
      const over = Math.max(
        body.scrollHeight / body.clientHeight,
        body.scrollWidth / body.clientWidth,
      );
      if (!(over > 1) || size <= SMALLEST_TYPE) return;
      size = Math.max(SMALLEST_TYPE, Math.min(size - 1, Math.ceil(size / Math.sqrt(over))));
    }
  }

  remove() {}
}
