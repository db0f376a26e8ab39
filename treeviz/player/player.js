// Plays a Scene: keeps the notch, the zoom and what is hovered, and has the panels follow them.

import { opensAsides, Tabs, withAside } from "./asides.js";
import { BlocksPanel } from "./blocks.js";
import { ChartPanel } from "./chart.js";
import { Enlarger } from "./enlarger.js";
import { Frame, setIcon } from "./frame.js";
import { press } from "./keys.js";
import { arrange, BASE_SIZE, element } from "./look.js";
import { Motion } from "./motion.js";
import { NotesPanel } from "./notes.js";
import { PartBar, partAt } from "./parts.js";
import { Pen } from "./pen.js";
import { WorkingPanel, withWorking } from "./working.js";

// Each kind of panel, by the part that only its data has.
const PANELS = { layers: ChartPanel, blocks: BlocksPanel, notes: NotesPanel, sheets: WorkingPanel };

const QUICK_RUN = 300; // milliseconds a step

export const failure = (error) =>
  `A picture could not be drawn (${error.message}). Try reloading the page. ` +
  "treeviz needs Chrome or Edge 114, Firefox 125, Safari 17, or a later one.";

export class Player {
  /** A live `host` hears `moved`, `pick` and `stroke`, and has `isBusy` and a link's `address`. */
  constructor(parent, Plotly, host = {}) {
    const frame = new Frame(parent);
    Object.assign(this, { frame, Plotly, host, panels: [], listeners: new AbortController() });
    this.bar = new PartBar(this);
    this.motion = new Motion(() => this.paint());
    this.enlarger = new Enlarger(this);
    this.pen = new Pen(this);
    this.tabs = new Tabs(this);
    frame.reset.onclick = () => this.seek(0);
    frame.back.onclick = () => this.seek(this.notch - 1);
    frame.step.onclick = () => this.seek(this.notch + 1, true);
    frame.skip.onclick = () => this.seek(this.scene.slider.landmarks.find((at) => at > this.notch));
    frame.play.onclick = () => this.play(!this.timer);
    frame.speed.onchange = () => this.play(Boolean(this.timer));
    frame.slider.oninput = () => this.seek(Number(frame.slider.value));
    frame.arithmetic.onclick = () => (this.opened ? this.close() : this.open());
    frame.onfigure = (id) => this.open(id);
    frame.present.onclick = () => frame.cover();
    const { signal } = this.listeners;
    document.addEventListener("keydown", (event) => press(this, event), { signal, capture: true });
    const leave = () => document.fullscreenElement || frame.cover(false);
    document.addEventListener("fullscreenchange", leave, { signal });
    frame.oncover = () => {
      if (!frame.presenting) this.enlarger.show();
      host.moved?.();
    };
    this.sizes = new ResizeObserver(() => this.scene && this.room !== this.built && this.build());
    this.sizes.observe(frame.stage);
  }

  load(scene, { notch, zoom }, dark) {
    const sequel = this.scene?.title === scene.title;
    const part = partAt(scene, notch);
    const shown = { ...scene, ...part, captions: scene.captions.slice(...(part?.on ?? [])) };
    const before = new Map(this.panels.map((panel) => [panel.name, panel]));
    this.opened &&= Boolean(scene.working);
    const usual = scene.aside ? withAside(scene) : [shown.grid, shown.panels];
    const [grid, specs] = this.enlarger.layout(usual, this.opened ? withWorking(scene) : undefined);
    this.unload((panel) => sequel && specs[panel.name]?.layers);
    Object.assign(this, {
      scene,
      part,
      shown,
      dark,
      zoomed: zoom,
      draws: Boolean(scene.pen && this.host.stroke),
      picks: scene.picks && Boolean(this.host.pick || opensAsides(scene)),
    });
    this.frame.fill(shown, this.picks && ((id) => this.pick(id)));
    this.bar.fill(scene, part);
    this.tabs.fill(this.host.pick ? {} : scene.asides, scene.aside);
    this.frame.arithmetic.ariaPressed = Boolean(this.opened);
    this.frame.stage.style.setProperty("--grid", grid);
    this.panels = Object.entries(specs).map(([name, spec]) => {
      // Plotly redraws a figure that it knows much faster than it makes a new one.
      const old = sequel ? before.get(name) : undefined;
      const [, Panel] = Object.entries(PANELS).find(([part]) => spec[part]);
      const panel = new Panel(spec, this, old?.plotted);
      const title = element("h2", { title: spec.title }, spec.title);
      const heading = element("div", { class: "tv-heading" }, title, ...panel.tools);
      // What stays in the page keeps the focus, and a pointer that is pressed on it.
      const place = old?.place ?? element("div", { "data-panel": name, style: `--area: ${name}` });
      place.className = part?.withheld.includes(name) ? "tv-panel tv-withheld" : "tv-panel";
      const drawnOn = this.draws && scene.pen.panel === name;
      arrange(place, [heading, ...(drawnOn ? this.pen.around(panel, scene.pen) : [panel.body])]);
      return Object.assign(panel, { name, place });
    });
    arrange(
      this.frame.stage,
      this.panels.map((panel) => panel.place),
    );
    this.moveTo(notch);
    this.build();
  }

  /** Lay the same Scene out again, with other panels. */
  reload() {
    this.load(this.scene, this.position, this.dark);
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
    const [across, down] = this.part ? [78, 41] : [88, 46]; // a part has fewer pictures
    const fitting = Math.min(root.clientWidth / across, root.clientHeight / down, 30);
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
    const { look } = this;
    Promise.all(this.panels.map((panel) => panel.plot && panel.build()))
      .catch((error) => this.fail(error))
      .then(() => {
        if (look !== this.look) return; // a later build is under way
        root.ariaBusy = false;
        if (this.draws) this.pen.paint();
      });
  }

  fail(error) {
    console.error(error);
    this.frame.notify([failure(error)]);
  }

  /** Set the notch, the caption and the lights, without painting. */
  moveTo(notch) {
    this.motion.stop();
    this.notch = Math.max(0, Math.min(this.scene.captions.length - 1, notch));
    this.frame.tell(this.scene, this.notch);
    this.bar.tell();
    this.frame.hint();
    this.chosen = undefined;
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
    const node = this.chosen in this.shown.tips ? this.chosen : undefined;
    this.hovered = pointed ?? node ?? this.scene.focus[this.notch];
    this.lit = new Set();
    for (let id = this.hovered; id; id = this.shown.chains[id]) this.lit.add(id);
  }

  paint() {
    try {
      for (const panel of this.panels) panel.paint();
    } catch (error) {
      this.fail(error);
    }
  }

  /** Only a single step forward `moves`, and not one of a quick run. */
  go(notch, moves) {
    if (this.part) this.enlarger.show(); // a part's next caption may speak of any of its pictures
    if (partAt(this.scene, notch) === this.part) {
      const before = this.notch;
      this.moveTo(notch);
      if (moves && this.notch === before + 1) this.motion.start();
      this.paint();
    } else {
      this.load(this.scene, { notch }, this.dark);
    }
  }

  seek(notch, moves) {
    if (this.timer) this.play(false);
    if (notch !== this.notch) this.go(notch, moves);
  }

  play(on) {
    clearInterval(this.timer);
    const atEnd = () => this.notch === this.scene.captions.length - 1;
    const step = () => {
      this.go(atEnd() ? 0 : this.notch + 1, this.frame.speed.value > QUICK_RUN);
      if (atEnd()) this.play(false);
    };
    const starting = on && !this.timer;
    this.timer = on && setInterval(step, this.frame.speed.value);
    setIcon(this.frame.play, on ? "Pause" : "Play");
    if (starting) step();
  }

  hover(id, tip, place) {
    let words = tip ?? this.shown.tips[id];
    // An open sheet says more than the tip, which would cover it.
    if (this.canOpen(id)) words = !this.opened && `${words}\nPress A for the arithmetic.`;
    this.frame.hint(place && words, place);
    if (id === this.pointed) return;
    this.light(id);
    this.paint();
  }

  canOpen(id) {
    return Boolean(this.scene.working?.sheets[id]);
  }

  /** Show the arithmetic: that of the caption or, until the slider moves, another sheet. */
  open(id) {
    if (!this.opened) {
      this.opened = true;
      this.reload();
      this.panels[0].body.focus({ focusVisible: false });
    }
    this.chosen = id;
    this.light(undefined);
    this.paint();
  }

  close() {
    this.opened = false;
    this.reload();
    this.frame.arithmetic.focus({ preventScroll: true });
  }

  pick(id) {
    if (this.host.pick) this.host.pick(id, this.notch);
    else this.openAside(id);
  }

  openAside(name) {
    if (name === this.scene.aside || !this.scene.asides[name]) return;
    const { story } = this.scene.asides[name];
    const notch = story ? story.slider.start : this.notch;
    this.load({ ...this.scene, ...story, aside: name }, { ...this.position, notch }, this.dark);
  }

  unload(staying = () => false) {
    this.play(false);
    this.motion.stop();
    for (const panel of this.panels) panel.remove(staying(panel));
  }

  remove() {
    this.unload();
    this.listeners.abort();
    this.sizes.disconnect();
    this.frame.root.remove();
  }
}
