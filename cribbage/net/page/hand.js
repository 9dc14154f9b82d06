// The guest's own cards, the number pad and the main button: whatever makes a choice.
import { card } from "./cards.js";
import { uncoverTable } from "./drawer.js";
import { button, byId, freshen, make, refill } from "./elements.js";

export class Hand {
  /** @param {(offer: object) => void} offer @param {() => void} goAhead for any other choice */
  constructor(offer, goAhead) {
    this.offer = offer;
    this.goAhead = goAhead;
    /** @type {(Face | null)[]} */
    this.slots = [];
    /** @type {Choice | null} */
    this.choice = null;
    /** @type {Set<string>} */
    this.picked = new Set();
    /** The cards of a hint. @type {string[]} */
    this.advised = [];
    this.digits = "";
    this.status = "";
    this.question = "";
    const keys = [..."1234567890"].map((digit) => button(digit, () => this.type(digit), "digit"));
    keys.splice(
      5,
      0,
      button("Clear", () => this.setDigits(""), "clear"),
    );
    byId("pad").append(...keys);
    byId("go").addEventListener("click", () => this.confirm());
  }

  get faces() {
    return this.slots.filter((face) => face !== null);
  }

  get isComplete() {
    if (this.choice?.kind === "cards") return this.picked.size === this.choice.most;
    if (this.choice?.kind === "number") return this.digits !== "" && !this.isTooMuch;
    return Boolean(this.choice?.label);
  }

  get isTooMuch() {
    return Number(this.digits) > (this.choice?.most ?? 0);
  }

  /** For the next move. Until then, what is picked stays picked. */
  clear() {
    this.picked.clear();
    this.advised = [];
    this.digits = "";
  }

  /** @param {(Face | null)[]} slots @param {Pick<Frame, "status" | "choice">} asking
   * @param {unknown[]} moment It tells this question from another in the same words. */
  ask(slots, { status, choice }, ...moment) {
    const question = JSON.stringify([choice, moment]);
    if (question !== this.question) freshen(byId("own"));
    Object.assign(this, { slots, status, choice, question });
    this.draw();
  }

  /** @param {string} objection to what was just tried */
  draw(objection = "") {
    const { slots, choice } = this;
    const status = objection || this.status;
    if (byId("status").textContent !== status) byId("status").textContent = status;
    const [hand, go] = [byId("hand"), byId("go")];
    const hadFocus = hand.contains(document.activeElement);
    refill(
      hand,
      slots.map((face) => face?.card),
      () => slots.map((face) => this.slot(face)),
    );
    this.buttons().forEach((element, at) => {
      const { card, spoken, refusal } = this.faces[at];
      const isRefused = Boolean(refusal) && choice?.kind === "card";
      element.classList.toggle("dim", isRefused);
      element.setAttribute("aria-disabled", `${!choice?.kind.startsWith("card")}`);
      element.classList.toggle("advised", this.advised.includes(card));
      element.classList.toggle("picked", this.picked.has(card));
      element.setAttribute("aria-label", isRefused ? `${spoken}. ${refusal}` : spoken);
      if (choice?.kind !== "cards") element.removeAttribute("aria-pressed");
      else element.setAttribute("aria-pressed", `${this.picked.has(card)}`);
    });
    if (hadFocus && !hand.contains(document.activeElement)) hand.focus();
    hand.dataset.size = `${slots.length}`;
    hand.hidden = choice?.kind === "number";
    byId("pad").hidden = !hand.hidden;
    byId("own").dataset.choice = choice?.kind ?? "";
    go.hidden = !choice?.label;
    go.textContent = `${choice?.label ?? ""} ${hand.hidden ? this.digits : ""}`.trim();
    go.setAttribute("aria-disabled", `${!this.isComplete}`);
  }

  buttons() {
    return [...byId("hand").querySelectorAll("button")];
  }

  /** @param {Face | null} face */
  slot(face) {
    if (!face) return make("span", "card gap");
    const element = card(face, "button");
    element.addEventListener("click", () =>
      this.tap(this.faces.findIndex((f) => f.card === face.card)),
    );
    return element;
  }

  /** @param {number} at */
  tap(at) {
    const { choice, picked } = this;
    const face = this.faces[at];
    if (choice?.kind === "card") {
      if (face.refusal) this.draw(face.refusal);
      else {
        this.picked = new Set([face.card]);
        this.choose({ cards: [face.card] });
      }
    } else if (choice?.kind === "cards") {
      if (!picked.delete(face.card)) picked.add(face.card);
      if (picked.size > (choice.most ?? 0)) picked.delete([...picked][0]);
      this.draw();
    }
  }

  /** No claim has a third digit. @param {string} digit */
  type(digit) {
    this.setDigits(`${Number(this.digits + digit)}`.slice(0, 2));
  }

  /** @param {string} digits */
  setDigits(digits) {
    this.digits = digits;
    this.draw(this.isTooMuch ? `No hand makes more than ${this.choice?.most}` : "");
  }

  confirm() {
    const kind = this.choice?.kind;
    if (!this.isComplete) return;
    if (kind === "cards") this.choose({ cards: [...this.picked] });
    else if (kind === "number") this.choose({ claim: Number(this.digits) });
    else this.goAhead();
  }

  /** A digit chooses a card or makes a number, and leaves Enter to the main button.
   * @param {string} key a digit, or Backspace */
  press(key) {
    if (byId("own").contains(document.activeElement)) byId("go").focus();
    if (this.choice?.kind !== "number") {
      if (this.faces[Number(key) - 1]) this.tap(Number(key) - 1);
    } else if (key === "Backspace") this.setDigits(this.digits.slice(0, -1));
    else this.type(key);
  }

  /** What follows a choice is shown on the table. @param {object} offer */
  choose(offer) {
    uncoverTable();
    this.offer(offer);
  }

  /** Among the cards or the digits, and then the main button. @param {number} step */
  moveFocus(step) {
    const all = [...byId("own").querySelectorAll(":scope > :not([hidden]) > button:not([hidden])")];
    const at = all.indexOf(/** @type {Element} */ (document.activeElement));
    const next = at < 0 ? all.find((one) => one !== byId("go")) : all.at((at + step) % all.length);
    /** @type {HTMLElement | undefined} */ (next)?.focus();
  }
}
