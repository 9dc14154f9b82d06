// Makes and finds elements. Whatever a person wrote goes in as text, and never as markup.

const SPEECH_KEPT = 30_000;

/** @param {string} id */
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
export function draw(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** A drawing, with the words that a screen reader says for it.
 * @template {Element} T @param {T} element @param {string} words */
export function pictured(element, words) {
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", words);
  return element;
}

/** @param {string} label @param {() => void} act */
export function button(label, act, className = "") {
  const element = make("button", className, label);
  element.setAttribute("type", "button");
  element.addEventListener("click", act);
  return element;
}

/** @param {string} words */
export const paragraph = (words) => make("p", "", words);

/** @param {Line} told */
export function line(told) {
  const element = make("p", "line", make("span", "", told.words));
  if (told.right) element.append(make("span", "right", told.right));
  element.classList.toggle("indent", told.indent);
  element.classList.toggle("gap", told.gap);
  return element;
}

/** Draw again only what has changed, so that the rest keeps its focus and does not move.
 * @param {HTMLElement} element @param {unknown} state @param {() => (Node | string)[]} children */
export function refill(element, state, children) {
  const drawn = JSON.stringify(state);
  if (element.dataset.drawn === drawn) return;
  element.dataset.drawn = drawn;
  element.replaceChildren(...children());
  freshen(element);
}

/** When each part of the page last changed under a finger. @type {WeakMap<Element, number>} */
const changes = new WeakMap();

/** What is in it has just appeared, moved, or come to mean something else.
 * @param {Element} element */
export function freshen(element) {
  changes.set(element, performance.now());
}

/** @param {Element | null} element @returns {number} */
export function lastChange(element) {
  if (!element) return -Infinity;
  return Math.max(changes.get(element) ?? -Infinity, lastChange(element.parentElement));
}

/** Have a screen reader say it. @param {string} words */
export function speak(words) {
  if (!words) return;
  const said = paragraph(words);
  byId("speech").append(said);
  setTimeout(() => said.remove(), SPEECH_KEPT);
}
