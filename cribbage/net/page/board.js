// Draws the board: lanes that wind through streets of holes, with two pegs in each.
import { byId, draw, pictured } from "./elements.js";

const WIDTH = 400;
const EDGE = 7;
const LANE = 9;
const BETWEEN_STREETS = 9;
const SIDE = 31;
/** In holes: the space after every fifth. */
const BREAK = 0.7;
/** Each lane's pegs have a shape as well as a colour. */
const SHAPES = [
  "M-5 0a5 5 0 0 1 10 0 5 5 0 0 1-10 0",
  "M-4.4-4.4h8.8v8.8h-8.8z",
  "M0-6l6 6-6 6-6-6z",
];

/** @param {number} lane */
export function pegMark(lane) {
  const shape = draw("path", { d: SHAPES[lane] });
  return draw(
    "svg",
    { class: `mark lane${lane}`, viewBox: "-7 -7 14 14", "aria-hidden": "true" },
    shape,
  );
}

class Layout {
  /** @param {number} target @param {number} lanes */
  constructor(target, lanes) {
    this.target = target;
    this.lanes = lanes;
    this.perStreet = target > 61 ? 40 : 30;
    this.streets = (target - 1) / this.perStreet;
    this.pitch = (WIDTH - 2 * SIDE) / (this.perStreet - 1 + BREAK * (this.perStreet / 5 - 1));
    this.rise = lanes * LANE + BETWEEN_STREETS;
    this.height = this.streets * this.rise + 2 * EDGE - BETWEEN_STREETS + 6;
  }

  /** Every other street runs backwards, so its lanes lie in the opposite order.
   * @param {number} street @param {number} lane */
  y(street, lane) {
    const row = street % 2 ? this.lanes - 1 - lane : lane;
    return EDGE + street * this.rise + (row + 0.5) * LANE;
  }

  /** @param {number} street @param {number} holes from the street's first */
  x(street, holes) {
    const along = SIDE + holes * this.pitch;
    return street % 2 ? WIDTH - along : along;
  }

  /** Holes 0 and -1 are the start. @param {number} hole @param {number} lane */
  at(hole, lane) {
    const last = this.streets - 1;
    if (hole < 1) return { x: SIDE - 12 + 10 * hole, y: this.y(0, lane) };
    if (hole === this.target) {
      return { x: last % 2 ? SIDE - 17 : WIDTH - SIDE + 17, y: this.y(last, (this.lanes - 1) / 2) };
    }
    const street = Math.floor((hole - 1) / this.perStreet);
    const number = (hole - 1) % this.perStreet;
    return { x: this.x(street, number + BREAK * Math.floor(number / 5)), y: this.y(street, lane) };
  }

  /** @param {number} lane */
  track(lane) {
    let path = `M${EDGE + 2} ${this.y(0, lane)}`;
    for (let street = 0; street < this.streets; street++) {
      const end = street % 2 ? SIDE : WIDTH - SIDE;
      path += `H${end}`;
      if (street + 1 === this.streets) break;
      const fall = this.y(street + 1, lane) - this.y(street, lane);
      const reach = (fall / 2) * Math.min(1, (SIDE - 9) / (this.rise - LANE));
      path += `a${reach} ${fall / 2} 0 0 ${1 - (street % 2)} 0 ${fall}`;
    }
    return path;
  }
}

/** @param {Layout} layout @param {number} skunk */
function wood(layout, skunk) {
  const { target, lanes } = layout;
  const parts = [draw("rect", { class: "wood", width: WIDTH, height: layout.height, rx: 12 })];
  for (let lane = 0; lane < lanes; lane++) {
    parts.push(draw("path", { class: `track lane${lane}`, d: layout.track(lane) }));
    for (let hole = -1; hole < target; hole++) {
      const { x, y } = layout.at(hole, lane);
      parts.push(draw("circle", { class: "hole", cx: x, cy: y, r: 1.9 }));
    }
  }
  /** @param {number} hole */
  const middle = (hole) => layout.at(hole, (lanes - 1) / 2);
  const half = (lanes * LANE) / 2;
  for (let hole = 10; hole < target; hole += 10) {
    const { x, y } = middle(hole);
    const words = hole + 1 === skunk ? "skunk" : `${hole}`;
    parts.push(draw("text", { x, y: y + half + 7.3 }, words));
  }
  const short = middle(skunk - 1);
  const across = `M${short.x + 0.85 * layout.pitch} ${short.y - half - 1}v${2 * half + 2}`;
  const finish = middle(target);
  return [
    ...parts,
    draw("path", { class: "skunk", d: across }),
    draw("circle", { class: "finish", cx: finish.x, cy: finish.y, r: 7 }),
    draw("circle", { class: "hole", cx: finish.x, cy: finish.y, r: 2.4 }),
  ];
}

/** @type {{ element: SVGElement, hole: number }[][]} */
let pegs = [];
let layout = new Layout(0, 0);

/** @param {Board} board */
export function drawBoard(board) {
  if (layout.target !== board.target || layout.lanes !== board.lanes.length) {
    layout = new Layout(board.target, board.lanes.length);
    pegs = board.lanes.map((_, lane) =>
      [0, -1].map((hole) => ({ element: draw("g", {}, draw("path", { d: SHAPES[lane] })), hole })),
    );
    const pieces = [...wood(layout, board.skunk), ...pegs.flat().map((peg) => peg.element)];
    const drawing = draw("svg", { viewBox: `0 0 ${WIDTH} ${layout.height}` }, ...pieces);
    byId("board").replaceChildren(pictured(drawing, `The board, to ${board.target}`));
  }
  board.lanes.forEach(({ front, rear }, lane) => {
    if (pegs[lane][0].hole !== front) pegs[lane].reverse(); // The back peg jumps over the front.
    const holes = [front, front ? rear : -1];
    pegs[lane].forEach((peg, which) => {
      const jumps = which === 0 && front > 0;
      const { x, y } = layout.at(holes[which], lane);
      peg.hole = holes[which];
      peg.element.setAttribute("class", `peg lane${lane} ${which ? "rear" : "front"}`);
      peg.element.classList.toggle("jumps", jumps);
      peg.element.dataset.hole = `${peg.hole}`;
      peg.element.style.transform = `translate(${x}px, ${y}px)`;
    });
  });
}
