// A diagram for paper: its cards where Python put them, spread until each has its full label.
// The picture is made to look like that of figures/drawing.py.

import { literal, showsAt } from "./look.js";

const TYPE = "Helvetica, Arial, 'Liberation Sans', sans-serif";
const SPACE = { margin: 14, gap: 10, drop: 40, padX: 9, padY: 6, rule: 7, band: 10 }; // pixels
const WIDE = 1800; // pixels
const DETAILS = 2; // the first part of a label that is one
export const HATCH_TILE = 8;

const ruler = document.createElement("canvas").getContext("2d");

function lengthOf(words, size, bold = false) {
  ruler.font = `${bold ? 700 : 400} ${size}px ${TYPE}`;
  return 1.04 * ruler.measureText(words).width; // the reader's font may be another
}

function markUp(name, attributes, ...children) {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  const short = (value) => (typeof value === "number" ? Number(value.toFixed(1)) : value);
  const written = given.map(([key, value]) => ` ${key}="${short(value)}"`).join("");
  return `<${name}${written}>${children.flat().join("")}</${name}>`;
}

/** A label's lines as its form has them, and the box that holds them. */
function boxed(label, form, banded) {
  const box = { lines: [], width: 0, height: SPACE.padY, banded };
  form.forEach((choice, part) => {
    const [size, bold] = [part < DETAILS ? 13 : 12, part === 0];
    for (const words of (choice === true ? label[part] : choice).split("\n").filter(Boolean)) {
      if (part >= DETAILS && !box.rule) {
        box.rule = box.height + SPACE.rule / 2;
        box.height += SPACE.rule;
      }
      box.height += choice === true ? 16 : 28; // a blank has room to write
      box.lines.push({ words, size, bold, down: box.height - 4 });
      box.width = Math.max(box.width, lengthOf(words, size, bold) + 2 * SPACE.padX);
    }
  });
  box.height += SPACE.padY + (banded ? SPACE.band : 0);
  return box;
}

/** By id, the nodes on show. In an exam no colour or thickness may tell of an answer. */
function nodesOf(spec, { notch, zoomed, lit }, version, hatchOf) {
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
    const box = boxed(label, forms[card.form], Boolean(hatchOf(rim)));
    const room = Math.max(box.width, 2 * lengthOf(answer, 12) + edge.thick + 6) + SPACE.gap;
    nodes.set(card.id, { card, parent, fill, rim, answer, edge, room, ...box });
  }
  return nodes;
}

/**
 * Stack the rows, and stretch the picture until no two boxes of a row touch. Gives its size.
 * A wide picture is stretched less, and then further only where it is crowded.
 */
function stretch(nodes) {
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
    top += Math.max(...row.map((node) => node.height)) + SPACE.drop;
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
  return [Math.max(...nodes.map(({ x, room }) => x + room / 2)), top - SPACE.drop];
}

function edgeOf({ x, y, edge, answer }, from, colors) {
  const side = x < from.x ? -1 : 1;
  const bend = `C${from.x} ${y - 16} ${x} ${y - 30} ${x} ${y}`;
  const d = `M${from.x} ${from.y + from.height}V${y - SPACE.drop}${bend}`;
  const beside = { x: x + side * (edge.thick / 2 + 3), y: y - 6, "font-size": 12 };
  const style = { fill: colors.muted, "text-anchor": side < 0 ? "end" : "start" };
  return [
    markUp("path", { d, fill: "none", stroke: colors[edge.color], "stroke-width": edge.thick }),
    markUp("text", { ...beside, ...style }, literal(answer)),
  ];
}

function boxOf({ x, y, height, lines, rule, banded, fill, rim, card, ...node }, colors) {
  const half = Math.round(node.width / 2);
  const [left, width, stroke] = [x - half, 2 * half, colors[banded ? "ink" : rim]];
  const dashes = card.form === "cut" ? "4 3" : undefined;
  const style = { fill: colors[fill], stroke, "stroke-width": 1.3, "stroke-dasharray": dashes };
  const thin = (d, fill) => markUp("path", { d, fill, stroke, "stroke-width": 0.5 });
  const band = `M${left} ${y + height - SPACE.band}h${width}v4q0 6-6 6H${left + 6}q-6 0-6-6z`;
  const text = ({ words, size, bold, down }) => {
    const font = { "font-size": size, "font-weight": bold ? "bold" : undefined };
    return markUp("text", { x, y: y + down, ...font }, literal(words));
  };
  return markUp(
    "g",
    {},
    markUp("rect", { x: left, y, width, height, rx: 6, ...style }),
    rule ? thin(`M${left} ${y + rule}h${width}`) : "",
    banded ? thin(band, `url(#treeviz-${rim})`) : "",
    lines.map(text),
  );
}

/** The SVG of a diagram's view, in one of its versions. */
export function poster(spec, view, version, { colors, hatches, grey }, heading) {
  const byId = nodesOf(spec, view, version, (name) => grey && hatches[name]);
  const nodes = [...byId.values()];
  const [across, down] = stretch(nodes);
  const above = heading(Math.max(across, 420), 13);
  const below = nodes.some(({ card }) => card.form === "cut") ? [spec.cut] : [];
  const widths = [...above, ...below].map((line) => lengthOf(line, 13));
  const width = Math.ceil(Math.max(across, ...widths)) + 2 * SPACE.margin;
  const top = SPACE.margin + 18 * above.length + 8;
  const height = top + down + 24 * below.length + SPACE.margin;
  const note = (line, y) => markUp("text", { x: width / 2, y, fill: colors.muted }, literal(line));
  const tile = { width: HATCH_TILE, height: HATCH_TILE, patternUnits: "userSpaceOnUse" };
  const pattern = (name) =>
    markUp(
      "pattern",
      { id: `treeviz-${name}`, ...tile, patternTransform: "scale(.75)" },
      markUp("path", { d: hatches[name], fill: "#000" }),
    );
  const svg = markUp(
    "svg",
    {
      ...{ xmlns: "http://www.w3.org/2000/svg", width, height, viewBox: `0 0 ${width} ${height}` },
      ...{ role: "img", "font-family": TYPE, "font-size": 13, "text-anchor": "middle" },
      fill: colors.ink,
    },
    markUp("title", {}, literal([spec.title, ...above].join(" · "))),
    markUp("defs", {}, [...new Set(nodes.filter((n) => n.banded).map((n) => n.rim))].map(pattern)),
    markUp("rect", { width, height, fill: colors.paper }),
    above.map((line, i) => note(line, SPACE.margin + 12 + 18 * i)),
    markUp(
      "g",
      { transform: `translate(${Math.round((width - across) / 2)} ${top})` },
      nodes.flatMap((n) => (byId.has(n.parent) ? edgeOf(n, byId.get(n.parent), colors) : [])),
      nodes.map((node) => boxOf(node, colors)),
    ),
    below.map((line) => note(line, top + down + 22)),
  );
  return { svg, width, height };
}
