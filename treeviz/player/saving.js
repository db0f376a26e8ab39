// Saving what is on the screen: one picture as an image, or the whole lesson as a page.

import { button, element } from "./look.js";
import { poster } from "./poster.js";
import { inks, printed } from "./printing.js";

const GREY = "Black and white";
const PNG_SCALE = 3;
const [LONGEST_SIDE, MOST_PIXELS] = [16_000, 64e6]; // of a canvas, in every desktop browser

const ticked = new Set(); // the menus' switches, which stay as they were left

/** Such as "treeviz-overfit-pima-diabetes-predicting-outcome". */
function fileName({ title, subject }, ...more) {
  const words = ["treeviz", title, subject.slice(0, 80), ...more].join(" ");
  return words
    .toLowerCase()
    .match(/[\p{L}\p{M}\d]+/gu)
    .join("-");
}

function handOver(file, name) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function asPng({ svg, width, height }) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const fitting = [LONGEST_SIDE / Math.max(width, height), (MOST_PIXELS / width / height) ** 0.5];
  const scale = Math.min(PNG_SCALE, ...fitting);
  const canvas = element("canvas", { width: (width * scale) | 0, height: (height * scale) | 0 });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((done) => canvas.toBlob(done));
}

/** A panel's picture at this notch, under a line that says what it is of. */
async function savePicture(panel, format) {
  const { spec, player } = panel;
  const paper = inks(player.scene.palette, ticked.has(GREY));
  const heading = (width, size) => {
    const letters = Math.floor(width / (0.62 * size));
    const line = new RegExp(`\\S.{0,${letters}}(?=\\s|$)|\\S{${letters}}`, "gu");
    return player.shown.subject.match(line) ?? [];
  };
  const version = spec.choices?.map((choice) => Number(ticked.has(choice))).join("");
  const { notch, lit, zoomed } = player;
  const view = { notch, lit, zoomed: panel.boxOf(zoomed) && zoomed }; // it may be another panel's
  const picture = version
    ? poster(spec, view, version, paper, heading)
    : await printed(panel, paper, heading);
  const file =
    format === "png" ? await asPng(picture) : new Blob([picture.svg], { type: "image/svg+xml" });
  handOver(file, `${fileName(player.shown, spec.title)}.${format}`);
}

/** A chart panel's Save button, and the menu that it opens. */
export function saveMenu(panel) {
  const { title, choices = [] } = panel.spec;
  for (const choice of panel.spec.ticked ?? []) ticked.add(choice);
  const named = { "aria-label": `Save: ${title}` };
  const menu = element("div", { class: "tv-saving", role: "dialog", popover: "", ...named });
  const opener = button("Save", null, { class: "tv-save", ...named });
  opener.popoverTargetElement = menu;
  const tick = (label) => {
    const onchange = () => ticked.delete(label) || ticked.add(label);
    const box = element("input", { type: "checkbox", onchange });
    return element("label", {}, Object.assign(box, { checked: ticked.has(label) }), label);
  };
  const save = (format) => {
    const onclick = () => {
      menu.hidePopover();
      savePicture(panel, format).catch((error) => panel.player.fail(error));
    };
    return button(`Save as ${format.toUpperCase()}`, onclick, { autofocus: "" });
  };
  menu.onbeforetoggle = ({ newState }) => {
    if (newState !== "open") return;
    const { top, right, bottom } = opener.getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    // Beside the button, on the side that has more room, and never off the left of the window.
    const isHigh = bottom < clientHeight / 2;
    const [above, below] = isHigh
      ? [`${bottom + 4}px`, "auto"]
      : ["auto", `${clientHeight - top + 4}px`];
    menu.style.inset = `${above} min(${clientWidth - right}px, 100vw - 19em) ${below} auto`;
    const formats = element("div", {}, save("svg"), save("png"));
    menu.replaceChildren(...[GREY, ...choices].map(tick), formats);
  };
  return [opener, menu];
}

/** Fill an empty page, as `page` in page.py writes it, with a Scene and a position. */
export function saveLesson(emptyPage, json, position) {
  const scene = JSON.parse(json);
  const page = new DOMParser().parseFromString(emptyPage, "text/html");
  page.title = `${scene.title} · ${page.title}`;
  page.getElementById("scene").textContent = json;
  page.getElementById("position").textContent = JSON.stringify(position);
  const file = new Blob([`<!doctype html>\n${page.documentElement.outerHTML}`], {
    type: "text/html",
  });
  handOver(file, `${fileName(scene)}.html`);
}
