// Banners, tips, hints and passing news. They lie over the board, so that nothing else moves.
import { button, byId, make, paragraph, refill } from "./elements.js";
import { recall, remember } from "./memory.js";

const PASSING = 5000;

/** @type {Lobby["banners"]} */
let ofTheTable = [];
let trouble = "";
/** @type {(offered: Button) => void} */
let press = () => {};

function drawBanners() {
  // What the table last said may be untrue while there is trouble in reaching it.
  const banners = trouble ? [{ words: trouble, button: null }] : ofTheTable;
  refill(byId("banners"), banners, () =>
    banners.map(({ words, button: offered }) => {
      const act = offered ? button(offered.label, () => press(offered)) : "";
      return make("div", "note banner", paragraph(words), act);
    }),
  );
}

/** @param {Lobby["banners"]} banners @param {(offered: Button) => void} pressed */
export function setBanners(banners, pressed) {
  [ofTheTable, press, trouble] = [banners, pressed, ""];
  drawBanners();
}

/** It stays until the table is heard from again. @param {string} words */
export function setTrouble(words) {
  trouble = words;
  drawBanners();
}

/** One note of each name, which can be closed. Empty words take it away.
 * @param {string} name @param {string} words @param {HTMLElement[]} buttons */
export function setAside(name, words, ...buttons) {
  const old = [...byId("asides").children].find((note) => note.classList.contains(name));
  if (old?.firstChild?.textContent === words) return old;
  old?.remove();
  if (!words) return undefined;
  const note = make("div", `note ${name}`, paragraph(words), ...buttons);
  if (!buttons.length) {
    const close = button("×", () => note.remove(), "close");
    close.setAttribute("aria-label", "Close");
    note.append(close);
  }
  byId("asides").prepend(note);
  return note;
}

/** @param {string} words */
export function showBriefly(words) {
  setAside("passing", "");
  const note = setAside("passing", words);
  setTimeout(() => note?.remove(), PASSING);
}

/** More is added to it, until it is closed. @param {string} words */
export function showUntilClosed(words) {
  const before = byId("asides").querySelector(".lasting p")?.textContent ?? "";
  if (!before.includes(words)) setAside("lasting", `${before} ${words}`.trim());
}

let tipShown = "";

/** Each is shown once, until it is closed or the deal moves on. @param {Tip | null} tip */
export function showTip(tip) {
  if (tipShown && tipShown !== tip?.name) remember(`tip ${tipShown}`, "seen");
  tipShown = tip?.name ?? "";
  if (!tip || recall("tips") || recall(`tip ${tip.name}`)) {
    setAside("tip", "");
    return;
  }
  /** @param {string} key */
  const dismiss = (key) => () => {
    remember(key, "seen");
    showTip(tip);
  };
  setAside(
    "tip",
    tip.words,
    button("OK", dismiss(`tip ${tip.name}`)),
    button("No tips", dismiss("tips")),
  );
}
