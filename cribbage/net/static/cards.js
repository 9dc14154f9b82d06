// Draws playing cards, 100 units wide and 140 high. index.html has the suits and the courts.
import { asImage, make, makeSvg } from "./elements.js";

const LEFT = 39;
const CENTRE = 50;
const RIGHT = 61;
const HALFWAY_DOWN = 70;
const UPSIDE_DOWN = `rotate(180 ${CENTRE} ${HALFWAY_DOWN})`;

/** @param {number[]} rows */
const pairs = (...rows) => rows.flatMap((y) => [LEFT, RIGHT].map((x) => [x, y]));
/** @param {number[]} rows */
const singles = (...rows) => rows.map((y) => [CENTRE, y]);
/** The x and y of each pip, by rank. @type {Record<string, number[][]>} */
const PIPS = {
  2: singles(34, 106),
  3: singles(34, 70, 106),
  4: pairs(34, 106),
  5: [...pairs(34, 106), ...singles(70)],
  6: pairs(34, 70, 106),
  7: [...pairs(34, 70, 106), ...singles(52)],
  8: [...pairs(34, 70, 106), ...singles(52, 88)],
  9: [...pairs(25, 55, 85, 115), ...singles(70)],
  T: [...pairs(25, 55, 85, 115), ...singles(40, 100)],
};

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size) {
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return makeSvg("use", { href: `#suit-${suit}`, ...box });
}

/** Make the rank and the small pip in the top left corner.
 * @param {string} rank @param {string} suit */
function corner(rank, suit) {
  const place = { x: 17, y: 33 };
  const narrowed = { ...place, textLength: 29, lengthAdjust: "spacingAndGlyphs" };
  const text = rank === "T" ? makeSvg("text", narrowed, "10") : makeSvg("text", place, rank);
  return [text, pip(suit, 17, 50, 22)];
}

/** Make the middle of a card: one big pip, a pattern of pips, or a court card's picture.
 * @param {string} rank @param {string} suit */
function middle(rank, suit) {
  if (rank === "A") return [pip(suit, CENTRE, HALFWAY_DOWN, 42)];
  if (PIPS[rank]) {
    const size = PIPS[rank].length > 8 ? 15.5 : 17.5;
    return PIPS[rank].map(([x, y]) => {
      const transform = `rotate(180 ${x} ${y})`;
      return makeSvg("g", y > HALFWAY_DOWN ? { transform } : {}, pip(suit, x, y, size));
    });
  }
  const topHalf = { href: `#court-${rank}`, x: 30, y: 23, width: 40, height: 47.3 };
  return [
    makeSvg("rect", { class: "court", x: 30, y: 20, width: 40, height: 100, rx: 3 }),
    makeSvg("use", topHalf),
    makeSvg("use", { ...topHalf, transform: UPSIDE_DOWN }),
  ];
}

/** Make a card that lies face up: a picture or, with the tag "button", one that can be chosen.
 * @param {Face} face */
export function card(face, tag = "span") {
  const [rank, suit] = face.card;
  const drawing = makeSvg(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": "true" },
    ...middle(rank, suit),
    ...corner(rank, suit),
    makeSvg("g", { transform: UPSIDE_DOWN }, ...corner(rank, suit)),
  );
  const element = make(tag, "HD".includes(suit) ? "card red" : "card", drawing);
  element.dataset.card = face.card;
  element.setAttribute("aria-label", face.spoken);
  return tag === "span" ? asImage(element, face.spoken) : element;
}

export const cardBack = () => make("span", "card back");
