// Shows the server's frames at a reader's pace, and sends back the choice that each one offers.
// A step is one update from the server. It has one or two frames, which are pictures of the table.
import { fillIn } from "./blanks.js";
import { drawBoard } from "./board.js";
import { addToLog } from "./drawer.js";
import {
  button,
  byId,
  make,
  paragraph,
  redrawIfChanged,
  setStage,
  speak,
  textLine,
} from "./elements.js";
import { Hand } from "./hand.js";
import { setNote, showTip } from "./notes.js";
import { drawSeats } from "./seats.js";
import { drawShow, drawShowTitle, skipCount } from "./show.js";

const RETRY_FORCED_CARD_MS = 2000;
/** @typedef {{ step: Step, frame: Frame }} QueuedFrame */

export class Game {
  /** @param {import("./outbox.js").Outbox} outbox @param {(offered: Button) => void} pressButton
   * @param {() => import("./storage.js").Ticket} getTicket */
  constructor(outbox, pressButton, getTicket) {
    this.outbox = outbox;
    this.pressButton = pressButton;
    this.getTicket = getTicket;
    this.hand = new Hand(
      (offer) => outbox.add({ ...this.moveForThisTurn, offer }, "your move"),
      () => this.pressMainButton(),
      (draft) => getTicket().saveProgress({ draft: { ...draft, turnId: this.turnId } }),
    );
    // Names are cut to the felt's room, which is none while the drawer covers it.
    new ResizeObserver(() => this.draw()).observe(byId("felt"));
    /** @type {Lobby | undefined} */
    this.lobby = undefined;
    /** The frame on the screen. @type {QueuedFrame | undefined} */
    this.current = undefined;
    /** @type {QueuedFrame[]} */
    this.queue = [];
    /** The last step received, from which a new connection goes on. @type {Step | undefined} */
    this.newestStep = undefined;
    /** Whether the frame on the screen is to stay until its time is up, or until a tap. */
    this.isPaused = false;
    this.timer = 0;
    this.hostHasLeft = false;
    this.wantsHint = false;
    /** The last game after which the table had this guest's yes to another. */
    this.agreedAfterGame = 0;
    /** Each finished game's review, by its number. @type {Map<number, Line[]>} */
    this.reviews = new Map();
  }

  /** Forget the game, because the seat has been lost. */
  clear() {
    this.lobby = undefined;
    this.current = undefined;
    this.queue = [];
    this.newestStep = undefined;
    this.isPaused = false;
    clearTimeout(this.timer);
    this.hostHasLeft = false;
    this.wantsHint = false;
    this.agreedAfterGame = 0;
    this.reviews.clear();
    this.hand.ask([], { status: "", choice: null });
  }

  /** The keys that any move for the turn on the screen has. */
  get moveForThisTurn() {
    return { type: "move", game: this.current?.step.game, turn: this.current?.step.turn };
  }

  /** The game and the turn on the screen, as one text. */
  get turnId() {
    return `${this.current?.step.game} ${this.current?.step.turn}`;
  }

  get hasAgreedToAnother() {
    return this.outbox.has({ type: "ready" }) || this.agreedAfterGame === this.current?.step.game;
  }

  // Moving from frame to frame.

  /** Queue a step's frames, and show the first unless the guest is still reading.
   * @param {Step} step */
  receive(step) {
    const isRepeat = step.game === this.newestStep?.game && step.read === this.newestStep.read;
    if (isRepeat) return;
    this.newestStep = step;
    if (step.overtakes) {
      // This seat has moved since the frames in the queue, so they are not worth pausing on.
      while (this.queue.length) this.showNextFrame();
      this.isPaused = false;
    }
    this.queue.push(...step.frames.map((frame) => ({ step, frame })));
    const wantsNextGame = this.current?.frame.end && this.hasAgreedToAnother;
    if (!this.isPaused || wantsNextGame) this.showNextFrame();
    else this.drawChoice();
  }

  /** Show the next frame in the queue, and decide how long it stays. */
  showNextFrame() {
    clearTimeout(this.timer);
    this.isPaused = false;
    const next = this.queue.shift();
    if (!next) {
      this.playIfForced();
      return;
    }
    this.enterFrame(next);
    const { frame } = next;
    if (frame.choice?.kind === "continue" || frame.end) {
      this.isPaused = true; // It stays until a tap.
    } else if (frame.seconds > 0) {
      this.pauseFor(1000 * frame.seconds);
    } else {
      this.showNextFrame();
    }
  }

  /** @param {QueuedFrame} next */
  enterFrame(next) {
    const { step, frame } = next;
    const turnBefore = this.turnId;
    this.current = next;
    if (this.turnId !== turnBefore) {
      const { draft } = this.getTicket().progress;
      this.hand.startMove(draft?.turnId === this.turnId ? draft : null);
      this.clearHint();
    }
    if (frame === step.frames[0]) {
      addToLog(step);
      speak(step.spoken);
      this.getTicket().saveProgress({ game: step.game, read: step.read });
    }
    drawBoard(frame.board);
    drawShow(frame.show);
    showTip(frame.tip);
    this.draw();
  }

  /** @param {number} milliseconds */
  pauseFor(milliseconds) {
    this.isPaused = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.showNextFrame(), milliseconds);
  }

  /** Answer a tap on the table: finish counting a hand out, or else end a pause. */
  skipAhead() {
    const wasCounting = skipCount();
    if (!wasCounting && this.current && !this.current.frame.choice) this.showNextFrame();
  }

  /** Play the card that the frame says is forced, once the frame has had its time. */
  playIfForced() {
    const card = this.current?.frame.forced;
    if (!card || this.isPaused || this.outbox.has(this.moveForThisTurn)) return;
    // While a computer stands in, any move would tell the table that the player is back.
    if (!this.lobby?.stand_in) this.hand.sendOffer({ cards: [card] });
  }

  /** Keep a forced card that has been refused from being sent again at once. */
  delayForcedCard() {
    if (this.current?.frame.forced) this.pauseFor(RETRY_FORCED_CARD_MS);
  }

  /** Act on the main button when it makes no move: Start, Play again or Continue. */
  pressMainButton() {
    if (!this.current && this.lobby?.start) {
      this.pressButton(this.lobby.start);
    } else if (this.hand.choice?.kind === "again") {
      this.outbox.add({ type: "ready", game: this.current?.step.game }, "your yes");
    } else if (this.queue.length) {
      this.showNextFrame();
    } else if (this.current) {
      // The next step has yet to come. The button goes, and that step will be shown at once.
      this.current = { ...this.current, frame: { ...this.current.frame, choice: null } };
      this.isPaused = false;
      this.drawChoice();
    }
  }

  // Hints.

  /** Show a hint, unless it is for a turn that has gone by. @param {Hint} hint */
  showHint(hint) {
    if (hint.turn === this.current?.step.turn) this.setHint(hint.words, hint.cards);
    else this.clearHint();
  }

  clearHint() {
    this.setHint("", []);
  }

  /** @param {string} words @param {string[]} cards */
  setHint(words, cards) {
    this.wantsHint = false;
    setNote("hint", words);
    this.hand.advised = cards;
    this.hand.draw();
  }

  // Drawing.

  /** Draw the parts of the current frame that depend on the lobby, the outbox or the room. */
  draw() {
    if (!this.current || !this.lobby) return;
    const { frame, step } = this.current;
    setStage(frame.end ? "end" : "game");
    byId("felt").classList.toggle("playing", frame.count !== null);
    byId("felt").classList.toggle("showing", frame.show !== null);
    drawSeats(frame, this.lobby.chairs);
    if (frame.show) drawShowTitle(frame.show);
    this.drawResult(frame.end, step.game, this.lobby);
    this.drawChoice();
  }

  /** Draw the result of a game, with its review, or hide the panel if the game is not over.
   * @param {Frame["end"]} end @param {number} gameNumber @param {Lobby} lobby */
  drawResult(end, gameNumber, lobby) {
    const review = this.reviews.get(gameNumber);
    // Only then can a review still come, or the guest leave for good from here.
    const isTableOnThisGame = !this.hostHasLeft && lobby.game === gameNumber;
    byId("end").hidden = !end;
    redrawIfChanged(byId("end"), [end, review, isTableOnThisGame], () => {
      const parts = [make("h2", "", end?.title ?? ""), ...(end?.lines ?? []).map(paragraph)];
      const heading = make("h3", "", "Your game");
      if (review) parts.push(heading, ...review.map(textLine));
      else if (isTableOnThisGame) parts.push(heading, paragraph("Working out what was luck…"));
      if (isTableOnThisGame) {
        parts.push(button(lobby.withdraw.label, () => this.pressButton(lobby.withdraw)));
      }
      return parts;
    });
  }

  /** Draw the guest's cards, the status line and the main button. */
  drawChoice() {
    if (!this.current) return;
    const { frame } = this.current;
    const prompt = this.promptFor(frame);
    const turnKey = [this.turnId, frame.show?.title, frame.show?.counts];
    this.hand.ask(frame.hand, prompt, turnKey);
    const kind = prompt.choice?.kind;
    const isMove = kind === "card" || kind === "cards" || kind === "number";
    byId("hint").disabled = !isMove;
    document.title = isMove || kind === "continue" ? "Your turn · Cribbage" : "Cribbage";
  }

  /** Return the frame's own status and choice, unless something since has overtaken them.
   * @param {Frame} frame @returns {Prompt} */
  promptFor(frame) {
    const own = { status: fillIn(frame.status), choice: frame.choice };
    if (frame.choice?.kind === "continue") return own;
    if (frame.end && this.queue.length) {
      return { status: "The next game has begun", choice: { kind: "continue", label: "Continue" } };
    }
    if (this.hostHasLeft && !this.queue.length) {
      return { status: frame.end ? "The game is over" : "Waiting for the host", choice: null };
    }
    if (frame.end && this.hasAgreedToAnother) {
      const waitingForOthers = this.lobby?.ready ? this.lobby.status : "";
      return { status: waitingForOthers || "One moment…", choice: null };
    }
    if (this.outbox.has(this.moveForThisTurn))
      return { status: "Sending your move…", choice: null };
    if (frame.end) own.status = `${this.lobby?.others_ready} ${own.status}`.trim();
    return own;
  }
}
