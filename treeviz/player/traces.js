// Turns marks into the values of a scatter trace.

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

/** A trace's values for marks. Paths are joined by gaps. */
export function arrays(marks) {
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
  const values = { x, y };
  if (marks[0]?.text !== undefined) values.words = marks;
  if (marks.some((mark) => mark.scale)) values.scales = marks.map((mark) => mark.scale ?? 1);
  return values;
}

const markup = ({ text, bold = 0 }) =>
  text
    .split("\n")
    .map((line, n) => (n < bold ? `<b>${literal(line)}</b>` : literal(line)))
    .join("<br>");

/** A trace that holds its values, for Plotly to draw. A lone gap keeps an empty one's legend. */
export function withValues(trace, { x, y, words, scales }) {
  const full = { ...trace, x: [...x, null], y: [...y, null], text: words?.map(markup) };
  if (scales) full.marker = { ...trace.marker, size: scales.map((by) => by * trace.marker.size) };
  if (words?.[0]?.size) full.textfont = { ...trace.textfont, size: words.map(({ size }) => size) };
  return full;
}
