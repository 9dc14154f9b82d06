// What this browser keeps. If it refuses storage, that lasts only as long as the page.

/** @type {Map<string, string>} */
const meanwhile = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return meanwhile.get(key) ?? localStorage.getItem(`cribbage ${key}`) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`cribbage ${key}`, value);
  } catch {
    meanwhile.set(key, value);
  }
}

/** From a link, a whole invitation or a code alone. The code is spelled one way.
 * @param {string} text @returns {Link} */
export function readLink(text) {
  const tidy = text.normalize("NFKC");
  const found =
    /#\s*(\w{4}\W?\w{4})(?:\/([\w-]+))?/.exec(tidy) ??
    /.*\b(\w{4}-\w{4})\b(?:\/([\w-]+))?/s.exec(tidy);
  const letters = (found?.[1] ?? tidy).toUpperCase().replace(/[^0-9A-Z]/g, "");
  const code = letters.replace(/[IL]/g, "1").replace(/O/g, "0").slice(0, 20);
  return { code, pass: found?.[2] ?? null };
}

/** 128 bits. crypto.randomUUID is withheld on a plain http:// address, but this is not. */
export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @typedef {{ game: number, read: number | null, notices: number, waiting: Entry[] }} Kept */
/** @returns {Kept} */
const nothing = () => ({ game: 0, read: null, notices: 0, waiting: [] });

/** The token for one table's seat, how far its player has read, and what is yet to be sent. */
export class Ticket {
  /** @param {string} code */
  constructor(code) {
    this.code = code;
    this.token = recall(`seat ${code}`);
    this.kept = nothing();
    try {
      Object.assign(this.kept, JSON.parse(recall(`read ${code}`)));
    } catch {
      // Nothing has been read yet.
    }
  }

  makeToken() {
    this.token ||= randomHex();
    remember(`seat ${this.code}`, this.token);
  }

  /** @param {Partial<Kept>} more */
  keep(more) {
    remember(`read ${this.code}`, JSON.stringify(Object.assign(this.kept, more)));
  }

  /** The token stays stored until there is another, so that a reload is told the same.
   * @param {boolean} maySitAgain as a newcomer, which takes a new token */
  lose(maySitAgain) {
    this.keep(nothing());
    if (maySitAgain) this.token = "";
  }
}
