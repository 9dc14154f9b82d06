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
  const calls = show.parts.map((part) => make("span", "", part.words));
  byId("show").replaceChildren(
    make("h2", "", make("bdi", "", show.title), total),
    make("div", "laid", ...cards.slice(0, 4), starter),
    said,
  );

  /** @param {number | undefined} at */
  const light = (at) => {
    const lit = at === undefined ? undefined : show.parts[at].cards;
    for (const element of cards) {
      const isLit = lit?.includes(element.dataset.card ?? "");
      element.classList.toggle("lit", isLit === true);
      element.classList.toggle("dim", isLit === false);
    }
    for (const [number, call] of calls.entries()) call.classList.toggle("now", number === at);
  };
  finish = () => {
    clearTimeout(timer);
    finish = undefined;
    said.replaceChildren(...calls);
    total.textContent = show.total;
    light(undefined);
    said.scrollTop = said.scrollHeight;
  };
  /** @param {number} at */
  const count = (at) => {
    if (at === calls.length) return finish?.();
    said.append(calls[at]);
    said.scrollTop = said.scrollHeight;
    light(at);
    timer = setTimeout(() => count(at + 1), EACH_PART);
  };
  if (show.counts) timer = setTimeout(() => count(0), BEFORE_THE_FIRST);
  else finish();
}
