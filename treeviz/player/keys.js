// The keyboard, which works anywhere on the page unless the user is working another control.

import { LETTERS } from "./parts.js";

const TYPING = "input:is([type=text], [type=number]):not([role=combobox]), textarea, canvas";
const OPEN = "[role=combobox][aria-expanded=true], [role=listbox], [role=menu], .tv-words";
const TAKES_ARROWS = "input:not([type=checkbox], .tv-slider), select, [role=radio], .tv-lines";
const TAKES_PRESSES = "button, summary, a, [type=checkbox]";
const DRAWS = /^(Arrow|Enter| )/;
const SCROLLS = /^(Arrow|Page|Home|End| )/;

// A control keeps the focus after a click, but only one that was reached by Tab wants the keys.
let tabbed = false;
for (const kind of ["keydown", "pointerdown"]) {
  const note = ({ key }) => {
    tabbed = key === "Tab" || (tabbed && kind === "keydown");
  };
  addEventListener(kind, note, true);
}

function isOurs({ key, target, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey || target.closest(OPEN)) return false;
  // A clicker sends the page keys, which must work wherever the focus was left.
  if (key.startsWith("Page")) return !(tabbed && target.closest(".tv-lines"));
  if (target.closest(`${TYPING}, [role=dialog]`)) return false;
  if (target.matches(".tv-sheet") && DRAWS.test(key)) return false;
  if (target.matches(".tv-holding") && key === "Escape") return false;
  if (key === "Enter" && target.closest(TAKES_PRESSES)) return false;
  if (key === " " && tabbed && target.closest(TAKES_PRESSES)) return false;
  return !(tabbed && target.closest(TAKES_ARROWS));
}

const isUndo = ({ key, target, ctrlKey, metaKey }) =>
  key === "z" && (ctrlKey || metaKey) && !target.closest("input:not(.tv-slider), textarea");

export function press(player, event) {
  if (isUndo(event) && !player.frame.undo.hidden) player.frame.undo.click();
  if (!player.scene || !isOurs(event)) return;
  if (player.scene.captions.length === 1 && SCROLLS.test(event.key)) return;
  const { frame, notch, pointed } = player;
  const stops = player.panels.flatMap((panel) => panel.stops?.() ?? []);
  const now = stops.findIndex((stop) => stop.id === pointed);
  const panel = stops[now]?.panel;
  const forward = () => player.seek(notch + 1, !event.repeat);
  const back = () => player.seek(notch - 1);
  const leave = player.opened
    ? () => player.close()
    : frame.presenting && (() => frame.cover(false));
  const guess = (letter, choice) => [letter, () => player.bar.guess(choice)];
  const action = {
    arrowright: forward,
    arrowup: forward,
    pagedown: forward,
    arrowleft: back,
    arrowdown: back,
    pageup: back,
    home: () => player.seek(0),
    end: () => player.seek(Infinity),
    " ": () => (player.part ? forward() : player.play(!player.timer)),
    f: () => frame.cover(),
    a: player.scene.working && (() => (player.opened ? player.close() : player.open(pointed))),
    ...(player.part && Object.fromEntries([...LETTERS].map(guess))),
    ...(player.draws && player.pen.shortcuts),
    escape: !frame.explaining && leave,
    // N is the keyboard's pointer: it hovers each node in turn.
    n: () => {
      const stop = stops.at(now < 0 ? 0 : (now + (event.shiftKey ? -1 : 1)) % stops.length);
      player.hover(stop?.id, undefined, stop?.panel.onScreen(stop));
    },
    enter: () => panel?.click(pointed),
    z: () => panel && player.zoom(player.zoomed === pointed ? undefined : pointed),
  }[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  if (!tabbed && !event.target.closest(TYPING)) event.target.blur();
  action();
}
