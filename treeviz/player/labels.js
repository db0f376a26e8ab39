// The traces that draw a chart's cards: rims, faces, bars, words, and a ring round the hovered one.

import { BAR_ROOM, fitCards, outline, SPECK } from "./cards.js";
import { literal } from "./look.js";
import { arrays, fromPixels, strung } from "./traces.js";

const RIM = 1.6; // pixels
const SHELVES = 8; // words lie in bands, and a band that has not changed is not redrawn

const isSeen = (box) => box.wording || box.card.dot > SPECK;
const grown = (box, by) => ({ ...box, w: box.w + by, h: box.h + by });
const markup = ([bold, plain]) =>
  [bold && `<b>${literal(bold)}</b>`, literal(plain)].filter(Boolean).join("<br>");
const spot = (box) => `${box.x} ${box.y} ${box.w} ${box.h} ${box.wording} ${box.bar}`;

/** The outlines of one colour's parts of the bar at the foot of a box. */
function stripes({ x, y, w, h, size, bar }, color) {
  const [width, foot] = [w - 0.65 * size, y + h / 2 - 0.25 * size];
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
    const shelves = [
      ...Array(cards.some((card) => card.dot) ? SHELVES : Math.min(cards.length, 1)).keys(),
    ];
    const shelf = (box) => Math.floor((shelves.length * box.y) / this.axes[1].length);
    const shapes = (by) => (boxes) => this.filled(boxes.map((box) => outline(grown(box, by))));
    const ring = {
      trace: fill("accent"),
      holds: (box) => box.card.id === this.hovered,
      draw: shapes(5 * RIM),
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
      ...shelves.map((number) => ({
        trace: { mode: "text" },
        holds: (box) => box.wording && shelf(box) === number,
        draw: (boxes) => this.words(boxes),
      })),
    ];
    this.boxes = [];
  }

  /** Start afresh on new axes, whose traces may still hold `leftovers` of other cards. */
  reset(axes, font, leftovers) {
    const drawn = this.parts.map(() => (leftovers ? undefined : ""));
    Object.assign(this, { axes, font, drawn, fits: new Map() });
  }

  filled(outlines) {
    return strung(
      outlines.map((corners) => fromPixels(corners, this.axes)),
      this.axes,
    );
  }

  words(boxes) {
    const centres = boxes.length
      ? fromPixels(
          boxes.map(({ x, y, bar, size }) => [x, bar ? y - 0.6 * BAR_ROOM * size : y]),
          this.axes,
        )
      : arrays([]);
    const text = boxes.map((box) => markup(box.wording));
    return { ...centres, text, textfont: { ...this.font, size: boxes.map((box) => box.size) } };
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
      this.fits.set(notch, fitCards(spots, across.length, up.length, this.font.size));
    }
    this.boxes = this.fits.get(notch);
  }

  /** For each of its traces, its new values, or nothing if it is as it was. */
  changes(now, hovered) {
    this.hovered = hovered ?? null;
    return this.parts.map(({ holds, draw }, i) => {
      const boxes = now.filter(holds);
      const before = this.drawn[i];
      this.drawn[i] = boxes.map(spot).join();
      return this.drawn[i] !== before && draw(boxes);
    });
  }
}
