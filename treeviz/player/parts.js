// What the frame gains in a Scene of several parts: a question, a menu of the parts, and links.

import { button, element } from "./look.js";

export const LETTERS = "abcd"; // name the choices, on the screen and on the keyboard

export const partAt = ({ parts }, notch) => parts.find(({ on }) => notch < on[1]) ?? parts.at(-1);

export class PartBar {
  constructor(player) {
    const { frame } = player;
    this.player = player;
    this.question = element("p", { id: "tv-question" });
    this.choices = element("div", { role: "group", "aria-labelledby": "tv-question" });
    this.quiz = element("div", { class: "tv-quiz" }, this.question, this.choices);
    this.menu = element("select", {
      class: "tv-menu",
      "aria-label": "Go to a part of the tour",
      onchange: () => player.seek(Number(this.menu.value)),
    });
    this.link = element("a", { class: "tv-link" });
    // The second of a double click would reveal the next answer.
    const onward = ({ detail }) => detail === 2 || player.seek(player.notch + 1);
    this.next = button("", onward, { class: "tv-next" });
    frame.say.after(this.quiz);
    frame.guide.after(this.link);
    frame.controls.append(this.menu, this.next);
  }

  fill({ parts }, part) {
    this.player.frame.root.classList.toggle("tv-parts", Boolean(part));
    this.part = part;
    this.guessed = undefined;
    if (!part) return;
    const option = ({ title, on }, i) =>
      element("option", { value: on[0] }, `${i + 1} of ${parts.length}: ${title}`);
    if (parts !== this.parts) this.menu.replaceChildren(...parts.map(option));
    this.parts = parts;
    this.menu.value = part.on[0];
    this.question.textContent = part.question.text;
    this.choices.replaceChildren(
      ...part.question.choices.map((choice, i) => {
        const made = button(choice, () => this.guess(i));
        made.prepend(element("b", {}, LETTERS[i].toUpperCase()), " ");
        return made;
      }),
    );
  }

  /** A part asks at its first notch, and answers from the next on. */
  get asking() {
    return this.player.notch === this.part?.on[0];
  }

  guess(choice) {
    if (!this.asking || choice >= this.part.question.choices.length) return;
    this.guessed = choice;
    this.player.seek(this.player.notch + 1);
  }

  /** Follow the notch. The caption has just been written. */
  tell() {
    const { part, asking } = this;
    if (!part) return;
    const { notch, scene, frame, host } = this.player;
    const { right } = part.question;
    if (asking) this.guessed = undefined;
    const answering = notch === part.on[0] + 1;
    frame.root.classList.toggle("tv-asking", asking);
    this.quiz.classList.toggle("tv-past", !asking && !answering);
    [...this.choices.children].forEach((choice, i) => {
      const state = i === right ? "right" : i === this.guessed ? "wrong" : "other";
      choice.className = asking ? "" : `tv-${state}`;
      choice.ariaDisabled = !asking;
    });
    if (this.guessed !== undefined && answering) {
      const verdict = this.guessed === right ? "Right!" : "Not quite.";
      frame.caption.prepend(element("b", { class: "tv-verdict" }, verdict), " ");
    }
    // Where the pictures scroll beneath the caption, as on a phone, go back to the first.
    if (getComputedStyle(frame.bottom).position === "sticky") frame.root.scrollIntoView();
    this.next.textContent = asking ? "Reveal" : "Next";
    this.next.disabled = notch === scene.captions.length - 1;
    const link = host.address && part.links[notch - part.on[0]];
    this.link.hidden = !link;
    if (link) Object.assign(this.link, { textContent: link.label, href: host.address(link.to) });
    // The last link takes the place of Next. Any other opens a tab, and this one keeps its place.
    const leaving = Boolean(link) && this.next.disabled;
    this.next.hidden = leaving;
    this.link.target = leaving ? "_self" : "_blank";
    (leaving ? this.next : frame.guide).after(this.link);
  }
}
