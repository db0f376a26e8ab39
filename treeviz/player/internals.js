// All that we use of Plotly beyond its public interface. docs/architecture.md lists it.

/** A drawn figure's two axes: where each begins, its length, and values to pixels and back. */
export function axesOf({ _fullLayout: { xaxis, yaxis } }) {
  return [xaxis, yaxis].map(({ range, l2p, p2l, _offset, _length }) => ({
    range,
    l2p,
    p2l,
    offset: _offset,
    length: _length,
  }));
}

/** The group in which each trace is drawn, without the class by which Plotly would restyle it. */
export function drawnTraces(plot) {
  const groups = [...plot.querySelectorAll(".scatterlayer > .trace")];
  for (const group of groups) group.removeAttribute("class");
  return groups;
}

/** What such a group holds. */
export const partsOf = (group) => ({
  paths: group.querySelectorAll(".js-fill, .js-line"),
  point: group.querySelector(".point"),
  label: group.querySelector(".textpoint"),
});

/** What is appended to this lies above a figure's grid, and below its legend. */
export const overGrid = (plot) => plot.querySelector(".cartesianlayer");

/** In the legend of a saved SVG, make each area's swatch tall enough to show its hatching. */
export const tallerSwatches = (svg) => svg.replace(/"M5,-?\dh30v6h-30z"/g, '"M5,-8h30v16h-30z"');
