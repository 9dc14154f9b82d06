// Makes and finds elements. Whatever a person wrote goes in as text, and never as markup.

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

/** @param {string} label @param {() => void} act */
export function button(label, act) {
  const element = make("button", "", label);
  element.setAttribute("type", "button");
  element.addEventListener("click", act);
  return element;
}

/** @param {Face} face @param {string} className @param {string} [tag] */
export function card(face, className, tag = "span") {
  const element = make(tag, `${className}${face.red ? " red" : ""}`, face.label);
  element.setAttribute("aria-label", face.spoken);
  if (tag === "span") element.setAttribute("role", "img");
  return element;
}

/** @param {Line} told */
export function line(told) {
  const parts = told.parts.map((part) => (typeof part === "string" ? part : card(part, "")));
  const style = `line${told.indent ? " indent" : ""}${told.gap ? " gap" : ""}`;
  return make("p", style, make("span", "", ...parts), make("span", "right", told.right));
}

/** Add to the log, and have a screen reader say it. @param {Line[]} lines */
export function tell(lines, aloud = true) {
  const log = byId("log");
  log.append(...lines.map(line));
  log.scrollTop = log.scrollHeight;
  if (!aloud || !lines.length) return;
  /** @param {string | Face} part */
  const say = (part) => (typeof part === "string" ? part : `${part.spoken} `);
  const words = lines.map((told) => `${told.parts.map(say).join("")} ${told.right}`);
  const news = make("p", "", words.join(" "));
  byId("news").append(news);
  setTimeout(() => news.remove(), 30_000);
}
