// Draws the players around the felt, with their cards: in the lobby and in a game.
import { fillIn, fitName } from "./blanks.js";
import { pegMark } from "./board.js";
import { card, cardBack } from "./cards.js";
import { asImage, byId, make, redrawIfChanged } from "./elements.js";

/** @param {Element} element */
const childrenOf = (element) => /** @type {HTMLElement[]} */ ([...element.children]);

/** Make an element for each seat, unless they are there already, and return them by seat.
 * felt.css puts `place0` at the bottom, and the others round to its left.
 * @param {number} players @param {number} bottomSeat @param {() => HTMLElement[]} makeParts */
function seatElements(players, bottomSeat, makeParts) {
  byId("felt").dataset.players = `${players}`;
  // The number of parts tells the lobby's seats from a game's.
  redrawIfChanged(byId("seats"), [players, bottomSeat, makeParts().length], () =>
    Array.from({ length: players }, (_, seat) => {
      const place = (seat - bottomSeat + players) % players;
      return make("div", `seat place${place}`, ...makeParts());
    }),
  );
  return childrenOf(byId("seats"));
}

/** Draw the seats before a game. They do not turn to put the guest at the bottom, so that someone
 * who taps another seat sees themselves move.
 * @param {Lobby} lobby @param {(offered: Button) => void} pressButton */
export function drawLobby(lobby, pressButton) {
  const players = lobby.chairs.length;
  const bottomSeat = players === 4 ? 2 : 1; // This puts the first seat at the far side.
  const elements = seatElements(players, bottomSeat, () => [make("div", "chair")]);
  lobby.chairs.forEach((chair, seat) => {
    const [holder] = childrenOf(elements[seat]);
    const isYou = seat === lobby.you;
    const [name] = chair.names;
    const label = players > 2 ? `${seat + 1}. ${name}` : name;
    redrawIfChanged(holder, [chair, isYou], () => [lobbyPlate(chair, label, isYou, pressButton)]);
  });
}

/** Make a name plate for the lobby. It is a button if a tap on it asks for a seat or a partner.
 * @param {Chair} chair @param {string} label @param {boolean} isYou
 * @param {(offered: Button) => void} pressButton */
function lobbyPlate(chair, label, isYou, pressButton) {
  const { sit } = chair;
  const name = make("span", "who", pegMark(chair.lane), make("bdi", "name", label));
  const tags = [chair.partner && "Partner", chair.note, sit?.label].filter(Boolean).join(" · ");
  const plate = make(sit ? "button" : "div", "plate", name, make("span", "tags", tags));
  plate.classList.toggle("open", chair.is_open);
  plate.classList.toggle("moves", isYou);
  if (sit) plate.addEventListener("click", () => pressButton(sit));
  return plate;
}

/** Draw the seats and the middle of the table during a game.
 * @param {Frame} frame @param {Chair[]} chairs */
export function drawSeats(frame, chairs) {
  const elements = seatElements(frame.seats.length, frame.you, () => [
    make("div", "plate"),
    make("div", "cards", make("div", "played"), make("div", "unplayed"), make("div", "crib")),
  ]);
  frame.seats.forEach((seat, index) => {
    drawSeat(elements[index], seat, chairs[index].note);
  });
  // The cards are all down by now, so each plate has its final width.
  elements.forEach((element, seat) => {
    fitName(/** @type {HTMLElement} */ (element.querySelector(".name")), seat, chairs[seat].names);
  });
  drawMiddle(frame);
}

/** @param {HTMLElement} element @param {Seat} seat @param {string} note such as "away" */
function drawSeat(element, seat, note) {
  const [plate, cards] = childrenOf(element);
  const [played, unplayed, crib] = childrenOf(cards);
  redrawIfChanged(plate, [seat, note], () => plateContents(seat, note));
  plate.classList.toggle("moves", seat.moves);
  redrawIfChanged(unplayed, [seat.held, seat.go], () => unplayedCards(seat));
  redrawIfChanged(crib, seat.crib, () => (seat.crib === null ? [] : cribPile(seat.crib)));
  drawPlayed(played, seat.played);
}

/** Draw the deck, the count, and the call of what has just been pegged. @param {Frame} frame */
function drawMiddle({ starter, count, call }) {
  const words = fillIn(call);
  redrawIfChanged(byId("call"), words, () => (words ? [words] : []));
  redrawIfChanged(byId("count"), count, () =>
    count === null ? [] : [make("b", "count", `${count}`), make("small", "", "Count")],
  );
  redrawIfChanged(byId("deck"), starter, () => [
    make("span", "pile", cardBack(), cardBack(), starter ? card(starter) : cardBack()),
    make("small", "", starter ? "Starter" : "Deck"),
  ]);
}

/** @param {Seat} seat @param {string} note */
function plateContents(seat, note) {
  const who = make("span", "who", pegMark(seat.lane), make("bdi", "name"));
  if (seat.moves) who.append(asImage(make("span", "turn"), "to play"));
  const tags = make("span", "tags");
  if (seat.partner) tags.append(make("span", "partner", "Partner"));
  if (seat.crib !== null) tags.append(make("span", "", "Dealer"));
  if (note) tags.append(make("span", "tag", note));
  return [who, tags, make("b", "score", `${seat.score}`)];
}

/** @param {Seat} seat */
function unplayedCards(seat) {
  const backs = make("span", "held", ...Array.from({ length: seat.held }, cardBack));
  return [
    seat.go ? make("b", "tag go", "Go") : "",
    seat.held ? asImage(backs, `${seat.held} left`) : "",
  ];
}

/** @param {number} cards */
function cribPile(cards) {
  const pile = make("span", "pile", ...Array.from({ length: cards }, cardBack));
  return [asImage(pile, `The crib, with ${cards} cards`), make("small", "", "Crib")];
}

/** Draw a seat's played cards. Those that lie there already are left, so only a new one moves.
 * @param {HTMLElement} row @param {Face[]} played */
function drawPlayed(row, played) {
  const lying = childrenOf(row);
  for (const gone of lying.slice(played.length)) gone.remove();
  played.forEach((face, index) => {
    const old = lying[index];
    const label = face.turned ? `${face.spoken}, turned over` : face.spoken;
    if (old?.getAttribute("aria-label") === label) return;
    const element = face.turned ? asImage(cardBack(), label) : card(face);
    if (old) old.replaceWith(element);
    else row.append(element);
  });
}
