// Shows the server's frames at a reader's pace, and sends back the choice that each one offers.
import { drawBoard } from "./board.js";
import { addToLog } from "./drawer.js";
import { button, byId, line, make, paragraph, refill, speak } from "./elements.js";
import { Hand } from "./hand.js";
import { setNote, showTip } from "./notes.js";
import { drawSeats } from "./seats.js";
import { drawShow, skipCount } from "./show.js";

const RETRY_AFTER = 2000;
/** @typedef {{ step: Step, frame: Frame }} Moment */

export class Game {
  /** @param {import("./outbox.js").Outbox} outbox @param {(offered: Button) => void} press
   * @param {(step: Step) => void} markRead */
  constructor(outbox, press, markRead) {
    this.outbox = outbox;
    this.press = press;
    this.markRead = markRead;
    this.hand = new Hand(
      (offer) => outbox.add({ ...this.move, offer }, "your move"),
      () => this.goAhead(),
    );
    /** @type {Lobby | undefined} */
    this.lobby = undefined;
    /** @type {Moment | undefined} */
    this.now = undefined;
    /** @type {Moment[]} */
    this.unread = [];
    /** The last step received. A new line goes on from there. @type {Step | undefined} */
    this.newest = undefined;
    this.isHeld = false;
    this.timer = 0;
    this.hostHasLeft = false;
    this.wantsHint = false;
    /** The last game after which the table had this guest's yes to another. */
    this.agreedAfter = 0;
    /** @type {Map<number, Line[]>} */
    this.reviews = new Map();
  }

  /** The seat is lost. */
  clear() {
    this.lobby = this.now = this.newest = undefined;
    this.unread = [];
    this.isHeld = this.hostHasLeft = this.wantsHint = false;
    this.agreedAfter = 0;
    this.reviews.clear();
    clearTimeout(this.timer);
    this.hand.ask([], { status: "", choice: null });
  }

  /** What any move for the turn on the screen has. */
  get move() {
    return { type: "move", game: this.now?.step.game, turn: this.now?.step.turn };
  }

  /** @param {Step} step */
  receive(step) {
    if (step.game === this.newest?.game && step.read === this.newest.read) return;
    this.newest = step;
    if (step.overtakes) {
      while (this.unread.length) this.next();
      this.isHeld = false;
    }
    this.unread.push(...step.frames.map((frame) => ({ step, frame })));
    if (!this.isHeld || (this.now?.frame.end && this.hasAgreed)) this.next();
    else this.drawChoice();
  }

  next() {
    const moment = this.unread.shift();
    clearTimeout(this.timer);
    this.isHeld = false;
    if (!moment) return this.playIfForced();
    const { step, frame } = moment;
    if (step.game !== this.now?.step.game || step.turn !== this.now.step.turn) {
      this.hand.clear();
      this.showHint();
    }
    this.now = moment;
    if (frame === step.frames[0]) {
      addToLog(step);
      speak(step.spoken);
      this.markRead(step);
    }
    drawBoard(frame.board);
    drawShow(frame.show);
    showTip(frame.tip);
    this.draw();
    const waitsForATap = frame.choice?.kind === "continue" || frame.end !== null;
    this.isHeld = waitsForATap || frame.seconds > 0;
    if (!this.isHeld) this.next();
    else if (!waitsForATap) this.timer = setTimeout(() => this.next(), 1000 * frame.seconds);
  }

  /** A tap on the table finishes a count, or else ends a pause. */
  skip() {
    if (!skipCount() && this.now && !this.now.frame.choice) this.next();
  }

  /** Not under a stand-in, since any move would tell the table that the player is back. */
  playIfForced() {
    const card = this.now?.frame.forced;
    if (!card || this.isHeld || this.outbox.has(this.move) || this.lobby?.stand_in) return;
    this.hand.offer({ cards: [card] });
  }

  /** After a refusal, a forced card must not be sent again at once. */
  holdBack() {
    if (!this.now?.frame.forced) return;
    this.isHeld = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.next(), RETRY_AFTER);
  }

  /** With none, or one for an earlier turn, there is no hint. @param {Hint} [hint] */
  showHint(hint) {
    const current = hint?.turn === this.now?.step.turn ? hint : undefined;
    this.wantsHint = false;
    setNote("hint", current?.words ?? "");
    this.hand.advised = current?.cards ?? [];
    this.hand.draw();
  }

  draw() {
    if (!this.now || !this.lobby) return;
    const { frame, step } = this.now;
    const { withdraw, chairs } = this.lobby;
    const review = this.reviews.get(step.game);
    const isLive = !this.hostHasLeft && this.lobby.game === step.game;
    document.querySelector("main")?.setAttribute("data-stage", frame.end ? "end" : "game");
    byId("felt").classList.toggle("playing", frame.count !== null);
    byId("felt").classList.toggle("showing", frame.show !== null);
    drawSeats(frame, chairs);
    byId("end").hidden = !frame.end;
    refill(byId("end"), [frame.end, review, isLive], () => [
      make("h2", "", frame.end?.title ?? ""),
      ...(frame.end?.lines ?? []).map(paragraph),
      review || isLive ? make("h3", "", "Your game") : "",
      ...(review?.map(line) ?? [isLive ? paragraph("Working out what was luck…") : ""]),
      isLive ? button(withdraw.label, () => this.press(withdraw)) : "",
    ]);
    this.drawChoice();
  }

  get hasAgreed() {
    return this.outbox.has({ type: "ready" }) || this.agreedAfter === this.now?.step.game;
  }

  /** What is wanted now. @param {Frame} frame @returns {Pick<Frame, "status" | "choice">} */
  asking(frame) {
    if (frame.choice?.kind === "continue") return frame;
    if (frame.end && this.unread.length) {
      return { status: "The next game has begun", choice: { kind: "continue", label: "Continue" } };
    }
    if (this.hostHasLeft && !this.unread.length) {
      return { status: frame.end ? "The game is over" : "Waiting for the host", choice: null };
    }
    if (frame.end && this.hasAgreed)
      return { status: (this.lobby?.ready && this.lobby.status) || "One moment…", choice: null };
    return this.outbox.has(this.move) ? { status: "Sending your move…", choice: null } : frame;
  }

  drawChoice() {
    if (!this.now) return;
    const { step, frame } = this.now;
    const asking = this.asking(frame);
    const { choice } = asking;
    const isMove = ["card", "cards", "number"].includes(choice?.kind ?? "");
    this.hand.ask(frame.hand, asking, step.game, step.turn, frame.show?.title, frame.show?.counts);
    byId("hint").disabled = !isMove;
    document.title = choice && choice.kind !== "again" ? "Your turn · Cribbage" : "Cribbage";
  }

  goAhead() {
    if (!this.now && this.lobby?.start) this.press(this.lobby.start);
    else if (this.hand.choice?.kind === "again") {
      this.outbox.add({ type: "ready", game: this.now?.step.game }, "your yes");
    } else if (this.unread.length) this.next();
    else if (this.now) {
      // The next step has yet to come, and need not wait when it does.
      this.now = { ...this.now, frame: { ...this.now.frame, choice: null } };
      this.isHeld = false;
      this.drawChoice();
    }
  }
}
