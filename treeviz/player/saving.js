// Saving what is on the screen: one picture as an image, or the whole lesson as a page.

import { axesOf } from "./internals.js";
import { element, literal } from "./look.js";

/** Such as "treeviz-overfit-pima-diabetes-predicting-outcome". */
function fileName({ title, subject }, ...more) {
  const words = ["treeviz", title, subject.slice(0, 80), ...more].join(" ");
  return words
    .toLowerCase()
    .match(/[\p{L}\p{M}\d]+/gu)
    .join("-");
}

/** The picture as it stands, under a line that says what it is of. */
export function savePicture(Plotly, plot, scene, title, format) {
  const { width, height, font } = plot.layout;
  const letters = Math.floor(width / (0.62 * font.size));
  const lines = scene.subject.match(
    new RegExp(`\\S.{0,${letters}}(?=\\s|$)|\\S{${letters}}`, "gu"),
  );
  const added = (lines.length + 0.5) * 1.3 * font.size;
  // The axes must keep their size, since labels were fitted to it.
  const [across, up] = axesOf(plot);
  const margin = {
    l: across.offset,
    r: width - across.offset - across.length,
    t: up.offset + added,
    b: height - up.offset - up.length,
    autoexpand: false,
  };
  const heading = {
    text: literal(lines.join("\n")),
    showarrow: false,
    align: "left",
    ...{ xref: "paper", x: 0, xanchor: "left", xshift: 4 - margin.l },
    ...{ yref: "paper", y: 1, yanchor: "top", yshift: margin.t - 2 },
  };
  return Plotly.downloadImage(
    { data: plot.data, layout: { ...plot.layout, margin, annotations: [heading] } },
    {
      format,
      filename: fileName(scene, title),
      width,
      height: height + added,
      scale: format === "png" ? 3 : 1,
    },
  );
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
  const href = URL.createObjectURL(file);
  element("a", { href, download: `${fileName(scene)}.html` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
