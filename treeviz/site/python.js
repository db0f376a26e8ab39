// The page's side of worker.js. Every message arrives, in order; only the newest is answered.

export class Python {
  outbox = [];
  share = 0; // of its files that have arrived; undefined once it runs
  failure; // why it could not start

  /** `listener` has progress(), failed(), answered(answer) and erred(kind). */
  constructor(url, downloads, listener) {
    Object.assign(this, { url, downloads, listener });
  }

  start() {
    if (location.protocol === "file:") {
      return this.fail("this page was opened as a file, and not from a web server");
    }
    this.worker = new Worker(this.url, { type: "module" });
    this.worker.onerror = () => this.fail("its worker did not load");
    this.worker.onmessage = ({ data }) => this.hear(data);
    this.worker.postMessage({ downloads: this.downloads });
  }

  send(message) {
    this.outbox.push(message);
    URL.revokeObjectURL(this.ticket);
    if (this.idle) this.post();
  }

  post(stoppable = true) {
    this.idle = false;
    this.ticket = stoppable ? URL.createObjectURL(new Blob()) : "";
    this.worker.postMessage({
      messages: JSON.stringify(this.outbox.splice(0)),
      ticket: this.ticket,
    });
  }

  hear({ share, failure, answer, error }) {
    if (failure) return this.fail(failure);
    this.share = share;
    this.listener.progress();
    if (share !== undefined) return;
    URL.revokeObjectURL(this.ticket);
    this.idle = true;
    if (this.outbox.length) this.post();
    else if (error) this.listener.erred(error);
    else if (answer) this.listener.answered(JSON.parse(answer));
    else this.post(false); // given up for nothing: this host forbids reading tickets
  }

  fail(why) {
    this.failure = `Python could not start: ${why}.`;
    this.worker?.terminate();
    this.listener.failed();
  }
}
