// Plays a Scene: keeps the notch, the zoom and what is hovered, and has the panels follow them.

import { BlocksPanel } from "./blocks.js";
import { ChartPanel } from "./chart.js";
import { Frame, setIcon } from "./frame.js";
import { press } from "./keys.js";
import { BASE_SIZE, element } from "./look.js";
import { NotesPanel } from "./notes.js";

export const failure = (error) =>
  `A picture could not be drawn (${error.message}). Try reloading the page. ` +
  "treeviz needs Chrome or Edge 114, Firefox 125, Safari 17, or a later one.";

export class Player {
  /** `host` may hold `moved` and `pick` functions, which hear what the user does. */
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
    document.addEventListener("keydown", (event) => press(this, event), { signal, capture: true });
    const leave = () => document.fullscreenElement || frame.cover(false);
    document.addEventListener("fullscreenchange", leave, { signal });
    frame.oncover = () => host.moved?.();
    this.sizes = new ResizeObserver(() => this.scene && this.room !== this.built && this.build());
    this.sizes.observe(frame.stage);
  }

  load(scene, { notch, zoom }, dark) {
    const sequel = this.scene?.title === scene.title;
    const before = new Map(this.panels.map((panel) => [panel.name, panel]));
    this.unload((panel) => sequel && scene.panels[panel.name]?.layers);
    Object.assign(this, {
      scene,
      dark,
      zoomed: zoom,
      picks: scene.picks && Boolean(this.host.pick),
    });
    this.frame.fill(scene, this.picks && ((id) => this.pick(id)));
    this.frame.stage.style.setProperty("--grid", scene.grid);
    this.panels = Object.entries(scene.panels).map(([name, spec]) => {
      // Plotly redraws a figure that it knows much faster than it makes a new one.
      const old = sequel ? before.get(name) : undefined;
      const Panel = spec.layers ? ChartPanel : spec.blocks ? BlocksPanel : NotesPanel;
      const panel = new Panel(spec, this, old?.plot);
      const title = element("h2", { title: spec.title }, spec.title);
      const heading = element("div", { class: "tv-heading" }, title, ...panel.tools);
      const place = { class: "tv-panel", "data-panel": name, style: `--area: ${name}` };
      this.frame.stage.append(element("div", place, heading, panel.body));
      return Object.assign(panel, { name });
    });
    this.moveTo(notch);
    this.build();
  }

  get position() {
    return { notch: this.notch, zoom: this.zoomed };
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
    for (const [name, color] of shades) root.style.setProperty(`--${name}`, color);
    root.style.fontSize = `${this.look.size}px`;
    root.style.colorScheme = this.dark ? "dark" : "light";
    // Text goes first: the charts get the room that it leaves.
    for (const panel of this.panels) if (!panel.plot) panel.build();
    this.built = this.room;
    root.ariaBusy = true;
    Promise.all(this.panels.map((panel) => panel.plot && panel.build()))
      .catch((error) => this.fail(error))
      .then(() => {
        root.ariaBusy = false;
      });
  }

  fail(error) {
    console.error(error);
    this.frame.notify([failure(error)]);
  }

  /** Set the notch, the caption and the lights, without painting. */
  moveTo(notch) {
    this.notch = Math.max(0, Math.min(this.scene.captions.length - 1, notch));
    this.frame.tell(this.scene, this.notch);
    this.frame.hint();
    this.light(undefined);
    this.zoomTo(this.zoomed);
  }

  /** A zoom ends when its branch does. */
  zoomTo(id) {
    this.zoomed = this.panels.some((panel) => panel.boxOf?.(id)) ? id : undefined;
    this.host.moved?.();
  }

  zoom(id) {
    this.zoomTo(id);
    this.frame.hint();
    this.paint();
  }

  light(pointed) {
    this.pointed = pointed;
    this.hovered = pointed ?? this.scene.focus[this.notch];
    this.lit = new Set();
    for (let id = this.hovered; id; id = this.scene.chains[id]) this.lit.add(id);
  }

  paint() {
    try {
      for (const panel of this.panels) panel.paint();
    } catch (error) {
      this.fail(error);
    }
  }

  go(notch) {
    this.moveTo(notch);
    this.paint();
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
    this.host.pick(id, this.notch);
  }

  unload(staying = () => false) {
    this.play(false);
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
export async function playPage() {
  const text = (id) => document.getElementById(id).textContent;
  const packed = new Blob([Uint8Array.from(atob(text("plotly")), (sign) => sign.charCodeAt(0))]);
  const library = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  document.head.append(element("script", {}, await library.text()));
  const player = new Player(document.querySelector("main"), window.Plotly);
  const scene = JSON.parse(text("scene"));
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => player.load(scene, player.position, dark.matches);
  player.load(scene, JSON.parse(text("position")), dark.matches);
}
