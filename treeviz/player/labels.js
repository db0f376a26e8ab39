// The traces that draw a chart's cards: rims, faces, bars, words, and a ring round the hovered one.

import { BAR_ROOM, fitCards, outline, SPECK } from "./cards.js";
import { arrays, fromPixels } from "./traces.js";

const RIM = 1.6; // pixels

const isSeen = (box) => box.wording || box.card.dot > SPECK;
const grown = (box, by) => ({ ...box, w: box.w + by, h: box.h + by });

/** The outlines of one colour's parts of the bar at the foot of a box. */
function stripes({ x, y, w, h, size, bar }, color) {
  const [width, foot] = [w - 0.55 * size, y + h / 2 - 0.25 * size];
  let end = x - width / 2;
  return bar.flatMap(([own, share]) => {
    const [left, right, top] = [end, end + share * width, foot - 1.1 * BAR_ROOM * size];
    end = right;
    const corners = [
      [left, top],
      [right, top],
      [right, foot],
      [left, foot],
    ];
    return own === color ? [corners] : [];
  });
}

export class Labels {
  constructor({ cards, bars }) {
    this.bars = bars;
    const colors = (key) =>
      [...new Set(cards.map((card) => card[key]))].filter((c) => c !== "clear").sort();
    const fill = (fillcolor) => ({ mode: "none", fill: "toself", fillcolor });
    const shapes = (by) => (boxes) => this.filled(boxes.map((box) => outline(grown(box, by))));
    const ring = {
      trace: fill("accent"),
      holds: (box, hovered) => hovered && box.card.id === hovered,
      draw: shapes(5 * RIM),
    };
    const words = {
      trace: { mode: "text", textfont: { color: "ink" } },
      holds: (box) => box.wording,
      draw: (boxes) => this.words(boxes),
    };
    this.parts = [
      ...(cards.some((card) => card.id) ? [ring] : []),
      ...colors("line").map((color) => ({
        trace: fill(color),
        holds: (box) => box.card.line === color && isSeen(box),
        draw: shapes(RIM),
      })),
      ...colors("fill").map((color) => ({
        trace: fill(color),
        holds: (box) => box.card.fill === color && isSeen(box) && (box.wording || !box.card.solid),
        draw: shapes(-RIM),
      })),
      ...[...new Set(Object.values(bars).flatMap((bar) => bar.map(([color]) => color)))]
        .sort()
        .map((color) => ({
          trace: fill(color),
          holds: (box) => box.bar?.some(([own]) => own === color),
          draw: (boxes) => this.filled(boxes.flatMap((box) => stripes(box, color))),
        })),
      ...(cards.length ? [words] : []),
    ];
    this.boxes = [];
  }

  /** Start afresh on new axes. */
  reset(axes, size) {
    Object.assign(this, { axes, size, fits: new Map() });
  }

  filled(outlines) {
    return arrays(outlines.map((corners) => fromPixels(corners, this.axes)));
  }

  words(boxes) {
    const centres = boxes.map(({ x, y, bar, size }) => [x, bar ? y - 0.6 * BAR_ROOM * size : y]);
    const words = boxes.map(({ wording, size }) => ({
      text: wording.filter(Boolean).join("\n"),
      bold: wording[0] ? wording[0].split("\n").length : 0,
      size,
    }));
    return { ...fromPixels(centres, this.axes), words };
  }

  /** Find the `boxes` of the cards of a notch. */
  fit(cards, notch, [across, up]) {
    if (!this.fits.has(notch)) {
      const within = (card) => card.within?.map(across.l2p);
      const spots = cards
        .map((card) => ({
          card,
          x: across.l2p(card.x),
          y: up.l2p(card.y),
          within: within(card),
          bar: this.bars[card.id],
        }))
        .filter(({ x, y }) => x >= 0 && x <= across.length && y >= 0 && y <= up.length);
      this.fits.set(notch, fitCards(spots, across.length, up.length, this.size));
    }
    this.boxes = this.fits.get(notch);
    return this.boxes;
  }
}
