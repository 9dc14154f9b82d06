// Lays a hand beside the starter, and lights each part's cards as it is counted out.
import { fillIn } from "./blanks.js";
import { card } from "./cards.js";
import { byId, make } from "./elements.js";

/** The server allows the same time for each part. */
const EACH_PART_MS = 900;
const BEFORE_FIRST_PART_MS = 500;

let timer = 0;
/** While a hand is being counted out, this jumps to the end. @type {(() => void) | undefined} */
let finishCount;

/** Finish any count that is under way, and return whether there was one. */
export function skipCount() {
  const wasCounting = finishCount !== undefined;
  finishCount?.();
  return wasCounting;
}

/** Light the named cards and dim the others or, with no names, leave them all plain.
 * @param {HTMLElement[]} elements @param {string[]} [names] */
function lightCards(elements, names) {
  for (const element of elements) {
    const isNamed = names?.includes(element.dataset.card ?? "") ?? false;
    element.classList.toggle("lit", isNamed);
    element.classList.toggle("dim", names !== undefined && !isNamed);
  }
}

/** Say whose cards are laid out. A name may change while they are counted. @param {Show} show */
export function drawShowTitle(show) {
  byId("show").querySelector("bdi")?.replaceChildren(fillIn(show.title));
}

/** Draw a hand or crib and start to count it out, or hide the show. @param {Show | null} show */
export function drawShow(show) {
  skipCount();
  byId("show").hidden = !show;
  if (!show) return;
  const hand = show.cards.map((face) => card(face));
  const starter = card(show.starter);
  const allCards = [...hand, starter];
  const total = make("b", "total");
  const said = make("p", "said");
  byId("show").replaceChildren(
    make("h2", "", make("bdi", ""), total),
    make("div", "laid", ...hand, make("span", "starter", starter, make("small", "", "Starter"))),
    said,
  );

  finishCount = () => {
    clearTimeout(timer);
    finishCount = undefined;
    said.textContent = show.parts.at(-1)?.calls.join(", ") ?? "";
    total.textContent = show.total;
    lightCards(allCards);
  };
  /** @param {number} index */
  const countPart = (index) => {
    if (index === show.parts.length) return finishCount?.();
    const { calls, cards } = show.parts[index];
    const earlierCalls = calls.slice(0, -1).map((call) => `${call}, `);
    said.replaceChildren(...earlierCalls, make("span", "now", calls[calls.length - 1]));
    lightCards(allCards, cards);
    timer = setTimeout(() => countPart(index + 1), EACH_PART_MS);
  };
  if (show.counts) timer = setTimeout(() => countPart(0), BEFORE_FIRST_PART_MS);
  else finishCount();
}
