// How a Scene's colour names, sizes and plain text become what Plotly draws.

export const FONT = '"Segoe UI", "Helvetica Neue", Arial, sans-serif';
export const BASE_SIZE = 13;
export const LINE_HEIGHT = 1.3; // Plotly's, in ems

const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "%": "&#37;", "\n": "<br>", "\t": " " };
const TEXTS = new Set(["text", "name", "ticktext"]);
const SIZES = new Set(["size", "width", "standoff", "l", "r", "t", "b"]);

/** Text that Plotly shows as typed. A control character would break a saved SVG. */
export const literal = (text) =>
  text.replace(/[&<>%\p{Cc}\p{Cs}\ufffe\uffff]/gu, (sign) => ENTITIES[sign] ?? "\ufffd");

export const showsAt = (mark, notch) => !mark.on || (mark.on[0] <= notch && notch < mark.on[1]);

export const sameItems = (a, b) => a?.length === b.length && a.every((item, i) => item === b[i]);

/** A copy of a Plotly trace or layout in the look's colours and size. */
export function dress(value, look, key = "") {
  if (Array.isArray(value)) return value.map((item) => dress(item, look, key));
  if (value && typeof value === "object") {
    return Object.fromEntries(Object.entries(value).map(([k, v]) => [k, dress(v, look, k)]));
  }
  if (key.endsWith("color")) return look.colors[value];
  if (TEXTS.has(key)) return literal(value);
  return SIZES.has(key) ? (value * look.size) / BASE_SIZE : value;
}

export const SYSTEM_DARK = matchMedia("(prefers-color-scheme: dark)");

/** Whether the page round an element has light text. Where there is none, the system decides. */
export function isDarkAround(place) {
  const rgb = place && getComputedStyle(place).color.match(/^rgba?\((\d+), (\d+), (\d+)/);
  return rgb ? Number(rgb[1]) + Number(rgb[2]) + Number(rgb[3]) > 384 : SYSTEM_DARK.matches;
}

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made[name] = value;
    else made.setAttribute(name, value);
  }
  made.append(...children);
  return made;
}

export function svgElement(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** Make `children` those of `parent`, and move none that is there already: it may have the focus. */
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, i) => {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  });
}

export const button = (label, onclick, attributes = {}) =>
  element("button", { type: "button", onclick, ...attributes }, label);

/**
 * A number in running text that opens into its arithmetic. A line may break after any button, so
 * this one holds the `stop` that follows it.
 */
export function figure(label, onclick = null, stop = "") {
  const about = { class: "tv-figure", title: "Show the arithmetic", "aria-label": label };
  const made = button(element("u", {}, label), onclick, about);
  made.append(stop);
  return made;
}
