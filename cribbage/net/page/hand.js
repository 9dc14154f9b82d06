// The guest's own cards, the number pad and the main button: whatever makes a choice.
import { card } from "./cards.js";
import { button, byId, make, refill } from "./elements.js";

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
    const keys = [..."1234567890"].map((digit) => button(digit, () => this.type(digit), "digit"));
    keys.splice(
      5,
      0,
      button("Clear", () => this.type(""), "clear"),
    );
    byId("pad").append(...keys);
    byId("go").addEventListener("click", () => this.confirm());
  }

  get faces() {
    return this.slots.filter((face) => face !== null);
  }

  get isComplete() {
    if (this.choice?.kind === "cards") return this.picked.size === this.choice.most;
    return this.choice?.kind === "number" ? this.digits !== "" : Boolean(this.choice?.label);
  }

  /** For the next move. Until then, what is picked stays picked. */
  clear() {
    this.picked.clear();
    this.advised = [];
    this.digits = "";
  }

  /** @param {(Face | null)[]} slots @param {Choice | null} choice */
  draw(slots = this.slots, choice = this.choice) {
    this.slots = slots;
    this.choice = choice;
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
      element.classList.toggle("advised", this.advised.includes(card));
      element.classList.toggle("picked", this.picked.has(card));
      element.setAttribute("aria-label", isRefused ? `${spoken}. ${refusal}` : spoken);
      if (choice?.kind !== "cards") element.removeAttribute("aria-pressed");
      else element.setAttribute("aria-pressed", `${this.picked.has(card)}`);
    });
    if (hadFocus && !hand.contains(document.activeElement)) this.buttons()[0]?.focus();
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
      if (face.refusal) byId("status").textContent = face.refusal;
      else this.offer({ cards: [face.card] });
    } else if (choice?.kind === "cards") {
      if (!picked.delete(face.card)) picked.add(face.card);
      if (picked.size > (choice.most ?? 0)) picked.delete([...picked][0]);
      this.draw();
    }
  }

  /** A digit that would make too much starts a new number. @param {string} digit */
  type(digit) {
    const longer = Number(this.digits + digit);
    this.digits = digit && longer <= (this.choice?.most ?? 0) ? `${longer}` : digit;
    this.draw();
  }

  confirm() {
    const kind = this.choice?.kind;
    if (!this.isComplete) return;
    if (kind === "cards") this.offer({ cards: [...this.picked] });
    else if (kind === "card") this.tap(this.faces.findIndex((face) => !face.refusal));
    else if (kind === "number") this.offer({ claim: Number(this.digits) });
    else this.goAhead();
  }

  /** Digits choose a card or make a number, and the arrows move among the cards.
   * Say whether the key meant anything. @param {string} key */
  press(key) {
    const buttons = this.buttons();
    const at = buttons.indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
    const arrow = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (this.choice?.kind === "number" && /^(\d|Backspace)$/.test(key)) {
      this.type(key === "Backspace" ? "" : key);
    } else if (buttons[Number(key) - 1]) {
      buttons[Number(key) - 1].focus();
      this.tap(Number(key) - 1);
    } else if (arrow) buttons[at < 0 ? 0 : (at + arrow + buttons.length) % buttons.length]?.focus();
    else return false;
    return true;
  }
}
