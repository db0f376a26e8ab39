// Turns marks into the arrays of a scatter trace.
//
// Plotly makes an SVG element for every piece of a trace. So what comes by the hundred (boxes,
// edges, cuts, cards) is drawn as filled shapes, which can be strung together into one piece.

import { literal } from "./look.js";

const BOX = [
  [0, 1, 1, 0, 0],
  [0, 0, 1, 1, 0],
];

/** A path in data units through points given in pixels. */
export const fromPixels = (points, [across, up]) => ({
  x: points.map(([x]) => across.p2l(x)),
  y: points.map(([, y]) => up.p2l(y)),
});

/** The outline of a straight stroke that is `width` pixels wide. */
function stroke({ x, y }, width, axes) {
  const [x0, x1] = x.map(axes[0].l2p);
  const [y0, y1] = y.map(axes[1].l2p);
  const half = width / 2 / (Math.hypot(x1 - x0, y1 - y0) || 1);
  const [dx, dy] = [(y0 - y1) * half, (x1 - x0) * half];
  const corners = [
    [x0 + dx, y0 + dy],
    [x1 + dx, y1 + dy],
    [x1 - dx, y1 - dy],
    [x0 - dx, y0 - dy],
  ];
  return fromPixels(corners, axes);
}

/** In a filled trace, two points are a stroke if they have a width, and otherwise a box. */
export function filledShape(mark, axes, scale) {
  if (mark.x?.length !== 2) return mark;
  if (mark.width) return stroke(mark, mark.width * scale, axes);
  return { x: BOX[0].map((end) => mark.x[end]), y: BOX[1].map((end) => mark.y[end]) };
}

/** Trace arrays for marks. Paths are joined by gaps; a lone gap keeps an empty trace alive. */
export function arrays(marks) {
  if (!marks.length) return { x: [null], y: [null] };
  const x = [];
  const y = [];
  for (const mark of marks) {
    if (Array.isArray(mark.x)) {
      x.push(...mark.x, null);
      y.push(...mark.y, null);
    } else {
      x.push(mark.x);
      y.push(mark.y);
    }
  }
  if (marks[0].text === undefined) return { x, y };
  return { x, y, text: marks.map((mark) => literal(mark.text)) };
}

/** One outline for many shapes, each hung from the plot's left side by a thread with no area. */
export function strung(shapes, [across]) {
  if (!shapes.length) return arrays([]);
  const [side] = across.range;
  return {
    x: shapes.flatMap(({ x }) => [side, ...x, x[0], side]),
    y: shapes.flatMap(({ y }) => [y[0], ...y, y[0], y[0]]),
  };
}
