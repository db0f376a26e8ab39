// A panel of text whose lines come and go with the slider.

import { button, element, figure, sameItems, showsAt } from "./look.js";

/** By way of the selection, since a page served over plain HTTP is denied the clipboard. */
function copyButton(code) {
  const copy = ({ target }) => {
    getSelection().selectAllChildren(code);
    if (document.execCommand("copy")) target.textContent = "Copied";
  };
  return button("Copy", copy, { class: "tv-copy" });
}

/** Text in two pieces, of which the second begins at its last sign of comparison, if it has one. */
function comparison(text) {
  const pieces = text.split(/(?= [<≤>≥] [^<≤>≥]*$)/).map((piece) => element("span", {}, piece));
  return element("span", { title: text }, ...pieces);
}

export class NotesPanel {
  constructor(spec, player) {
    this.spec = spec;
    this.player = player;
    this.tools = [];
    this.body = element("ul", {
      class: spec.across ? "tv-chips" : "tv-lines",
      tabindex: 0,
      "aria-label": spec.title || "Notes",
    });
  }

  build() {
    this.shown = null;
    this.paint();
  }

  paint() {
    const { notch, hovered } = this.player;
    const shown = this.spec.notes.filter((note) => showsAt(note, notch));
    if (!sameItems(this.shown, shown)) {
      this.body.replaceChildren(...shown.map((note) => this.line(note)));
    }
    this.shown = shown;
    shown.forEach((note, i) => {
      const line = this.body.children[i];
      const lit = note.id !== undefined && note.id === hovered;
      if (lit && !line.matches(".tv-lit, :hover")) {
        this.body.scrollTop = line.offsetTop - this.body.clientHeight / 3;
      }
      line.classList.toggle("tv-lit", lit);
    });
  }

  line({ head, text, tail, id, color, bar, code }) {
    const { player } = this;
    const opens = player.canOpen(id);
    const line = element(
      "li",
      {},
      element("b", {}, opens ? figure(head) : head),
      head && " ",
      this.spec.across ? comparison(text) : element(code ? "code" : "span", {}, text),
    );
    if (code) line.prepend(copyButton(line.querySelector("code")));
    if (tail) line.append(element("b", { class: "tv-tail" }, tail));
    if (color) line.style.setProperty("--edge", player.look.colors[color]);
    if (bar !== undefined) line.style.setProperty("--bar", `${100 * bar}%`);
    if (id) {
      line.onpointerenter = () => player.hover(id);
      line.onpointerleave = () => player.hover();
      if (player.picks) line.onclick = () => player.pick(id);
      else if (opens) line.onclick = () => player.open(id);
    }
    return line;
  }

  remove() {}
}
