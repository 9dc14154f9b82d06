// Draws the board. Each side has its own shape of peg as well as its own colour.
import { byId, make } from "./elements.js";

const PITCH = 10;
const GROUP = 5;
const GAP = 7;
const MARGIN = 18;
const RULER = 9;
const SHAPES = ["M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "M-3.5-3.5h7v7h-7z", "M0-4.5L4.5 4h-9z"];
const MARKS = ["●", "■", "▲"];
const wide = matchMedia("(min-width: 40rem)");

/** @type {Board | undefined} */
let shown;
let layout = "";
/** @type {{ element: SVGElement, hole: number }[][]} */
let pegs = [];

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = text;
  return element;
}

const rowLength = () => (wide.matches ? 60 : 30);

/** The start stands before the first row, and the game hole after the last.
 * @param {Board} board @param {number} hole @param {number} lane */
function place(board, hole, lane) {
  const within = Math.min(Math.max(hole, 1), board.target - 1) - 1;
  const column = within % rowLength();
  const outside = hole === 0 ? -1 : Number(hole === board.target);
  const row = Math.floor(within / rowLength());
  return {
    x: MARGIN + column * PITCH + Math.floor(column / GROUP) * GAP + outside * (PITCH + 2),
    y: row * (RULER + board.lanes.length * PITCH) + RULER + (lane + 0.5) * PITCH,
  };
}

/** @param {Board} board */
function build(board) {
  const end = place(board, board.target, board.lanes.length - 1);
  const svg = shape("svg", { viewBox: `0 0 ${end.x + 7} ${end.y + 7}`, "aria-hidden": "true" });
  for (let hole = 0; hole <= board.target; hole++) {
    const { x, y } = place(board, hole, 0);
    const r = hole === board.target ? 3 : 1.3;
    for (const lane of board.lanes.keys()) {
      svg.append(shape("circle", { class: "hole", cx: x, cy: y + lane * PITCH, r }));
    }
    if (hole && hole % 10 === 0) {
      svg.append(shape("text", { x: x + 3, y: y - 6, "text-anchor": "end" }, `${hole}`));
    }
    if (hole === board.skunk) {
      const d = `M${x - 7} ${y - 12}v${board.lanes.length * PITCH + 7}`;
      svg.append(shape("path", { class: "skunk", d }));
      svg.append(shape("text", { x: x - 4, y: y - 6 }, "skunk line"));
    }
  }
  pegs = board.lanes.map((_, lane) =>
    [0, 1].map(() => ({ element: svg.appendChild(shape("path", { d: SHAPES[lane] })), hole: 0 })),
  );
  byId("board").replaceChildren(make("p", ""), svg);
}

/** @param {Board} board */
export function drawBoard(board) {
  shown = board;
  const wanted = `${board.target} ${board.lanes.length} ${rowLength()}`;
  if (wanted !== layout) build(board);
  layout = wanted;
  const scores = board.lanes.map(({ name, front, rear }, lane) => {
    // The peg that was in front stays where it is, and the other jumps past it.
    if (pegs[lane][1].hole === rear && pegs[lane][0].hole !== rear) pegs[lane].reverse();
    for (const [at, hole] of [rear, front].entries()) {
      const peg = pegs[lane][at];
      const { x, y } = place(board, hole, lane);
      peg.hole = hole;
      peg.element.setAttribute("class", `peg lane-${lane}${hole === front ? "" : " rear"}`);
      peg.element.style.transform = `translate(${x}px, ${y}px)`;
    }
    const mark = make("span", "", `${MARKS[lane]} `);
    mark.setAttribute("aria-hidden", "true");
    return make("span", `lane-${lane}`, mark, make("bdi", "", name), ` ${front}`);
  });
  byId("board").firstElementChild?.replaceChildren(...scores);
}

wide.addEventListener("change", () => shown && drawBoard(shown));
