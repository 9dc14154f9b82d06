// Holds the guest's requests until the table answers them, through a reload too. Each is sent
// again on every new connection, and its id lets the server do it only once.
import { randomHex } from "./storage.js";

export class Outbox {
  /** @param {(request: object) => void} send @param {(waiting: Entry[]) => void} onChange */
  constructor(send, onChange) {
    this.send = send;
    this.onChange = onChange;
    /** Only the first is ever on its way, so they are done in order. @type {Entry[]} */
    this.waiting = [];
    /** Whether the table has seated the guest on the present connection. */
    this.isOnline = false;
  }

  /** @param {SeatRequest} request @param {string} label what to call it while it waits */
  add(request, label) {
    this.waiting.push({ wish: request, label, id: randomHex() });
    if (this.waiting.length === 1) this.sendFirst();
    this.onChange(this.waiting);
  }

  /** Return whether a request with all of these keys and values is waiting.
   * @param {SeatRequest} pattern */
  has(pattern) {
    const wanted = /** @type {[keyof SeatRequest, unknown][]} */ (Object.entries(pattern));
    return this.waiting.some(({ wish }) => wanted.every(([key, value]) => wish[key] === value));
  }

  goOnline() {
    this.isOnline = true;
    this.sendFirst();
  }

  sendFirst() {
    const [first] = this.waiting;
    if (first && this.isOnline) this.send({ ...first.wish, id: first.id });
  }

  /** Take out and return the entry that has been answered, and send the next.
   * @param {string | null} id */
  removeAnswered(id) {
    if (!id || this.waiting[0]?.id !== id) return undefined;
    const answered = this.waiting.shift();
    this.sendFirst();
    this.onChange(this.waiting);
    return answered;
  }

  /** Drop every request, because the seat has been lost. */
  clear() {
    this.waiting = [];
    this.isOnline = false;
  }
}
