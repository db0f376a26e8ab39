// Starts the player in a saved page, which carries its Scene and a packed Plotly.

import { element, isDarkAround, SYSTEM_DARK } from "./look.js";
import { Player } from "./player.js";

/** A plain loop, since Uint8Array.from takes many times as long over a megabyte. */
function bytesOf(signs) {
  const bytes = new Uint8Array(signs.length);
  for (let k = 0; k < signs.length; k++) bytes[k] = signs.charCodeAt(k);
  return bytes;
}

export async function playPage() {
  const text = (id) => document.getElementById(id).textContent;
  const packed = new Response(bytesOf(atob(text("plotly"))));
  const library = new Response(packed.body.pipeThrough(new DecompressionStream("gzip")));
  document.head.append(element("script", {}, await library.text()));
  const player = new Player(document.querySelector("main"), window.Plotly);
  const scene = JSON.parse(text("scene"));
  player.frame.notify(scene.warning ? [scene.warning] : []);
  const recolour = () => {
    const dark = isDarkAround(frameElement);
    if (dark !== player.dark) player.load(player.scene, player.position, dark);
  };
  SYSTEM_DARK.onchange = recolour;
  // A notebook's frame has a transition of its colour, just so that a change of theme is heard.
  if (frameElement) frameElement.ontransitionend = recolour;
  player.load(scene, JSON.parse(text("position")), isDarkAround(frameElement));
  // A cell that is out of sight has no transitions.
  new IntersectionObserver(recolour).observe(document.body);
}
