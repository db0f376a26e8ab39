// A panel of markup whose blocks come and go with the slider. Python has escaped its text.

import { element, sameItems, showsAt } from "./look.js";

const LARGEST_TYPE = 1.5; // of the usual size
const SMALLEST_TYPE = 12; // pixels

export class BlocksPanel {
  constructor(spec, player) {
    this.spec = spec;
    this.player = player;
    this.tools = [];
    this.body = element("div", {
      class: "tv-blocks tv-markup",
      tabindex: 0,
      role: "group",
      "aria-label": spec.title || "Notes",
      onclick: ({ target }) => this.pick(target.closest("[data-pick]:not(form)")?.dataset.pick),
      onsubmit: (event) => {
        event.preventDefault();
        this.pick(`${event.target.dataset.pick}:${event.target.querySelector("input").value}`);
      },
    });
  }

  pick(id) {
    if (id && this.player.picks) this.player.pick(id);
  }

  build() {
    this.shown = null;
    this.paint();
  }

  paint() {
    const shown = this.spec.blocks.filter((block) => showsAt(block, this.player.notch));
    if (sameItems(this.shown, shown)) return;
    this.shown = shown;
    this.body.innerHTML = shown.map((block) => block.html).join("");
    this.fit();
  }

  /** Set the type as large as the room allows. What does not fit in the smallest, scrolls. */
  fit() {
    const { body } = this;
    let size = Math.round(LARGEST_TYPE * this.player.look.size);
    for (;;) {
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
