// Taps and keys. Each does one thing, and only to what was on the screen when it began.
import { byId, lastChange } from "./elements.js";

/** In milliseconds: nobody means to press what has been there for less, or presses twice in less. */
const MOMENT = 450;
/** Someone who drums for this long on what they can see does mean it. */
const DRUMMING = 1500;
/** In pixels. The next card is further away than this. */
const SAME_SPOT = 30;
/** A keyboard leaves less than this share of the screen's height. */
const KEYBOARD_LEAVES = 0.75;
/** In pixels. With less than this left, there is room only for what is being typed. */
const CRAMPED = 230;

/** A card that is not on offer is only a part of the table. */
const CONTROL = "button:not(.card[aria-disabled=true])";

/** The latest press. `what` is a key, or "tap". */
let press = { what: "", x: 0, y: 0, time: -Infinity, isRepeat: false };
let lastHeeded = -Infinity;
/** Whether a press has begun whose click is still to come. */
let isDown = false;

/** @param {string} what */
function begin(what, x = 0, y = 0, isHeldDown = false) {
  const time = performance.now();
  const isNear = what === press.what && Math.hypot(x - press.x, y - press.y) < SAME_SPOT;
  press = { what, x, y, time, isRepeat: isHeldDown || (isNear && time - press.time < MOMENT) };
}

/** Whether the latest press was meant for that element as it is now. @param {Element} target */
function isMeant(target, mayRepeat = false) {
  const changed = lastChange(target);
  const isDrumming = press.isRepeat && !mayRepeat;
  const waited = press.time - (isDrumming ? Math.max(changed, lastHeeded) : changed);
  if (waited < (isDrumming ? DRUMMING : MOMENT)) return false;
  lastHeeded = press.time;
  return true;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @param {import("./game.js").Game} game @param {MouseEvent} event */
function click(game, event) {
  const target = /** @type {Element} */ (event.target);
  const wasDown = isDown;
  isDown = false;
  if (target.closest("label, input")) return;
  if (!wasDown) begin(""); // A screen reader, or Enter in a field.
  const control = target.closest(CONTROL);
  if (event.detail) target.closest("button")?.blur(); // Or Enter would press it again.
  if (control) {
    // 11 and 22 are typed by pressing twice.
    if (!isMeant(control, !wasDown || control.matches(".digit"))) swallow(event);
  } else if (target.closest("#felt, #board, #own")) {
    event.stopPropagation(); // By then, the card under it may be on offer.
    if (isMeant(document.body)) game.skip();
  }
}

/** @param {import("./game.js").Game} game @param {KeyboardEvent} event */
function keydown(game, event) {
  const { hand } = game;
  const { key } = event;
  const target = /** @type {Element} */ (event.target);
  isDown = false;
  if (event.ctrlKey || event.altKey || event.metaKey || target.closest("input")) return;
  begin(key, 0, 0, event.repeat);
  if (target.matches(CONTROL) && /^(Enter| )$/.test(key)) {
    if (event.repeat) event.preventDefault();
    else isDown = true;
  } else if (target.closest("dialog")) return;
  else if (key === "Enter") {
    event.preventDefault();
    if (event.repeat) return;
    if (!hand.choice && isMeant(document.body)) game.skip();
    else if (hand.choice && isMeant(byId("go"))) hand.confirm();
  } else if (/^(\d|Backspace)$/.test(key)) {
    if (!event.repeat && isMeant(byId("go"), hand.choice?.kind === "number")) hand.press(key);
  } else if (/^Arrow(Left|Right)$/.test(key)) hand.moveFocus(key === "ArrowLeft" ? -1 : 1);
}

/** A phone lays its keyboard over the page, where no media query can see it. */
function fitKeyboard() {
  const { height, scale } = /** @type {VisualViewport} */ (visualViewport);
  const isUp = height * scale < KEYBOARD_LEAVES * document.documentElement.clientHeight;
  document.body.style.height = isUp ? `${height}px` : "";
  document.body.classList.toggle("typing", isUp);
  document.body.classList.toggle("cramped", isUp && height < CRAMPED);
  if (!isUp) return;
  scrollTo(0, 0);
  document.activeElement?.scrollIntoView({ block: "nearest" });
}

/** @param {import("./game.js").Game} game @param {() => void} stirred */
export function listen(game, stirred) {
  addEventListener("pointerdown", (event) => {
    begin("tap", event.clientX, event.clientY);
    isDown = true;
  });
  addEventListener("pointercancel", () => {
    isDown = false;
  });
  for (const type of ["click", "keydown"]) addEventListener(type, stirred, true);
  addEventListener("click", (event) => click(game, event), true);
  addEventListener("keydown", (event) => keydown(game, event));
  visualViewport?.addEventListener("resize", fitKeyboard);
}
