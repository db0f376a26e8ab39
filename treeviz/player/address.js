// The address bar: a Visit's link, and after it the player's position.

// Browsers refuse more than about ten changes of address a second, kept up for long.
const BURST = 15;
const PAUSE = 120; // milliseconds
let due = 0;
let painting;
let waiting;

/** The position that a query asks of a Scene, and notices if it cannot be had. */
export function readPosition(query, { slider, parts }) {
  const given = new Map([...new URLSearchParams(query)].map(([k, v]) => [k.toLowerCase(), v]));
  const problems = [];
  const stop = given.get("stop");
  const part = parts.find(({ name }) => name === stop?.toLowerCase());
  if (stop !== undefined && !part) problems.push(`there is no stop “${stop.slice(0, 40)}”`);
  // Beside the name of a part, `at` counts from where that begins.
  const [first, end] = part?.on ?? [0, slider.values.length];
  const [at = `${slider.start}`, last] = [given.get("at"), end - first - 1];
  const fits = /^\d{1,6}$/.test(at) && Number(at) <= last;
  if (!fits) problems.push(`at must be a whole number from 0 to ${last}, not “${at.slice(0, 40)}”`);
  return {
    notch: first + (problems.length ? slider.start : Number(at)),
    zoom: given.get("zoom"),
    presenting: !["0", "false"].includes(given.get("present") ?? "0"),
    notices: problems.map((problem) => `In the link, ${problem}. The default is used.`),
  };
}

/** The part of a query that says where a player stands. */
export function spellPosition({ notch, zoomed, scene, part, frame }) {
  const at = notch - (part?.on[0] ?? 0);
  return [
    part && `stop=${part.name}`,
    at !== scene.slider.start && `at=${at}`,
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
