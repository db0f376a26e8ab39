// Fits labels into a picture without overlap. Only the browser knows how much room text takes.

import { FONT } from "./look.js";

const SMALLEST = 12;
const LINE_HEIGHT = 1.3; // Plotly's
const GAP = 3;
const FEW = 32; // dots; among more, large type never fits
const LEGIBLE = 0.7; // the share of a row that must have words
const SLIDES = [0, 0.12, -0.12, 0.3, -0.3]; // in label widths
const BAND = 24; // boxes are filed by horizontal band, so each meets only its neighbours

const pen = document.createElement("canvas").getContext("2d");
const extents = new WeakMap();

/** The width and height of a [bold, plain] wording, in ems. */
function extent(wording) {
  if (!extents.has(wording)) {
    const widths = wording.flatMap((text, part) => {
      pen.font = `${part ? 400 : 700} 100px ${FONT}`;
      return text ? text.split("\n").map((line) => pen.measureText(line).width / 100) : [];
    });
    extents.set(wording, [Math.max(...widths), widths.length * LINE_HEIGHT]);
  }
  return extents.get(wording);
}

const clamp = (value, half, room) => Math.max(half + 4, Math.min(room - half - 4, value));

const cut = (wording) => wording.join("").includes("…");
const loss = (box) => (box.wording ? cut(box.wording) - cut(box.card.wordings[0]) : 2);

function fitAt(size, spots, width, height) {
  const bands = [];
  const neighbours = (box) => {
    const last = Math.floor((box.y + box.h / 2 + GAP) / BAND);
    const found = [];
    for (let i = Math.floor((box.y - box.h / 2) / BAND); i <= last; i++) {
      bands[i] ??= new Set();
      found.push(bands[i]);
    }
    return found;
  };
  const boxes = spots.map(() => null);
  const places = new Map(spots.flatMap(({ card }, i) => (card.id ? [[card.id, i]] : [])));
  const put = (i, box) => {
    boxes[i] = box;
    for (const band of neighbours(box)) band.add(i);
  };
  const clashes = (i, box) =>
    neighbours(box).some((band) => {
      for (const j of band) {
        const other = boxes[j];
        const across = Math.abs(other.x - box.x) < (other.w + box.w) / 2 + GAP;
        if (across && j !== i && Math.abs(other.y - box.y) < (other.h + box.h) / 2 + GAP) {
          return true;
        }
      }
      return false;
    });
  const attempt = (i, wording, slides = [0]) => {
    const { card, x, y } = spots[i];
    if (boxes[places.get(card.needs)]?.wording === null) return false;
    const padding = card.line === "clear" ? [0.3, 0] : [0.7, 0.4];
    const [w, h] = extent(wording).map((ems, axis) => (ems + padding[axis]) * size);
    const [dx, dy] = card.side ?? [0, 0];
    return slides.some((slide) => {
      const box = {
        x: clamp(x + slide * w + dx * (w / 2 + 0.6 * size), w / 2, width),
        y: clamp(y - dy * (h / 2 + 0.7 * size), h / 2, height),
        w,
        h,
        card,
        wording,
      };
      const fits = w <= width && h <= height && !clashes(i, box);
      if (fits) put(i, box);
      return fits;
    });
  };

  // Dots grow together, a wording at a time, so that none takes all of a neighbour's room.
  const dots = spots.flatMap(({ card }, i) => (card.dot ? [i] : []));
  const shrink = (i) => {
    const side = (spots[i].card.dot * size) / SMALLEST;
    put(i, { ...spots[i], w: side, h: side, wording: null });
  };
  dots.forEach(shrink);
  const first = (i) => spots[i].card.first;
  for (const i of dots.filter(first)) spots[i].card.wordings.some((w) => attempt(i, w, SLIDES));
  for (let round = 1, more = true; more; round++) {
    more = false;
    for (const i of dots) {
      const wording = spots[i].card.wordings.at(-round);
      if (wording && !first(i)) attempt(i, wording);
      more ||= Boolean(wording);
    }
  }
  // Those that lost words may slide aside to get them back, as long as they cover their spot.
  for (const i of dots.filter((i) => loss(boxes[i]))) {
    spots[i].card.wordings.some((wording) => attempt(i, wording, SLIDES));
  }
  // From the first row that is mostly dots, all are: stray labels would only hide the shape.
  const heights = [...new Set(dots.map((i) => spots[i].y))].sort((a, b) => a - b);
  const rows = heights.map((y) => dots.filter((i) => spots[i].y === y));
  const crowded = rows.findIndex(
    (row) => row.filter((i) => loss(boxes[i]) < 2).length < LEGIBLE * row.length,
  );
  if (crowded >= 0)
    rows
      .slice(crowded)
      .flat()
      .filter((i) => !first(i))
      .forEach(shrink);
  spots.forEach(({ card }, i) => {
    if (!card.dot) card.wordings.some((wording) => attempt(i, wording));
  });

  const placed = boxes.filter(Boolean);
  const lost = dots.reduce((sum, i) => sum + loss(boxes[i]), (spots.length - placed.length) / 4);
  return { size, lost, boxes: placed };
}

/** Boxes for the cards at their pixel spots, in the largest type that loses the fewest words. */
export function fitCards(spots, width, height, usual) {
  const dots = spots.filter(({ card }) => card.dot).length;
  const scales = !dots ? [1] : dots <= FEW ? [1.2, 1, 0.85, 0.72] : [0.85, 0.72];
  let best;
  for (const size of new Set(scales.map((by) => Math.max(SMALLEST, Math.round(by * usual))))) {
    const fit = best?.lost === 0 ? best : fitAt(size, spots, width, height);
    if (!best || fit.lost < best.lost) best = fit;
  }
  return best;
}

/** The corners of a box with rounded ends, as pixel pairs. */
export function outline({ x, y, w, h }) {
  const radius = Math.min(6, w / 2, h / 2);
  return [0, 1, 2, 3].flatMap((corner) => {
    const across = (corner % 3 ? -1 : 1) * (w / 2 - radius);
    const down = (corner < 2 ? 1 : -1) * (h / 2 - radius);
    return (radius > 3 ? [0, 1, 2, 3] : [0, 3]).map((part) => {
      const angle = ((corner + part / 3) * Math.PI) / 2;
      return [x + across + radius * Math.cos(angle), y + down + radius * Math.sin(angle)];
    });
  });
}
