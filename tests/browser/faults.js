// Evaluates to a list of what is tiny, clipped or overlapping in the player.

(() => {
  const faults = [];
  for (const plot of document.querySelectorAll(".tv-plot")) {
    const frame = plot.getBoundingClientRect();
    const texts = [...plot.querySelectorAll("text")].filter((text) => text.textContent.trim());
    const boxes = texts.map((text) => text.getBoundingClientRect());
    boxes.forEach((a, i) => {
      const words = texts[i].textContent;
      if (Number.parseFloat(getComputedStyle(texts[i]).fontSize) < 12)
        faults.push(`tiny: ${words}`);
      const beyond = [
        frame.left - a.left,
        a.right - frame.right,
        frame.top - a.top,
        a.bottom - frame.bottom,
      ];
      if (Math.max(...beyond) > 3) faults.push(`clipped: ${words}`);
      boxes.slice(0, i).forEach((b, j) => {
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 1 && down > 3) faults.push(`${words} overlaps ${texts[j].textContent}`);
      });
    });
    const legend = plot.querySelector(".legend")?.getBoundingClientRect();
    if (legend?.bottom > frame.top + plot._fullLayout.yaxis._offset + 3)
      faults.push(`legend inside: ${plot.ariaLabel}`);
    if (frame.height < 100) faults.push(`squashed: ${plot.ariaLabel}`);
  }
  const player = document.querySelector(".tv");
  const bottom = player.getBoundingClientRect().top + player.scrollHeight;
  if (player.scrollWidth > player.clientWidth + 1) faults.push("too wide");
  // A small screen scrolls, with the controls held in view.
  const held = player.querySelector(".tv-bottom");
  const scrolls = getComputedStyle(held).position === "sticky";
  if (innerWidth > 720 && !scrolls && bottom > innerHeight) faults.push("too tall");
  if (scrolls && held.lastElementChild.getBoundingClientRect().bottom > innerHeight + 1)
    faults.push("controls off the screen");
  return faults;
})();
