// A diagram for paper: its cards where Python put them, spread until each has its full label.
// It looks like the picture of figures/poster.py, whose `measures` come with the diagram.

import { literal, showsAt } from "./look.js";

const WIDE = 1800; // pixels
export const HATCH_TILE = 8;

const ruler = document.createElement("canvas").getContext("2d");

function lengthOf(words, font, size, bold = false) {
  ruler.font = `${bold ? 700 : 400} ${size}px ${font}`;
  return 1.04 * ruler.measureText(words).width; // the reader's font may be another
}

function markUp(name, attributes, ...children) {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const short = (value) => (typeof value === "number" ? Number(value.toFixed(1)) : value);
  const written = given.map(([key, value]) => ` ${key}="${short(value)}"`).join("");
  return `<${name}${written}>${children.flat().join("")}</${name}>`;
}

/** A label's lines as its form has them, and the box that holds them. */
function boxed(label, form, mix, measures) {
  const { font, large, small, details, leading, writing, rule, padX, padY } = measures;
  const box = { lines: [], width: 0, height: padY, mix };
  form.forEach((choice, part) => {
    const [size, bold] = [part < details ? large : small, part === 0];
    for (const words of (choice === true ? label[part] : choice).split("\n").filter(Boolean)) {
      if (part >= details && !box.rule) {
        box.rule = box.height + rule / 2;
        box.height += rule;
      }
      box.height += choice === true ? leading : writing;
      box.lines.push({ words, size, bold, down: box.height - 4 });
      box.width = Math.max(box.width, lengthOf(words, font, size, bold) + 2 * padX);
    }
  });
  box.height += padY + (mix.length ? measures.barGap + measures.bar : 0);
  return box;
}

/** By id, the nodes on show. In an exam no colour, bar or thickness may tell of an answer. */
function nodesOf(spec, { notch, zoomed, lit }, version) {
  const { font, small, gap } = spec.measures;
  const [exam, forms] = spec.versions[version];
  const cards = spec.cards.filter((card) => showsAt(card, notch));
  const answers = new Map(cards.filter((card) => card.side).map((card) => [card.needs, card]));
  const inView = (id) => !zoomed || id === zoomed || (id && inView(spec.nodes[id][0]));
  const nodes = new Map();
  for (const card of cards.filter(({ form, id }) => form && inView(id))) {
    const [parent, thick, ...details] = spec.nodes[card.id];
    const plain = card.fill === "card" || !card.solid ? [card.fill, "edge"] : ["paper", "ink"];
    const [fill, rim] = exam ? plain : [card.fill, card.line];
    const label = [...(card.full ?? card.wordings[0]), ...details];
    const answer = answers.get(card.id)?.wordings[0][1] ?? "";
    const edge = {
      thick: exam ? 1.5 : thick,
      color: !exam && lit.has(card.id) ? "accent" : "edge",
    };
    const mix = exam ? [] : (spec.bars[card.id] ?? []);
    const box = boxed(label, forms[card.form], mix, spec.measures);
    const room = Math.max(box.width, 2 * lengthOf(answer, font, small) + edge.thick + 6) + gap;
    nodes.set(card.id, { card, parent, fill, rim, answer, edge, room, ...box });
  }
  return nodes;
}

/**
 * Stack the rows, and stretch the picture until no two boxes of a row touch. Gives its size.
 * A wide picture is stretched less, and then further only where it is crowded.
 */
function stretch(nodes, { drop }) {
  const fromLeft = nodes.toSorted((a, b) => a.card.x - b.card.x);
  const apart = (a, b) => (a.room + b.room) / 2;
  const needs = [];
  let top = 0;
  for (const height of [...new Set(nodes.map(({ card }) => card.y))].sort((a, b) => b - a)) {
    const row = fromLeft.filter(({ card }) => card.y === height);
    row.forEach((node, i) => {
      const beside = row[i - 1];
      if (beside) needs.push(apart(beside, node) / (node.card.x - beside.card.x));
      Object.assign(node, { beside, y: top });
    });
    top += Math.max(...row.map((node) => node.height)) + drop;
  }
  const most = needs.sort((a, b) => a - b).at(-1) ?? 0;
  const isWide = most * (fromLeft.at(-1).card.x - fromLeft[0].card.x) > WIDE;
  const scale = isWide ? needs[needs.length >> 1] : most;
  fromLeft.forEach((node, i) => {
    const [last, { beside }] = [fromLeft[i - 1], node];
    const evenly = last ? last.x + scale * (node.card.x - last.card.x) : 0;
    node.x = Math.max(evenly, beside ? beside.x + apart(beside, node) : 0);
  });
  const left = Math.min(...nodes.map(({ x, room }) => x - room / 2));
  for (const node of nodes) node.x = Math.round(node.x - left);
  return [Math.max(...nodes.map(({ x, room }) => x + room / 2)), top - drop];
}

function edgeOf({ x, y, edge, answer }, from, colors, { drop, small }) {
  const side = x < from.x ? -1 : 1;
  const bend = `C${from.x} ${y - 16} ${x} ${y - 30} ${x} ${y}`;
  const d = `M${from.x} ${from.y + from.height}V${y - drop}${bend}`;
  const beside = { x: x + side * (edge.thick / 2 + 3), y: y - 6, "font-size": small };
  const style = { fill: colors.muted, "text-anchor": side < 0 ? "end" : "start" };
  return [
    markUp("path", { d, fill: "none", stroke: colors[edge.color], "stroke-width": edge.thick }),
    markUp("text", { ...beside, ...style }, literal(answer)),
  ];
}

/** The bar at the foot of a box: a part for each class, in its colour or else in its hatching. */
function barOf({ x, y, width, height, mix }, { colors, grey }, { padX, padY, bar }) {
  const whole = 2 * (Math.round(width / 2) - padX);
  let end = x - whole / 2;
  return mix.map(([name, share]) => {
    const left = end.toFixed(1);
    end += share * whole;
    const d = `M${left} ${y + height - padY - bar}H${end.toFixed(1)}v${bar}H${left}z`;
    const hatched = { fill: `url(#treeviz-${name})`, stroke: "#000", "stroke-width": 0.5 };
    return markUp("path", { d, ...(grey ? hatched : { fill: colors[name] }) });
  });
}

function boxOf(node, inks, measures) {
  const { x, y, height, lines, rule, fill, rim, card } = node;
  const half = Math.round(node.width / 2);
  const [left, width, stroke] = [x - half, 2 * half, inks.colors[rim]];
  const dashes = card.form === "cut" ? "4 3" : undefined;
  const style = { stroke, "stroke-width": 1.3, "stroke-dasharray": dashes };
  const text = ({ words, size, bold, down }) => {
    const font = { "font-size": size, "font-weight": bold ? "bold" : undefined };
    return markUp("text", { x, y: y + down, ...font }, literal(words));
  };
  return markUp(
    "g",
    {},
    markUp("rect", { x: left, y, width, height, rx: 6, fill: inks.colors[fill], ...style }),
    rule ? markUp("path", { d: `M${left} ${y + rule}h${width}`, stroke, "stroke-width": 0.5 }) : "",
    barOf(node, inks, measures),
    lines.map(text),
  );
}

function pattern(name, hatch) {
  const tile = { width: HATCH_TILE, height: HATCH_TILE, patternUnits: "userSpaceOnUse" };
  return markUp(
    "pattern",
    { id: `treeviz-${name}`, ...tile, patternTransform: "scale(.75)" },
    markUp("path", { d: hatch, fill: "#000" }),
  );
}

/** The SVG of a diagram's view, in one of its versions. */
export function poster(spec, view, version, inks, heading) {
  const [{ measures }, { colors, hatches, grey }] = [spec, inks];
  const { font, large, margin } = measures;
  const byId = nodesOf(spec, view, version);
  const nodes = [...byId.values()];
  const [across, down] = stretch(nodes, measures);
  const above = heading(Math.max(across, 420), large);
  const below = nodes.some(({ card }) => card.form === "cut") ? [spec.cut] : [];
  const widths = [...above, ...below].map((line) => lengthOf(line, font, large));
  const width = Math.ceil(Math.max(across, ...widths)) + 2 * margin;
  const top = margin + 18 * above.length + 8;
  const height = top + down + 24 * below.length + margin;
  const note = (line, y) => markUp("text", { x: width / 2, y, fill: colors.muted }, literal(line));
  const hatched = grey ? nodes.flatMap(({ mix }) => mix.map(([name]) => name)) : [];
  const patterns = [...new Set(hatched)].map((name) => pattern(name, hatches[name]));
  const branches = nodes.filter(({ parent }) => byId.has(parent));
  const svg = markUp(
    "svg",
    {
      ...{ xmlns: "http://www.w3.org/2000/svg", width, height, viewBox: `0 0 ${width} ${height}` },
      ...{ role: "img", "font-family": font, "font-size": large, "text-anchor": "middle" },
      fill: colors.ink,
    },
    markUp("title", {}, literal([spec.title, ...above].join(" · "))),
    markUp("defs", {}, patterns),
    markUp("rect", { width, height, fill: colors.paper }),
    above.map((line, i) => note(line, margin + 12 + 18 * i)),
    markUp(
      "g",
      { transform: `translate(${Math.round((width - across) / 2)} ${top})` },
      branches.flatMap((node) => edgeOf(node, byId.get(node.parent), colors, measures)),
      nodes.map((node) => boxOf(node, inks, measures)),
    ),
    below.map((line) => note(line, top + down + 22)),
  );
  return { svg, width, height };
}
