// Gives one picture the whole screen, with the caption and the slider still under it.

import { button } from "./look.js";

export class Enlarger {
  name; // of that panel

  constructor(player) {
    this.player = player;
  }

  /** Of a grid and its panels, what is to be shown. */
  only([grid, specs]) {
    if (!specs[this.name]) this.name = undefined;
    const { name } = this;
    return name ? [`"${name}" 1fr / 1fr`, { [name]: specs[name] }] : [grid, specs];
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
    const presenting = Boolean(name) || (this.wasPresenting && frame.presenting);
    Object.assign(this, { name, wasPresenting: frame.presenting });
    if (presenting !== frame.presenting) frame.cover(presenting);
    this.player.reload();
    frame.stage.querySelector(`[data-panel="${name ?? before}"] .tv-enlarge`).focus();
  }
}
