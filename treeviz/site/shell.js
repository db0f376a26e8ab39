// What stands round a lesson: the menu, the theme, the settings' column and the word on progress.

import { keep, kept } from "../player/kept.js";
import { element } from "../player/look.js";

const find = (selector) => document.querySelector(selector);

export class Shell {
  constructor() {
    const { body, documentElement: root } = document;
    this.main = find("main");
    this.controls = find(".site-controls");
    this.links = document.querySelectorAll("a[data-page]");
    this.why = element("p", { class: "site-why", role: "alert" });

    // The page's address changes from lesson to lesson, and these must not follow it.
    for (const link of document.querySelectorAll("[href]")) link.setAttribute("href", link.href);

    const system = matchMedia("(prefers-color-scheme: dark)");
    const tint = (chosen = kept("theme", "localStorage")) => {
      this.dark = chosen ? chosen === "dark" : system.matches;
      root.className = chosen ?? "";
      this.ontint?.();
    };
    system.onchange = () => tint();
    find(".site-theme").onclick = () => {
      const chosen = this.dark ? "light" : "dark";
      keep("theme", chosen, "localStorage");
      tint(chosen);
    };
    tint();

    const fold = find(".site-fold");
    const unfold = (open) => {
      fold.ariaExpanded = open;
      body.classList.toggle("site-folded", !open);
    };
    fold.onclick = () => unfold(fold.ariaExpanded !== "true");
    unfold(matchMedia("(min-width: 900px)").matches);

    const close = ({ target, key }) => {
      for (const menu of document.querySelectorAll("nav details[open]")) {
        if (key ? key === "Escape" : !menu.firstChild.contains(target)) menu.open = false;
      }
    };
    for (const kind of ["click", "keydown"]) addEventListener(kind, close);
  }

  /** Mark the page in the menu. `address` gives each page's link. */
  stand(page, address) {
    document.body.dataset.page = page;
    document.body.classList.toggle("site-home", page === document.body.dataset.home);
    for (const link of this.links) {
      link.href = address(link.dataset.page);
      link.ariaCurrent = link.dataset.page === page ? "page" : null;
    }
    document.title = `${find("nav [aria-current]").textContent} · treeviz`;
  }

  describe({ controls, about }) {
    document.body.classList.toggle("site-set", controls.length > 0);
    find(".site-about").textContent = about;
  }

  /** Say what is being waited for. A picture that is `stale` fades, if the wait is noticeable. */
  progress(words, stale) {
    const status = find(".site-status");
    if (status.textContent !== words) status.textContent = words;
    this.main.classList.toggle("site-stale", stale);
    this.main.dataset.waiting = words;
  }

  /** In place of a picture, or with nothing to say, no more. */
  explain(...words) {
    this.why.replaceChildren(...words);
    if (words.length) this.main.append(this.why);
    else this.why.remove();
  }
}
