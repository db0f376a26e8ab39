// What Plotly draws of a chart: its axes, its legend, and a sample of each trace for a Stamp.
// It outlives a Scene, since the next often needs the same.

import { axesOf, drawnTraces, overGrid } from "./internals.js";
import { arrange, element, svgElement } from "./look.js";
import { Stamp } from "./stamp.js";
import { arrays, withValues } from "./traces.js";

const CONFIG = { staticPlot: true, typesetMath: false, displayModeBar: false };
const SAMPLE = { x: [0, 1], y: [0, 1], text: "x", cliponaxis: true }; // so every part is drawn

const samples = new Map(); // by style

const styleOf = ({ name, showlegend, legendgroup, ...style }) => JSON.stringify(style);

/** Draw, off the page, the samples that these traces still lack. */
async function drawSamples(Plotly, traces) {
  const missing = [...new Set(traces.map(styleOf))].filter((style) => !samples.has(style));
  if (!missing.length) return;
  const sheet = element("div");
  const data = missing.map((style) => ({ ...JSON.parse(style), ...SAMPLE }));
  const bare = { showlegend: false, xaxis: { visible: false }, yaxis: { visible: false } };
  await Plotly.newPlot(sheet, data, { width: 300, height: 300, ...bare }, CONFIG);
  for (const [i, group] of drawnTraces(sheet).entries()) samples.set(missing[i], group);
  Plotly.purge(sheet);
}

export class Plotted {
  plot = element("div", { class: "tv-plot", role: "img" });
  clipped = svgElement("svg", { class: "tv-marks" });
  unclipped = svgElement("svg", { class: "tv-marks", style: "overflow: visible" });
  stamps = [];

  constructor(Plotly) {
    this.Plotly = Plotly;
  }

  /** Draw whatever these traces and this layout need that is not there yet. */
  prepare(traces, layout) {
    const named = traces.filter((trace) => trace.showlegend);
    const design = JSON.stringify([named, layout]);
    if (design !== this.design) Object.assign(this, { design, drawn: this.draw(named, layout) });
    return Promise.all([this.drawn, drawSamples(this.Plotly, traces)]);
  }

  /**
   * Plotly wraps the legend of a figure that it knows to the old width first, and may then leave it
   * over the points. So a figure of another width is made anew, once Plotly is done with the last.
   */
  async draw(traces, layout) {
    await Promise.allSettled([this.drawn]);
    const legend = traces.map((trace) => withValues(trace, arrays([])));
    const resized = this.plot.layout?.width !== layout.width;
    return this.Plotly[resized ? "newPlot" : "react"](this.plot, legend, layout, CONFIG);
  }

  /** Lay a Stamp for each of the prepared traces over the axes. Returns the axes. */
  lay(traces) {
    const { plot, clipped, unclipped } = this;
    this.stamps = traces.map((trace, i) => {
      const [old, style] = [this.stamps[i], styleOf(trace)];
      if (old && styleOf(old.trace) === style) return old;
      return new Stamp(trace, samples.get(style).cloneNode(true));
    });
    const [across, up] = axesOf(plot);
    const area = { x: across.offset, y: up.offset, width: across.length, height: up.length };
    const layerOf = ({ trace }) => (trace.cliponaxis === false ? unclipped : clipped);
    for (const layer of [clipped, unclipped]) {
      for (const [name, pixels] of Object.entries(area)) layer.setAttribute(name, pixels);
      const groups = this.stamps.filter((each) => layerOf(each) === layer).map((s) => s.group);
      arrange(layer, groups);
    }
    if (overGrid(plot).lastChild !== unclipped) overGrid(plot).append(clipped, unclipped);
    return [across, up];
  }

  remove() {
    const purge = () => this.Plotly.purge(this.plot);
    this.drawn?.then(purge, purge); // not while Plotly is at work on it
  }
}
