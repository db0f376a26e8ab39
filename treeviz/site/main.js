// The site as a host: it carries what the visitor does to Python, and draws what comes back.

import { keep, kept } from "../player/kept.js";
import { LivePlayer, showLink } from "../player/live.js";
import { element } from "../player/look.js";
import { failure } from "../player/player.js";
import { Inputs } from "./inputs.js";
import { Python } from "./python.js";
import { Shell } from "./shell.js";

const ASSETS = new URL(".", document.currentScript.src);
const ROOT = new URL("..", ASSETS);
const readyIn = (page) => JSON.parse(page.getElementById("ready").textContent);

class Site {
  share = 0; // of Python that has arrived; undefined once it runs
  waiting = false; // for an answer
  stale = false; // whether that will change the picture

  /** The builder gives each asset's place and size, and the keys of a link that are the player's. */
  constructor({ places, sizes, position }) {
    const asset = (name) => new URL(places[name], ASSETS).href;
    const files = Object.keys(places)
      .filter((name) => name.startsWith("python/"))
      .map((name) => [name.split("/")[1], { url: asset(name), size: sizes[name] }]);
    Object.assign(this, { asset, position, page: document.body.dataset.page, shell: new Shell() });
    this.ready = new Map([[this.page, readyIn(document)]]);
    this.python = new Python(asset("python/worker.js"), Object.fromEntries(files), this);
    this.inputs = new Inputs(this.shell.controls, (name, value) => this.change(name, value));
    this.shell.ontint = () => this.shown && this.draw(this.shown);
    addEventListener("click", (event) => this.follow(event));
    addEventListener("popstate", () => this.go(this.pageAt(location)));
  }

  // Addresses.

  address(link) {
    const [page, query] = link.replace("/", "").split("?");
    const folder = page === document.body.dataset.home ? "" : `${page}/`;
    const file = ROOT.protocol === "file:" ? "index.html" : "";
    return `${ROOT}${folder}${file}${query ? `?${query}` : ""}`;
  }

  pageAt({ pathname }) {
    const page = pathname.slice(ROOT.pathname.length).replace(/\/?(index\.html)?$/, "");
    return page || document.body.dataset.home;
  }

  /** A link to another lesson keeps Python running, and with it the settings. */
  follow(event) {
    const link = event.target.closest?.("a[data-page]");
    if (!link || this.python.failure || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.dataset.page === this.page) return;
    history.pushState(null, "", link.href);
    this.go(link.dataset.page);
  }

  // What the visitor does.

  async open() {
    const [memo, before] = kept(ROOT.pathname) ?? [];
    const isSetting = ([key]) => !this.position.includes(key.toLowerCase());
    this.link = `${new URLSearchParams([...new URLSearchParams(location.search)].filter(isSetting))}`;
    // What a memo has beyond its link are answers, which a ready-made picture lacks.
    this.answering = Boolean(memo) && memo.at(-1) !== before;
    await this.arrive({ open: `/${this.page}?${this.link}`, memo: memo ?? null }, this.link);
    // The first picture has the network and the processor to itself.
    requestAnimationFrame(() => setTimeout(() => this.python.start()));
    if (document.hidden) this.python.start();
  }

  go(page) {
    if (this.python.failure) return location.reload();
    this.page = page;
    showLink(this.link);
    this.arrive({ go: page }, this.altered ? undefined : this.link);
  }

  /** Come to a page, and show its ready-made picture if that is what Python will answer. */
  async arrive(message, link) {
    const asking = this.ask(message);
    this.clear();
    const answers =
      this.ready.get(this.page) ?? (link === "" && (await this.fetchReady(this.page)));
    const fits = (each) => each.link === link && !(each.view.answered && this.answering);
    if (asking === this.asking) this.offer((answers || []).find(fits));
  }

  async fetchReady(page) {
    try {
      const html = await (await fetch(this.address(`/${page}`))).text();
      this.ready.set(page, readyIn(new DOMParser().parseFromString(html, "text/html")));
    } catch {} // Python's answer will do
    return this.ready.get(page);
  }

  change(name, value) {
    const chosen = (each) => each.change === name && each.value === value;
    const answers = this.ready.get(this.page) ?? [];
    const isOpening = !this.altered && answers.some((each) => each.link === this.link);
    this.alter({ change: name, value });
    if (isOpening) this.offer(answers.find(chosen));
  }

  /** After this, the link is not known until Python answers. */
  alter(message) {
    this.altered = !this.python.failure;
    this.ask(message);
  }

  ask(message) {
    this.python.send(message);
    Object.assign(this, { asking: message, stale: true });
    this.tell();
    return message;
  }

  // What Python says.

  loading(share) {
    this.share = share;
    this.tell();
  }

  started() {
    this.loading(undefined);
  }

  answered(answer) {
    this.asking = undefined;
    this.answering = answer.memo.at(-1) !== answer.link;
    keep(ROOT.pathname, [answer.memo, answer.link]);
    this.draw(answer);
  }

  erred(kind) {
    this.asking = undefined;
    this.remove();
    const cause = kind === "MemoryError" ? "this browser ran out of memory" : `Python met ${kind}`;
    this.shell.explain(`There is no picture: ${cause}. Change a setting, or reload the page.`);
    this.tell();
  }

  failed() {
    const answers = this.ready.get(this.page) ?? [];
    if (this.shown) return this.draw(this.shown); // a change that was waiting is taken back
    const href = this.address(`/${this.page}`);
    const way = element("a", { href }, "Open this lesson with its usual settings.");
    if (this.link === "" && answers.length) return this.draw(answers[0]);
    this.shell.explain(`${this.excuse} This link's settings need it. `, way);
    this.shell.stand(this.page, (page) => this.address(`/${page}`));
    this.tell();
  }

  get excuse() {
    return `Python could not start: ${this.python.failure}.`;
  }

  // What is shown.

  offer(ready) {
    if (ready) this.draw(ready);
  }

  draw(answer) {
    const { view, link, controls } = answer;
    const { failure: broken } = this.python;
    Object.assign(this, { shown: answer, link, stale: false, altered: false });
    const choosers = (this.ready.get(this.page) ?? []).map((each) => each.change);
    this.inputs.show(controls, ({ name }) => !broken || choosers.includes(name));
    this.shell.describe(answer);
    this.shell.stand(this.page, (page) => this.address(`/${page}?${broken ? "" : link}`));
    this.shell.explain();
    const still = `${this.excuse} Each lesson plays, but no setting can be changed or answer checked.`;
    try {
      this.live ??= new LivePlayer(this.shell.main, window.Plotly, this.host);
      this.live.show(view, link, broken ? [still] : answer.notices, this.shell.dark);
    } catch (error) {
      this.remove();
      this.shell.explain(failure(error));
    }
    this.tell();
  }

  get host() {
    return {
      pick: (pick, notch, token) => this.alter({ pick, notch, token }),
      undo: () => this.alter({ undo: true }),
      address: (link) => this.address(link),
      emptyPage: () =>
        fetch(this.asset("empty-lesson.html")).then((r) => (r.ok ? r.text() : Promise.reject())),
    };
  }

  clear() {
    this.remove();
    this.inputs.show([]);
    this.shell.explain();
    this.shell.stand(this.page, (page) => this.address(`/${page}?${this.link}`));
  }

  remove() {
    this.live?.player.remove();
    Object.assign(this, { live: undefined, shown: undefined });
  }

  tell() {
    const waiting = Boolean(this.asking) && !this.python.failure;
    let words = this.stale ? "Growing trees…" : "";
    if (this.share !== undefined) {
      words =
        this.share < 1 ? `Fetching Python… ${Math.floor(100 * this.share)}%` : "Starting Python…";
    }
    this.shell.progress(waiting ? words : "", waiting && this.stale);
    document.body.dataset.python = this.python.failure ? "failed" : waiting ? "busy" : "idle";
  }
}

export const start = (facts) => new Site(facts).open();
