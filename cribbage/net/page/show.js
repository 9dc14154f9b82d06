// Lays a hand beside the starter, and lights each part's cards as it is counted.
import { card } from "./cards.js";
import { byId, make } from "./elements.js";

/** The server allows the same time for each part. */
const EACH_PART = 900;
const BEFORE_THE_FIRST = 500;

let timer = 0;
/** @type {(() => void) | undefined} */
let finish;

/** Say whether a count was under way. */
export function skipCount() {
  const wasCounting = finish !== undefined;
  finish?.();
  return wasCounting;
}

/** @param {Show | null} show */
export function drawShow(show) {
  skipCount();
  byId("show").hidden = !show;
  if (!show) return;
  const cards = [...show.cards, show.starter].map((face) => card(face));
  const starter = make("span", "starter", cards[4], make("small", "", "Starter"));
  const total = make("b", "total");
  const said = make("p", "said");
  byId("show").replaceChildren(
    make("h2", "", make("bdi", "", show.title), total),
    make("div", "laid", ...cards.slice(0, 4), starter),
    said,
  );

  /** @param {string[]} [lit] */
  const light = (lit) => {
    for (const element of cards) {
      const isLit = lit?.includes(element.dataset.card ?? "");
      element.classList.toggle("lit", isLit === true);
      element.classList.toggle("dim", isLit === false);
    }
  };
  finish = () => {
    clearTimeout(timer);
    finish = undefined;
    said.textContent = show.parts.at(-1)?.calls.join(", ") ?? "";
    total.textContent = show.total;
    light();
  };
  /** @param {number} at */
  const count = (at) => {
    if (at === show.parts.length) return finish?.();
    const { calls, cards } = show.parts[at];
    const before = calls.slice(0, -1).map((call) => `${call}, `);
    said.replaceChildren(...before, make("span", "now", calls[calls.length - 1]));
    light(cards);
    timer = setTimeout(() => count(at + 1), EACH_PART);
  };
  if (show.counts) timer = setTimeout(() => count(0), BEFORE_THE_FIRST);
  else finish();
}
