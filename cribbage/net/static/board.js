// Draws the peg board. The holes lie in rows called streets, which wind from side to side. Each
// side of the table has a lane along them, with two pegs. Lengths are in the drawing's own units.
import { asImage, byId, makeSvg } from "./elements.js";

const WIDTH = 400;
const EDGE = 7;
const LANE_WIDTH = 9;
const BETWEEN_STREETS = 9;
/** The room at each end of a street, for the bend and for the start and finish. */
const SIDE = 31;
/** The room under the last street, for its numbers. */
const FOOT = 6;
/** The extra space after every fifth hole, measured in holes. */
const GAP_AFTER_FIVE = 0.7;
/** Each lane's pegs have a shape as well as a colour: a circle, a square or a diamond. */
const PEG_SHAPES = [
  "M-5 0a5 5 0 0 1 10 0 5 5 0 0 1-10 0",
  "M-4.4-4.4h8.8v8.8h-8.8z",
  "M0-6l6 6-6 6-6-6z",
];

/** Make a small picture of a lane's peg, for a name plate. @param {number} lane */
export function pegMark(lane) {
  const attributes = { class: `mark lane${lane}`, viewBox: "-7 -7 14 14", "aria-hidden": "true" };
  return makeSvg("svg", attributes, makeSvg("path", { d: PEG_SHAPES[lane] }));
}

/** Return whether a street runs from right to left, as every other one does.
 * @param {number} street */
const runsBackwards = (street) => street % 2 === 1;

/** Says where everything lies on a board of one length, with one number of lanes. */
class Layout {
  /** @param {number} target @param {number} lanes */
  constructor(target, lanes) {
    this.target = target;
    this.lanes = lanes;
    /** This need not be a whole lane: it is the middle of a street. */
    this.middleLane = (lanes - 1) / 2;
    this.holesInStreet = target > 61 ? 40 : 30;
    this.streets = (target - 1) / this.holesInStreet;
    const gaps = this.holesInStreet / 5 - 1;
    this.holeSpacing = (WIDTH - 2 * SIDE) / (this.holesInStreet - 1 + GAP_AFTER_FIVE * gaps);
    this.streetSpacing = lanes * LANE_WIDTH + BETWEEN_STREETS;
    this.height = this.streets * this.streetSpacing + 2 * EDGE - BETWEEN_STREETS + FOOT;
  }

  /** @param {number} street @param {number} lane */
  y(street, lane) {
    // Round a bend, the lanes come to lie in the opposite order.
    const row = runsBackwards(street) ? this.lanes - 1 - lane : lane;
    return EDGE + street * this.streetSpacing + (row + 0.5) * LANE_WIDTH;
  }

  /** Return where a hole is. Holes 0 and -1 are the start, and the target's is shared by all.
   * @param {number} hole @param {number} lane */
  position(hole, lane) {
    if (hole < 1) return { x: SIDE - 12 + 10 * hole, y: this.y(0, lane) };
    if (hole === this.target) {
      const last = this.streets - 1;
      const x = runsBackwards(last) ? SIDE - 17 : WIDTH - SIDE + 17;
      return { x, y: this.y(last, this.middleLane) };
    }
    const street = Math.floor((hole - 1) / this.holesInStreet);
    const holesBefore = (hole - 1) % this.holesInStreet;
    const gapsBefore = Math.floor(holesBefore / 5);
    const along = SIDE + (holesBefore + GAP_AFTER_FIVE * gapsBefore) * this.holeSpacing;
    return { x: runsBackwards(street) ? WIDTH - along : along, y: this.y(street, lane) };
  }

  /** Return the SVG path of a lane: a line along each street, and an arc down to the next.
   * @param {number} lane */
  trackPath(lane) {
    // The arcs are flattened if the outermost would otherwise run off the board.
    const flattening = Math.min(1, (SIDE - 9) / (this.streetSpacing - LANE_WIDTH));
    let path = `M${EDGE + 2} ${this.y(0, lane)}`;
    for (let street = 0; street < this.streets; street++) {
      path += `H${runsBackwards(street) ? SIDE : WIDTH - SIDE}`;
      if (street + 1 === this.streets) break;
      const drop = this.y(street + 1, lane) - this.y(street, lane);
      const clockwise = runsBackwards(street) ? 0 : 1;
      path += `a${(drop / 2) * flattening} ${drop / 2} 0 0 ${clockwise} 0 ${drop}`;
    }
    return path;
  }
}

/** Make the wood, and each lane's track and holes. @param {Layout} layout */
function makeLanes(layout) {
  const parts = [makeSvg("rect", { class: "wood", width: WIDTH, height: layout.height, rx: 12 })];
  for (let lane = 0; lane < layout.lanes; lane++) {
    parts.push(makeSvg("path", { class: `track lane${lane}`, d: layout.trackPath(lane) }));
    for (let hole = -1; hole < layout.target; hole++) {
      const { x, y } = layout.position(hole, lane);
      parts.push(makeSvg("circle", { class: "hole", cx: x, cy: y, r: 1.9 }));
    }
  }
  return parts;
}

/** Make the number under every tenth hole, the skunk line and the finish.
 * @param {Layout} layout @param {number} skunk the lowest score that escapes a skunk */
function makeMarkings(layout, skunk) {
  const halfStreet = (layout.lanes * LANE_WIDTH) / 2;
  const lastSkunkedHole = skunk - 1;
  const parts = [];
  for (let hole = 10; hole < layout.target; hole += 10) {
    const { x, y } = layout.position(hole, layout.middleLane);
    const words = hole === lastSkunkedHole ? "skunk" : `${hole}`;
    parts.push(makeSvg("text", { x, y: y + halfStreet + 7.3 }, words));
  }
  const { x, y } = layout.position(lastSkunkedHole, layout.middleLane);
  const skunkLine = `M${x + 0.85 * layout.holeSpacing} ${y - halfStreet - 1}v${2 * halfStreet + 2}`;
  const finish = layout.position(layout.target, layout.middleLane);
  return [
    ...parts,
    makeSvg("path", { class: "skunk", d: skunkLine }),
    makeSvg("circle", { class: "finish", cx: finish.x, cy: finish.y, r: 7 }),
    makeSvg("circle", { class: "hole", cx: finish.x, cy: finish.y, r: 2.4 }),
  ];
}

/** @typedef {{ element: SVGElement, hole: number }} Peg */
/** Each lane's front peg and rear peg. @type {Peg[][]} */
let pegs = [];
let layout = new Layout(0, 0);

/** Draw an empty board, with the pegs at the start. @param {Board} board */
function makeBoard(board) {
  layout = new Layout(board.target, board.lanes.length);
  pegs = board.lanes.map((_, lane) => {
    const makePeg = () => makeSvg("g", {}, makeSvg("path", { d: PEG_SHAPES[lane] }));
    return [0, -1].map((hole) => ({ element: makePeg(), hole }));
  });
  const drawing = makeSvg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${layout.height}` },
    ...makeLanes(layout),
    ...makeMarkings(layout, board.skunk),
    ...pegs.flat().map((peg) => peg.element),
  );
  byId("board").replaceChildren(asImage(drawing, `The board, to ${board.target}`));
}

/** @param {Peg} peg @param {number} lane @param {number} hole @param {"front" | "rear"} role */
function movePeg(peg, lane, hole, role) {
  const { x, y } = layout.position(hole, lane);
  peg.hole = hole;
  peg.element.setAttribute("class", `peg lane${lane} ${role}`);
  peg.element.classList.toggle("jumps", role === "front" && hole > 0);
  peg.element.dataset.hole = `${hole}`;
  peg.element.style.transform = `translate(${x}px, ${y}px)`;
}

/** Put the pegs in their holes, on a new board if this one is the wrong size.
 * @param {Board} board */
export function drawBoard(board) {
  if (layout.target !== board.target || layout.lanes !== board.lanes.length) makeBoard(board);
  board.lanes.forEach(({ front, rear }, lane) => {
    const hasScored = pegs[lane][0].hole !== front;
    if (hasScored) pegs[lane].reverse(); // As on a real board, the rear peg jumps over the front.
    const [frontPeg, rearPeg] = pegs[lane];
    movePeg(frontPeg, lane, front, "front");
    movePeg(rearPeg, lane, front ? rear : -1, "rear");
  });
}
