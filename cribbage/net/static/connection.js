// Keeps a WebSocket open to the server, and opens another whenever it drops or falls silent.
// After a drop, the server is probed with fetches, and a WebSocket is tried once one succeeds.
// That is because Firefox holds back a WebSocket for up to a minute after failures.

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 1500;
/** How long the server may be silent before it is pinged: at rest, and after a request. */
const PING_AT_REST_MS = 10_000;
const PING_AFTER_SENDING_MS = 1000;
/** This allows four probes at once. A browser makes only six connections to one host. */
const ANSWER_WITHIN_MS = 4 * LONGEST_PAUSE_MS;

export class Connection {
  /** @param {() => object} makeGreeting @param {(report: TableReport) => void} onReport
   * @param {() => void} onDrop */
  constructor(makeGreeting, onReport, onDrop) {
    this.makeGreeting = makeGreeting;
    this.onReport = onReport;
    this.onDrop = onDrop;
    /** @type {WebSocket | undefined} */
    this.socket = undefined;
    /** @type {Set<AbortController>} */
    this.probes = new Set();
    /** Whether to keep a connection: true from `open` until `close`. */
    this.isWanted = false;
    /** Whether anything has been sent since the server was last heard. */
    this.isOwedAnAnswer = false;
    this.pause = FIRST_PAUSE_MS;
    this.timer = 0;
    // A phone may have dropped the connection while the page was hidden.
    document.addEventListener("visibilitychange", () => this.send({ type: "ping" }));
    addEventListener("online", () => {
      if (this.isWanted) this.open();
    });
    addEventListener("offline", () => {
      if (this.isWanted) this.reconnect();
    });
  }

  /** Set the one timer, in place of whatever it was going to do.
   * @param {number} milliseconds @param {() => void} action */
  setTimer(milliseconds, action) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, milliseconds);
  }

  reconnectUnlessAnswered() {
    this.setTimer(ANSWER_WITHIN_MS, () => this.reconnect());
  }

  /** Open a new WebSocket in place of any other, and send the greeting on it. */
  open() {
    this.close();
    this.isWanted = true;
    this.isOwedAnAnswer = true;
    const socket = new WebSocket(new URL(".", location.href).href.replace(/^http/, "ws"));
    this.socket = socket;
    this.reconnectUnlessAnswered();
    socket.onopen = () => {
      this.reconnectUnlessAnswered();
      this.send(this.makeGreeting());
    };
    socket.onclose = () => this.reconnect();
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
  }

  /** @param {TableReport} report */
  receive(report) {
    this.isOwedAnAnswer = false;
    this.setTimer(PING_AT_REST_MS, () => this.ping());
    // A server that only refuses is tried less and less often, like one that is down.
    if (report.type !== "error") this.pause = FIRST_PAUSE_MS;
    this.onReport(report);
  }

  ping() {
    this.send({ type: "ping" });
    this.reconnectUnlessAnswered();
  }

  /** Send a request, or drop it if there is no connection. @param {object} request */
  send(request) {
    if (this.socket?.readyState !== WebSocket.OPEN) return;
    this.socket.send(JSON.stringify(request));
    if (!this.isOwedAnAnswer) this.setTimer(PING_AFTER_SENDING_MS, () => this.ping());
    this.isOwedAnAnswer = true;
  }

  /** Close the WebSocket, and stop trying for another. */
  close() {
    this.isWanted = false;
    clearTimeout(this.timer);
    for (const probe of this.probes) probe.abort();
    if (!this.socket) return;
    this.socket.onopen = null;
    this.socket.onclose = null;
    this.socket.onmessage = null;
    this.socket.close();
    this.socket = undefined;
  }

  /** Give up on this WebSocket, and start probing for the server. */
  reconnect() {
    this.close();
    this.isWanted = true;
    this.scheduleProbe();
    this.onDrop();
  }

  scheduleProbe() {
    this.setTimer(this.pause, () => this.probe());
    this.pause = Math.min(2 * this.pause, LONGEST_PAUSE_MS);
  }

  /** Fetch a small file, and open a WebSocket if it comes. */
  async probe() {
    // Probes overlap, so that a slow network has time to answer and a mended one is found at once.
    this.scheduleProbe();
    const probe = new AbortController();
    this.probes.add(probe);
    setTimeout(() => probe.abort(), ANSWER_WITHIN_MS);
    const options = /** @type {const} */ ({ cache: "no-store", signal: probe.signal });
    const answer = await fetch("icon.svg", options).catch(() => null);
    this.probes.delete(probe);
    if (answer?.ok && !probe.signal.aborted) this.open();
  }
}
