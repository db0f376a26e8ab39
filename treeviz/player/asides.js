// What can stand beside a Scene's main picture, and the tabs that choose it where no host does.

import { button, element } from "./look.js";

/** The grid and the panels of a Scene, with its open aside. */
export function withAside({ asides, aside, panels }) {
  const { grid, panels: own, titles, cards } = asides[aside];
  const areas = grid.match(/\w+/g);
  const copies = (card) => cards[card.id]?.map((changes) => ({ ...card, ...changes })) ?? card;
  const specs = Object.entries({ ...panels, ...own })
    .filter(([area]) => areas.includes(area))
    .map(([area, spec]) => [
      area,
      { ...spec, title: titles[area] ?? spec.title, cards: spec.cards?.flatMap(copies) },
    ]);
  return [grid, Object.fromEntries(specs)];
}

/** Whether a click on a mark brings up an aside. */
export const opensAsides = ({ asides, tips }) => Object.keys(asides).some((name) => name in tips);

export class Tabs {
  constructor(player) {
    this.player = player;
    this.root = element("span", {
      class: "tv-tabs",
      role: "group",
      "aria-label": "Beside the tree",
    });
    player.frame.guide.after(this.root);
  }

  /** A button for each tab, which leads to the aside of that tab that was last open. */
  fill(asides, open) {
    if (asides !== this.asides) {
      Object.assign(this, { asides, last: new Map() });
      for (const [name, { tab }] of Object.entries(asides)) {
        if (!this.last.has(tab)) this.last.set(tab, name);
      }
      const press = (tab) => button(tab, () => this.player.openAside(this.last.get(tab)));
      this.root.replaceChildren(...[...this.last.keys()].map(press));
    }
    const tab = asides[open]?.tab;
    if (tab) this.last.set(tab, open);
    for (const each of this.root.children) each.ariaPressed = each.textContent === tab;
    this.root.hidden = !tab;
  }
}
