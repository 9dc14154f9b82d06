// Keeps things in this browser. If it refuses storage, they last only as long as the page.

/** @type {Map<string, string>} */
const fallback = new Map();

/** Return the text stored under a key, or "" if there is none. @param {string} key */
export function recall(key) {
  try {
    return fallback.get(key) ?? localStorage.getItem(`cribbage ${key}`) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`cribbage ${key}`, value);
  } catch {
    fallback.set(key, value);
  }
}

/** Return 128 random bits. Plain http:// has no crypto.randomUUID, but it does have this. */
export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The last game shown, how many of its events were read, the last notice shown, the outbox, and
 * any move that is half made.
 * @typedef {{ game: number, read: number | null, notices: number, waiting: Entry[],
 *   draft: Draft | null }} Progress */

/** @returns {Progress} */
const noProgress = () => ({ game: 0, read: null, notices: 0, waiting: [], draft: null });

/** Return a number that is higher than any tab of this browser has had before. */
export function nextVisit() {
  const visit = Number(recall("visits")) + 1;
  remember("visits", `${visit}`);
  return visit;
}

/** What this browser keeps of its seat at one table: the token, and how far the guest has got. */
export class Ticket {
  /** @param {string} code */
  constructor(code) {
    this.code = code;
    this.token = recall(`seat ${code}`);
    /** The last pass with which this browser asked for a seat. */
    this.pass = recall(`pass ${code}`);
    this.progress = noProgress();
    try {
      Object.assign(this.progress, JSON.parse(recall(`read ${code}`)));
    } catch {
      // Nothing has been stored yet.
    }
  }

  /** Make a token if there is none, and store it before it is used, with any pass.
   * @param {string | null} pass */
  prepareToSit(pass) {
    this.token ||= randomHex();
    remember(`seat ${this.code}`, this.token);
    remember(`pass ${this.code}`, pass ?? "");
  }

  /** @param {Partial<Progress>} changes */
  saveProgress(changes) {
    Object.assign(this.progress, changes);
    remember(`read ${this.code}`, JSON.stringify(this.progress));
  }

  /** Forget a seat that has been lost. The old token stays stored until there is a new one, so
   * that after a reload the table can say again what happened to it.
   * @param {boolean} maySitAgain whether the guest may come back as a newcomer */
  forgetSeat(maySitAgain) {
    this.saveProgress(noProgress());
    if (maySitAgain) this.token = "";
  }
}
