// Draws the players around the felt, with their cards: in the lobby and in a game.
import { pegMark } from "./board.js";
import { back, card } from "./cards.js";
import { byId, make, pictured, refill } from "./elements.js";

/** One element a seat, going left from the one at the bottom. felt.css gives each its place.
 * @param {number} players @param {number} bottom @param {() => HTMLElement[]} parts */
function places(players, bottom, parts) {
  byId("felt").dataset.players = `${players}`;
  refill(byId("seats"), [players, bottom, parts().length], () =>
    Array.from({ length: players }, (_, seat) =>
      make("div", `seat place${(seat - bottom + players) % players}`, ...parts()),
    ),
  );
  return [...byId("seats").children].map(
    (seat) => /** @type {HTMLElement[]} */ ([...seat.children]),
  );
}

/** The seats stay put, so that someone who taps another sees themselves move.
 * @param {Lobby} lobby @param {(offered: Button) => void} press */
export function drawLobby(lobby, press) {
  const players = lobby.chairs.length;
  places(players, players === 4 ? 2 : 1, () => [make("div", "chair")]).forEach(([place], seat) => {
    const chair = lobby.chairs[seat];
    const isYou = seat === lobby.you;
    refill(place, [chair, isYou], () => {
      const { sit } = chair;
      const label = players > 2 ? `${seat + 1}. ${chair.name}` : chair.name;
      const name = make("span", "who", pegMark(chair.lane), make("bdi", "name", label));
      const words = [chair.partner && "Partner", chair.note, sit?.label].filter(Boolean);
      const tags = make("span", "tags", words.join(" · "));
      const plate = make(sit ? "button" : "div", "plate", name, tags);
      plate.classList.toggle("open", chair.is_open);
      plate.classList.toggle("moves", isYou);
      if (sit) plate.addEventListener("click", () => press(sit));
      return [plate];
    });
  });
}

/** @param {Seat} seat @param {string} note */
function plate(seat, note) {
  const who = make("span", "who", pegMark(seat.lane), make("bdi", "name", seat.name));
  if (seat.moves) who.append(pictured(make("span", "turn"), "to play"));
  const tags = make("span", "tags");
  if (seat.partner) tags.append(make("span", "partner", "Partner"));
  if (seat.crib !== null) tags.append(make("span", "", "Dealer"));
  if (note) tags.append(make("span", "tag", note));
  return [who, tags, make("b", "score", `${seat.score}`)];
}

/** @param {Seat} seat */
function unplayed(seat) {
  const backs = make("span", "held", ...Array.from({ length: seat.held }, back));
  return [
    seat.go ? make("b", "tag go", "Go") : "",
    seat.held ? pictured(backs, `${seat.held} left`) : "",
  ];
}

/** @param {number} cards */
function crib(cards) {
  const pile = make("span", "pile", ...Array.from({ length: cards }, back));
  return [pictured(pile, `The crib, with ${cards} cards`), make("small", "", "Crib")];
}

/** Cards that lie there already are left alone, so that only a new one moves.
 * @param {HTMLElement} row @param {Face[]} played */
function lay(row, played) {
  const lying = [...row.children];
  for (const gone of lying.slice(played.length)) gone.remove();
  played.forEach((face, at) => {
    const label = face.turned ? `${face.spoken}, turned over` : face.spoken;
    if (lying[at]?.getAttribute("aria-label") === label) return;
    const element = face.turned ? pictured(back(), label) : card(face);
    if (lying[at]) lying[at].replaceWith(element);
    else row.append(element);
  });
}

/** @param {Frame} frame @param {Chair[]} chairs */
export function drawSeats(frame, chairs) {
  const parts = () => [
    make("div", "plate"),
    make("div", "cards", ...["played", "unplayed", "crib"].map((part) => make("div", part))),
  ];
  places(frame.seats.length, frame.you, parts).forEach(([name, cards], at) => {
    const [played, held, pile] = /** @type {HTMLElement[]} */ ([...cards.children]);
    const seat = frame.seats[at];
    const note = chairs[at]?.note ?? "";
    refill(name, [seat, note], () => plate(seat, note));
    name.classList.toggle("moves", seat.moves);
    refill(held, [seat.held, seat.go], () => unplayed(seat));
    refill(pile, seat.crib, () => (seat.crib === null ? [] : crib(seat.crib)));
    lay(played, seat.played);
  });
  const { starter, count, call } = frame;
  refill(byId("call"), call, () => (call ? [call] : []));
  refill(byId("count"), count, () =>
    count === null ? [] : [make("b", "count", `${count}`), make("small", "", "Count")],
  );
  refill(byId("deck"), starter, () => [
    make("span", "pile", back(), back(), starter ? card(starter) : back()),
    make("small", "", starter ? "Starter" : "Deck"),
  ]);
}
