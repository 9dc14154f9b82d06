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

/** The code in a link, in a whole invitation or alone, spelled one way. @param {string} text */
export function readCode(text) {
  const tidy = text.normalize("NFKC").toUpperCase();
  const found = /#\s*(\w{4}\W?\w{4})/.exec(tidy) ?? /.*\b(\w{4}-\w{4})\b/s.exec(tidy);
  const letters = (found?.[1] ?? tidy).replace(/[^0-9A-Z]/g, "");
  return letters.replace(/[IL]/g, "1").replace(/O/g, "0").slice(0, 20);
}

/** The token for one table's seat, and how far its player has read. */
export class Ticket {
  /** @param {string} code */
  constructor(code) {
    this.code = code;
    this.token = recall(`seat ${code}`);
    /** @type {{ game: number, read: number | null, notices: number }} */
    this.place = { game: 0, read: null, notices: 0 };
    try {
      Object.assign(this.place, JSON.parse(recall(`read ${code}`)));
    } catch {
      // Nothing has been read yet.
    }
  }

  /** crypto.randomUUID is withheld on a plain http:// address, but this is not. */
  makeToken() {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    this.token ||= Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    remember(`seat ${this.code}`, this.token);
  }

  /** @param {Partial<Ticket["place"]>} place */
  mark(place) {
    remember(`read ${this.code}`, JSON.stringify(Object.assign(this.place, place)));
  }

  forget() {
    remember(`seat ${this.code}`, "");
    remember(`read ${this.code}`, "");
  }
}
