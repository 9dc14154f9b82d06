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
  /** @param {(request: object) => boolean} send @param {(offered: Button) => void} press
   * @param {(step: Step) => void} markRead */
  constructor(send, press, markRead) {
    this.send = send;
    this.press = press;
    this.markRead = markRead;
    this.hand = new Hand(
      (offer) => this.insist({ type: "move", turn: this.now?.step.turn, offer }),
      () => this.goAhead(),
    );
    /** @type {Lobby | undefined} */
    this.lobby = undefined;
    /** @type {Moment | undefined} */
    this.now = undefined;
    /** @type {Moment[]} */
    this.unread = [];
    this.isHeld = false;
    this.timer = 0;
    this.hostHasLeft = false;
    /** A move or a yes that has yet to take effect. It is sent again on a new line.
     * @type {{ type: string, game: number, turn?: number } | undefined} */
    this.awaiting = undefined;
    /** @type {Map<number, Line[]>} */
    this.reviews = new Map();
  }

  /** A new line starts again from what was last read. */
  reconnected() {
    this.unread = [];
    this.isHeld = this.hostHasLeft = false;
    clearTimeout(this.timer);
    if (this.awaiting) this.send(this.awaiting);
  }

  /** @param {Step} step */
  receive(step) {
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
      this.awaiting = undefined;
      setNote("hint", "");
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
    if (!card || this.isHeld || this.awaiting || this.lobby?.stand_in) return;
    this.hand.offer({ cards: [card] });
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
    const isCurrent = this.lobby?.game === this.now?.step.game;
    return this.awaiting?.type === "ready" || (isCurrent && Boolean(this.lobby?.ready));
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
      return { status: this.lobby?.status || "Dealing…", choice: null };
    return this.awaiting ? { status: "Sending your move…", choice: null } : frame;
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
    else if (this.hand.choice?.kind === "again") this.insist({ type: "ready" });
    else if (this.unread.length) this.next();
    else if (this.now) {
      // The next step has yet to come, and need not wait when it does.
      this.now = { ...this.now, frame: { ...this.now.frame, choice: null } };
      this.isHeld = false;
      this.drawChoice();
    }
  }

  /** @param {{ type: string, turn?: number, offer?: object }} request */
  insist(request) {
    if (!this.now) return;
    this.awaiting = { ...request, game: this.now.step.game };
    this.send(this.awaiting);
    this.drawChoice();
  }

  /** A refused move is asked for again. A yes is sent until it can be saved.
   * @param {Refusal} refusal */
  refused(refusal) {
    const { awaiting } = this;
    if (refusal.reason === "closed") this.hostHasLeft = true;
    else if (refusal.about === "move") this.awaiting = undefined;
    else if (refusal.about === "ready" && awaiting) {
      setTimeout(() => this.awaiting === awaiting && this.send(awaiting), RETRY_AFTER);
    }
    this.draw();
  }
}
