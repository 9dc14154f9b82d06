// Filters taps and keys, so that each does one thing, and only to what was on the screen when it
// began. Without this, a tap that was meant to end a pause could play the card that appears next.
import { byId, lastChangeTime } from "./elements.js";

/** Nobody means to press what has been there for less than this, or to press twice within it. */
const REACTION_MS = 450;
/** Someone who keeps tapping one thing for this long does mean it. */
const DRUMMING_MS = 1500;
/** A run of presses has ended once there has been none for this long. */
const END_OF_RUN_MS = 850;
/** Two taps this close are on the same spot. The next card is further away. */
const SAME_SPOT_PIXELS = 30;
/** A phone's keyboard leaves less than this share of the screen's height. */
const SHARE_ABOVE_KEYBOARD = 0.75;
/** With less height than this, there is room only for what is being typed. */
const CRAMPED_PIXELS = 230;

/** Any button is a control, except a card that is not on offer, which is part of the table. */
const CONTROL = "button:not(.card[aria-disabled=true])";
const TABLE = "#felt, #board, #own";

/** The latest press. `what` is the name of a key, or "tap". */
let press = { what: "", x: 0, y: 0, time: -Infinity, isRepeat: false };
let lastAcceptedTime = -Infinity;
/** Whether the latest press is one of a run that began while nothing was asked of the guest. */
let isHurrying = false;
/** Whether a press has begun whose click event is still to come. */
let isClickDue = false;

/** Record the start of a press, and whether it only repeats the one before. @param {string} what */
function beginPress(what, x = 0, y = 0, isHeldDown = false) {
  const time = performance.now();
  const isSameSpot = what === press.what && Math.hypot(x - press.x, y - press.y) < SAME_SPOT_PIXELS;
  const isRepeat = isHeldDown || (isSameSpot && time - press.time < REACTION_MS);
  press = { what, x, y, time, isRepeat };
}

/** Note whether a press that is about to begin starts or carries on a run that hurries a pause.
 * @param {import("./game.js").Game} game @param {string} what */
function noteHurrying(game, what) {
  const isSameRun = what === press.what && performance.now() - press.time < END_OF_RUN_MS;
  const isInAPause = game.current !== undefined && !game.hand.choice;
  isHurrying = isInAPause || (isHurrying && isSameRun);
}

/** Return whether the latest press must not choose anything, and if so tell the guest why.
 * @param {import("./game.js").Game} game */
function refuseIfHurrying(game) {
  if (!isHurrying || !game.hand.choice) return false;
  game.hand.sayFor(END_OF_RUN_MS, "Your turn. Wait a moment, then choose");
  return true;
}

/** Return whether the latest press was meant for an element as it is now, and note it if so.
 * @param {Element} target @param {boolean} mayRepeat whether a quick second press counts too */
function acceptPress(target, mayRepeat = false) {
  const changed = lastChangeTime(target);
  const isDrumming = press.isRepeat && !mayRepeat;
  const earliest = isDrumming
    ? Math.max(changed, lastAcceptedTime) + DRUMMING_MS
    : changed + REACTION_MS;
  if (press.time < earliest) return false;
  lastAcceptedTime = press.time;
  return true;
}

/** See a click before its target does. Stop one that was not meant, or take it as "skip ahead".
 * @param {import("./game.js").Game} game @param {MouseEvent} event */
function filterClick(game, event) {
  const target = /** @type {Element} */ (event.target);
  // A click with no press before it comes from a screen reader, or from Enter in a field.
  const isWithoutPress = !isClickDue;
  isClickDue = false;
  if (target.closest("label, input")) return;
  if (isWithoutPress) {
    isHurrying = false;
    beginPress("");
  }
  const isByPointer = event.detail > 0;
  if (isByPointer) target.closest("button")?.blur(); // Or Enter would press it again.
  const control = target.closest(CONTROL);
  if (control) {
    const mayRepeat = isWithoutPress || control.matches(".digit"); // 11 is two quick presses.
    const isHurried = control.matches(".card, .digit") && refuseIfHurrying(game);
    if (isHurried || !acceptPress(control, mayRepeat)) {
      event.preventDefault();
      event.stopPropagation();
    }
  } else if (target.closest(TABLE)) {
    event.stopPropagation(); // Once the pause ends, the card under the finger may be on offer.
    if (acceptPress(document.body)) game.skipAhead();
  }
}

/** Let the keyboard play: digits choose, Enter confirms or skips ahead, and arrows move the focus.
 * @param {import("./game.js").Game} game @param {KeyboardEvent} event */
function handleKey(game, event) {
  const { key, repeat: isHeldDown } = event;
  const target = /** @type {Element} */ (event.target);
  isClickDue = false;
  if (event.ctrlKey || event.altKey || event.metaKey || target.closest("input")) return;
  noteHurrying(game, key);
  beginPress(key, 0, 0, isHeldDown);
  if (target.matches(CONTROL) && (key === "Enter" || key === " ")) {
    // The browser turns this into a click, which is filtered like any other.
    if (isHeldDown) event.preventDefault();
    else isClickDue = true;
    return;
  }
  if (target.closest("dialog")) return;
  if (key === "Enter") {
    event.preventDefault();
    if (!isHeldDown) pressEnter(game);
  } else if (/^\d$/.test(key) || key === "Backspace") {
    const isClaim = game.hand.choice?.kind === "number";
    if (isHeldDown || refuseIfHurrying(game)) return;
    if (acceptPress(byId("go"), isClaim)) game.hand.pressKey(key);
  } else if (key === "ArrowLeft" || key === "ArrowRight") {
    game.hand.moveFocus(key === "ArrowLeft" ? -1 : 1);
  }
}

/** @param {import("./game.js").Game} game */
function pressEnter(game) {
  if (game.hand.choice) {
    if (acceptPress(byId("go"))) game.hand.confirm();
  } else if (acceptPress(document.body)) {
    game.skipAhead();
  }
}

/** Shrink the page to the room above a phone's keyboard, which no media query can see. */
function fitAboveKeyboard() {
  const { height, scale } = /** @type {VisualViewport} */ (visualViewport);
  const isKeyboardUp =
    height * scale < SHARE_ABOVE_KEYBOARD * document.documentElement.clientHeight;
  document.body.style.height = isKeyboardUp ? `${height}px` : "";
  document.body.classList.toggle("typing", isKeyboardUp);
  document.body.classList.toggle("cramped", isKeyboardUp && height < CRAMPED_PIXELS);
  if (!isKeyboardUp) return;
  scrollTo(0, 0);
  document.activeElement?.scrollIntoView({ block: "nearest" });
}

/** @param {import("./game.js").Game} game @param {() => void} onActivity for any tap or key */
export function listenForInput(game, onActivity) {
  addEventListener("pointerdown", (event) => {
    if (/** @type {Element} */ (event.target).closest(TABLE)) noteHurrying(game, "tap");
    else isHurrying = false;
    beginPress("tap", event.clientX, event.clientY);
    isClickDue = true;
  });
  addEventListener("pointercancel", () => {
    isClickDue = false;
  });
  addEventListener("click", onActivity, { capture: true });
  addEventListener("keydown", onActivity, { capture: true });
  addEventListener("click", (event) => filterClick(game, event), { capture: true });
  addEventListener("keydown", (event) => handleKey(game, event));
  visualViewport?.addEventListener("resize", fitAboveKeyboard);
}
