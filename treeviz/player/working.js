// The panel that a figure opens into: one sheet of arithmetic, which Python has worked and typeset.

import { BlocksPanel } from "./blocks.js";
import { button } from "./look.js";

/** The grid and the panels of a Scene whose Working is open. */
export function withWorking({ working, panels }) {
  const areas = working.grid.match(/\w+/g);
  const kept = Object.entries(panels).filter(([name]) => areas.includes(name));
  return [
    working.grid,
    { working: { ...working, title: "Arithmetic", fitted: true }, ...Object.fromEntries(kept) },
  ];
}

export class WorkingPanel extends BlocksPanel {
  constructor(spec, player) {
    super(spec, player);
    this.tools = [button("Close", () => player.close())];
  }

  /** The sheet of what is pointed at or was chosen, or else that of the caption. */
  paint() {
    const { sheets, figures, lines, forms } = this.spec;
    const { pointed, chosen, notch } = this.player;
    const sheet = sheets[pointed] ?? sheets[chosen] ?? sheets[Object.values(figures[notch])[0]];
    if (sheet === this.shown) return;
    this.shown = sheet;
    const [title, numbers] = sheet;
    const rows = numbers.map((number) => {
      const [form, ...values] = lines[number];
      return forms[form].replace(/\{(\d+)\}/g, (_, blank) => values[blank]);
    });
    Object.assign(this.body.parentNode.querySelector("h2"), { textContent: title, title });
    this.body.innerHTML = `<table class="board">${rows.join("")}</table>`;
    this.fit();
  }
}
