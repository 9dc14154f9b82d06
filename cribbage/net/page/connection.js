// The line to the server. It makes itself again whenever it drops or falls silent.

const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 3000;
const PING_EVERY = 10_000;
const ANSWER_WITHIN = 6000;

export class Connection {
  /** @param {() => object} hello @param {(report: TableReport) => void} receive
   * @param {() => void} dropped */
  constructor(hello, receive, dropped) {
    this.hello = hello;
    this.receive = receive;
    this.dropped = dropped;
    /** @type {WebSocket | undefined} */
    this.socket = undefined;
    this.wanted = false;
    this.pause = FIRST_PAUSE;
    this.timer = 0;
    const check = () => this.send({ type: "ping" });
    setInterval(check, PING_EVERY);
    document.addEventListener("visibilitychange", check);
    addEventListener("online", () => this.wanted && this.open());
    addEventListener("offline", () => this.wanted && this.retry());
  }

  open() {
    this.close();
    this.wanted = true;
    const socket = new WebSocket(new URL(".", location.href).href.replace(/^http/, "ws"));
    this.socket = socket;
    this.timer = setTimeout(() => this.retry(), ANSWER_WITHIN);
    socket.onopen = () => this.send(this.hello());
    socket.onclose = () => this.retry();
    socket.onmessage = (event) => {
      clearTimeout(this.timer);
      this.timer = 0;
      this.pause = FIRST_PAUSE;
      this.receive(JSON.parse(event.data));
    };
  }

  /** Firefox holds back a WebSocket for up to a minute after failures, but not a fetch. */
  async reopen() {
    const waiting = setTimeout(() => this.retry(), ANSWER_WITHIN);
    this.timer = waiting;
    const answer = await fetch("icon.svg", { cache: "no-store" }).catch(() => null);
    if (this.timer !== waiting) return;
    if (answer?.ok) this.open();
    else this.retry();
  }

  close() {
    this.wanted = false;
    clearTimeout(this.timer);
    this.timer = 0;
    if (!this.socket) return;
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = undefined;
  }

  retry() {
    this.close();
    this.wanted = true;
    this.timer = setTimeout(() => this.reopen(), this.pause);
    this.pause = Math.min(2 * this.pause, LONGEST_PAUSE);
    this.dropped();
  }

  /** Says whether it could be sent. @param {object} request */
  send(request) {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(request));
    this.timer ||= setTimeout(() => this.retry(), ANSWER_WITHIN);
    return true;
  }
}
