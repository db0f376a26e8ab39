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

/**
 * Put a copy of a figure's drawn traces in their place, and give the elements of each. Plotly keeps
 * data on its own, and would trip over changed ones: so `giveBack` before it draws again.
 */
export function borrow(plot) {
  giveBack(plot);
  const own = plot.querySelector(".scatterlayer");
  if (!own) return [];
  const copy = own.cloneNode(true);
  copy.classList.add("tv-marks");
  own.replaceWith(copy);
  plot.borrowed = { own, copy };
  return [...copy.children].map((trace) => ({
    paths: trace.querySelectorAll(".js-fill, .js-line"),
    point: trace.querySelector(".point"),
    label: trace.querySelector(".textpoint"),
  }));
}

export const giveBack = ({ borrowed }) => borrowed?.copy.replaceWith(borrowed.own);

/** In the legend of a saved SVG, make each area's swatch tall enough to show its hatching. */
export const tallerSwatches = (svg) => svg.replace(/"M5,-?\dh30v6h-30z"/g, '"M5,-8h30v16h-30z"');
