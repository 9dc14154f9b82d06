// The line to the server. It makes itself again whenever it drops or falls silent.

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 1500;
/** How long the server may be silent before it is pinged: at rest, and after it was sent something. */
const [QUIET, QUIET_AFTER_SENDING] = [10_000, 1000];
/** Four probes are out at most. A browser makes only six connections to one host. */
const ANSWER_WITHIN = 4 * LONGEST_PAUSE;

export class Connection {
  /** @param {() => object} greeting @param {(report: TableReport) => void} receive
   * @param {() => void} dropped */
  constructor(greeting, receive, dropped) {
    this.greeting = greeting;
    this.receive = receive;
    this.dropped = dropped;
    /** @type {WebSocket | undefined} */
    this.socket = undefined;
    /** @type {Set<AbortController>} */
    this.probes = new Set();
    this.isWanted = false;
    this.isOwedAnAnswer = false;
    this.pause = FIRST_PAUSE;
    this.timer = 0;
    document.addEventListener("visibilitychange", () => this.send({ type: "ping" }));
    addEventListener("online", () => this.isWanted && this.open());
    addEventListener("offline", () => this.isWanted && this.retry());
  }

  /** @param {number} milliseconds @param {() => void} act in place of whatever was due */
  after(milliseconds, act) {
    clearTimeout(this.timer);
    this.timer = setTimeout(act, milliseconds);
  }

  open() {
    this.close();
    this.isWanted = this.isOwedAnAnswer = true;
    const socket = new WebSocket(new URL(".", location.href).href.replace(/^http/, "ws"));
    this.socket = socket;
    this.after(ANSWER_WITHIN, () => this.retry());
    socket.onopen = () => {
      this.after(ANSWER_WITHIN, () => this.retry());
      this.send(this.greeting());
    };
    socket.onclose = () => this.retry();
    socket.onmessage = (event) => {
      this.isOwedAnAnswer = false;
      this.after(QUIET, () => this.ping());
      const report = JSON.parse(event.data);
      if (report.type !== "error") this.pause = FIRST_PAUSE;
      this.receive(report);
    };
  }

  ping() {
    this.send({ type: "ping" });
    this.after(ANSWER_WITHIN, () => this.retry());
  }

  /** With no line, it is dropped. @param {object} request */
  send(request) {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify(request));
    if (!this.isOwedAnAnswer) this.after(QUIET_AFTER_SENDING, () => this.ping());
    this.isOwedAnAnswer = true;
  }

  close() {
    this.isWanted = false;
    clearTimeout(this.timer);
    for (const probe of this.probes) probe.abort();
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = undefined;
  }

  retry() {
    this.close();
    this.isWanted = true;
    this.probeSoon();
    this.dropped();
  }

  probeSoon() {
    this.after(this.pause, () => this.probe());
    this.pause = Math.min(2 * this.pause, LONGEST_PAUSE);
  }

  /** Firefox holds back a WebSocket for up to a minute after failures, but not a fetch.
   * Probes overlap, so that a slow line has time to answer and a mended one is found at once. */
  async probe() {
    this.probeSoon();
    const probe = new AbortController();
    this.probes.add(probe);
    setTimeout(() => probe.abort(), ANSWER_WITHIN);
    const how = /** @type {const} */ ({ cache: "no-store", signal: probe.signal });
    const answer = await fetch("icon.svg", how).catch(() => null);
    this.probes.delete(probe);
    if (answer?.ok && !probe.signal.aborted) this.open();
  }
}
