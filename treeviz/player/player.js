// Plays a Scene: keeps the notch and what is hovered, and has the panels follow them.

import { ChartPanel } from "./chart.js";
import { Frame, setIcon } from "./frame.js";
import { press } from "./keys.js";
import { BASE_SIZE, element } from "./look.js";
import { NotesPanel } from "./notes.js";

const SETTLE = 500; // the notch is reported once it has rested this many milliseconds

export class Player {
  /** `host` may hold `notch` and `pick` functions, which hear what the user does. */
  constructor(parent, Plotly, host = {}) {
    const frame = new Frame(parent);
    Object.assign(this, { frame, Plotly, host, panels: [], listeners: new AbortController() });
    frame.reset.onclick = () => this.seek(0);
    frame.back.onclick = () => this.seek(this.notch - 1);
    frame.step.onclick = () => this.seek(this.notch + 1);
    frame.play.onclick = () => this.play(!this.timer);
    frame.speed.onchange = () => this.play(Boolean(this.timer));
    frame.slider.oninput = () => this.seek(Number(frame.slider.value));
    frame.present.onclick = () => frame.cover();
    const { signal } = this.listeners;
    document.addEventListener("keydown", (event) => press(this, event), { signal });
    const leave = () => document.fullscreenElement || frame.cover(false);
    document.addEventListener("fullscreenchange", leave, { signal });
    frame.root.ontoggle = () => this.report();
    this.sizes = new ResizeObserver(() => this.scene && this.room !== this.built && this.build());
    this.sizes.observe(frame.stage);
  }

  load(scene, notch, dark) {
    const sequel = this.scene?.title === scene.title;
    const before = new Map(this.panels.map((panel) => [panel.name, panel]));
    this.unload((panel) => sequel && scene.panels[panel.name]?.layers);
    Object.assign(this, { scene, dark, picks: scene.picks && Boolean(this.host.pick) });
    this.frame.fill(scene, this.picks && ((id) => this.pick(id)));
    this.frame.stage.style.setProperty("--grid", scene.grid);
    this.panels = Object.entries(scene.panels).map(([name, spec]) => {
      // Plotly redraws a figure that it knows much faster than it makes a new one.
      const old = sequel ? before.get(name) : undefined;
      const panel = spec.layers
        ? new ChartPanel(spec, this, old?.plot)
        : new NotesPanel(spec, this);
      const title = element("h2", { title: spec.title }, spec.title);
      const heading = element("div", { class: "tv-heading" }, title, ...panel.tools);
      const place = { class: "tv-panel", "data-panel": name, style: `--area: ${name}` };
      this.frame.stage.append(element("div", place, heading, panel.body));
      // A click that picks a node brings a new Scene, and should not undo the zoom.
      return Object.assign(panel, { name, zoomed: scene.picks ? old?.zoomed : undefined });
    });
    this.moveTo(notch);
    this.build();
  }

  get room() {
    return `${this.frame.stage.clientWidth} ${this.frame.stage.clientHeight}`;
  }

  /** Choose the type size and the colours, and draw the panels from nothing. */
  build() {
    const { root } = this.frame;
    const fitting = Math.min(root.clientWidth / 88, root.clientHeight / 46, 30);
    const shades = Object.entries(this.scene.palette).map(([k, pair]) => [k, pair[+this.dark]]);
    this.look = {
      size: Math.round(Math.max(BASE_SIZE, fitting)),
      colors: Object.fromEntries(shades),
    };
    for (const name of ["paper", "ink", "muted", "faint", "card", "accent", "glow"]) {
      root.style.setProperty(`--${name}`, this.look.colors[name]);
    }
    root.style.fontSize = `${this.look.size}px`;
    root.style.colorScheme = this.dark ? "dark" : "light";
    // Text goes first: the charts get the room that it leaves.
    for (const panel of this.panels) if (!panel.plot) panel.build();
    this.built = this.room;
    root.ariaBusy = true;
    Promise.all(this.panels.map((panel) => panel.plot && panel.build())).then(() => {
      root.ariaBusy = false;
    });
  }

  /** Set the notch, the caption and the lights, without painting. */
  moveTo(notch) {
    this.notch = Math.max(0, Math.min(this.scene.captions.length - 1, notch));
    this.frame.tell(this.scene, this.notch);
    this.frame.hint();
    this.light(undefined);
  }

  light(pointed) {
    this.pointed = pointed;
    this.hovered = pointed ?? this.scene.focus[this.notch];
    this.lit = new Set();
    for (let id = this.hovered; id; id = this.scene.chains[id]) this.lit.add(id);
  }

  paint() {
    for (const panel of this.panels) panel.paint();
  }

  go(notch) {
    this.moveTo(notch);
    this.paint();
    this.report();
  }

  report() {
    clearTimeout(this.settling);
    this.settling = setTimeout(() => {
      if (this.timer || this.frame.root.matches(":active")) this.report();
      else this.host.notch?.(this.notch);
    }, SETTLE);
  }

  seek(notch) {
    if (this.timer) this.play(false);
    if (notch !== this.notch) this.go(notch);
  }

  play(on) {
    clearInterval(this.timer);
    const atEnd = () => this.notch === this.scene.captions.length - 1;
    const step = () => {
      this.go(atEnd() ? 0 : this.notch + 1);
      if (atEnd()) this.play(false);
    };
    const starting = on && !this.timer;
    this.timer = on && setInterval(step, this.frame.speed.value);
    setIcon(this.frame.play, on ? "Pause" : "Play");
    if (starting) step();
  }

  hover(id, tip, place) {
    this.frame.hint(place && (tip ?? this.scene.tips[id]), place);
    if (id === this.pointed) return;
    this.light(id);
    this.paint();
  }

  pick(id) {
    clearTimeout(this.settling);
    this.host.pick(id, this.notch);
  }

  unload(staying = () => false) {
    this.play(false);
    clearTimeout(this.settling);
    for (const panel of this.panels) panel.remove(staying(panel));
    this.frame.stage.replaceChildren();
  }

  remove() {
    this.unload();
    this.listeners.abort();
    this.sizes.disconnect();
    this.frame.root.remove();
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
