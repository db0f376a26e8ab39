// Starts the player in a saved page, which carries its Scene and a packed Plotly.

import { element } from "./look.js";
import { Player } from "./player.js";

export async function playPage() {
  const text = (id) => document.getElementById(id).textContent;
  const packed = new Blob([Uint8Array.from(atob(text("plotly")), (sign) => sign.charCodeAt(0))]);
  const library = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  document.head.append(element("script", {}, await library.text()));
  const player = new Player(document.querySelector("main"), window.Plotly);
  const scene = JSON.parse(text("scene"));
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => player.load(scene, player.position, dark.matches);
  player.load(scene, JSON.parse(text("position")), dark.matches);
}
