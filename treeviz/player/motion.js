// One step forward, shown as a movement. It is only a way of painting: the notch has already changed.

const DURATION = 250; // milliseconds
const CALM = matchMedia("(prefers-reduced-motion: reduce)");

export class Motion {
  progress = 1; // from 0, when the step began

  constructor(paint) {
    this.paint = paint;
  }

  start() {
    if (CALM.matches) return;
    const began = performance.now();
    const frame = () => {
      const left = Math.max(1 - (performance.now() - began) / DURATION, 0);
      this.progress = 1 - left * left; // quick at first, and settling
      this.paint();
      if (left) this.next = requestAnimationFrame(frame);
    };
    Object.assign(this, { progress: 0.05, next: requestAnimationFrame(frame) });
  }

  stop() {
    cancelAnimationFrame(this.next);
    this.progress = 1;
  }
}

export const between = (from, to, progress) => from + (to - from) * progress;

/** The marks of a layer, part of the way into a notch: some still growing, and some giving way. */
export function underWay(shown, all, notch, progress) {
  const cut = (mark, axes, kept) => {
    const part = (ends) => ends.with(1 - kept, between(...ends, progress));
    return { ...mark, ...Object.fromEntries([...axes].map((axis) => [axis, part(mark[axis])])) };
  };
  return [
    ...shown.map((mark) =>
      mark.enters && mark.on[0] === notch ? cut(mark, mark.enters, 0) : mark,
    ),
    ...all
      .filter((mark) => mark.exits && mark.on[1] === notch)
      .map((mark) => cut(mark, mark.exits, 1)),
  ];
}

/** The same for fitted cards, each `lowered` by some pixels. One that enters comes out of another. */
export function slid(fitted, notch, progress, lowered) {
  const boxes = fitted.map((box) => ({ ...box, y: box.y + lowered(box.card.y) }));
  const byId = new Map(boxes.map((box) => [box.card.id, box]));
  const enters = (box) => box?.card.enters && box.card.on[0] === notch;
  return boxes.flatMap((box) => {
    const from = box.card.needs ? byId.get(box.card.needs) : undefined;
    if (!box.card.dot && enters(from)) return []; // the word on its edge waits for it
    if (!from || !enters(box)) return box;
    const [x, y] = [between(from.x, box.x, progress), between(from.y, box.y, progress)];
    const [w, h, size] = [box.w, box.h, box.size].map((whole) => whole * progress);
    return { ...box, x, y, w, h, size };
  });
}
