// Times a key press or a click to the painted frame that holds the last change to any chart,
// table or caption.
// The same script times treeviz and the plain build.

window.stopwatch = { started: 0, painted: 0, frames: 0 };

for (const kind of ["keydown", "pointerup"]) {
  const start = (event) =>
    Object.assign(window.stopwatch, { started: event.timeStamp, painted: 0, frames: 0 });
  window.addEventListener(kind, start, true);
}

// A message posted in an animation frame arrives when that frame has been painted.
const channel = new MessageChannel();
channel.port1.onmessage = () => {
  window.stopwatch.painted = performance.now();
  window.stopwatch.frames++;
};
const afterPaint = () => channel.port2.postMessage(null);

let inFrame = false;
const requestFrame = window.requestAnimationFrame.bind(window);
window.requestAnimationFrame = (callback) =>
  requestFrame((time) => {
    inFrame = true;
    callback(time);
    queueMicrotask(() => {
      inFrame = false;
    });
  });

new MutationObserver((changes) => {
  if (!changes.some(({ target }) => target.closest?.(".cartesianlayer, .tv-blocks, .tv-caption")))
    return;
  if (inFrame) afterPaint();
  else requestFrame(afterPaint);
}).observe(document, { subtree: true, childList: true, attributes: true });
