// Makes and finds elements. Whatever a person wrote goes in as text, and never as markup.

/** A screen reader is given this long to say something, before the words are taken away. */
const SPEECH_KEPT_MS = 30_000;

/** Find an element. It is typed as an input, so that callers may use `value` and `disabled`.
 * @param {string} id */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children */
export function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** Mark an element as one picture, for which a screen reader says these words.
 * @template {Element} T @param {T} element @param {string} words */
export function asImage(element, words) {
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", words);
  return element;
}

/** @param {string} label @param {() => void} onClick */
export function button(label, onClick, className = "") {
  const element = make("button", className, label);
  element.setAttribute("type", "button");
  element.addEventListener("click", onClick);
  return element;
}

/** @param {string} words */
export const paragraph = (words) => make("p", "", words);

/** Make one line of the log or of a review, with any points at its right. @param {Line} line */
export function textLine(line) {
  const element = make("p", "line", make("span", "", line.words));
  if (line.right) element.append(make("span", "right", line.right));
  element.classList.toggle("indent", line.indent);
  element.classList.toggle("gap", line.gap);
  return element;
}

/** Choose the layout that page.css uses. @param {"join" | "lobby" | "game" | "end"} stage */
export function setStage(stage) {
  document.querySelector("main")?.setAttribute("data-stage", stage);
}

/** Replace an element's children, unless `state` is the same as when they were last made.
 * What is left alone keeps its focus, and does not move.
 * @param {HTMLElement} element @param {unknown} state
 * @param {() => (Node | string)[]} makeChildren */
export function redrawIfChanged(element, state, makeChildren) {
  const drawn = JSON.stringify(state);
  if (element.dataset.drawn === drawn) return;
  element.dataset.drawn = drawn;
  element.replaceChildren(...makeChildren());
  markChanged(element);
}

/** @type {WeakMap<Element, number>} */
const changeTimes = new WeakMap();

/** Note that what is in an element has just appeared, moved, or come to mean something else.
 * input.js ignores a press on it for a moment, since that was aimed at what was there before.
 * @param {Element} element */
export function markChanged(element) {
  changeTimes.set(element, performance.now());
}

/** Return when an element, or any that contains it, was last marked as changed.
 * @param {Element | null} element @returns {number} */
export function lastChangeTime(element) {
  if (!element) return -Infinity;
  return Math.max(changeTimes.get(element) ?? -Infinity, lastChangeTime(element.parentElement));
}

/** Have a screen reader say these words. @param {string} words */
export function speak(words) {
  if (!words) return;
  const said = paragraph(words);
  byId("speech").append(said);
  setTimeout(() => said.remove(), SPEECH_KEPT_MS);
}
