// The tab's side of session.py: it keeps the memo and the file, and sends until it is heard.

import { keep, kept } from "../player/kept.js";

// Streamlit's own parts of a query, which Python never sees.
const isEmbedding = (part) => /^embed(_options)?=/.test(part);
const parts = (query) => query.replace(/^\?/, "").split("&");
export const EMBEDDING = parts(location.search).filter(isEmbedding);

export class Tab {
  outbox = [];
  sent = 0;

  constructor([attribute, connected]) {
    // While a page is on its way, Streamlit blanks the query. A reload then must not lose it.
    const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
    const given = parts(location.search).filter((part) => !isEmbedding(part));
    this.link = (reloaded ? kept("link") : null) ?? given.join("&");
    // Streamlit reconnects in silence. Speaking first finds out whether the session is a new one.
    const app = document.querySelector(`[${attribute}]`);
    const watch = new MutationObserver(() => {
      if (app.getAttribute(attribute) === connected) this.send({});
    });
    watch.observe(app, { attributeFilter: [attribute] });
  }

  send(...messages) {
    this.outbox.push(...messages.map((message) => ({ ...message, number: ++this.sent })));
    this.deliver({ to: this.session, messages: [...this.outbox] });
  }

  /** Take in what the server sent. Returns whether that session knows what this tab has done. */
  hear({ resumed, holding, heard, memo, link, file }) {
    const { session } = memo;
    this.outbox = this.outbox.filter(({ number }) => number > heard);
    if (session !== this.session) {
      const earlier = kept("memo");
      const beyondLink = earlier && earlier.visit.join("?") !== kept("link");
      const needed = holding || this.session || earlier?.table || earlier?.homework || beyondLink;
      Object.assign(this, { session, resuming: Boolean(needed) && !resumed });
      if (this.resuming) this.resume(earlier);
    }
    if (this.resuming && !resumed) return false;
    Object.assign(this, { resuming: false, link });
    keep("memo", memo);
    keep("link", link);
    if (memo.table?.digest !== this.digest) this.keepFile(memo.table?.digest, file);
    return true;
  }

  /** Hand a new session what was kept, and after it whatever the old one did not hear. */
  resume(memo) {
    const file = kept("file");
    const content = file && file.digest === memo?.table?.digest ? file.content : null;
    const unheard = this.outbox.splice(0).filter((message) => !("resume" in message));
    this.digest = file?.digest;
    this.send({ resume: this.link, memo, file: content }, ...unheard);
  }

  async keepFile(digest, path) {
    this.digest = digest;
    keep("file", null);
    const answer = path && (await fetch(path).catch(() => null));
    if (!answer?.ok) return;
    const reader = new FileReader();
    reader.onload = () => {
      if (this.digest === digest) keep("file", { digest, content: reader.result.split(",")[1] });
    };
    reader.readAsDataURL(await answer.blob());
  }
}
