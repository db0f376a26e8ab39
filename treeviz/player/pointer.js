// A mouse or a finger on a chart: what it hovers, what it clicks, and how it drags the slider.

import { showsAt } from "./look.js";

const OPENS = "Click for the arithmetic.";
const REACH = 9; // pixels within which a point counts as hovered
const FINGER = 22; // and within which a finger lands on a line

const goesSideways = (from, to) =>
  Math.abs(to.clientX - from.clientX) > Math.max(REACH, Math.abs(to.clientY - from.clientY));

export class Pointer {
  constructor(chart) {
    const { plot, player, spec } = chart;
    Object.assign(this, { chart, player, dragAxis: Object.keys(spec.drag)[0] });
    plot.onpointermove = (event) => this.point(event);
    plot.onpointerdown = (event) => this.press(event);
    plot.onpointerleave = () => player.hover();
    plot.onpointerup = (event) => this.release(event);
    // The first click may bring another Scene, in which the node has moved from under the second.
    plot.onmousedown = (event) => {
      if (event.detail === 1 && chart.ready) plot.clicked = this.find(event).id;
    };
    plot.ondblclick = () => player.picks && chart.zoom(plot.clicked);
    this.holdPage = (event) => this.dragged && event.preventDefault();
    plot.addEventListener("touchstart", this.holdPage, { passive: false });
  }

  /** The id and tip under the pointer: cards first, then the nearest point, then shapes. */
  find(event) {
    const [x, y] = this.chart.locate(event);
    const [across, up] = this.chart.axes;
    const within = (offset, side) => Math.abs(offset) <= Math.max(side / 2, REACH);
    const distance = (mark) => Math.hypot(across.l2p(mark.x) - x, up.l2p(mark.y) - y);
    const spans = (values, value) => Math.min(...values) <= value && value <= Math.max(...values);
    const cards = this.chart.labels.boxes
      .filter((box) => within(box.x - x, box.w) && within(box.y - y, box.h))
      .map((box) => [box.card, Math.hypot(box.x - x, box.y - y)]);
    const marks = this.chart.spec.layers
      .flatMap((layer) => (layer.when === "lit" ? [] : layer.marks))
      .filter((mark) => (mark.id || mark.tip) && showsAt(mark, this.player.notch));
    const points = marks.filter((mark) => !Array.isArray(mark.x) && distance(mark) <= REACH);
    const shapes = marks.filter(
      (mark) => Array.isArray(mark.x) && spans(mark.x, across.p2l(x)) && spans(mark.y, up.p2l(y)),
    );
    const nearest = [...cards, ...points.map((mark) => [mark, distance(mark)])]
      .sort((a, b) => a[1] - b[1])
      .map(([hit]) => hit);
    const hits = [...nearest, ...shapes.reverse()];
    return { id: hits.find((hit) => hit.id)?.id, tip: hits.find((hit) => hit.tip)?.tip };
  }

  /** For each notch, how many pixels the pointer is from its place on the axis that drags. */
  gaps(event) {
    const which = this.dragAxis === "x" ? 0 : 1;
    const at = this.chart.locate(event)[which];
    return this.chart.spec.drag[this.dragAxis].map((place) =>
      place === null ? Infinity : Math.abs(this.chart.axes[which].l2p(place) - at),
    );
  }

  dragTo(event) {
    const gaps = this.gaps(event);
    this.player.hover();
    this.player.seek(gaps.indexOf(Math.min(...gaps)));
  }

  /**
   * A mouse drags at once. A finger may have come to scroll, so it drags only once it goes sideways,
   * or if it lands on a line that moves up and down.
   */
  press(event) {
    if (!this.chart.ready) return;
    const { dragAxis, player } = this;
    this.pressed = dragAxis && !(player.picks && this.find(event).id) && event;
    const onLine = () => dragAxis === "y" && this.gaps(event)[player.notch] <= FINGER;
    this.dragged = this.pressed && (event.pointerType === "mouse" || onLine());
    this.point(event);
  }

  point(event) {
    if (!this.chart.ready) return;
    const { id, tip = this.chart.opens ? OPENS : undefined } = this.find(event);
    const held = this.pressed && event.buttons === 1;
    if (held) this.dragged ||= goesSideways(this.pressed, event);
    if (held && this.dragged) {
      this.chart.plot.setPointerCapture(event.pointerId);
      this.dragTo(event);
    } else {
      this.player.hover(id, tip, event);
    }
    const clickable = this.chart.opens || (id && (this.player.picks || this.chart.zooms));
    const resize = { x: "ew-resize", y: "ns-resize" }[this.dragAxis];
    this.chart.plot.style.cursor = clickable ? "pointer" : (resize ?? "");
  }

  /** A finger that scrolls the page is never released, so one that has not dragged has tapped. */
  release(event) {
    const { pressed, dragged } = this;
    this.pressed = this.dragged = false;
    if (dragged || !this.chart.ready || event.button) return;
    if (pressed) this.dragTo(event);
    else this.chart.click(this.find(event).id);
  }

  remove() {
    this.chart.plot.removeEventListener("touchstart", this.holdPage);
  }
}
