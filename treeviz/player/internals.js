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

export const fontOf = (plot) => plot._fullLayout.font;

/**
 * Give one scatter trace new values, and have Plotly's scatter module redraw it alone.
 * Plotly.animate does the same, but first re-reads every trace, which takes a frame or two.
 */
export function repaint(plot, index, values) {
  const trace = plot._fullData[index];
  Object.assign(plot.data[index], values);
  Object.assign(trace, values, { _length: values.x.length });
  const points = trace._module.calc(plot, trace);
  Object.assign(points[0], { trace, t: {} });
  plot.calcdata[index] = points;
  const axes = plot._fullLayout._plots.xy;
  trace._module.plot(plot, axes, [points], axes.plot.select(".scatterlayer"), { duration: 0 });
}

/** In the legend of a saved SVG, make each area's swatch tall enough to show its hatching. */
export const tallerSwatches = (svg) => svg.replace(/"M5,-?\dh30v6h-30z"/g, '"M5,-8h30v16h-30z"');
