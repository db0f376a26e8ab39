// Has Plotly draw one sample of each style of trace, off the page, and puts Stamps on a figure.

import { drawnTraces, overGrid } from "./internals.js";
import { arrange, svgElement } from "./look.js";
import { Stamp } from "./stamp.js";

export const STATIC = { staticPlot: true, typesetMath: false, displayModeBar: false };
const SAMPLE = { x: [0, 1], y: [0, 1], text: "x", cliponaxis: true }; // so every part is drawn

const samples = new Map(); // by style

const styleOf = ({ name, showlegend, legendgroup, ...style }) => JSON.stringify(style);

/** Make sure that these traces have samples. */
export async function sample(Plotly, traces) {
  const missing = [...new Set(traces.map(styleOf))].filter((style) => !samples.has(style));
  if (!missing.length) return;
  const [sheet, hidden] = [document.createElement("div"), () => ({ visible: false })];
  const data = missing.map((style) => ({ ...JSON.parse(style), ...SAMPLE }));
  const layout = { width: 300, height: 300, showlegend: false, xaxis: hidden(), yaxis: hidden() };
  await Plotly.newPlot(sheet, data, layout, STATIC);
  for (const [i, group] of drawnTraces(sheet).entries()) samples.set(missing[i], group);
  Plotly.purge(sheet);
}

/** The marks on one figure. They outlive a Scene, since the next often has the same traces. */
export class Marks {
  clipped = svgElement("svg", { class: "tv-marks" });
  free = svgElement("svg", { class: "tv-marks", style: "overflow: visible" });
  stamps = [];

  /** Lie on a figure's axes, with a Stamp for each trace. */
  lay(plot, [across, up], traces) {
    this.stamps = traces.map((trace, i) => {
      const [old, style] = [this.stamps[i], styleOf(trace)];
      if (old && styleOf(old.trace) === style) return old;
      return new Stamp(trace, samples.get(style).cloneNode(true));
    });
    const area = { x: across.offset, y: up.offset, width: across.length, height: up.length };
    for (const layer of [this.clipped, this.free]) {
      for (const [name, pixels] of Object.entries(area)) layer.setAttribute(name, pixels);
      const belongs = ({ trace }) => (trace.cliponaxis === false) === (layer === this.free);
      arrange(
        layer,
        this.stamps.filter(belongs).map((stamp) => stamp.group),
      );
    }
    if (overGrid(plot).lastChild !== this.free) overGrid(plot).append(this.clipped, this.free);
  }
}
