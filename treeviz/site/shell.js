// What stands round a lesson: the menu, the theme, the settings' column and the word on progress.

import { keep, kept } from "../player/kept.js";
import { SYSTEM_DARK } from "../player/look.js";
import { addressOf, HOME } from "./places.js";

const find = (selector) => document.querySelector(selector);

export class Shell {
  /** `tinted` hears of a change of theme. */
  constructor(tinted) {
    const { body, documentElement: root } = document;
    this.main = find("main");
    this.controls = find(".site-controls");
    this.links = document.querySelectorAll("a[data-page]");
    this.why = find(".site-why");
    this.why.classList.remove("site-loading");

    // The page's address changes from lesson to lesson, and these must not follow it.
    for (const link of document.querySelectorAll("[href]")) link.setAttribute("href", link.href);

    const tint = (chosen = kept("theme", "localStorage")) => {
      this.dark = chosen ? chosen === "dark" : SYSTEM_DARK.matches;
      root.className = chosen ?? "";
    };
    SYSTEM_DARK.onchange = () => {
      tint();
      tinted();
    };
    find(".site-theme").onclick = () => {
      const chosen = this.dark ? "light" : "dark";
      keep("theme", chosen, "localStorage");
      tint(chosen);
      tinted();
    };
    tint();

    const fold = find(".site-fold");
    const unfold = (open) => {
      fold.ariaExpanded = open;
      body.classList.toggle("site-folded", !open);
    };
    fold.onclick = () => unfold(fold.ariaExpanded !== "true");
    unfold(matchMedia("(min-width: 900px) and (min-height: 501px)").matches);

    const close = ({ target, key }) => {
      for (const menu of document.querySelectorAll("nav details[open]")) {
        if (key ? key === "Escape" : !menu.firstChild.contains(target)) menu.open = false;
      }
    };
    for (const kind of ["click", "keydown"]) addEventListener(kind, close);
  }

  /** Mark the page in the menu. Its links carry the settings in `query`. */
  markPage(page, query = "") {
    this.why.remove();
    document.body.dataset.page = page;
    document.body.classList.toggle("site-home", page === HOME);
    for (const link of this.links) {
      link.href = addressOf(`/${link.dataset.page}?${query}`);
      link.ariaCurrent = link.dataset.page === page ? "page" : null;
    }
    document.title = `${find("nav [aria-current]").textContent} · treeviz`;
  }

  describe({ controls, about }) {
    document.body.classList.toggle("site-has-settings", controls.length > 0);
    find(".site-about").textContent = about;
  }

  /** Say what is being waited for. A picture that is `stale` fades, if the wait is noticeable. */
  progress(words, stale) {
    const status = find(".site-status");
    if (status.textContent !== words) status.textContent = words;
    this.main.classList.toggle("site-stale", stale);
    this.main.dataset.waiting = words;
  }

  /** In place of a picture. */
  explain(...words) {
    this.why.replaceChildren(...words);
    this.main.append(this.why);
  }
}
