// Drawing on a chart, by pointer or by keyboard. What the pen touches shows at once, as ink above
// the chart. The stroke goes to Python, whose next Scene then takes the ink's place.

import { arrange, BASE_SIZE, button, element } from "./look.js";

const ERASE = "erase";
const MOVE = "move";
// In multiples of the type size.
const GRASP = { mouse: 0.8, touch: 1.4 }; // of a point, to take hold of it
const RUBBER = 1.3;
const TREMBLE = 0.25; // of a tap, which moves nothing
const SPACING = 1.7; // between painted points

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEYS =
  "Arrows move the cross, and Shift makes them fine. Enter adds a point, or lifts and drops one. " +
  "Delete erases.";

const ink = (nib) =>
  element("i", { "data-symbol": nib.symbol, style: `--ink: var(--${nib.color})` });

export class Pen {
  chosen = 0; // the number of a nib, or ERASE
  strokes = []; // that Python has yet to finish; only the last can be `held`
  cross = [0.5, 0.5]; // the keyboard's place, as shares of the axes

  constructor(player) {
    this.player = player;
    this.bar = element("div", { class: "tv-nibs", role: "group", "aria-label": "Pen" });
    this.ink = element("div", { class: "tv-ink" });
    this.cursor = element("b", { class: "tv-cross" });
    this.help = element("p", { class: "tv-keys" }, KEYS);
    this.sheet = element("div", {
      class: "tv-sheet",
      tabindex: 0,
      role: "application",
      "aria-label": `The sheet. ${KEYS}`,
      onpointerdown: (event) => this.press(event),
      onpointermove: (event) => this.point(event),
      onpointerup: (event) => this.lift(event),
      onpointercancel: () => this.held && this.cancel(),
      oncontextmenu: (event) => event.preventDefault(),
      onkeydown: (event) => this.key(event),
      onblur: () => this.held?.by === "keys" && this.end(),
    });
  }

  /** What stands in a panel in place of its bare chart. */
  around(panel, spec) {
    if (JSON.stringify(spec.nibs) !== JSON.stringify(this.spec?.nibs)) {
      const nibs = spec.nibs.map((nib, k) => this.tool(k, `${k + 1}`, ink(nib), nib.label));
      this.bar.replaceChildren(...nibs, this.tool(ERASE, "E", "Erase"));
    }
    if (!this.sheet.isConnected) this.strokes = [];
    Object.assign(this, { panel, spec });
    this.choose(this.chosen >= spec.nibs.length ? 0 : this.chosen);
    arrange(this.sheet, [panel.body, this.ink, this.cursor, this.help]);
    return [this.bar, this.sheet];
  }

  tool(value, key, ...label) {
    const made = button("", () => this.choose(value), { value, title: `Key ${key}` });
    made.append(...label);
    return made;
  }

  choose(tool) {
    this.chosen = tool;
    for (const each of this.bar.children) each.ariaPressed = each.value === `${tool}`;
    this.sheet.classList.toggle("tv-erasing", tool === ERASE);
  }

  /** The keys that choose a tool, wherever the focus is. */
  get shortcuts() {
    const nibs = this.spec.nibs.map((_, k) => [k + 1, () => this.choose(k)]);
    return Object.fromEntries([...nibs, ["e", () => this.choose(ERASE)]]);
  }

  // The pointer and the keyboard. Both give a spot, in pixels from the corner of the axes.

  press(event) {
    if (this.held) return this.cancel(); // a second finger has come to zoom the page
    if (!this.panel.axes || !event.isPrimary || event.button === 1) return;
    event.preventDefault(); // so that the sheet takes no focus, and the arrows stay the slider's
    this.sheet.setPointerCapture(event.pointerId);
    const tool = event.button === 2 ? ERASE : this.chosen;
    this.begin(tool, this.panel.locate(event), event.pointerId, GRASP[event.pointerType]);
  }

  point(event) {
    if (!this.panel.axes) return;
    const spot = this.panel.locate(event);
    if (this.held?.by === event.pointerId) this.extend(spot);
    this.sheet.classList.toggle("tv-gripping", this.within(spot, GRASP.mouse).length > 0);
  }

  lift({ pointerId }) {
    if (this.held?.by === pointerId) this.end();
  }

  key(event) {
    const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
    const isPointing = this.held && this.held.by !== "keys";
    if (!this.panel.axes || isPointing || altKey || ctrlKey || metaKey) return;
    const spot = () => this.cross.map((share, k) => share * this.panel.axes[k].length);
    if (ARROWS[key]) {
      const step = (share, k) => share + ARROWS[key][k] * (shiftKey ? 0.005 : 0.025);
      this.cross = this.cross.map(step).map((share) => Math.min(Math.max(share, 0), 1));
      if (this.held) this.extend(spot());
    } else if (key === "Enter" || key === " ") {
      // A point that is lifted stays in the hand until the next press.
      const lifts =
        !this.held && this.begin(this.chosen, spot(), "keys", GRASP.touch).tool === MOVE;
      if (!lifts) this.end();
    } else if (key === "Delete" || key === "Backspace") {
      const { tool, places } = this.held ?? this.begin(ERASE, spot(), "keys");
      this.end({ tool: ERASE, places: tool === MOVE ? [places[0]] : places });
    } else if (key === "Escape" && this.held) {
      const { places } = this.held;
      this.cross = this.panel.axes.map(({ l2p, length }, k) => l2p(places[0][k]) / length);
      this.cancel();
    } else {
      return;
    }
    event.preventDefault();
    this.paint();
  }

  /** The points within some type sizes of a spot: the nearest first, and of equals the last. */
  within([x, y], reach) {
    const [across, up] = this.panel.axes;
    const distance = (mark) => Math.hypot(across.l2p(mark.x) - x, up.l2p(mark.y) - y);
    return this.panel.spec.layers
      .flatMap(({ marks }) => marks)
      .filter((mark) => "grip" in mark && !this.hides(mark))
      .filter((mark) => distance(mark) <= reach * this.player.look.size)
      .sort((a, b) => distance(a) - distance(b) || b.grip - a.grip);
  }

  // A stroke is a `tool` and `places`, in the chart's units. While it is held, `by` is the pointer's
  // id or "keys", and `spot` is where that last was. Python last heard it as `words`, when it had
  // `sent` places. The Scene shows its first `drawn` places, and the others are inked with its `nib`.

  get held() {
    return this.strokes.find((stroke) => stroke.by !== undefined);
  }

  begin(tool, spot, by, reach = GRASP.mouse) {
    const [mark] = tool === ERASE ? [] : this.within(spot, reach);
    const stroke = { number: performance.now(), tool, by, places: [], nib: tool, drawn: 0, spot };
    if (mark) {
      const [start, { grip, nib }] = [[mark.x, mark.y], mark];
      Object.assign(stroke, { tool: MOVE, places: [start, start], grip, nib, drawn: 1 });
    }
    this.strokes.push(stroke);
    if (mark) this.paint();
    else this.extend(spot, true);
    return stroke;
  }

  extend(spot, isFirst) {
    const { held } = this;
    const place = this.panel.axes.map(({ p2l, length }, k) =>
      p2l(Math.min(Math.max(spot[k], 0), length)),
    );
    const gap = Math.hypot(spot[0] - held.spot[0], spot[1] - held.spot[1]) / this.player.look.size;
    if (held.tool === MOVE) {
      if (!held.words && gap < TREMBLE) return;
      held.places[1] = place;
    } else if (held.tool === ERASE) {
      // A quick hand skips, so rub along the whole way from the last spot.
      for (let k = 0, steps = Math.ceil(gap) || 1; k <= steps; k++) {
        const between = spot.map((end, axis) => end + ((held.spot[axis] - end) * k) / steps);
        held.places.push(...this.within(between, RUBBER).map(({ x, y }) => [x, y]));
      }
    } else if (isFirst || gap >= SPACING) {
      held.places.push(place);
    } else {
      return;
    }
    held.spot = spot;
    this.paint();
    if (!this.player.host.isBusy()) this.send(held);
  }

  end(instead = {}) {
    const held = Object.assign(this.held, instead, { by: undefined });
    this.send(held);
    if (!this.player.host.isBusy()) this.answered();
  }

  /** End the stroke that is under way, if there is one, though the pointer is still down. */
  letGo() {
    if (this.held) this.end();
  }

  cancel() {
    const { tool, places } = this.held;
    this.end({ places: tool === MOVE ? [places[0], places[0]] : [] });
  }

  /** A stroke goes whole each time, and replaces what was sent of it before. */
  send(stroke) {
    const words = [stroke.tool, ...stroke.places.flat()].join(" ");
    if (words === (stroke.words ?? `${stroke.tool}`)) return;
    Object.assign(stroke, { words, sent: stroke.places.length });
    this.player.host.stroke(words, stroke.number);
  }

  /** The Scene now shows all that was sent. Only then is more sent, so Python never lags. */
  answered() {
    const { held } = this;
    this.strokes = held ? [held] : [];
    if (held && held.tool !== MOVE) held.drawn = held.sent;
    if (held) this.send(held);
    this.paint();
  }

  /** Whether a point of the Scene has been picked up or erased since. */
  hides({ grip, x, y }) {
    const took = (stroke) =>
      stroke.tool === ERASE
        ? stroke.places.some((place) => place[0] === x && place[1] === y)
        : stroke.grip === grip;
    return grip !== undefined && this.strokes.some(took);
  }

  paint() {
    const { axes } = this.panel;
    if (!axes) return;
    const put = (made, pixels) => {
      made.style.translate = pixels.map((at, k) => `${axes[k].offset + at}px`).join(" ");
      return made;
    };
    const spots = ({ tool, places, drawn, nib }) =>
      (tool === ERASE ? [] : places.slice(drawn)).map((place) =>
        put(
          ink(this.spec.nibs[nib] ?? this.spec.nibs[0]),
          place.map((at, k) => axes[k].l2p(at)),
        ),
      );
    this.ink.style.fontSize = `${this.spec.size / BASE_SIZE}em`;
    this.ink.replaceChildren(...this.strokes.flatMap(spots));
    this.sheet.classList.toggle("tv-holding", this.held?.tool === MOVE);
    put(
      this.cursor,
      this.cross.map((share, k) => share * axes[k].length),
    );
    this.panel.paint();
  }
}
