// Answers that need no Python: those that each page was built with, and the last before a reload.

import { keep, kept } from "../player/kept.js";
import { addressOf, ROOT } from "./places.js";

const builtInto = (page) => JSON.parse(page.getElementById("ready").textContent);

export class ReadyMade {
  /** Another `version` of the site may answer otherwise. */
  constructor(page, version) {
    this.version = version;
    this.pages = new Map([[page, builtInto(document)]]);
    const last = kept(`last ${ROOT}`);
    if (last?.version === version) this.last = last;
  }

  of(page) {
    return this.pages.get(page) ?? [];
  }

  async fetch(page) {
    if (this.pages.has(page)) return;
    try {
      const html = await (await fetch(addressOf(`/${page}`))).text();
      this.pages.set(page, builtInto(new DOMParser().parseFromString(html, "text/html")));
    } catch {} // Python's answer will do
  }

  /** What Python would answer to a link, for a visitor who has this memo, if that is known. */
  find(page, link, { memo, link: before }) {
    const { last } = this;
    if (last?.page === page && last.answer.link === link && `${last.answer.memo}` === `${memo}`) {
      return last.answer;
    }
    // What the memo holds beyond the link is for a lesson that is `answered`: its exercise and work.
    const holdsMore = memo && memo.at(-1) !== before;
    return this.of(page).find((each) => each.link === link && !(each.view.answered && holdsMore));
  }

  leave(page, answer) {
    const last = answer && { page, version: this.version, answer: { ...answer, notices: [] } };
    keep(`last ${ROOT}`, last ?? null);
  }
}
