// A panel with a chart. A notch redraws only the traces whose marks have changed.

import { Labels } from "./labels.js";
import { BASE_SIZE, button, dress, element, FONT, sameItems, showsAt } from "./look.js";
import { between, slid, underWay } from "./motion.js";
import { Plotted } from "./plotted.js";
import { Pointer } from "./pointer.js";
import { saveMenu } from "./saving.js";
import { arrays, filledShape } from "./traces.js";

const LONGEST_DROP = 0.3; // from a hanging chart's top card to the next, as a share of its height

export class ChartPanel {
  constructor(spec, player, plotted = new Plotted(player.Plotly)) {
    this.spec = spec;
    this.player = player;
    this.zooms = spec.cards.some((card) => card.zoom);
    this.opens = spec.opens && Boolean(player.scene.working);
    this.labels = new Labels(spec);
    this.plotted = plotted;
    this.plot = Object.assign(plotted.plot, { ariaLabel: spec.title });
    const rows = new Set(spec.cards.filter((card) => card.dot).map((card) => card.y));
    this.plot.style.setProperty("--rows", rows.size);
    this.pointer = new Pointer(this);
    this.whole = button("Zoom out", () => this.zoom(), { class: "tv-whole", hidden: "" });
    this.tools = [
      this.whole,
      element("span", { class: "tv-tools" }, player.enlarger.button(this), ...saveMenu(this)),
    ];
    this.body = this.plot;
  }

  /** Draw from nothing: at first, and when the size, the theme or the zoom changes. */
  async build() {
    const { look } = this.player;
    const layout = dress(this.spec.layout, look);
    Object.assign(layout, {
      width: Math.max(this.plot.clientWidth, 60),
      height: Math.max(this.plot.clientHeight, 60),
      font: { family: FONT, size: look.size, color: look.colors.ink },
    });
    this.box = this.boxOf(this.player.zoomed);
    if (this.box) {
      layout.xaxis.range = this.box.slice(0, 2);
      layout.yaxis.range = this.box.slice(2);
    }
    const traces = [...this.spec.layers, ...this.labels.parts].map(({ trace }) => ({
      showlegend: Boolean(trace.name),
      legendgroup: trace.name, // groups wrap like words, where plain entries wrap in columns
      ...dress(trace, look),
      textfont: { ...layout.font, ...dress(trace.textfont, look) },
    }));
    Object.assign(this, { traces, ready: false });
    await this.plotted.prepare(traces, layout);
    if (this.removed || traces !== this.traces) return; // gone, or being built again
    Object.assign(this, { ready: true, axes: this.plotted.lay(traces), shown: [], values: [] });
    this.labels.reset(this.axes, look.size);
    this.paint();
  }

  visible({ marks, when }) {
    const { notch, hovered, lit, pen, motion } = this.player;
    const wanted = {
      always: () => true,
      hovered: (mark) => mark.id === hovered,
      lit: (mark) => lit.has(mark.id),
    }[when];
    const shown = marks.filter((mark) => showsAt(mark, notch) && wanted(mark) && !pen.hides(mark));
    return motion.progress < 1 ? underWay(shown, marks, notch, motion.progress) : shown;
  }

  /** The view [x0, x1, y0, y1] of a node's branch, if it has one at this notch. */
  boxOf(id) {
    const holds = (card) => card.id === id && card.zoom && showsAt(card, this.player.notch);
    return id && this.spec.cards.find(holds)?.zoom;
  }

  /** How far a chart that hangs is stretched at a notch. */
  stretchAt(notch) {
    if (!this.spec.hangs || this.box) return 1;
    const below = this.spec.cards.filter((card) => card.dot && card.y < 1 && showsAt(card, notch));
    const drops = below.map((card) => 1 - card.y);
    return Math.max(1, Math.min(1 / Math.max(...drops), LONGEST_DROP / Math.min(...drops)));
  }

  /** The axes by which cards and strokes are placed, part of the way into this notch. */
  hung(progress) {
    const [[across, up], { notch }] = [this.axes, this.player];
    const after = this.stretchAt(notch);
    const stretch = progress < 1 ? between(this.stretchAt(notch - 1), after, progress) : after;
    const l2p = stretch === 1 ? up.l2p : (y) => up.l2p(1 - (1 - y) * stretch);
    return { stretch, axes: [across, { ...up, l2p }] };
  }

  paint() {
    if (!this.ready) return;
    const box = this.boxOf(this.player.zoomed);
    this.whole.hidden = !box;
    if (String(box) !== String(this.box)) {
      this.build().catch((error) => this.player.fail(error));
      return;
    }
    const { notch, hovered, look, motion } = this.player;
    const isMoving = motion.progress < 1;
    const settled = this.hung(1);
    const now = isMoving ? this.hung(motion.progress) : settled;
    if (now.stretch !== this.stretch) this.shown = [];
    this.stretch = now.stretch;

    const { layers } = this.spec;
    const shape = (mark) => filledShape(mark, now.axes, look.size / BASE_SIZE);
    layers.forEach((layer, i) => {
      const draw = (marks) => arrays(layer.trace.fill ? marks.map(shape) : marks);
      this.show(i, this.visible(layer), draw);
    });

    const cards = this.spec.cards.filter((card) => showsAt(card, notch));
    const fitted = this.labels.fit(cards, notch, settled.axes);
    const lowered = (y) => now.axes[1].l2p(y) - settled.axes[1].l2p(y);
    const boxes = isMoving ? slid(fitted, notch, motion.progress, lowered) : fitted;
    this.labels.parts.forEach(({ holds, draw }, i) => {
      const own = boxes.filter((box) => holds(box, hovered));
      this.show(layers.length + i, own, draw);
    });
  }

  /** Have a trace show these marks or boxes, unless it does already. */
  show(index, items, draw) {
    if (sameItems(this.shown[index], items)) return;
    this.shown[index] = items;
    this.values[index] = draw(items);
    this.plotted.stamps[index].show(this.values[index], this.axes);
  }

  /** The pointer's place in pixels from the corner of the axes. */
  locate(event) {
    const { left, top } = this.plot.getBoundingClientRect();
    const [across, up] = this.axes;
    return [event.clientX - left - across.offset, event.clientY - top - up.offset];
  }

  click(id) {
    const { player } = this;
    if (this.opens || (player.opened && player.canOpen(id))) player.open(id);
    if (id && player.picks) player.pick(id);
    else this.zoom(id === player.zoomed ? undefined : id);
  }

  zoom(id) {
    if (this.zooms) this.player.zoom(id);
  }

  /** The nodes on show, for the keyboard to visit. */
  stops() {
    const nodes = this.labels.boxes.filter((box) => box.card.dot);
    return nodes.map(({ card, x, y }) => ({ id: card.id, panel: this, x, y }));
  }

  onScreen({ x, y }) {
    const [left, top] = this.locate({ clientX: 0, clientY: 0 });
    return { clientX: x - left, clientY: y - top };
  }

  remove(keepPlot) {
    Object.assign(this, { ready: false, removed: true });
    this.pointer.remove();
    if (!keepPlot) this.plotted.remove();
  }
}
