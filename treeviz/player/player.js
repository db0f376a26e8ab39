// Plays a Scene: its panels, caption, slider and keys.

import { ChartPanel } from "./chart.js";
import { BASE_SIZE, button, element } from "./look.js";
import { NotesPanel } from "./notes.js";

const SPEEDS = { "½×": 2400, "1×": 1200, "2×": 600, "8×": 150 }; // milliseconds a notch
const SETTLE = 500; // the notch is reported once it has rested this long
const OTHER_CONTROLS =
  "input:not([type=checkbox], .tv-slider), select, textarea, canvas, [contenteditable], " +
  "[role=slider], [role=radio], [role=listbox], [role=menu], [role=dialog], .tv-lines";
const ICONS = {
  Reset: "M5 5h2.5v14H5zM20 5v14L9 12z",
  Back: "M16 4l2 2-6 6 6 6-2 2-8-8z",
  Play: "M7 4l13 8-13 8z",
  Pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  Step: "M8 4L6 6l6 6-6 6 2 2 8-8z",
};

function setIcon(control, name) {
  control.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
  control.title = name;
  control.ariaLabel = name;
  return control;
}

export class Player {
  /** `host` may hold `notch` and `pick` functions, which hear what the user does. */
  constructor(parent, Plotly, host = {}) {
    Object.assign(this, { Plotly, host, panels: [], lit: new Set() });
    this.root = element("div", { class: "tv" });
    this.layOut();
    parent.append(this.root);
    this.listeners = new AbortController();
    const { signal } = this.listeners;
    document.addEventListener("keydown", (event) => this.press(event), { signal });
    const leave = () => document.fullscreenElement || this.present(false);
    document.addEventListener("fullscreenchange", leave, { signal });
    this.sizes = new ResizeObserver(
      () => this.scene && this.extent() !== this.built && this.build(),
    );
    this.sizes.observe(this.stage);
  }

  layOut() {
    const part = (name, tag, attributes, ...children) => {
      this[name] = element(tag, { class: `tv-${name}`, ...attributes }, ...children);
      return this[name];
    };
    const icon = (name, action) => setIcon(button("", action, { class: "tv-icon" }), name);
    this.toggle = icon("Play", () => this.play(!this.timer));
    this.presenter = button("Present", () => this.present(), { title: "Fill the screen (F)" });
    const speeds = Object.entries(SPEEDS).map(
      ([name, ms]) => new Option(name, ms, false, name === "1×"),
    );
    const glossary = part("words", "dl", { popover: "auto" });
    const words = button("Words", null, { title: "What the terms mean" });
    words.popoverTargetElement = glossary;
    const oninput = () => this.seek(Number(this.slider.value));
    this.root.append(
      element(
        "div",
        { class: "tv-top" },
        part("title", "h1"),
        part("guide", "p"),
        words,
        this.presenter,
      ),
      part("notices", "p", { role: "alert", hidden: "" }),
      part("stage", "div"),
      element(
        "div",
        { class: "tv-bottom" },
        element(
          "div",
          { class: "tv-say" },
          part("caption", "p", { role: "status" }),
          part("spacer", "div", { "aria-hidden": true }),
        ),
        element(
          "div",
          { class: "tv-controls" },
          icon("Reset", () => this.seek(0)),
          icon("Back", () => this.seek(this.notch - 1)),
          this.toggle,
          icon("Step", () => this.seek(this.notch + 1)),
          part(
            "speed",
            "select",
            { "aria-label": "Speed", onchange: () => this.play(Boolean(this.timer)) },
            ...speeds,
          ),
          element(
            "label",
            {},
            part("label", "span"),
            part("slider", "input", { type: "range", oninput }),
          ),
          part("value", "span", { "aria-hidden": true }),
          part("actions", "span"),
        ),
      ),
      part("footnotes", "p"),
      part("tip", "div", { hidden: "" }),
      glossary,
    );
    // After a mouse click, Space should play rather than press that button again.
    this.root.addEventListener(
      "click",
      (event) => event.detail && event.target.closest("button")?.blur(),
    );
  }

  load(scene, notch, dark) {
    this.play(false);
    clearTimeout(this.settling);
    const zoomed =
      this.scene?.title === scene.title && scene.picks && this.panels.map((panel) => panel.zoomed);
    for (const panel of this.panels) panel.remove();
    Object.assign(this, { scene, dark, pointed: undefined, last: scene.slider.values.length - 1 });
    this.stop = undefined;
    this.picks = scene.picks && Boolean(this.host.pick);
    this.title.textContent = scene.title;
    const terms = Object.keys(scene.words).sort((a, b) => b.length - a.length);
    this.terms = new RegExp(`\\b(${terms.join("|") || "(?!)"})\\b`, "i");
    this.guide.replaceChildren(...this.explained(scene.guide, new Set()));
    this.words.replaceChildren(
      ...Object.entries(scene.words).flatMap(([term, meaning]) => [
        element("dt", {}, term),
        element("dd", {}, meaning),
      ]),
    );
    this.footnotes.textContent = scene.footnotes.join(" ");
    this.label.textContent = scene.slider.label;
    this.slider.max = this.last;
    this.value.style.minWidth = `${Math.max(...scene.slider.values.map((value) => value.length))}ch`;
    const actions = this.host.pick ? Object.entries(scene.actions) : [];
    this.actions.replaceChildren(
      ...actions.map(([id, label]) => button(label, () => this.pick(id))),
    );
    // The longest captions, unseen, hold the height, so that the pictures never jump.
    const longest = scene.captions
      .toSorted((a, b) => b.join().length - a.join().length)
      .slice(0, 4);
    this.spacer.replaceChildren(
      ...longest.map(([head, text]) =>
        element("p", { "data-head": head, "data-text": ` ${text}` }),
      ),
    );

    this.stage.style.setProperty("--grid", scene.grid);
    this.panels = Object.values(scene.panels).map(
      (spec) => new (spec.layers ? ChartPanel : NotesPanel)(spec, this),
    );
    this.stage.replaceChildren(
      ...Object.keys(scene.panels).map((name, i) => {
        const { spec, tools, body } = this.panels[i];
        this.panels[i].zoomed = zoomed[i];
        const heading = element(
          "div",
          { class: "tv-heading" },
          element("h2", { title: spec.title }, spec.title),
          ...tools,
        );
        return element(
          "div",
          { class: "tv-panel", "data-panel": name, style: `--area: ${name}` },
          heading,
          body,
        );
      }),
    );
    this.tip.hidden = true;
    this.tell(notch);
    this.build();
  }

  notify(notices) {
    this.notices.textContent = notices.join(" ");
    this.notices.hidden = !notices.length;
  }

  extent() {
    return `${this.stage.clientWidth} ${this.stage.clientHeight}`;
  }

  build() {
    const { clientWidth: width, clientHeight: height } = this.root;
    const size = Math.round(Math.max(BASE_SIZE, Math.min(width / 88, height / 46, 30)));
    const colors = Object.fromEntries(
      Object.entries(this.scene.palette).map(([name, pair]) => [name, pair[Number(this.dark)]]),
    );
    this.look = { size, colors };
    for (const name of ["paper", "ink", "muted", "faint", "card", "accent", "glow"]) {
      this.root.style.setProperty(`--${name}`, colors[name]);
    }
    this.root.style.fontSize = `${size}px`;
    this.root.style.colorScheme = this.dark ? "dark" : "light";
    // Text goes first: the charts get the room that it leaves.
    for (const panel of this.panels) if (!panel.plot) panel.build();
    this.built = this.extent();
    this.root.ariaBusy = true;
    Promise.all(this.panels.map((panel) => panel.plot && panel.build())).then(() => {
      this.root.ariaBusy = false;
    });
  }

  /** Text in which the first use of each term explains itself on hover. */
  explained(text, seen) {
    return text.split(this.terms).map((piece, i) => {
      const term = piece.toLowerCase();
      if (i % 2 === 0 || seen.has(term)) return piece;
      seen.add(term);
      const key = Object.keys(this.scene.words).find((word) => word.toLowerCase() === term);
      return element("dfn", { title: this.scene.words[key] }, piece);
    });
  }

  /** Put the slider, the caption and the lights at a notch. */
  tell(notch) {
    this.notch = Math.max(0, Math.min(this.last, notch));
    const [head, text] = this.scene.captions[this.notch];
    const value = this.scene.slider.values[this.notch];
    const seen = new Set();
    this.caption.replaceChildren(element("b", {}, head), " ", ...this.explained(text, seen));
    this.slider.value = this.notch;
    this.slider.ariaValueText = value;
    this.value.textContent = value;
    this.light();
  }

  light() {
    this.hovered = this.pointed ?? this.scene.focus[this.notch];
    this.lit = new Set();
    for (let id = this.hovered; id; id = this.scene.chains[id]) this.lit.add(id);
  }

  paint() {
    for (const panel of this.panels) panel.paint();
  }

  go(notch) {
    const before = this.notch;
    if (Math.max(0, Math.min(this.last, notch)) === before) return;
    this.pointed = undefined;
    this.tip.hidden = true;
    this.tell(notch);
    this.paint();
    this.report();
  }

  report() {
    clearTimeout(this.settling);
    this.settling = setTimeout(() => {
      if (this.timer || this.root.matches(":active")) this.report();
      else this.host.notch?.(this.notch);
    }, SETTLE);
  }

  seek(notch) {
    if (this.timer) this.play(false);
    this.go(notch);
  }

  play(on) {
    clearInterval(this.timer);
    const step = () => {
      this.go(this.notch + 1);
      if (this.notch === this.last) this.play(false);
    };
    const starting = on && !this.timer;
    this.timer = on && setInterval(step, this.speed.value);
    setIcon(this.toggle, on ? "Pause" : "Play");
    if (starting && this.notch === this.last) this.go(0);
    else if (starting) step();
  }

  hover(id, tip, event) {
    const text = event && (tip ?? this.scene.tips[id]);
    this.tip.hidden = !text;
    if (text) {
      this.tip.textContent = text;
      const { offsetWidth: width, offsetHeight: height } = this.tip;
      const beside = (at, size, room) =>
        Math.max(0, at + size + 24 > room ? at - size - 16 : at + 16);
      this.tip.style.left = `${beside(event.clientX, width, innerWidth)}px`;
      this.tip.style.top = `${beside(event.clientY, height, innerHeight)}px`;
    }
    if (id === this.pointed) return;
    this.pointed = id;
    this.light();
    this.paint();
  }

  pick(id) {
    clearTimeout(this.settling);
    this.host.pick?.(id, this.notch);
  }

  /** Cover the window, and the screen too if the user has just asked for it. */
  present(on = !this.root.popover) {
    this.root.popover = on ? "manual" : null;
    this.presenter.textContent = on ? "Exit" : "Present";
    if (on) this.root.showPopover();
    if (on && navigator.userActivation?.isActive) {
      // Going full screen lays the page over the player, so raise the player again.
      document.documentElement.requestFullscreen?.().then(
        () => this.root.popover && [false, true].map((open) => this.root.togglePopover(open)),
        () => {},
      );
    } else if (!on && document.fullscreenElement) {
      document.exitFullscreen();
    }
  }

  press(event) {
    const { key, target } = event;
    if (!this.scene || event.altKey || event.ctrlKey || event.metaKey) return;
    // A clicker sends the page keys, which must work wherever the focus was left.
    const clicker = key.startsWith("Page") && !target.closest("[aria-expanded=true], .tv-lines");
    if (!clicker && target.closest(OTHER_CONTROLS)) return;
    if (key === " " && target.closest("button, summary, input[type=checkbox]")) return;
    const forward = () => this.seek(this.notch + 1);
    const back = () => this.seek(this.notch - 1);
    const action = {
      arrowright: forward,
      arrowup: forward,
      pagedown: forward,
      arrowleft: back,
      arrowdown: back,
      pageup: back,
      home: () => this.seek(0),
      end: () => this.seek(this.last),
      " ": () => this.play(!this.timer),
      f: () => this.present(),
      n: () => this.visit(event.shiftKey ? -1 : 1),
      z: () =>
        this.stop?.panel.zoom(this.stop.panel.zoomed === this.pointed ? undefined : this.pointed),
      enter: !target.closest("button, a, summary") && (() => this.stop?.panel.click(this.pointed)),
      escape: () => this.words.matches(":popover-open") || this.present(false),
    }[key.toLowerCase()];
    if (!action) return;
    if (key !== "Escape") event.preventDefault();
    action();
  }

  /** The keyboard's pointer: hover each labelled mark in turn. */
  visit(direction) {
    const stops = this.panels.flatMap((panel) => panel.stops?.() ?? []);
    const now = stops.findIndex((stop) => stop.id === this.pointed);
    this.stop = stops.at(now < 0 ? 0 : (now + direction) % stops.length);
    this.hover(this.stop?.id, undefined, this.stop);
  }

  remove() {
    this.play(false);
    clearTimeout(this.settling);
    this.listeners.abort();
    this.sizes.disconnect();
    for (const panel of this.panels) panel.remove();
    this.root.remove();
  }
}

/** Start the player in a self-contained page, which carries its Scene and a packed Plotly. */
export async function playPage(notch) {
  const text = (id) => document.getElementById(id).textContent;
  const packed = new Blob([Uint8Array.from(atob(text("plotly")), (sign) => sign.charCodeAt(0))]);
  const library = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  document.head.append(element("script", {}, await library.text()));
  const player = new Player(document.querySelector("main"), window.Plotly);
  const scene = JSON.parse(text("scene"));
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => player.load(scene, player.notch, dark.matches);
  player.load(scene, notch, dark.matches);
}
