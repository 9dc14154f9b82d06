// Gets the guest a seat and keeps it. The page knows no rule: the server supplies them all.
import { drawBoard } from "./board.js";
import { addToChat, clearChat, giveBack, listenToChat, listUnsent } from "./chat.js";
import { Connection } from "./connection.js";
import { Door } from "./door.js";
import { isOpen, listSeats, openDrawer, setRules, showSeatLink } from "./drawer.js";
import { byId, freshen, speak } from "./elements.js";
import { Game } from "./game.js";
import { listen } from "./input.js";
import { readLink, Ticket } from "./memory.js";
import { clearNotes, setBanners, setNote, showBriefly, showUntilClosed } from "./notes.js";
import { Outbox } from "./outbox.js";
import { drawLobby } from "./seats.js";

const VERSION = 1;
const OFFLINE = "You are offline. Trying again.";
const UNREACHABLE = "No answer. The host may have stopped, or your signal is poor. Trying again.";

const sureDialog = /** @type {HTMLDialogElement} */ (document.getElementById("sure"));

let link = readLink(location.hash);
let ticket = new Ticket(link.code);
/** What the next line is for: to look at the table, to ask for a seat, or to go back to one.
 * @type {"look" | "return" | { name: string | null }} */
let errand = "look";
/** The last notice that this page has. After a reload it asks for them all again. */
let notices = 0;
/** Why there is no line, if there is none. */
let trouble = "";

const connection = new Connection(greeting, receive, () => {
  outbox.isOnline = false;
  if (!game.hostHasLeft) showTrouble(navigator.onLine ? UNREACHABLE : OFFLINE);
});
const outbox = new Outbox(
  (request) => connection.send(request),
  (waiting) => {
    ticket.keep({ waiting });
    listUnsent(waiting);
    showTrouble(trouble);
    game.draw();
  },
);
const game = new Game(outbox, press, ({ game, read }) => ticket.keep({ game, read }));
const door = new Door(follow, (name) => {
  ticket.makeToken();
  errand = { name };
  door.wait("Sitting down…");
  connection.open();
});

/** @param {Link} to */
function follow(to) {
  link = to;
  ticket = new Ticket(link.code);
  history.replaceState(null, "", `#${link.code}${link.pass ? `/${link.pass}` : ""}`);
  go(ticket.token ? "return" : "look");
}

/** @param {"look" | "return"} next */
function go(next) {
  errand = next;
  door.wait("Finding the table…");
  connection.open();
}

function greeting() {
  const { code, pass } = link;
  if (errand === "look") return { type: "look", version: VERSION, code, pass };
  const claim = errand === "return" ? {} : { pass, name: errand.name };
  const { game: number, read } = game.newest ?? ticket.kept;
  const place = { game: number, read, recorded: Math.max(number - 1, 0), notices };
  const { token } = ticket;
  return { type: "hello", version: VERSION, page: true, code, token, ...claim, ...place };
}

/** @param {string} words */
function showTrouble(words) {
  trouble = words;
  const unsent = [...new Set(outbox.waiting.map(({ label }) => label))].filter(Boolean).join(", ");
  setNote("trouble", words && unsent ? `${words} Yet to be sent: ${unsent}.` : words, []);
}

/** @param {Button} offered */
function press({ send, label, sure }) {
  const act = () => outbox.has(send) || outbox.add(send, `“${label}”`);
  if (!sure) {
    act();
    return;
  }
  byId("question").textContent = sure;
  sureDialog.returnValue = "";
  sureDialog.onclose = () => sureDialog.returnValue === "yes" && act();
  sureDialog.showModal();
  freshen(sureDialog);
}

/** The first lobby on a line. @param {Lobby} lobby */
function beSeated(lobby) {
  if (link.pass && errand === "return") showBriefly("You have a seat, so that link was not used.");
  link = { code: link.code, pass: null };
  errand = "return";
  history.replaceState(null, "", `#${lobby.code}`);
  byId("door").hidden = true;
  door.explain("");
  game.hostHasLeft = false;
  showTrouble("");
  if (!game.lobby) outbox.waiting = ticket.kept.waiting;
  listUnsent(outbox.waiting);
  outbox.connected();
  if (game.wantsHint) askForHint();
}

/** @param {Lobby} lobby */
function showLobby(lobby) {
  if (!outbox.isOnline) beSeated(lobby);
  game.lobby = lobby;
  if (lobby.ready) game.agreedAfter = lobby.game;
  setBanners(lobby.banners, press);
  listSeats(lobby, press);
  byId("hint").hidden = !lobby.hints;
  if (!lobby.game) ticket.keep({ read: 0 });
  if (game.now) {
    game.draw();
    game.playIfForced();
    return;
  }
  document.querySelector("main")?.setAttribute("data-stage", "lobby");
  drawBoard(lobby.board);
  drawLobby(lobby, press);
  byId("terms").textContent = lobby.terms.join(" ");
  byId("hint").disabled = true;
  const { status, start } = lobby;
  game.hand.ask([], { status, choice: start && { kind: "continue", label: start.label } });
}

/** @param {Notice} notice */
function showNotice(notice) {
  const isNew = !notice.number || notice.number > ticket.kept.notices;
  notices = Math.max(notices, notice.number);
  addToChat(notice, isNew && notice.kind === "passing");
  if (!isNew) return;
  if (notice.number) ticket.keep({ notices: notice.number });
  if (notice.kind === "lasting") showUntilClosed(notice.words);
  else if (notice.kind === "passing" && !isOpen("chat")) showBriefly(notice.words);
  else speak(notice.words);
}

/** @param {Refusal} refusal */
function showRefusal(refusal) {
  const { reason, message, final, id, about } = refusal;
  if (outbox.isOnline && !final) {
    if (about === "ask") game.showHint();
    if (about === "move") game.holdBack();
    // What the server cannot read has no id, and only one request is ever on its way.
    const text = outbox.settle(reason === "malformed" ? outbox.waiting[0]?.id : id)?.wish.text;
    if (text) giveBack(text);
    showBriefly(text ? `Not sent. ${message}` : message);
  } else if (outbox.isOnline && reason === "closed") {
    game.hostHasLeft = true;
    showTrouble(game.now?.frame.end ? message : `${message} Your seat is held.`);
    game.draw();
  } else if (reason !== "unsaved" || errand !== "return") turnAway(refusal);
}

function leaveTable() {
  connection.close();
  Object.assign(outbox, { waiting: [], isOnline: false });
  game.clear();
  notices = 0;
  trouble = "";
  clearChat();
  clearNotes();
  openDrawer("");
  sureDialog.close();
}

/** Go to the door, with the reason and the way on. @param {Refusal} refusal */
function turnAway({ reason, message, about }) {
  const unsaid = outbox.waiting.flatMap(({ wish }) => (wish.text ? `“${wish.text}”` : []));
  leaveTable();
  door.explain(unsaid.length ? `${message} Not sent: ${unsaid.join(" ")}` : message);
  if (about) ticket.lose(about !== "remove");
  const hasPassToTry = link.pass && errand === "return";
  if (reason === "code" && about === "pass") {
    link.pass = null;
    go("look");
  } else if (about === "hello" || reason === "full" || (about && hasPassToTry)) {
    door.explain(""); // What the look finds is all that there is to say.
    go("look");
  } else if (about === "remove") door.wait("You have no seat");
  else if (reason === "replaced" && !about) door.offerToReturn();
  else if (about || reason === "illegal") go("look");
  else door.askForLink(link.code);
}

/** @param {TableReport} report */
function receive(report) {
  if (report.type === "lobby") showLobby(report);
  else if (report.type === "step") game.receive(report);
  else if (report.type === "done") outbox.settle(report.id);
  else if (report.type === "notice") showNotice(report);
  else if (report.type === "error") showRefusal(report);
  else if (report.type === "rules") setRules(report.sections);
  else if (report.type === "hint") game.showHint(report);
  else if (report.type === "glimpse") {
    connection.close();
    showTrouble("");
    door.offer(report, link);
  } else if (report.type === "pass") {
    outbox.settle(report.id);
    showSeatLink(report);
  } else if (report.type === "reviewable" && !game.reviews.has(report.game)) {
    connection.send({ type: "ask", about: "review" });
  } else if (report.type === "review") {
    game.reviews.set(report.game, report.lines);
    game.draw();
  }
}

/** Like a review, it changes nothing, so it can simply be asked for again on a new line. */
function askForHint() {
  game.wantsHint = true;
  setNote("hint", "Working out a hint…");
  if (outbox.isOnline) connection.send({ type: "ask", about: "hint" });
}

byId("hint").addEventListener("click", askForHint);
addEventListener("hashchange", () => location.reload());
listenToChat((text) => outbox.add({ type: "say", text }, "your message"));
listen(game, () => {
  if (game.lobby?.seems_idle && !outbox.has({ type: "here" })) outbox.add({ type: "here" }, "");
});
drawBoard({ target: 121, skunk: 91, lanes: [0, 1].map(() => ({ front: 0, rear: 0 })) });
if (link.code) follow(link);
else door.askForLink("");
