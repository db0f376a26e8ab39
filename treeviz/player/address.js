// The address bar: a Visit's link, and after it the player's position.

// Browsers refuse more than about ten changes of address a second, kept up for long.
const BURST = 15;
const PAUSE = 120; // milliseconds
let due = 0;
let painting;
let waiting;

/** The position that a query asks of a Scene, and a notice if it cannot be had. */
export function readPosition(query, { slider }) {
  const given = new Map([...new URLSearchParams(query)].map(([k, v]) => [k.toLowerCase(), v]));
  const [at = `${slider.start}`, last] = [given.get("at"), slider.values.length - 1];
  const fits = /^\d{1,6}$/.test(at) && Number(at) <= last;
  const problem = `at must be a whole number from 0 to ${last}, not “${at.slice(0, 40)}”`;
  return {
    notch: fits ? Number(at) : slider.start,
    zoom: given.get("zoom"),
    presenting: !["0", "false"].includes(given.get("present") ?? "0"),
    notices: fits ? [] : [`In the link, ${problem}. The default is used.`],
  };
}

/** The part of a query that says where a player stands. */
export function spellPosition({ notch, zoomed, scene, frame }) {
  return [
    notch !== scene.slider.start && `at=${notch}`,
    zoomed && `zoom=${zoomed}`,
    frame.presenting && "present=1",
  ];
}

export function writeAddress(...parts) {
  const query = parts.filter(Boolean).join("&");
  const { pathname } = location;
  const write = () => {
    due = Math.max(due, performance.now() - BURST * PAUSE) + PAUSE;
    if (location.pathname !== pathname) return; // the visitor has gone to another page
    history.replaceState(history.state, "", query ? `?${query}` : pathname);
  };
  const writeWhenDue = () => {
    if (due <= performance.now()) write();
    else waiting = setTimeout(write, due - performance.now());
  };
  // A change of address costs the browser several milliseconds, so the picture's frame goes first.
  clearTimeout(waiting);
  cancelAnimationFrame(painting);
  painting = requestAnimationFrame(() => {
    painting = requestAnimationFrame(writeWhenDue);
  });
}
