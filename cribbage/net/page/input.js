// Taps and keys: a double one acts once, and Enter does what the main button does.
import { byId } from "./elements.js";

const DOUBLE_WITHIN = 400;
/** In pixels. The next card is further away than this. */
const SAME_SPOT = 30;

let last = { time: -DOUBLE_WITHIN, x: 0, y: 0, what: "" };

/** @param {string} what @param {number} x @param {number} y */
function isSecond(what, x = 0, y = 0) {
  const time = performance.now();
  const isNear = what === last.what && Math.hypot(x - last.x, y - last.y) < SAME_SPOT;
  if (isNear && time - last.time < DOUBLE_WITHIN) return true;
  last = { time, x, y, what };
  return false;
}

/** @param {import("./game.js").Game} game @param {() => void} stirred */
export function listen(game, stirred) {
  /** @param {MouseEvent} event */
  const tapped = (event) => {
    const target = /** @type {Element} */ (event.target);
    stirred();
    if (!event.detail || target.closest("label, input")) return; // A key, or a screen reader.
    const isDigit = target.matches(".digit") && last.what === "digit";
    if (isSecond("tap", event.clientX, event.clientY) && !isDigit) {
      event.preventDefault();
      event.stopPropagation();
    }
    if (target.matches(".digit")) last.what = "digit"; // 11 and 22 are typed so.
    target.closest("button")?.blur(); // Or Enter would press it again.
  };
  addEventListener("click", tapped, true);
  for (const id of ["felt", "board", "hand"]) {
    byId(id).addEventListener("click", () => game.skip(), true);
  }

  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    stirred();
    if (event.ctrlKey || event.altKey || event.metaKey || target.closest("input, dialog")) return;
    const { hand } = game;
    const isForButton =
      target.matches("button:not(#go)") && !(hand.isComplete && target.closest("#own"));
    const isAChoice = /^(\d|Enter)$/.test(event.key) && hand.choice?.kind !== "number";
    if (event.repeat ? isAChoice : isAChoice && isSecond(event.key)) event.preventDefault();
    else if (event.key === "Enter" && !isForButton) {
      event.preventDefault();
      isSecond(event.key);
      if (hand.choice) hand.confirm();
      else game.skip();
    } else if (hand.press(event.key)) event.preventDefault();
  });

  // Safari lays its keyboard over the page, and does not make the page shorter.
  visualViewport?.addEventListener("resize", () => {
    const isZoomed = (visualViewport?.scale ?? 1) > 1;
    document.body.style.height = isZoomed ? "" : `${visualViewport?.height}px`;
    if (!isZoomed) scrollTo(0, 0);
  });
}
