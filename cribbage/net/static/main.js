// Gets the guest a seat and keeps it, and hands each message from the server to the part of the
// page that shows it. The page knows no rule of cribbage: the server supplies them all.
import { drawBoard } from "./board.js";
import { addToChat, clearChat, listenToChat, listUnsent, returnUnsent } from "./chat.js";
import { Connection } from "./connection.js";
import { isOpen, listSeats, openDrawer, setRules, showSeatLink } from "./drawer.js";
import { byId, markChanged, setStage, speak } from "./elements.js";
import { Game } from "./game.js";
import { listenForInput } from "./input.js";
import { JoinScreen } from "./join.js";
import { readLink } from "./link.js";
import { clearNotes, setBanners, setNote, showBriefly, showUntilClosed } from "./notes.js";
import { Outbox } from "./outbox.js";
import { drawLobby } from "./seats.js";
import { nextVisit, Ticket } from "./storage.js";

const VERSION = 1;
const OFFLINE = "You are offline. Trying again.";
const UNREACHABLE = "No answer. The host may have stopped, or your signal is poor. Trying again.";

/** After these refusals of a seat, the link is still good. */
const FORM_REFUSALS = ["taken", "illegal", "malformed", "unsaved", "busy"];

const sureDialog = /** @type {HTMLDialogElement} */ (document.getElementById("sure"));

let link = readLink(location.hash);
let ticket = new Ticket(link.code);
/** What the next connection is for: to look at the table, to ask for a seat, or to return to one.
 * @type {"look" | "sit" | "return"} */
let purpose = "look";
/** The name to sit down under, or null for a seat's own player. @type {string | null} */
let newcomer = null;
/** What the table is to do if someone there has that name. @type {IfNameTaken} */
let ifNameTaken = "refuse";
/** It rises whenever the guest asks for the table, but not when the page reconnects by itself. So
 * the server can tell which of two tabs the guest chose last. */
let visit = 0;
/** Whether the guest has given up their seat, which is why the join screen is up. */
let hasWithdrawn = false;
/** The number of the last notice that has come. After a reload, they are all sent again. */
let lastNotice = 0;
/** Why there is no connection, or "" while there is one. */
let trouble = "";

const connection = new Connection(makeGreeting, receive, showDropped);
const outbox = new Outbox((request) => connection.send(request), showOutbox);
const game = new Game(outbox, pressButton, () => ticket);
const joinScreen = new JoinScreen(followLink, sitDown);

// Getting a seat.

/** Go back to this browser's seat at a link's table, or else look at the table. @param {Link} to */
function followLink(to) {
  link = to;
  ticket = new Ticket(link.code);
  visit = nextVisit();
  hasWithdrawn = false;
  history.replaceState(null, "", link.pass ? `#${link.code}/${link.pass}` : `#${link.code}`);
  findTable(ticket.token ? "return" : "look");
}

/** @param {"look" | "return"} nextPurpose */
function findTable(nextPurpose) {
  purpose = nextPurpose;
  joinScreen.showMessage("Finding the table…");
  connection.open();
}

/** @param {string | null} name @param {IfNameTaken} ifTaken */
function sitDown(name, ifTaken = "refuse") {
  ticket.prepareToSit(link.pass);
  ifNameTaken = ifTaken;
  purpose = "sit";
  newcomer = name;
  joinScreen.showMessage("Sitting down…");
  connection.open();
}

/** Return the first message for a new connection. A hello says what the page has already. */
function makeGreeting() {
  const { code, pass } = link;
  if (purpose === "look") return { type: "look", version: VERSION, code, pass };
  const bookmark = game.newestStep ?? ticket.progress;
  return {
    type: "hello",
    version: VERSION,
    page: true,
    code,
    token: ticket.token,
    visit,
    ...(purpose === "sit" ? { pass, name: newcomer, if_name_taken: ifNameTaken } : {}),
    game: bookmark.game,
    read: bookmark.read,
    // The ending of that game is asked for again, so that it can still be reviewed.
    recorded: Math.max(bookmark.game - 1, 0),
    notices: lastNotice,
  };
}

/** Leave the join screen and start sending, because a new connection has its first lobby.
 * @param {Lobby} lobby */
function takeSeat(lobby) {
  const isPassLeftOver = link.pass && purpose === "return" && link.pass !== ticket.pass;
  if (isPassLeftOver) showBriefly("This browser already has a seat, so it needs no link to one.");
  link = { code: link.code, pass: null };
  purpose = "return";
  history.replaceState(null, "", `#${lobby.code}`);
  joinScreen.hide();
  game.hostHasLeft = false;
  showTrouble("");
  const isFirstConnection = !game.lobby;
  if (isFirstConnection) outbox.waiting = ticket.progress.waiting; // These outlasted a reload.
  listUnsent(outbox.waiting);
  outbox.goOnline();
  if (game.wantsHint) askForHint();
}

// From the server.

/** @param {TableReport} report */
function receive(report) {
  switch (report.type) {
    case "lobby":
      return showLobby(report);
    case "step":
      return game.receive(report);
    case "notice":
      return showNotice(report);
    case "error":
      return showRefusal(report);
    case "rules":
      return setRules(report.sections);
    case "hint":
      return game.showHint(report);
    case "done":
      outbox.removeAnswered(report.id);
      return;
    case "pass":
      outbox.removeAnswered(report.id);
      return showSeatLink(report);
    case "glimpse":
      connection.close();
      showTrouble("");
      return joinScreen.offerSeat(report, link, hasWithdrawn);
    case "reviewable":
      if (!game.reviews.has(report.game)) connection.send({ type: "ask", about: "review" });
      return;
    case "review":
      game.reviews.set(report.game, report.lines);
      return game.draw();
  }
}

/** Show who sits where: around the empty table before a game, and else in the game's own seats.
 * @param {Lobby} lobby */
function showLobby(lobby) {
  if (!outbox.isOnline) takeSeat(lobby);
  game.lobby = lobby;
  if (lobby.ready) game.agreedAfterGame = lobby.game;
  setBanners(lobby.banners, pressButton);
  listSeats(lobby, pressButton);
  byId("hint").hidden = !lobby.hints;
  // If the game starts while the guest is away, it is then replayed from its cut.
  if (!lobby.game) ticket.saveProgress({ read: 0 });
  if (game.current) {
    game.draw();
    game.playIfForced();
  } else {
    drawEmptyTable(lobby);
  }
}

/** @param {Lobby} lobby */
function drawEmptyTable(lobby) {
  setStage("lobby");
  drawBoard(lobby.board);
  drawLobby(lobby, pressButton);
  byId("terms").textContent = lobby.terms.join(" ");
  byId("hint").disabled = true;
  /** @type {Choice | null} */
  const choice = lobby.start ? { kind: "continue", label: lobby.start.label } : null;
  game.hand.ask([], { status: lobby.status, choice });
}

/** List a notice with the chat and, unless it was seen before a reload, draw attention to it.
 * @param {Notice} notice */
function showNotice(notice) {
  const isNew = !notice.number || notice.number > ticket.progress.notices;
  lastNotice = Math.max(lastNotice, notice.number);
  addToChat(notice, isNew && notice.kind === "passing");
  if (!isNew) return;
  if (notice.number) ticket.saveProgress({ notices: notice.number });
  if (notice.kind === "lasting") showUntilClosed(notice.words);
  else if (notice.kind === "passing" && !isOpen("chat")) showBriefly(notice.words);
  else speak(notice.words);
}

/** @param {Refusal} refusal */
function showRefusal(refusal) {
  const isSeated = outbox.isOnline;
  // If the server's disk fails as a guest returns, the connection simply tries again.
  const isWorthRetrying = refusal.reason === "unsaved" && purpose === "return";
  if (isSeated && !refusal.final) showRefusedRequest(refusal);
  else if (isSeated && refusal.reason === "closed") showHostHasLeft(refusal.message);
  else if (purpose === "sit" && FORM_REFUSALS.includes(refusal.reason)) showRefusedForm(refusal);
  else if (!isWorthRetrying) backToJoinScreen(refusal);
}

/** Keep the guest at the form that was refused, or ask about their name. @param {Refusal} refusal */
function showRefusedForm({ reason, message }) {
  connection.close();
  showTrouble("");
  if (reason !== "taken") joinScreen.showFormAgain(message);
  else if (ifNameTaken === "refuse") joinScreen.askIfSamePerson(message, newcomer);
  else joinScreen.explainHowToMove(message, link);
}

/** Give up one request that the table has refused, and say why. @param {Refusal} refusal */
function showRefusedRequest({ reason, message, id, about }) {
  if (about === "ask") game.clearHint();
  if (about === "move") game.delayForcedCard();
  // The refusal of what the server cannot read has no id. Only one request is ever on its way.
  const refused = outbox.removeAnswered(reason === "malformed" ? outbox.waiting[0]?.id : id);
  const unsentChat = refused?.wish.text;
  if (unsentChat) returnUnsent(unsentChat);
  if (reason === "stale") return; // A stand-in has made that move, and the guest is told so.
  showBriefly(unsentChat ? `Not sent. ${message}` : message);
}

/** @param {string} message */
function showHostHasLeft(message) {
  game.hostHasLeft = true;
  showTrouble(game.current?.frame.end ? message : `${message} Your seat is held.`);
  game.draw();
}

/** Leave the table after a final refusal, and show its reason and whatever can be done next.
 * @param {Refusal} refusal */
function backToJoinScreen({ reason, message, about }) {
  const unsentChat = outbox.waiting.flatMap(({ wish }) => (wish.text ? `“${wish.text}”` : []));
  clearTable();
  // Another tab shares this one's stored outbox, and may have sent what was in it.
  const notSent = reason === "replaced" && !about ? "Not sent from here" : "Not sent";
  joinScreen.explain(
    unsentChat.length ? `${message} ${notSent}: ${unsentChat.join(" ")}` : message,
  );
  // `about` names the request that cost this token its seat, or that shows it never had one.
  const hasNoSeat = Boolean(about);
  if (hasNoSeat) ticket.forgetSeat(about !== "remove");
  hasWithdrawn = about === "withdraw";
  const hasUntriedPass = Boolean(link.pass) && purpose === "return";

  if (reason === "code" && about === "pass") {
    link.pass = null; // The pass is spent, but the table may still have an open seat.
    findTable("look");
  } else if (about === "hello" || reason === "full" || (hasNoSeat && hasUntriedPass)) {
    joinScreen.explain(""); // What the look finds is all that there is to say.
    findTable("look");
  } else if (about === "remove") {
    joinScreen.showWayBack();
  } else if (hasNoSeat) {
    findTable("look"); // The guest may sit down afresh.
  } else if (reason === "replaced") {
    joinScreen.offerToReturn(link); // Another tab has the seat.
  } else {
    joinScreen.askForLink(link.code);
  }
}

function clearTable() {
  connection.close();
  outbox.clear();
  game.clear();
  lastNotice = 0;
  trouble = "";
  clearChat();
  clearNotes();
  openDrawer("");
  sureDialog.close();
}

function showDropped() {
  outbox.isOnline = false;
  if (!game.hostHasLeft) showTrouble(navigator.onLine ? UNREACHABLE : OFFLINE);
}

/** Say why there is no connection, and what is waiting for one. "" takes the note away.
 * @param {string} words */
function showTrouble(words) {
  trouble = words;
  const labels = new Set(outbox.waiting.map((entry) => entry.label).filter(Boolean));
  const unsent = words && labels.size ? ` Yet to be sent: ${[...labels].join(", ")}.` : "";
  setNote("trouble", words + unsent, []);
}

// From the guest.

/** Store the outbox after a change, and redraw all that depends on it. @param {Entry[]} waiting */
function showOutbox(waiting) {
  ticket.saveProgress({ waiting });
  listUnsent(waiting);
  showTrouble(trouble);
  game.draw();
}

/** Send the request of a button from the server, after asking any question that it has.
 * @param {Button} offered */
function pressButton({ send: request, label, sure: question }) {
  const sendOnce = () => {
    if (!outbox.has(request)) outbox.add(request, `“${label}”`);
  };
  if (!question) {
    sendOnce();
    return;
  }
  byId("question").textContent = question;
  sureDialog.returnValue = "";
  sureDialog.onclose = () => {
    if (sureDialog.returnValue === "yes") sendOnce();
  };
  sureDialog.showModal();
  markChanged(sureDialog);
}

/** Ask for a hint. It skips the outbox, since it can simply be asked for again after a drop. */
function askForHint() {
  game.wantsHint = true;
  setNote("hint", "Working out a hint…");
  // Enter should now make the move, rather than ask again.
  if (document.activeElement === byId("hint")) game.hand.takeFocus();
  if (outbox.isOnline) connection.send({ type: "ask", about: "hint" });
}

/** Tell the table that the guest is here, if it takes them for idle. */
function noteActivity() {
  if (game.lobby?.seems_idle && !outbox.has({ type: "here" })) outbox.add({ type: "here" }, "");
}

byId("hint").addEventListener("click", askForHint);
addEventListener("hashchange", () => location.reload());
listenToChat((text) => outbox.add({ type: "say", text }, "your message"));
listenForInput(game, noteActivity);
// Until there is a table, an empty board decorates the join screen.
drawBoard({ target: 121, skunk: 91, lanes: [0, 1].map(() => ({ front: 0, rear: 0 })) });
if (link.code) followLink(link);
else joinScreen.askForLink("");
