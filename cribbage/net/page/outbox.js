// What the guest has asked of the table. Each request is kept, through a reload too, until it is
// answered. It is sent again on each new line, and its id lets the server do it only once.
import { randomHex } from "./memory.js";

export class Outbox {
  /** @param {(request: object) => void} send @param {(waiting: Entry[]) => void} changed */
  constructor(send, changed) {
    this.send = send;
    this.changed = changed;
    /** Only the first is on its way, so they are done in order. @type {Entry[]} */
    this.waiting = [];
    this.isOnline = false;
  }

  /** @param {Wish} wish @param {string} label what to call it, while it waits */
  add(wish, label) {
    this.waiting.push({ wish, label, id: randomHex() });
    if (this.waiting.length === 1) this.sendFirst();
    this.changed(this.waiting);
  }

  /** Whether one is waiting that has all of these. @param {Wish} part */
  has(part) {
    const entries = /** @type {[keyof Wish, unknown][]} */ (Object.entries(part));
    return this.waiting.some(({ wish }) => entries.every(([key, value]) => wish[key] === value));
  }

  /** The table has greeted a new line. */
  connected() {
    this.isOnline = true;
    this.sendFirst();
  }

  sendFirst() {
    const [first] = this.waiting;
    if (first && this.isOnline) this.send({ ...first.wish, id: first.id });
  }

  /** Give the request that has been answered. @param {string | null} id */
  settle(id) {
    if (!id || this.waiting[0]?.id !== id) return undefined;
    const answered = this.waiting.shift();
    this.sendFirst();
    this.changed(this.waiting);
    return answered;
  }
}
