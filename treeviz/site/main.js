// The site as a host: it carries what the visitor does to Python, and draws what comes back.

import { keep, kept } from "../player/kept.js";
import { LivePlayer, showLink } from "../player/live.js";
import { element } from "../player/look.js";
import { failure } from "../player/player.js";
import { Inputs } from "./inputs.js";
import { ASSETS, addressOf, pageAt, ROOT } from "./places.js";
import { Python } from "./python.js";
import { ReadyMade } from "./ready.js";
import { Shell } from "./shell.js";

export class Site {
  page = document.body.dataset.page;
  past = kept(`memo ${ROOT}`) ?? {}; // the memo and the link of Python's last answer in this tab
  link; // undefined from a change until its answer
  shown; // the answer that is on the screen
  asking; // the newest message, until it is answered

  /** The builder gives the address of each asset, and the keys in a link that are the player's. */
  constructor({ assets, python, position }) {
    const inFull = (place) => new URL(place, ASSETS).href;
    this.shell = new Shell(() => this.live?.tint(this.shell.dark));
    this.ready = new ReadyMade(this.page, assets["python/treeviz.zip"]);
    this.python = new Python(inFull(assets["python/worker.js"]), python, this);
    this.inputs = new Inputs(this.shell.controls, (name, value) => this.change(name, value));
    this.host = {
      send: (message) => this.alter(message),
      isBusy: () => Boolean(this.asking),
      address: addressOf,
      emptyPage: inFull(assets["empty-lesson.html"]),
    };
    addEventListener("click", (event) => this.follow(event));
    addEventListener("popstate", () => this.go(pageAt(location)));
    addEventListener("pagehide", () => this.ready.leave(this.page, this.shown));

    const isSetting = ([key]) => !position.includes(key.toLowerCase());
    const settings = [...new URLSearchParams(location.search)].filter(isSetting);
    this.link = new URLSearchParams(settings).toString();
    this.arrive({ open: `/${this.page}?${this.link}`, memo: this.past.memo ?? null });
    // A first picture has the network and the processor to itself.
    if (this.shown && !document.hidden)
      requestAnimationFrame(() => setTimeout(() => this.python.start()));
    else this.python.start();
  }

  // What the visitor does.

  /** A link to another lesson keeps Python running, and with it the settings. */
  follow(event) {
    const link = event.target.closest?.("a[data-page]");
    if (!link || this.python.failure || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.dataset.page === this.page) return;
    history.pushState(null, "", link.href);
    this.go(link.dataset.page);
  }

  async go(page) {
    if (this.python.failure) return location.reload();
    const message = { go: page };
    this.page = page;
    showLink(this.link ?? "");
    this.arrive(message);
    if (this.link === "") await this.ready.fetch(page);
    if (this.asking === message) this.drawReadyMade();
  }

  arrive(message) {
    this.remove();
    this.inputs.show([]);
    this.shell.markPage(this.page, this.link);
    this.ask(message);
    this.drawReadyMade();
  }

  /** From one of a page's openings to another, as between demonstrations, needs no wait. */
  change(name, value) {
    const openings = this.ready.of(this.page);
    const next = openings.find((each) => each.change === name && each.value === value);
    const isKnown = next && openings.some((each) => each.link === this.link);
    this.alter({ change: name, value });
    if (isKnown) this.draw(next);
  }

  /** Ask for what may change the settings, so that the link is unknown until the answer. */
  alter(message) {
    if (this.python.failure) return;
    this.link = undefined;
    this.ask(message);
  }

  ask(message) {
    this.asking = message;
    this.python.send(message);
    this.progress();
  }

  // What Python says.

  answered(answer) {
    this.asking = undefined;
    this.past = { memo: answer.memo, link: answer.link };
    keep(`memo ${ROOT}`, this.past);
    this.draw(answer);
  }

  erred(kind) {
    const cause = kind === "MemoryError" ? "this browser ran out of memory" : `Python met ${kind}`;
    this.refuse(`There is no picture: ${cause}. Change a setting, or reload the page.`);
  }

  failed() {
    this.asking = undefined;
    const usual = this.link === "" ? this.ready.of(this.page)[0] : undefined;
    // A change that was waiting is taken back.
    if (this.shown ?? usual) return this.draw(this.shown ?? usual);
    const href = addressOf(`/${this.page}`);
    const way = element("a", { href }, "Open this lesson with its usual settings.");
    this.shell.markPage(this.page, "");
    this.refuse(`${this.python.failure} The settings in this link need it. `, way);
  }

  progress() {
    const { share, failure } = this.python;
    const isStale = !this.shown || this.link === undefined;
    let words = "";
    if (share < 1) words = `Fetching Python… ${Math.floor(100 * share)}%`;
    else if (share === 1) words = "Starting Python…";
    else if (isStale) words = "Growing trees…";
    this.shell.progress(this.asking ? words : "", Boolean(this.asking) && isStale);
    document.body.dataset.python = failure ? "failed" : this.asking ? "busy" : "idle";
  }

  // What is shown.

  drawReadyMade() {
    const ready = !this.shown && this.ready.find(this.page, this.link, this.past);
    if (ready) this.draw(ready);
  }

  draw(answer) {
    const { view, link, controls, notices } = answer;
    const broken = this.python.failure;
    const still = `${broken} The lessons play, but no setting can be changed and no answer checked.`;
    const choosers = this.ready.of(this.page).map((each) => each.change);
    Object.assign(this, { shown: answer, link });
    this.inputs.show(controls, ({ name }) => !broken || choosers.includes(name));
    this.shell.markPage(this.page, broken ? "" : link);
    this.shell.describe(answer);
    this.progress();
    try {
      this.live ??= new LivePlayer(this.shell.main, window.Plotly, this.host);
      this.live.show(view, link, broken ? [still] : notices, this.shell.dark);
    } catch (error) {
      this.refuse(failure(error));
    }
  }

  refuse(...why) {
    this.asking = undefined;
    this.remove();
    this.shell.explain(...why);
    this.progress();
  }

  remove() {
    this.live?.player.remove();
    Object.assign(this, { live: undefined, shown: undefined });
  }
}
