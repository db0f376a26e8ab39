// Gives one picture the whole screen, with the caption and the slider still under it.

import { button } from "./look.js";

export class Enlarger {
  name; // of that panel

  constructor(player) {
    this.player = player;
  }

  /**
   * The grid and the panels to show, given the `usual` ones and those of the `arithmetic`, if that
   * is open. It then stands beside the enlarged picture.
   */
  layout(usual, arithmetic) {
    const all = { ...arithmetic?.[1], ...usual[1] };
    if (!all[this.name]) this.name = undefined;
    const { name } = this;
    if (!name) return arithmetic ?? usual;
    if (!arithmetic) return [`"${name}" 1fr / 1fr`, { [name]: all[name] }];
    return [`"${name} working" 1fr / 3fr 2fr`, { working: all.working, [name]: all[name] }];
  }

  button(panel) {
    const onclick = () => this.show(this.name ? undefined : panel.name);
    return button(this.name ? "Show all" : "Enlarge", onclick, { class: "tv-enlarge" });
  }

  /** One panel, or else all of them, on the screen as it was before. */
  show(name) {
    const { frame } = this.player;
    const before = this.name;
    if (name === before) return;
    const hadFocus = frame.stage.contains(document.activeElement);
    const presenting = Boolean(name) || (this.wasPresenting && frame.presenting);
    Object.assign(this, { name, wasPresenting: frame.presenting });
    if (presenting !== frame.presenting) frame.cover(presenting);
    this.player.reload();
    if (hadFocus)
      frame.stage.querySelector(`[data-panel="${name ?? before}"] .tv-enlarge`)?.focus();
  }
}
