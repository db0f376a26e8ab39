// A chart for paper: as it stands, but on white, with hatches and dashes that need no colour.

import { axesOf, tallerSwatches } from "./internals.js";
import { dress, literal } from "./look.js";
import { HATCH_TILE } from "./poster.js";
import { withValues } from "./traces.js";

/** The palette for paper. An entry is [light, dark, grey, hatch, dash]. */
export function inks(palette, grey) {
  const column = (k) => Object.fromEntries(Object.entries(palette).map(([n, c]) => [n, c[k]]));
  return { grey, colors: column(grey ? 2 : 0), hatches: column(3), dashes: column(4) };
}

/** A tint is hatched faintly in its full colour, and a full colour in that of the paper. */
function hatched(name, { colors, hatches, grey }) {
  if (!hatches[name]) return {};
  const full = name.replace("-tint", "");
  const fgcolor = colors[full === name ? "paper" : grey ? "muted" : full];
  const ink = { fgcolor, fgopacity: full === name ? 0.9 : 0.55, bgcolor: colors[name] };
  return { fillpattern: { path: hatches[name], size: HATCH_TILE, ...ink } };
}

/** A drawn trace in the inks. Its entry in the legend also shows how its regions are hatched. */
function inked(drawn, trace, values, look, areas) {
  const style = { ...drawn, ...dress(trace, look), ...hatched(trace.fillcolor, look) };
  const made = withValues(style, values);
  if (trace.name && trace.line?.dash === "solid") {
    made.line.dash = look.dashes[trace.line.color] || "solid";
  }
  const tint = `${trace.marker?.color}-tint`;
  if (!trace.name || !areas.has(tint) || !look.hatches[tint]) return [made];
  const swatch = { x: [null], y: [null], fill: "toself", ...hatched(tint, look) };
  return [
    { ...made, showlegend: false },
    { ...made, ...swatch },
  ];
}

/** The SVG of a chart panel, under a heading. */
export async function printed({ plot, spec, labels, traces, values, player }, paper, heading) {
  const { width, height, font } = plot.layout;
  const look = { ...paper, size: font.size };
  const lines = heading(width, font.size);
  const added = Math.round((lines.length + 0.5) * 1.3 * font.size);
  // The axes must keep their size, since labels were fitted to it.
  const [across, up] = axesOf(plot);
  const margin = {
    l: across.offset,
    r: width - across.offset - across.length,
    t: up.offset + added,
    b: height - up.offset - up.length,
    autoexpand: false,
  };
  const words = {
    text: literal(lines.join("\n")),
    showarrow: false,
    align: "left",
    ...{ xref: "paper", x: 0, xanchor: "left", xshift: 4 - margin.l },
    ...{ yref: "paper", y: 1, yanchor: "top", yshift: margin.t - 2 },
  };
  const styles = [...spec.layers, ...labels.parts].map(({ trace }) => trace);
  const areas = new Set(styles.map((trace) => trace.fillcolor));
  const data = styles.flatMap((trace, i) => inked(traces[i], trace, values[i], look, areas));
  const own = { font: { ...font, color: look.colors.ink }, margin, annotations: [words] };
  const size = { width, height: height + added };
  const svg = await player.Plotly.toImage(
    { data, layout: { ...dress(spec.layout, look), ...own } },
    { format: "svg", imageDataOnly: true, ...size },
  );
  return { svg: tallerSwatches(svg), ...size };
}
