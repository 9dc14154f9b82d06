// Banners, hints, tips and passing news. They take turns in a row of their own.
import { button, byId, freshen, make, paragraph, refill, speak } from "./elements.js";
import { recall, remember } from "./memory.js";

/** In milliseconds: how long passing news stays, and how much longer for each letter. */
const [PASSING, EACH_LETTER] = [4000, 50];

/** @typedef {{ label: string, act: () => void }} Action */
/** @typedef {{ words: string, actions: Action[] }} Note */
/** By kind, oldest first. @type {Map<string, Note>} */
const notes = new Map();
/** The line of the note at which its page begins. */
let firstLine = 0;
let passing = 0;

/** Trouble on the line comes first, then whatever is newest, and a tip last. */
function kindShown() {
  if (notes.has("trouble")) return "trouble";
  return [...notes.keys()].filter((kind) => kind !== "tip").pop() ?? "tip";
}

function draw() {
  const kind = kindShown();
  const note = notes.get(kind);
  refill(byId("notes"), [kind, note], () => {
    firstLine = 0;
    freshen(byId("seats")); // The lobby's chairs move to make room.
    if (!note) return [];
    const buttons = note.actions.map(({ label, act }) => button(label, act));
    const more = button("More", () => turnPage(true), "more");
    const words = make("div", "words", paragraph(note.words));
    return [make("div", `note ${kind}`, words, more, ...buttons)];
  });
  turnPage(false);
}

/** What is too long for the room is shown a page of whole lines at a time.
 * @param {boolean} goesOn */
function turnPage(goesOn) {
  const text = byId("notes").querySelector("p");
  const [words, more] = [text?.parentElement, byId("notes").querySelector("button")];
  if (!text || !words || !more) return;
  const line = Number.parseFloat(getComputedStyle(text).lineHeight);
  more.hidden = true;
  more.hidden = text.offsetHeight <= words.clientHeight + 1;
  const lines = Math.floor((words.clientHeight + 1) / line);
  if (goesOn) {
    clearTimeout(passing);
    firstLine += lines;
  }
  if (more.hidden || (firstLine + 0.5) * line > text.offsetHeight) firstLine = 0;
  text.style.translate = `0 ${-firstLine * line}px`;
  words.style.clipPath = more.hidden ? "" : `inset(0 0 ${words.clientHeight - lines * line}px)`;
}
new ResizeObserver(() => turnPage(false)).observe(byId("notes"));

/** There is one note of each kind. Empty words take it away.
 * @param {string} kind @param {string} words @param {Action[]} actions */
export function setNote(kind, words, actions = [{ label: "OK", act: () => setNote(kind, "") }]) {
  if ((notes.get(kind)?.words ?? "") === words) return;
  notes.delete(kind);
  if (words) notes.set(kind, { words, actions });
  speak(words);
  draw();
}

export function clearNotes() {
  notes.clear();
  draw();
}

/** The next is shown once the first has been dealt with.
 * @param {Lobby["banners"]} banners @param {(offered: Button) => void} press */
export function setBanners([first], press) {
  const offered = first?.button;
  const actions = offered ? [{ label: offered.label, act: () => press(offered) }] : [];
  setNote("banner", first?.words ?? "", actions);
}

/** @param {string} words */
export function showBriefly(words) {
  clearTimeout(passing);
  notes.delete("passing");
  setNote("passing", words);
  passing = setTimeout(() => setNote("passing", ""), PASSING + EACH_LETTER * words.length);
}

/** More is added to it, until it is closed. @param {string} words */
export function showUntilClosed(words) {
  const before = notes.get("lasting")?.words ?? "";
  if (!before.includes(words)) setNote("lasting", `${before} ${words}`.trim());
}

let tipShown = "";

/** Each is shown once, until it is closed or the deal moves on. @param {Tip | null} tip */
export function showTip(tip) {
  if (tipShown && tipShown !== tip?.name) remember(`tip ${tipShown}`, "seen");
  tipShown = tip?.name ?? "";
  /** @param {string} key */
  const dismiss = (key) => () => {
    remember(key, "seen");
    setNote("tip", "");
  };
  const isWanted = tip && !recall("tips") && !recall(`tip ${tip.name}`);
  setNote("tip", isWanted ? tip.words : "", [
    { label: "OK", act: dismiss(`tip ${tipShown}`) },
    { label: "No tips", act: dismiss("tips") },
  ]);
}
