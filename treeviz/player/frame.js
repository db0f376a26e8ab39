// Everything round the pictures: title, glossary, caption, slider, buttons and tooltip.

import { button, element, figure } from "./look.js";

const ICONS = {
  Reset: "M5 5h2.5v14H5zM20 5v14L9 12z",
  Back: "M16 4l2 2-6 6 6 6-2 2-8-8z",
  Play: "M7 4l13 8-13 8z",
  Pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  Step: "M8 4L6 6l6 6-6 6 2 2 8-8z",
};

const MARKUP = `
  <div class="tv-top">
    <h1 class="tv-title"></h1>
    <p class="tv-guide"></p>
    <button type="button" class="tv-arithmetic" title="Show how the numbers are worked out (A)">Arithmetic</button>
    <button type="button" class="tv-explain" title="What the terms mean">Words</button>
    <button type="button" class="tv-download" hidden></button>
    <button type="button" class="tv-present" title="Fill the screen (F)">Present</button>
  </div>
  <p class="tv-notices" role="alert" hidden></p>
  <div class="tv-stage"></div>
  <p class="tv-footnotes"></p>
  <div class="tv-bottom">
    <div class="tv-say">
      <p class="tv-caption" role="status"></p>
      <div class="tv-spacer" aria-hidden="true"></div>
    </div>
    <div class="tv-controls">
      <button type="button" class="tv-reset"></button>
      <button type="button" class="tv-back"></button>
      <button type="button" class="tv-play"></button>
      <button type="button" class="tv-step"></button>
      <select class="tv-speed" aria-label="Speed">
        <option value="2400">½×</option>
        <option value="1200" selected>1×</option>
        <option value="600">2×</option>
        <option value="150">8×</option>
      </select>
      <label>
        <span class="tv-label"></span>
        <input class="tv-slider" type="range">
        <span class="tv-value" aria-hidden="true"></span>
      </label>
      <button type="button" class="tv-skip" hidden></button>
      <span class="tv-actions"></span>
      <button type="button" class="tv-undo" title="Take back your last change" hidden>Undo</button>
    </div>
  </div>
  <div class="tv-tip" aria-live="polite" hidden></div>
  <div class="tv-words" role="dialog" aria-label="Words" tabindex="0" popover autofocus></div>`;

export function setIcon(control, name) {
  control.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
  control.title = name;
  control.ariaLabel = name;
}

/** Each element of class tv-NAME is the property NAME. */
export class Frame {
  constructor(parent) {
    this.root = element("div", { class: "tv" });
    this.root.innerHTML = MARKUP;
    for (const part of this.root.querySelectorAll("[class]")) this[part.className.slice(3)] = part;
    for (const name of ["Reset", "Back", "Play", "Step"]) setIcon(this[name.toLowerCase()], name);
    this.explain.popoverTargetElement = this.words;
    this.words.onbeforetoggle = ({ newState }) => {
      this.explaining = newState === "open";
      if (this.explaining) this.words.innerHTML = `<div class="tv-markup">${this.glossary}</div>`;
    };
    parent.append(this.root);
  }

  /** Write what holds at every notch. `pick` hears the Scene's buttons, if it is to have any. */
  fill(scene, pick) {
    const { title, subject, guide, words, footnotes, slider, actions, captions } = scene;
    const terms = Object.entries(words);
    this.meanings = new Map(terms.map(([term, meaning]) => [term.toLowerCase(), meaning]));
    this.explain.hidden = !scene.glossary;
    this.root.classList.toggle("tv-still", captions.length === 1);
    const longestFirst = Object.keys(words).sort((a, b) => b.length - a.length);
    this.terms = new RegExp(`\\b(${longestFirst.join("|") || "(?!)"})\\b`, "i");
    this.glossary = scene.glossary;
    this.title.textContent = title;
    this.arithmetic.hidden = !scene.working;
    this.guide.replaceChildren(...this.explained(pick ? `${guide} ${scene.picks}` : guide));
    this.footnotes.replaceChildren(
      element("b", {}, subject && `${subject}. `),
      footnotes.join(" "),
    );
    this.label.textContent = slider.label;
    Object.assign(this.skip, { textContent: slider.skip, hidden: !slider.skip });
    this.slider.max = slider.values.length - 1;
    this.value.style.minWidth = `${Math.max(...slider.values.map((value) => value.length))}ch`;
    this.lay(pick ? actions : [], pick);
    // The longest captions, unseen, hold the height, so that the pictures never jump.
    const longest = captions.toSorted((a, b) => b.join().length - a.join().length).slice(0, 4);
    this.spacer.replaceChildren(
      ...longest.map(([head, text]) =>
        element("p", { "data-head": head, "data-text": ` ${text}` }),
      ),
    );
  }

  /** The Scene's buttons. Those of the last Scene stay, so that the focus does. */
  lay(actions, pick) {
    if (actions.length !== this.actions.children.length) {
      this.actions.replaceChildren(...actions.map(() => button("")));
    }
    actions.forEach(({ id, label, enabled }, i) => {
      const onclick = (event) => event.detail === 2 || pick(id); // a double click counts once
      Object.assign(this.actions.children[i], { textContent: label, disabled: !enabled, onclick });
    });
  }

  /** Show the buttons that only a live lesson has. */
  offer({ series, undoable, private: own, answered }) {
    const about = "One HTML file with the live slider. It opens with no Python and no network.";
    this.root.classList.toggle("tv-refusal", !series);
    Object.assign(this.undo, { hidden: answered, disabled: !undoable });
    Object.assign(this.download, {
      hidden: !series || answered,
      textContent: own ? "Download, with your rows" : "Download",
      ariaLabel: own ? null : "Download this lesson",
      title: own ? `${about} It contains rows of your table.` : about,
    });
  }

  /** Text in which the first use of each term explains itself on hover. */
  explained(text, unsaid = new Map(this.meanings)) {
    return text.split(this.terms).map((piece) => {
      const title = unsaid.get(piece.toLowerCase());
      return unsaid.delete(piece.toLowerCase()) ? element("dfn", { title }, piece) : piece;
    });
  }

  /** The same, with a button for each of the figures, which come in the order of the text. */
  opening(text, figures = {}) {
    const [unsaid, parts] = [new Map(this.meanings), []];
    let from = 0;
    for (const [words, id] of Object.entries(figures).filter(([words]) => words)) {
      const at = text.indexOf(words, from);
      parts.push(...this.explained(text.slice(from, at), unsaid));
      const [stop] = text.slice(at + words.length).match(/^[.,;:!?)]*/);
      parts.push(figure(words, () => this.onfigure(id), stop));
      from = at + words.length + stop.length;
    }
    return [...parts, ...this.explained(text.slice(from), unsaid)];
  }

  tell({ captions, slider, working }, notch) {
    const [head, text] = captions[notch];
    const explanation = this.opening(text, working?.figures[notch]);
    this.caption.replaceChildren(element("b", {}, head), " ", ...explanation);
    this.slider.value = notch;
    this.skip.disabled = !(notch < slider.landmarks.at(-1));
    this.slider.ariaValueText = slider.values[notch];
    this.value.textContent = slider.values[notch];
  }

  notify(notices) {
    this.notices.textContent = notices.join(" ");
    this.notices.hidden = !notices.length;
  }

  /** Show a tooltip beside a place on the screen, or hide it. */
  hint(text, place) {
    this.tip.hidden = !text;
    if (!text) return;
    this.tip.textContent = text;
    const beside = (at, size, room) =>
      Math.max(0, at + size + 24 > room ? at - size - 16 : at + 16);
    this.tip.style.left = `${beside(place.clientX, this.tip.offsetWidth, innerWidth)}px`;
    this.tip.style.top = `${beside(place.clientY, this.tip.offsetHeight, innerHeight)}px`;
  }

  get presenting() {
    return Boolean(this.root.popover);
  }

  /** Cover the window, and the screen too if the user has just asked for it. */
  cover(on = !this.presenting) {
    if (this.presenting) this.root.togglePopover(false);
    this.root.popover = on ? "manual" : null;
    this.present.textContent = on ? "Exit" : "Present";
    this.oncover?.();
    if (on) this.root.showPopover();
    if (on && navigator.userActivation?.isActive) {
      // Going full screen lays the page over the player, so raise the player again.
      document.documentElement.requestFullscreen?.().then(
        () => this.presenting && [false, true].map((open) => this.root.togglePopover(open)),
        () => {},
      );
    } else if (!on && document.fullscreenElement) {
      document.exitFullscreen();
    }
  }
}
