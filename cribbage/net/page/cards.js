// Draws playing cards, 100 units wide and 140 high. index.html has the suits and the courts.
import { draw, make, pictured } from "./elements.js";

const [LEFT, CENTRE, RIGHT] = [39, 50, 61];
/** @param {number[]} rows */
const pairs = (...rows) => rows.flatMap((y) => [LEFT, RIGHT].map((x) => [x, y]));
/** @param {number[]} rows */
const singles = (...rows) => rows.map((y) => [CENTRE, y]);
/** @type {Record<string, number[][]>} */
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
const UPSIDE_DOWN = "rotate(180 50 70)";

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size) {
  const place = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return draw("use", { href: `#suit-${suit}`, ...place });
}

/** @param {string} rank @param {string} suit */
function index(rank, suit) {
  const narrowed = { textLength: 29, lengthAdjust: "spacingAndGlyphs" };
  const letter = rank === "T" ? "10" : rank;
  const text = draw("text", { x: 17, y: 33, ...(rank === "T" ? narrowed : {}) }, letter);
  return [text, pip(suit, 17, 50, 22)];
}

/** @param {string} rank @param {string} suit */
function middle(rank, suit) {
  if (rank === "A") return [pip(suit, 50, 70, 42)];
  if (PIPS[rank]) {
    const size = PIPS[rank].length > 8 ? 15.5 : 17.5;
    return PIPS[rank].map(([x, y]) => {
      return draw("g", y > 70 ? { transform: `rotate(180 ${x} ${y})` } : {}, pip(suit, x, y, size));
    });
  }
  const half = { href: `#court-${rank}`, x: 30, y: 23, width: 40, height: 47.3 };
  return [
    draw("rect", { class: "court", x: 30, y: 20, width: 40, height: 100, rx: 3 }),
    draw("use", half),
    draw("use", { ...half, transform: UPSIDE_DOWN }),
  ];
}

/** @param {Face} face */
export function card(face, tag = "span") {
  const [rank, suit] = face.card;
  const drawing = draw(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": "true" },
    ...middle(rank, suit),
    ...index(rank, suit),
    draw("g", { transform: UPSIDE_DOWN }, ...index(rank, suit)),
  );
  const element = make(tag, "HD".includes(suit) ? "card red" : "card", drawing);
  element.dataset.card = face.card;
  element.setAttribute("aria-label", face.spoken);
  return tag === "span" ? pictured(element, face.spoken) : element;
}

export const back = () => make("span", "card back");
