// Shows a trace's values with the elements in which Plotly has drawn a sample of it.
//
// Plotly takes a frame or two to redraw a chart, most of it to style each element again. A style
// never changes with the notch, so it is enough to reshape the sample's path and copy its point.

import { partsOf } from "./internals.js";
import { LINE_HEIGHT, svgElement } from "./look.js";

const ABOVE = { top: 1, middle: 0.5, bottom: 0 }; // the share of a text that is above its point

const isPoint = (xs, ys, i) => xs[i] !== undefined && ys[i] !== undefined; // and not a gap

/** An SVG path through pixels, which begins anew after each gap. */
function pathThrough(xs, ys, stepped) {
  let path = "";
  for (let i = 0; i < xs.length; i++) {
    if (!isPoint(xs, ys, i)) continue;
    if (!isPoint(xs, ys, i - 1)) path += `M${xs[i]},${ys[i]}`;
    else path += stepped ? `H${xs[i]}V${ys[i]}` : `L${xs[i]},${ys[i]}`;
  }
  return path;
}

/** Setting an attribute, even to what it is, makes the browser lay the element out again. */
function update(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** A function that leaves just so many copies of an element in its place, and returns them. */
function copier(sample) {
  const group = sample.parentNode;
  group.replaceChildren();
  const copies = [];
  return (count) => {
    while (copies.length > count) copies.pop().remove();
    while (copies.length < count) copies.push(group.appendChild(sample.cloneNode(true)));
    return copies;
  };
}

export class Stamp {
  constructor(trace, group) {
    const { paths, point, label } = partsOf(group);
    Object.assign(this, { trace, group, paths });
    point?.style.setProperty("vector-effect", "non-scaling-stroke");
    this.points = point && copier(point);
    this.labels = label && copier(label);
  }

  show({ x, y, words, scales }, [across, up]) {
    const [xs, ys] = [x.map(across.l2p), y.map(up.l2p)];
    const stepped = this.trace.line?.shape === "hv";
    const d = this.paths.length ? pathThrough(xs, ys, stepped) : "";
    for (const path of this.paths) update(path, "d", d);
    if (!this.points && !this.labels) return;
    const places = [...xs.keys()].filter((i) => isPoint(xs, ys, i));
    this.points?.(places.length).forEach((point, k) => {
      const i = places[k];
      update(point, "transform", `translate(${xs[i]},${ys[i]}) scale(${scales?.[i] ?? 1})`);
    });
    this.labels?.(places.length).forEach((label, k) => {
      const i = places[k];
      update(label, "transform", `translate(${xs[i]},${ys[i]})`);
      this.write(label.firstChild, words[i]);
    });
  }

  /** Set lines of plain text around the origin. The first `bold` of them are bold. */
  write(element, { text, bold = 0, size }) {
    if (size) element.style.fontSize = `${size}px`;
    const key = `${bold} ${text}`;
    if (element.key === key) return;
    const lines = text.split("\n");
    const [where] = (this.trace.textposition ?? "middle").split(" ");
    const top = 0.75 - ABOVE[where] * (1 + (lines.length - 1) * LINE_HEIGHT);
    const tspans = lines.map((line, n) => {
      const tspan = svgElement("tspan", { class: "line", x: 0, y: `${top + n * LINE_HEIGHT}em` });
      if (n < bold) tspan.setAttribute("font-weight", "bold");
      tspan.textContent = line;
      return tspan;
    });
    element.key = key;
    element.replaceChildren(...tspans);
  }
}
