// Mounts the player as a Streamlit component. Streamlit calls this again on every change.

import { Player } from "../player/player.js";

function loadPlotly(file) {
  // Ours is kept under a name of its own: Streamlit's charts replace window.Plotly.
  window.treevizPlotly ??= new Promise((resolve, onerror) => {
    const onload = () => resolve(window.Plotly);
    const script = Object.assign(document.createElement("script"), { src: file, onload, onerror });
    document.head.append(script);
  });
  return window.treevizPlotly;
}

function isDark(parent) {
  const pen = document.createElement("canvas").getContext("2d");
  pen.fillStyle = getComputedStyle(parent).getPropertyValue("--st-background-color");
  return Number.parseInt(pen.fillStyle.slice(3, 5), 16) < 128;
}

// A choice made with the mouse should not keep the arrow keys from the slider.
const CHOICES = "[role=combobox][aria-expanded=false], [type=radio], [type=checkbox]";
let usingMouse = false;
for (const kind of ["pointerdown", "keydown"]) {
  window.addEventListener(
    kind,
    () => {
      usingMouse = kind === "pointerdown";
    },
    true,
  );
}

// Streamlit adds a history entry for each change of the query. Back should leave the page instead.
const push = history.pushState.bind(history);
history.pushState = (state, title, url) => {
  const samePage = new URL(url, location.href).pathname === location.pathname;
  return samePage ? history.replaceState(state, title, url) : push(state, title, url);
};

export default function mount({ data, parentElement: parent, setTriggerValue }) {
  parent.treeviz ??= {};
  const state = parent.treeviz;
  const report = (name, notch, id) => {
    const presenting = Boolean(state.player.frame.root.popover);
    setTriggerValue(name, { token: state.token, notch, id, presenting });
  };
  state.host = Object.assign(state.host ?? {}, {
    notch: (notch) => report("notch", notch),
    pick: (id, notch) => report("pick", notch, id),
  });
  loadPlotly(data.plotly).then((Plotly) => {
    if (parent.treeviz !== state) return;
    const first = !state.player;
    state.player ??= new Player(parent, Plotly, state.host);
    const { player } = state;
    const dark = isDark(parent);
    if (first && data.presenting) player.frame.cover(true);
    player.frame.notify(data.notices);
    if (data.token === state.token && dark === player.dark) return;
    // The player's notch is newer than Python's, where the two Scenes share their meaning.
    const same = data.token === state.token || (data.keeps && data.keeps === state.keeps);
    const atEnd = player.notch > 0 && player.notch === player.scene.captions.length - 1;
    const kept = atEnd ? Infinity : player.notch;
    const notch = same ? kept : data.notch;
    Object.assign(state, { token: data.token, keeps: data.keeps });
    if (usingMouse && document.activeElement.matches(CHOICES)) document.activeElement.blur();
    player.load(JSON.parse(data.scene), notch, dark);
    if (player.notch !== data.notch) player.report();
  });
  return () => {
    state.player?.remove();
    delete parent.treeviz;
  };
}
