// Fits labels into a picture without overlap. Only the browser knows how much room text takes.

import { FONT, LINE_HEIGHT } from "./look.js";

const SMALLEST = 12; // pixels
const SCALES = [1.2, 1, 0.85, 0.75]; // of the usual type size, tried for each row of dots
const SQUEEZED = 0.9; // the height of a short word's own letters, in ems
const GAP = 3;
const DROP = 0.6; // between a label and one of the next row, in ems, so that the edge shows
export const BAR_ROOM = 0.3; // what a bar adds to the height of a label, in ems
export const SPECK = 4; // a dot no larger than this only holds a place, and is not drawn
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
const gist = (wording) => wording.join("").replace(/\s/g, ""); // however its lines are broken
const hasWords = (spot) => Boolean(spot.box?.wording);
const isWhole = (spot) => hasWords(spot) && gist(spot.box.wording) === gist(spot.card.wordings[0]);

/** The picture's area, in which each spot holds at most one box and no two labels overlap. */
class Room {
  constructor(spots, width, height) {
    Object.assign(this, { width, height, bands: [] });
    this.byId = new Map(spots.filter(({ card }) => card.id).map((spot) => [spot.card.id, spot]));
  }

  around(box) {
    const found = [];
    const last = Math.floor((box.y + box.h / 2 + BAND / 2) / BAND);
    for (let band = Math.floor((box.y - box.h / 2) / BAND); band <= last; band++) {
      this.bands[band] ??= new Set();
      found.push(this.bands[band]);
    }
    return found;
  }

  put(spot, box) {
    spot.box = { ...box, card: spot.card, bar: box.wording && spot.bar };
    for (const band of this.around(box)) band.add(spot);
  }

  isFree(spot, box, gap = GAP) {
    for (const band of this.around(box)) {
      for (const other of band) {
        const { x, y, w, h, wording } = other.box;
        const down = wording && spot.card.dot && other.card.dot ? DROP * box.size : gap;
        const across = Math.abs(x - box.x) < (w + box.w) / 2 + gap;
        if (across && other !== spot && Math.abs(y - box.y) < (h + box.h) / 2 + down) return false;
      }
    }
    return box.w <= this.width && box.h <= this.height;
  }

  /** Give the spot the first of these wordings that fits, and say whether one did. */
  write(spot, wordings, size, slides = [0]) {
    const { card, x, y } = spot;
    const needed = this.byId.get(card.needs);
    if (needed && !hasWords(needed)) return false;
    const padding = card.line === "clear" ? [0.3, 0] : [0.55, spot.bar ? 0.4 + BAR_ROOM : 0.4];
    const [dx, dy] = card.side ?? [0, 0];
    return wordings.some((wording) =>
      slides.some((slide) => {
        const [w, h] = extent(wording).map((ems, axis) => (ems + padding[axis]) * size);
        const box = { w, h, wording, size };
        box.x = clamp(x + slide * w + dx * (w / 2 + 0.6 * size), w / 2, this.width);
        box.y = clamp(y - dy * (h / 2 + 0.7 * size), h / 2, this.height);
        const [left, right] = spot.within ?? [-Infinity, Infinity];
        const free = left <= box.x - w / 2 && box.x + w / 2 <= right && this.isFree(spot, box);
        if (free) this.put(spot, box);
        return free;
      }),
    );
  }

  /** Squeeze an edge's label that had no room into the gap between the two cards that it joins. */
  writeBetween(spot, size) {
    const { needs, beside, side, wordings } = spot.card;
    const [below, above] = [needs, beside].map((id) => this.byId.get(id));
    if (!below || !above || !hasWords(below) || !hasWords(above)) return;
    const wording = wordings.at(-1);
    const [w, h] = [(extent(wording)[0] + 0.3) * size, SQUEEZED * size];
    const x = clamp(spot.x + side[0] * (w / 2 + 0.6 * size), w / 2, this.width);
    const y = (above.box.y + above.box.h / 2 + below.box.y - below.box.h / 2) / 2;
    for (const out of [0, 0.25, 0.5]) {
      const box = { x: x + out * w * Math.sign(side[0]), y, w, h, wording, size };
      if (this.isFree(spot, box, 0)) return this.put(spot, box);
    }
  }

  /** Write a label that had no room beside the card that it leads from, as low as it can be. */
  writeBeside(spot, size) {
    const { needs, beside, side, wordings } = spot.card;
    const [own, other] = [needs, beside].map((id) => this.byId.get(id));
    if (!own || !other || !hasWords(own) || !hasWords(other)) return;
    const [wording, way] = [wordings.at(-1), Math.sign(side[0])];
    const [w, h] = extent(wording).map((ems) => ems * size);
    const x = other.box.x + way * ((other.box.w + w) / 2 + GAP + 1);
    // It must be plainly nearer to that card than to the next.
    const isClear = (y) => this.isFree(spot, { x: x + (way * size) / 2, y, w: w + size, h });
    const y = [1, 0, -1].map((down) => other.box.y + (down * (other.box.h - h)) / 2).find(isClear);
    if (y && x === clamp(x, w / 2, this.width)) this.put(spot, { x, y, w, h, wording, size });
  }
}

/** Spots of one height together, from the top down. */
function rowsOf(spots) {
  const rows = new Map(spots.map(({ y }) => [y, []]));
  for (const spot of spots) rows.get(spot.y).push(spot);
  return [...rows.values()].sort(([a], [b]) => a.y - b.y);
}

/** Turn dots into labels, with as many words as there is room for. */
function word(room, dots, size) {
  // Dots have one size, which is smaller where they crowd, so that they stay apart.
  const line = dots.filter(({ card }) => card.dot > SPECK).sort((a, b) => a.x - b.x);
  const gaps = line.flatMap((spot, i) =>
    line.slice(i + 1, i + 4).map(({ x, y }) => Math.hypot(x - spot.x, y - spot.y) - GAP / 2),
  );
  const clear = Math.max(SPECK + 1, Math.min(...gaps));
  const shrink = (spot) => {
    const { dot } = spot.card;
    const side = dot > SPECK ? Math.min((dot * size) / SMALLEST, clear) : SPECK;
    room.put(spot, { x: spot.x, y: spot.y, w: side, h: side });
  };
  dots.forEach(shrink);
  for (const spot of dots) if (spot.card.first) room.write(spot, spot.card.wordings, size, SLIDES);
  const others = dots.filter(({ card }) => !card.first);
  // They grow together, a wording at a time, so that none takes all of a neighbour's room.
  const rounds = Math.max(0, ...others.map(({ card }) => card.wordings.length));
  for (let round = 1; round <= rounds; round++) {
    for (const spot of others) {
      room.write(spot, spot.card.wordings.slice(-round, 1 - round || undefined), size);
    }
  }
  // Those that lost words may slide aside to get them back, as long as they cover their spot.
  for (const spot of others) if (!isWhole(spot)) room.write(spot, spot.card.wordings, size, SLIDES);
  const rows = rowsOf(others);
  // A row reads best in one form, so where most have lost their bold part, all do that can.
  for (const row of rows) {
    if (2 * row.filter((spot) => spot.box.wording?.[0] === "").length <= row.length) continue;
    for (const spot of row)
      room.write(
        spot,
        spot.card.wordings.filter(([bold]) => !bold),
        size,
      );
  }
  // From the first row that is mostly dots, all are: stray labels would only hide the shape.
  const crowded = rows.findIndex((row) => row.filter(hasWords).length < LEGIBLE * row.length);
  if (crowded >= 0) rows.slice(crowded).flat().forEach(shrink);
}

/** Set each row in the largest type that costs it no words, and no larger than the row above. */
function enlarge(room, labels, sizes) {
  let left = sizes;
  for (const row of rowsOf(labels)) {
    const before = row.map((spot) => spot.box);
    const kept = row.map(({ card, box }) =>
      card.wordings.filter((wording) => gist(wording) === gist(box.wording)),
    );
    const fitting = left.findIndex((size) => {
      if (row.every((spot, i) => room.write(spot, kept[i], size))) return true;
      for (const [i, spot] of row.entries()) room.put(spot, before[i]);
      return false;
    });
    if (fitting < 0) return;
    left = left.slice(fitting);
  }
}

/** Boxes for the cards at their pixel spots. `usual` is the type size of the rest of the page. */
export function fitCards(spots, width, height, usual) {
  const room = new Room(spots, width, height);
  const dots = spots.filter(({ card }) => card.dot);
  const others = spots.filter(({ card }) => !card.dot);
  const size = dots.length ? Math.max(SMALLEST, Math.floor(usual * 0.66)) : usual;
  word(room, dots, size);
  // Edges first get their shortest words, so that a long one does not silence its neighbour.
  for (const spot of others)
    spot.card.needs && room.write(spot, spot.card.wordings.slice(-1), size);
  for (const spot of others) room.write(spot, spot.card.wordings, size);
  const roomy = others.filter(hasWords);
  for (const spot of others) if (!hasWords(spot)) room.writeBetween(spot, size);
  const larger = SCALES.map((scale) => Math.round(scale * usual)).filter((other) => other > size);
  enlarge(room, dots.filter(hasWords), larger);
  enlarge(
    room,
    roomy,
    larger.filter((other) => other <= usual),
  );
  for (const spot of others) if (!hasWords(spot)) room.writeBeside(spot, size);
  return spots.flatMap((spot) => spot.box ?? []);
}

/** The corners of a box with rounded ends, as pixel pairs. */
export function outline({ x, y, w, h }) {
  const radius = Math.min(6, w / 2, h / 2);
  return [0, 1, 2, 3].flatMap((corner) => {
    const across = (corner % 3 ? -1 : 1) * (w / 2 - radius);
    const down = (corner < 2 ? 1 : -1) * (h / 2 - radius);
    return (w > 20 ? [0, 1, 2, 3] : [0, 1.5]).map((part) => {
      const angle = ((corner + part / 3) * Math.PI) / 2;
      return [x + across + radius * Math.cos(angle), y + down + radius * Math.sin(angle)];
    });
  });
}
