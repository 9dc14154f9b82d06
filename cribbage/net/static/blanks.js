// Fills in the blanks in the server's sentences. `{2}` is the name of seat 2, as it stands on that
// seat's plate, and `{tap}` is the word for what this device does.

export const HAS_MOUSE = matchMedia("(hover: hover)");

/** The form of each seat's name that is in use. @type {string[]} */
const names = [];

/** Put on a seat's plate the longest form of its name that fits.
 * @param {HTMLElement} element @param {number} seat @param {string[]} forms the longest first */
export function fitName(element, seat, forms) {
  const isHidden = !element.clientWidth;
  if (isHidden && forms.includes(names[seat])) return; // It cannot be measured now.
  for (const form of forms) {
    names[seat] = form;
    element.textContent = form;
    if (element.scrollWidth <= element.clientWidth) return;
  }
}

/** @param {string} sentence */
export function fillIn(sentence) {
  const tap = HAS_MOUSE.matches ? "click" : "tap";
  return sentence.replace(/{(\d|tap)}/g, (_, blank) => (blank === "tap" ? tap : names[blank]));
}
