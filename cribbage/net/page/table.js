// Shows the server's steps at a reader's pace, and sends back the choice that each one offers.
import { drawBoard } from "./board.js";
import { byId, card, tell } from "./elements.js";

export class Table {
  /** @param {(request: object) => boolean} send */
  constructor(send) {
    this.send = send;
    /** @type {Step[]} */
    this.unread = [];
    /** @type {Step | undefined} */
    this.step = undefined;
    /** @type {Set<string>} */
    this.lifted = new Set();
    this.holding = false;
    this.timer = 0;
    /** What the lobby says in place of a choice, while it waits for the others. */
    this.instead = "";
    this.closed = false;
    /** A move that the server has yet to confirm. It is sent again on a new line.
     * @type {{ type: "move", game: number, turn: number, offer: object } | undefined} */
    this.offered = undefined;
    byId("choice").addEventListener("submit", (event) => {
      event.preventDefault();
      this.confirm();
    });
    document.addEventListener("keydown", (event) => this.press(event));
  }

  /** @param {Step} step */
  receive(step) {
    if (step.fresh) {
      this.unread = [];
      this.holding = false;
      clearTimeout(this.timer);
      if (this.offered?.game === step.game && this.offered.turn === step.turn) {
        this.send(this.offered);
      }
    }
    this.unread.push(step);
    if (!this.holding) this.next();
  }

  next() {
    const step = this.unread.shift();
    this.holding = false;
    if (!step) return;
    if (step.game !== this.step?.game || step.turn !== this.step.turn) {
      this.lifted.clear();
      this.offered = undefined;
      byId("claim").value = "";
    }
    this.step = step;
    if (step.fresh) byId("log").replaceChildren();
    drawBoard(step.board);
    byId("crib").textContent = step.crib;
    byId("starter").replaceChildren(...(step.starter ? [card(step.starter, "card")] : []));
    byId("pile").replaceChildren(...step.pile.map((face) => card(face, "card")));
    byId("count").textContent = `${step.count}`;
    byId("count-box").hidden = byId("pile-name").hidden = step.count === null;
    this.drawChoice();
    tell(step.lines, !step.fresh);
    this.holding = step.pause > 0 || step.choice?.kind === "continue";
    if (step.pause) this.timer = setTimeout(() => this.next(), 1000 * step.pause);
    if (!this.holding) this.next();
  }

  get choice() {
    if (this.closed && this.step?.choice?.kind === "again") return null;
    return this.offered || this.instead ? null : this.step?.choice;
  }

  /** The server refused the move, so the choice is open again. */
  refused() {
    this.offered = undefined;
    this.drawChoice();
  }

  drawChoice() {
    const { step, choice } = this;
    if (!step) return;
    const [hand, go, claim] = [byId("hand"), byId("go"), byId("claim")];
    const focused = [...hand.children].indexOf(/** @type {Element} */ (document.activeElement));
    hand.replaceChildren(...step.hand.map((face) => this.handCard(face)));
    if (focused >= 0) this.focusCard(Math.min(focused, step.hand.length - 1));
    byId("status").textContent = this.instead || (this.offered ? "" : step.status);
    if (!choice && this.closed && step.choice) byId("status").textContent = "The game is over.";
    byId("hint").hidden = !(choice && step.hints);
    go.hidden = !choice?.label;
    go.textContent = choice?.label ?? "";
    go.ariaDisabled = `${choice?.kind === "cards" && this.lifted.size !== choice.most}`;
    claim.hidden = claim.disabled = choice?.kind !== "number";
    claim.max = `${choice?.most}`;
    if (!claim.hidden && document.activeElement !== byId("words")) claim.focus();
    document.title = choice && choice.kind !== "again" ? "Your turn · Cribbage" : "Cribbage";
  }

  /** @param {Face} face */
  handCard(face) {
    const element = card(face, face.refusal ? "card dim" : "card", "button");
    if (this.choice?.kind === "cards") element.ariaPressed = `${this.lifted.has(face.card)}`;
    if (face.refusal) element.ariaLabel = `${face.spoken}. ${face.refusal}`;
    element.addEventListener("click", () => this.tap(face));
    return element;
  }

  /** @param {number} at */
  focusCard(at) {
    /** @type {HTMLElement | undefined} */ (byId("hand").children[at])?.focus();
  }

  /** @param {Face} face */
  tap(face) {
    const { choice, lifted } = this;
    if (choice?.kind === "card") {
      if (face.refusal) byId("status").textContent = face.refusal;
      else this.offer({ cards: [face.card] });
    } else if (choice?.kind === "cards") {
      if (!lifted.delete(face.card)) lifted.add(face.card);
      if (lifted.size > (choice.most ?? 0)) lifted.delete([...lifted][0]);
      this.drawChoice();
    }
  }

  confirm() {
    const { choice } = this;
    if (choice?.kind === "continue") {
      byId("go").hidden = true;
      this.next();
    } else if (choice?.kind === "number") this.offer({ claim: byId("claim").valueAsNumber });
    else if (choice?.send) this.send(choice.send);
    else if (choice?.kind === "cards" && this.lifted.size === choice.most) {
      this.offer({ cards: [...this.lifted] });
    } else if (choice?.kind === "cards") {
      byId("status").textContent = `Tap ${choice.most} of your cards first.`;
    }
  }

  /** @param {object} offer */
  offer(offer) {
    if (!this.step) return;
    this.offered = { type: "move", game: this.step.game, turn: this.step.turn, offer };
    this.send(this.offered);
    this.drawChoice();
  }

  /** 1 to 6 choose a card, the arrows move among them, and Enter goes ahead.
   * @param {KeyboardEvent} event */
  press(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const held = event.ctrlKey || event.altKey || event.metaKey || event.repeat;
    if (!this.step || held || target.closest("input, dialog")) return;
    const { hand } = this.step;
    const at = [...byId("hand").children].indexOf(target);
    const arrow = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const picking = this.choice?.kind === "cards" && this.lifted.size !== this.choice.most;
    const onCard = at >= 0 && (picking || this.choice?.kind === "card");
    const onOtherButton = at < 0 && target.matches("button");
    if (hand[Number(event.key) - 1]) {
      this.focusCard(Number(event.key) - 1);
      this.tap(hand[Number(event.key) - 1]);
    } else if (arrow) this.focusCard(at < 0 ? 0 : (at + arrow + hand.length) % hand.length);
    else if (event.key === "Enter" && !onCard && !onOtherButton) {
      /** @type {HTMLFormElement | null} */ (byId("go").form)?.requestSubmit();
    } else return;
    event.preventDefault();
  }
}
