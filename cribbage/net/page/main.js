// Gets the guest a seat and keeps it. The page knows no rule: the server supplies them all.
import { drawBoard } from "./board.js";
import { card } from "./cards.js";
import { Connection } from "./connection.js";
import { addToChat, isChatOpen, listSeats, openDrawer, setRules } from "./drawer.js";
import { byId, freshen, refill, speak } from "./elements.js";
import { Game } from "./game.js";
import { listen } from "./input.js";
import { readCode, recall, remember, Ticket } from "./memory.js";
import { clearNotes, setBanners, setNote, showBriefly, showUntilClosed } from "./notes.js";
import { drawLobby } from "./seats.js";

const VERSION = 1;
const OFFLINE = "You are offline. Trying again; your seat is held.";
const UNREACHABLE = "The table cannot be reached. Trying again.";
/** The best hand there is, to decorate the door. */
const TWENTY_NINE = ["5S", "5H", "JC", "5D", "5C"];

let ticket = new Ticket(readCode(location.hash));
/** @type {string | null} */
let name = null;
/** The last notice that this page has. After a reload it asks for them all again. */
let notices = 0;
let isGreeted = false;
let hasSaidHere = false;
/** Whether the guest has just freed their own seat, for another device. */
let isMoving = false;

const connection = new Connection(hello, receive, () => {
  if (!game.hostHasLeft) setNote("trouble", game.lobby ? OFFLINE : UNREACHABLE, []);
});
/** @param {object} request */
const send = (request) => connection.send(request);
const game = new Game(send, press, (step) => ticket.mark({ game: step.game, read: step.read }));

function hello() {
  const { code, token, place } = ticket;
  const from = { game: place.game, read: place.read, recorded: Math.max(place.game - 1, 0) };
  isGreeted = false;
  return { type: "hello", version: VERSION, page: true, code, token, name, notices, ...from };
}

/** @param {Button} offered */
function press(offered) {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("sure"));
  const act = () => {
    isMoving = offered.send.type === "reopen" && offered.send.seat === game.lobby?.you;
    if (!send(offered.send)) showBriefly("You are not connected just now.");
  };
  if (!offered.sure) {
    act();
    return;
  }
  byId("question").textContent = offered.sure;
  dialog.returnValue = "";
  dialog.onclose = () => dialog.returnValue === "yes" && act();
  dialog.showModal();
  freshen(dialog);
}

/** @param {string} stage */
function setStage(stage) {
  document.querySelector("main")?.setAttribute("data-stage", stage);
  byId("door").hidden = stage !== "door";
}

/** @param {string} why @param {boolean} asksForCode */
function openDoor(why, asksForCode) {
  setStage("door");
  byId("refusal").textContent = why;
  byId("code-row").hidden = !asksForCode;
  byId("code").value = ticket.code.replace(/^(.{4})(.{4})$/, "$1-$2");
  byId("name").value = recall("name");
  if (!why) byId(asksForCode ? "code" : "name").focus();
}

/** @param {Lobby} lobby */
function showLobby(lobby) {
  name = null;
  hasSaidHere = false;
  game.lobby = lobby;
  if (!isGreeted) game.reconnected();
  isGreeted = true;
  history.replaceState(null, "", `#${lobby.code}`);
  setNote("trouble", "");
  setBanners(lobby.banners, press);
  listSeats(lobby, press);
  byId("hint").hidden = !lobby.hints;
  byId("door").hidden = true;
  if (!lobby.game) ticket.mark({ read: 0 });
  if (game.now) {
    game.draw();
    game.playIfForced();
    return;
  }
  setStage("lobby");
  drawBoard(lobby.board);
  drawLobby(lobby, press);
  byId("terms").textContent = lobby.terms.join(" ");
  byId("hint").disabled = true;
  const { status, start } = lobby;
  game.hand.ask([], { status, choice: start && { kind: "continue", label: start.label } });
}

/** @param {Notice} notice */
function showNotice(notice) {
  const isNew = !notice.number || notice.number > ticket.place.notices;
  notices = Math.max(notices, notice.number);
  addToChat(notice, isNew && notice.kind === "passing");
  if (!isNew) return;
  if (notice.number) ticket.mark({ notices: notice.number });
  if (notice.kind === "lasting") showUntilClosed(notice.words);
  else if (notice.kind === "passing" && !isChatOpen()) showBriefly(notice.words);
  else speak(notice.words);
}

/** @param {Refusal} refusal */
function showRefusal(refusal) {
  const isPassing = refusal.reason === "closed" || refusal.reason === "unsaved";
  if (game.lobby && (isPassing || (isGreeted && !refusal.final))) {
    const held = game.now?.frame.end ? "" : " Your seat is held.";
    if (refusal.final) setNote("trouble", refusal.message + held, []);
    else showBriefly(refusal.message);
    game.refused(refusal);
    return;
  }
  connection.close();
  if (refusal.about === "reopen" || refusal.about === "withdraw") ticket.forget();
  ticket = new Ticket(ticket.code);
  game.lobby = game.now = game.awaiting = undefined;
  game.reconnected();
  notices = 0;
  byId("talk").replaceChildren();
  clearNotes();
  openDrawer("");
  const moved = `Your seat is free. Open ${location.href} on your other device, or sit down again.`;
  openDoor(isMoving ? moved : refusal.message, refusal.reason === "code");
  byId("refusal").classList.toggle("calm", isMoving || refusal.about === "withdraw");
  isMoving = false;
  document.title = "Cribbage";
}

/** @param {TableReport} report */
function receive(report) {
  if (report.type === "lobby") showLobby(report);
  else if (report.type === "step") game.receive(report);
  else if (report.type === "notice") showNotice(report);
  else if (report.type === "error") showRefusal(report);
  else if (report.type === "rules") setRules(report.sections);
  else if (report.type === "reviewable" && !game.reviews.has(report.game)) {
    send({ type: "ask", about: "review" });
  } else if (report.type === "review") {
    game.reviews.set(report.game, report.lines);
    game.draw();
  } else if (report.type === "hint" && report.turn === game.now?.step.turn) {
    setNote("hint", report.words);
    game.hand.advised = report.cards;
    game.hand.draw();
  }
}

byId("door").addEventListener("submit", (event) => {
  event.preventDefault();
  ticket = new Ticket(readCode(byId("code").value));
  ticket.makeToken();
  name = byId("name").value;
  remember("name", name);
  byId("refusal").textContent = "";
  history.replaceState(null, "", `#${ticket.code}`);
  connection.open();
});
byId("chat").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = byId("words").value.trim();
  if (!text || send({ type: "say", text })) byId("words").value = "";
});
byId("hint").addEventListener("click", () => send({ type: "ask", about: "hint" }));
addEventListener("hashchange", () => location.reload());
listen(game, () => {
  if (game.lobby?.seems_idle && !hasSaidHere) hasSaidHere = send({ type: "here" });
});

drawBoard({ target: 121, skunk: 91, lanes: [0, 1].map(() => ({ front: 0, rear: 0 })) });
refill(byId("fan"), null, () => TWENTY_NINE.map((name) => card({ card: name, spoken: name })));
if (ticket.token) connection.open();
else openDoor("", !ticket.code);
