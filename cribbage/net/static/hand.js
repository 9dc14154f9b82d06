// Draws what the guest chooses with: their own cards, the number pad and the main button.
import { card } from "./cards.js";
import { uncoverTable } from "./drawer.js";
import { button, byId, make, markChanged, redrawIfChanged } from "./elements.js";

export class Hand {
  /** @param {(offer: object) => void} sendOffer
   * @param {() => void} onMainButton for when that button makes no move
   * @param {(draft: Draft) => void} onDraft for whatever is picked or typed but not yet sent */
  constructor(sendOffer, onMainButton, onDraft) {
    this.onDraft = onDraft;
    this.sendOffer = sendOffer;
    this.onMainButton = onMainButton;
    /** The cards, with null for the gap that a played one has left. @type {(Face | null)[]} */
    this.slots = [];
    /** @type {Choice | null} */
    this.choice = null;
    this.status = "";
    /** Words that take the place of the status for a moment. */
    this.interruption = "";
    this.interruptionTimer = 0;
    /** The choice and its turn as text, which shows when a new question is being asked. */
    this.questionKey = "";
    /** @type {Set<string>} */
    this.picked = new Set();
    /** The cards that a hint advises. @type {string[]} */
    this.advised = [];
    /** What has been typed of a claim. */
    this.digits = "";
    /** @param {string} digit */
    const digitKey = (digit) => button(digit, () => this.typeDigit(digit), "digit");
    const clearKey = button("Clear", () => this.setDigits(""), "clear");
    byId("pad").append(...[..."12345"].map(digitKey), clearKey, ...[..."67890"].map(digitKey));
    byId("go").addEventListener("click", () => this.confirm());
  }

  get faces() {
    return this.slots.filter((face) => face !== null);
  }

  /** Whether the main button can be pressed. */
  get canConfirm() {
    if (this.choice?.kind === "cards") return this.picked.size === this.choice.most;
    if (this.choice?.kind === "number") return this.digits !== "" && !this.isClaimTooHigh;
    return Boolean(this.choice?.label);
  }

  /** The words that tell someone with a keyboard how to make this choice. */
  get keysToPress() {
    const cardKeys = `Keys: 1 to ${this.faces.length}`;
    if (this.choice?.kind === "card") return cardKeys;
    if (this.choice?.kind === "cards") return `${cardKeys}, then Enter`;
    if (this.choice?.kind === "number") return "Keys: the number, then Enter";
    return this.choice ? "Key: Enter" : "";
  }

  get isClaimTooHigh() {
    return Number(this.digits) > (this.choice?.most ?? 0);
  }

  /** Begin a move afresh, or from where it was before a reload. @param {Draft | null} draft */
  startMove(draft) {
    this.picked = new Set(draft?.picked);
    this.advised = [];
    this.digits = draft?.digits ?? "";
  }

  /** Show these cards, and ask for a choice among them or for none.
   * @param {(Face | null)[]} slots @param {Prompt} prompt
   * @param {unknown[]} turnKey values that tell this question from another in the same words */
  ask(slots, { status, choice }, turnKey = []) {
    const questionKey = JSON.stringify([choice, turnKey]);
    if (questionKey !== this.questionKey) markChanged(byId("own"));
    this.questionKey = questionKey;
    this.slots = slots;
    this.status = status;
    this.choice = choice;
    this.draw();
  }

  // Drawing.

  /** @param {string} objection why the last tap was refused, to show in place of the status */
  draw(objection = "") {
    const status = objection || this.interruption || this.status;
    // A screen reader would say the same words again if they were set again.
    if (byId("status").textContent !== status) byId("status").textContent = status;
    this.drawCards();
    const isClaim = this.choice?.kind === "number";
    byId("hand").hidden = isClaim;
    byId("pad").hidden = !isClaim;
    byId("own").dataset.choice = this.choice?.kind ?? "";
    byId("keys").textContent = this.keysToPress;
    const label = this.choice?.label ?? "";
    const mainButton = byId("go");
    mainButton.hidden = !label;
    mainButton.textContent = isClaim ? `${label} ${this.digits}`.trim() : label;
    mainButton.setAttribute("aria-disabled", `${!this.canConfirm}`);
  }

  /** @param {number} milliseconds @param {string} words to show in place of the status */
  sayFor(milliseconds, words) {
    this.interruption = words;
    this.draw();
    clearTimeout(this.interruptionTimer);
    if (words) this.interruptionTimer = setTimeout(() => this.sayFor(0, ""), milliseconds);
  }

  drawCards() {
    const hand = byId("hand");
    const hadFocus = hand.contains(document.activeElement);
    const cards = this.slots.map((face) => face?.card);
    redrawIfChanged(hand, cards, () => this.slots.map((face) => this.makeSlot(face)));
    hand.querySelectorAll("button").forEach((element, index) => {
      this.markCard(element, this.faces[index]);
    });
    // If the card with the focus has gone, the focus must not fall back to the top of the page.
    if (hadFocus && !hand.contains(document.activeElement)) hand.focus();
    hand.dataset.size = `${this.slots.length}`;
  }

  /** @param {Face | null} face */
  makeSlot(face) {
    if (!face) return make("span", "card gap");
    const element = card(face, "button");
    // The element outlives this face, whose refusal may change, so the card is looked up afresh.
    element.addEventListener("click", () => {
      this.tapCard(this.faces.findIndex((held) => held.card === face.card));
    });
    return element;
  }

  /** Mark a card as picked, advised or unplayable, both to the eye and to a screen reader.
   * @param {HTMLElement} element @param {Face} face */
  markCard(element, { card, spoken, refusal }) {
    const isPlay = this.choice?.kind === "card";
    const isDiscard = this.choice?.kind === "cards";
    const isRefused = isPlay && Boolean(refusal);
    element.classList.toggle("dim", isRefused);
    element.classList.toggle("advised", this.advised.includes(card));
    element.classList.toggle("picked", this.picked.has(card));
    element.setAttribute("aria-disabled", `${!isPlay && !isDiscard}`);
    element.setAttribute("aria-label", isRefused ? `${spoken}. ${refusal}` : spoken);
    if (isDiscard) element.setAttribute("aria-pressed", `${this.picked.has(card)}`);
    else element.removeAttribute("aria-pressed");
  }

  // Choosing.

  /** Play a card, or pick or unpick it for the crib. @param {number} index among the faces */
  tapCard(index) {
    const face = this.faces[index];
    if (this.choice?.kind === "cards") {
      this.togglePicked(face.card, this.choice.most ?? 0);
    } else if (this.choice?.kind === "card") {
      if (face.refusal) {
        this.draw(face.refusal);
        return;
      }
      this.picked = new Set([face.card]); // It stays marked while it is being sent.
      this.choose({ cards: [face.card] });
    }
  }

  /** @param {string} card @param {number} most */
  togglePicked(card, most) {
    if (this.picked.has(card)) this.picked.delete(card);
    else this.picked.add(card);
    const [oldest] = this.picked;
    if (this.picked.size > most) this.picked.delete(oldest);
    this.onDraft({ picked: [...this.picked] });
    this.draw();
  }

  /** Add a digit to the claim, which has no leading zero and no third digit.
   * @param {string} digit */
  typeDigit(digit) {
    this.setDigits(`${Number(this.digits + digit)}`.slice(0, 2));
  }

  /** @param {string} digits */
  setDigits(digits) {
    this.digits = digits;
    this.onDraft({ digits });
    this.draw(this.isClaimTooHigh ? `No hand makes more than ${this.choice?.most}` : "");
  }

  /** Do what the main button says, if it can be pressed. */
  confirm() {
    if (!this.canConfirm) return;
    if (this.choice?.kind === "cards") this.choose({ cards: [...this.picked] });
    else if (this.choice?.kind === "number") this.choose({ claim: Number(this.digits) });
    else this.onMainButton();
  }

  /** Send a move, and shut the drawer so that the guest sees what follows. @param {object} offer */
  choose(offer) {
    uncoverTable();
    this.sendOffer(offer);
  }

  // The keyboard.

  /** Type into a claim, or else tap the card in that position.
   * @param {string} key a digit, or Backspace */
  pressKey(key) {
    // Enter should then confirm, rather than press whatever had the focus.
    if (document.activeElement !== document.body) this.takeFocus();
    if (this.choice?.kind !== "number") {
      const index = Number(key) - 1;
      if (this.faces[index]) this.tapCard(index);
    } else if (key === "Backspace") {
      this.setDigits(this.digits.slice(0, -1));
    } else {
      this.typeDigit(key);
    }
  }

  /** Put the focus where Enter confirms: on the main button or, if there is none, on the cards. */
  takeFocus() {
    byId(byId("go").hidden ? "hand" : "go").focus();
  }

  /** Move the focus round the main button and the cards or digits. @param {-1 | 1} direction */
  moveFocus(direction) {
    const visible = ":scope > :not([hidden]) > button:not([hidden])";
    const buttons = /** @type {HTMLElement[]} */ ([...byId("own").querySelectorAll(visible)]);
    const index = buttons.indexOf(/** @type {HTMLElement} */ (document.activeElement));
    if (index < 0) buttons.find((element) => element !== byId("go"))?.focus();
    else buttons.at((index + direction) % buttons.length)?.focus();
  }
}
