// The keyboard, which works anywhere on the page except in another control.

const OTHER_CONTROLS =
  "input:not([type=checkbox], .tv-slider), select, textarea, canvas, [contenteditable], " +
  "[role=slider], [role=radio], [role=listbox], [role=menu], [role=dialog], .tv-lines";

function isOurs({ key, target, altKey, ctrlKey, metaKey }) {
  if (altKey || ctrlKey || metaKey) return false;
  // A clicker sends the page keys, which must work wherever the focus was left.
  if (key.startsWith("Page")) return !target.closest("[aria-expanded=true], .tv-lines");
  if (key === " " && target.closest("button, summary, [type=checkbox]")) return false;
  if (key === "Enter" && target.closest("button, summary, a")) return false;
  return !target.closest(OTHER_CONTROLS);
}

export function press(player, event) {
  if (!player.scene || !isOurs(event)) return;
  const { frame, notch, pointed } = player;
  const stops = player.panels.flatMap((panel) => panel.stops?.() ?? []);
  const now = stops.findIndex((stop) => stop.id === pointed);
  const panel = stops[now]?.panel;
  const forward = () => player.seek(notch + 1);
  const back = () => player.seek(notch - 1);
  const action = {
    arrowright: forward,
    arrowup: forward,
    pagedown: forward,
    arrowleft: back,
    arrowdown: back,
    pageup: back,
    home: () => player.seek(0),
    end: () => player.seek(Infinity),
    " ": () => player.play(!player.timer),
    f: () => frame.cover(),
    escape: !frame.words.matches(":popover-open") && (() => frame.cover(false)),
    // N is the keyboard's pointer: it hovers each node in turn.
    n: () => {
      const stop = stops.at(now < 0 ? 0 : (now + (event.shiftKey ? -1 : 1)) % stops.length);
      player.hover(stop?.id, undefined, stop?.panel.onScreen(stop));
    },
    enter: () => panel?.click(pointed),
    z: () => panel?.zoom(panel.zoomed === pointed ? undefined : pointed),
  }[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}
