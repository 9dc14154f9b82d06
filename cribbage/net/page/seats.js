// Draws the players around the felt, with their cards: in the lobby and in a game.
import { pegMark } from "./board.js";
import { back, card } from "./cards.js";
import { byId, make, pictured, refill } from "./elements.js";

/** By the number of players: where each sits, going left from the one at the bottom. */
const SIDES = [
  ["south", "north"],
  ["south", "west", "east"],
  ["south", "west", "north", "east"],
];

/** One element a seat, with the parts that every seat has.
 * @param {number} players @param {number} bottom @param {string[]} parts */
function places(players, bottom, parts) {
  byId("felt").dataset.players = `${players}`;
  refill(byId("seats"), [players, bottom, parts], () =>
    Array.from({ length: players }, (_, seat) => {
      const side = SIDES[players - 2][(seat - bottom + players) % players];
      return make("div", `seat ${side}`, ...parts.map((part) => make("div", part)));
    }),
  );
  return [...byId("seats").children].map(
    (seat) => /** @type {HTMLElement[]} */ ([...seat.children]),
  );
}

/** The seats stay put, so that someone who taps another sees themselves move.
 * @param {Lobby} lobby @param {(offered: Button) => void} press */
export function drawLobby(lobby, press) {
  const players = lobby.chairs.length;
  places(players, players === 4 ? 2 : 1, ["chair"]).forEach(([place], seat) => {
    const chair = lobby.chairs[seat];
    const isYou = seat === lobby.you;
    refill(place, [chair, isYou], () => {
      const { sit } = chair;
      const label = players > 2 ? `${seat + 1}. ${chair.name}` : chair.name;
      const name = make("span", "who", pegMark(chair.lane), make("bdi", "name", label));
      const absence = chair.note === "computer" ? "" : chair.note;
      const words = isYou ? "You" : [absence, sit?.label].filter(Boolean).join(" · ");
      const plate = make(sit ? "button" : "div", "plate", name, make("span", "tags", words));
      plate.classList.toggle("open", chair.is_open);
      plate.classList.toggle("moves", isYou);
      if (sit) plate.addEventListener("click", () => press(sit));
      return [plate];
    });
  });
}

/** @param {Seat} seat @param {string} note */
function plate(seat, note) {
  const tags = make("span", "tags");
  if (seat.held) {
    const backs = Array.from({ length: seat.held }, back);
    tags.append(pictured(make("span", "held", ...backs), `${seat.held} left`));
  }
  if (seat.moves) tags.append(pictured(make("span", "turn"), "to play"));
  if (seat.go) tags.append(make("b", "tag go", "Go"));
  if (note && note !== "computer") tags.append(make("span", "tag", note));
  if (seat.crib !== null) tags.append(make("span", "", "Dealer"));
  if (note === "computer") tags.append(make("span", "quiet", note));
  const score = make("b", "score", `${seat.score}`);
  return [make("span", "who", pegMark(seat.lane), make("bdi", "name", seat.name), score), tags];
}

/** @param {number} cards */
function crib(cards) {
  const pile = make("span", "pile", ...Array.from({ length: cards }, back));
  return [pictured(pile, `The crib, with ${cards} cards`), make("small", "", "Crib")];
}

/** Cards that lie there already are left alone, so that only a new one moves.
 * @param {HTMLElement} row @param {Face[]} played @param {number | undefined} count */
function lay(row, played, count) {
  const lying = [...row.querySelectorAll(".card")];
  row.querySelector(".count")?.remove();
  for (const gone of lying.slice(played.length)) gone.remove();
  played.forEach((face, at) => {
    const label = face.turned ? `${face.spoken}, turned over` : face.spoken;
    if (lying[at]?.getAttribute("aria-label") === label) return;
    const element = face.turned ? pictured(back(), label) : card(face);
    if (lying[at]) lying[at].replaceWith(element);
    else row.append(element);
  });
  if (count !== undefined) row.append(pictured(make("b", "count", `${count}`), `Count ${count}`));
}

/** @param {Frame} frame @param {Chair[]} chairs */
export function drawSeats(frame, chairs) {
  const parts = ["plate", "crib", "played", "calls"];
  places(frame.seats.length, frame.you, parts).forEach(([name, pile, played, calls], at) => {
    const seat = frame.seats[at];
    const note = chairs[at]?.note ?? "";
    const said = frame.calls.filter((call) => call.seat === at);
    refill(name, [seat, note], () => plate(seat, note));
    name.classList.toggle("moves", seat.moves);
    refill(pile, seat.crib, () => (seat.crib === null ? [] : crib(seat.crib)));
    lay(played, seat.played, frame.count?.seat === at ? frame.count.count : undefined);
    // A call fades by itself, so only the next deal takes it away before that.
    if (said.length || !frame.starter) {
      refill(calls, [said, seat.score], () => said.map((call) => make("p", "call", call.words)));
    }
  });
  const { starter } = frame;
  refill(byId("deck"), starter, () => [
    make("span", "pile", back(), back(), starter ? card(starter) : back()),
    make("small", "", starter ? "Starter" : "Deck"),
  ]);
}
