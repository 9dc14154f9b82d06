// Shows banners, hints, tips and passing news, one at a time, in a row of their own.
import { button, byId, make, markChanged, paragraph, redrawIfChanged, speak } from "./elements.js";
import { recall, remember } from "./storage.js";

/** Passing news stays for this long, and a little longer for each letter. */
const PASSING_MS = 4000;
const EACH_LETTER_MS = 50;

/** @typedef {{ label: string, onClick: () => void }} Action */
/** @typedef {{ words: string, actions: Action[] }} Note */
/** The one note of each kind, oldest first. @type {Map<string, Note>} */
const notes = new Map();
/** A long note is shown a page at a time. This is the line at which its present page begins. */
let firstLine = 0;
let passingTimer = 0;

/** Return which note to show: trouble with the connection, or the newest, or last of all a tip. */
function kindToShow() {
  if (notes.has("trouble")) return "trouble";
  return [...notes.keys()].filter((kind) => kind !== "tip").pop() ?? "tip";
}

function draw() {
  const kind = kindToShow();
  const note = notes.get(kind);
  redrawIfChanged(byId("notes"), [kind, note], () => {
    firstLine = 0;
    markChanged(byId("seats")); // The lobby's chairs move to make room.
    if (!note) return [];
    const words = make("div", "words", paragraph(note.words));
    const more = button("More", () => drawPage({ turn: true }), "more");
    const buttons = note.actions.map(({ label, onClick }) => button(label, onClick));
    return [make("div", `note ${kind}`, words, more, ...buttons)];
  });
  drawPage();
}

/** Show as many whole lines of the note as fit, with a More button if that is not all of it.
 * With `turn`, go on to the next page, or from the last back to the first. */
function drawPage({ turn = false } = {}) {
  const text = byId("notes").querySelector("p");
  const box = text?.parentElement;
  const more = byId("notes").querySelector("button");
  if (!text || !box || !more) return;
  const lineHeight = Number.parseFloat(getComputedStyle(text).lineHeight);
  // The text is first measured without the button, which takes some of its room. Sizes are
  // rounded, so each is allowed one pixel.
  more.hidden = true;
  const fits = text.offsetHeight <= box.clientHeight + 1;
  more.hidden = fits;
  const linesInPage = Math.floor((box.clientHeight + 1) / lineHeight);
  if (turn) {
    clearTimeout(passingTimer); // It is being read, so it stays until it is closed.
    firstLine += linesInPage;
  }
  const isPastTheEnd = (firstLine + 0.5) * lineHeight > text.offsetHeight;
  if (fits || isPastTheEnd) firstLine = 0;
  text.style.translate = `0 ${-firstLine * lineHeight}px`;
  const partOfALine = box.clientHeight - linesInPage * lineHeight;
  box.style.clipPath = fits ? "" : `inset(0 0 ${partOfALine}px)`;
}
new ResizeObserver(() => drawPage()).observe(byId("notes"));

/** Set the note of one kind, with an OK button unless others are given. "" takes it away.
 * @param {string} kind @param {string} words @param {Action[]} [actions] */
export function setNote(kind, words, actions) {
  if ((notes.get(kind)?.words ?? "") === words) return;
  const ok = { label: "OK", onClick: () => setNote(kind, "") };
  notes.delete(kind); // So that it becomes the newest.
  if (words) notes.set(kind, { words, actions: actions ?? [ok] });
  speak(words);
  draw();
}

export function clearNotes() {
  notes.clear();
  draw();
}

/** Show the first of the lobby's banners. The next comes up once that one has been dealt with.
 * @param {Lobby["banners"]} banners @param {(offered: Button) => void} pressButton */
export function setBanners([first], pressButton) {
  const offered = first?.button;
  const actions = offered ? [{ label: offered.label, onClick: () => pressButton(offered) }] : [];
  setNote("banner", first?.words ?? "", actions);
}

/** @param {string} words */
export function showBriefly(words) {
  clearTimeout(passingTimer);
  notes.delete("passing"); // The same words a second time are news again.
  setNote("passing", words);
  const milliseconds = PASSING_MS + EACH_LETTER_MS * words.length;
  passingTimer = setTimeout(() => setNote("passing", ""), milliseconds);
}

/** Show words until the guest closes them, after any others that are still there.
 * @param {string} words */
export function showUntilClosed(words) {
  const before = notes.get("lasting")?.words ?? "";
  if (!before.includes(words)) setNote("lasting", `${before} ${words}`.trim());
}

let currentTipName = "";

/** Show a frame's tip, unless this browser has had it before or wants none.
 * A tip counts as seen once it is closed, or once the deal moves on. @param {Tip | null} tip */
export function showTip(tip) {
  if (currentTipName && currentTipName !== tip?.name) remember(`tip ${currentTipName}`, "seen");
  currentTipName = tip?.name ?? "";
  const thisTip = `tip ${currentTipName}`;
  const allTips = "tips";
  /** @param {string} key */
  const dismiss = (key) => {
    remember(key, "seen");
    setNote("tip", "");
  };
  const isWanted = tip && !recall(allTips) && !recall(thisTip);
  setNote("tip", isWanted ? tip.words : "", [
    { label: "OK", onClick: () => dismiss(thisTip) },
    { label: "No tips", onClick: () => dismiss(allTips) },
  ]);
}
