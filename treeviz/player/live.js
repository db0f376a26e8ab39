// A player that shows the Views of a Visit, one after another, and carries its position over.

import { readPosition, spellPosition, writeAddress } from "./address.js";
import { Player } from "./player.js";
import { saveLesson } from "./saving.js";

// These outlive a player, which goes when the visitor leaves the lessons for another page.
const notches = new Map(); // by series, if the slider was moved from its start
const zooms = new Map(); // by lesson: the id and the look of the branch
let opening = location.search; // until a lesson has taken its position from it

/** Another tree may have a node of the same id, but then it looks different. */
function branch(scene, id) {
  const cards = Object.values(scene.panels).flatMap((panel) => panel.cards ?? []);
  const own = cards.filter((card) => card.id === id && card.zoom);
  return JSON.stringify([own[0]?.wordings, own[0]?.zoom]);
}

export class LivePlayer {
  /** `host` has send(message), isBusy(), address(link), and where its `emptyPage` is. */
  constructor(parent, Plotly, host) {
    this.player = new Player(parent, Plotly, {
      pick: (pick, notch) => host.send({ pick, notch, token: this.view.token }),
      stroke: (stroke, began) => host.send({ stroke, began }),
      isBusy: host.isBusy,
      address: host.address,
      moved: () => this.moved(),
    });
    const { frame } = this.player;
    frame.undo.onclick = () => {
      this.player.pen.letGo(); // or the stroke would go on, and put back what was undone
      host.send({ undo: true });
    };
    frame.download.onclick = () => {
      const [{ scene }, { position }] = [this.view, this.player];
      fetch(host.emptyPage)
        .then((answer) => (answer.ok ? answer.text() : Promise.reject()))
        .then((page) => saveLesson(page, scene, position))
        .catch(() => frame.notify(["The lesson was not saved: the server did not answer."]));
    };
  }

  show(view, link, notices, dark) {
    const { player } = this;
    const same = view.token === this.view?.token;
    Object.assign(this, { view, link });
    player.frame.offer(view);
    if (same) {
      player.frame.notify([...notices, ...this.notices]);
      this.tint(dark);
      this.moved();
    } else {
      this.load(JSON.parse(view.scene), notices, dark);
    }
    if (player.draws && !player.host.isBusy()) player.pen.answered();
  }

  load(scene, notices, dark) {
    const { player } = this;
    const position = this.positionIn(scene, this.view.series);
    this.notices = position.notices ?? [];
    player.frame.notify([...notices, ...this.notices]);
    this.arrival = undefined;
    player.load(scene, position, dark);
    if (position.notices) this.remember(); // it came from the address
    if (position.presenting) player.frame.cover(true);
  }

  tint(dark) {
    const { player } = this;
    if (dark !== player.dark) player.load(player.scene, player.position, dark);
  }

  positionIn(scene, series) {
    const query = opening;
    opening = undefined;
    if (query !== undefined && series) return readPosition(query, scene);
    const [id, look] = zooms.get(scene.title) ?? [];
    return {
      notch: notches.get(series) ?? scene.slider.start,
      zoom: look === branch(scene, id) ? id : undefined,
    };
  }

  /** Where a new Scene merely made room for the position, the user's own is kept for the next. */
  moved() {
    writeAddress(this.link, ...spellPosition(this.player));
    const here = JSON.stringify(this.player.position);
    this.arrival ??= here;
    if (here !== this.arrival) this.remember();
  }

  remember() {
    const { notch, zoomed, scene } = this.player;
    const { start, values } = scene.slider;
    // A slider at its end stays at the end, however long the next Scene is.
    const kept = notch === values.length - 1 ? Infinity : notch;
    notches.set(this.view.series, notch === start ? undefined : kept);
    zooms.set(scene.title, zoomed && [zoomed, branch(scene, zoomed)]);
    this.arrival = "";
  }
}

/** On a page with no lesson, the address is the link alone. */
export function showLink(link) {
  opening = undefined;
  writeAddress(link);
}
