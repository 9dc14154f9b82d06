// Runs the join screen. It says whose table a link leads to, before it asks for anything.
import { card } from "./cards.js";
import { button, byId, make, markChanged, paragraph, setStage } from "./elements.js";
import { readLink } from "./link.js";
import { recall, remember } from "./storage.js";

/** The best hand there is, for decoration. */
const TWENTY_NINE = ["5S", "5H", "JC", "5D", "5C"];
const WAY_BACK = "To come back, ask the host for a link to your seat.";
const ADVICE_IF_FULL =
  "If one of its seats is yours, open this link in the browser that has it, " +
  "or ask the host for a link to that seat.";

/** What the screen shows: a title, and any words, field to fill in, main button and second button.
 * @typedef {{ title: string, words?: string, field?: "code" | "name", label?: string,
 *   onSubmit?: () => void, secondButton?: HTMLElement }} Form */

export class JoinScreen {
  /** @param {(link: Link) => void} followLink
   * @param {(name: string | null, ifTaken?: IfNameTaken) => void} sitDown with no name for
   *   the seat's own player */
  constructor(followLink, sitDown) {
    this.followLink = followLink;
    this.sitDown = sitDown;
    /** @type {(() => void) | undefined} */
    this.onSubmit = undefined;
    /** The last form that could be sent. @type {Form} */
    this.lastForm = { title: "" };
    byId("fan").append(...TWENTY_NINE.map((name) => card({ card: name, spoken: name })));
    byId("name").value = recall("name");
    byId("name").addEventListener("input", () => remember("name", byId("name").value));
    byId("join").addEventListener("submit", (event) => {
      event.preventDefault();
      this.explain("");
      this.onSubmit?.();
    });
  }

  /** @param {Form} form */
  show(form) {
    const { title, words = "", field, label = "", onSubmit, secondButton } = form;
    if (onSubmit) this.lastForm = form;
    setStage("join");
    document.title = "Cribbage";
    this.onSubmit = onSubmit;
    byId("join").hidden = false;
    byId("welcome").replaceChildren(make("h2", "", title), words ? paragraph(words) : "");
    for (const id of ["code", "name"]) {
      byId(`${id}-row`).hidden = id !== field;
      byId(id).disabled = id !== field; // Or the form would insist on a field that is hidden.
    }
    byId("ways").replaceChildren(onSubmit ? make("button", "main", label) : "", secondButton ?? "");
    markChanged(byId("join"));
    // A phone's keyboard would cover a refusal before it had been read.
    if (field && !byId("refusal").textContent) byId(field).focus();
  }

  hide() {
    byId("join").hidden = true;
    this.explain("");
  }

  /** Say why the guest has been sent here. It stays above whatever is shown next.
   * @param {string} why */
  explain(why) {
    byId("refusal").textContent = why;
  }

  /** @param {string} title */
  showMessage(title) {
    this.show({ title });
  }

  /** @param {string} code the last one tried, to fill the field with if it is empty */
  askForLink(code) {
    byId("code").value ||= code.replace(/^(.{4})(.{4})$/, "$1-$2");
    const onSubmit = () => this.followLink(readLink(byId("code").value));
    this.show({ title: "Find a table", field: "code", label: "Find it", onSubmit });
  }

  /** @param {string} why it was refused */
  showFormAgain(why) {
    this.explain(why);
    this.show(this.lastForm);
  }

  /** @param {Link} link */
  offerToReturn(link) {
    const onSubmit = () => this.followLink(link);
    this.show({ title: "Your seat is held", label: "Play here", onSubmit });
  }

  showWayBack() {
    this.show({ title: "You have no seat", words: WAY_BACK });
  }

  /** Ask whether a newcomer is the seated person who has their name, and so needs no new seat.
   * @param {string} words @param {string | null} name */
  askIfSamePerson(words, name) {
    this.show({
      title: "Is that you?",
      words,
      label: "Yes, that is me",
      onSubmit: () => this.sitDown(name, "ask_host"),
      secondButton: button("No, I am someone else", () => this.sitDown(name, "number")),
    });
  }

  /** @param {string} words @param {Link} link */
  explainHowToMove(words, link) {
    const onSubmit = () => this.followLink(link);
    this.show({ title: "To move your seat", words, label: "Back", onSubmit });
  }

  /** Offer the seat that a link's pass takes, or an open one, or else say that the table is full.
   * @param {TableSummary} summary @param {Link} link @param {boolean} hasWithdrawn */
  offerSeat({ host, name: owner, open_seats, players, terms }, link, hasWithdrawn) {
    const table = host ? `${host}'s table` : "This table";
    if (owner) {
      this.offerOwnersSeat(owner, host ? `, at ${table}` : "");
    } else if (open_seats) {
      const words = `Cribbage for ${players}, to ${terms.target}.`;
      const onSubmit = () => this.sitDown(byId("name").value);
      this.show({ title: table, words, field: "name", label: "Sit down", onSubmit });
    } else if (hasWithdrawn) {
      this.showWayBack();
    } else {
      const onSubmit = () => this.followLink(link);
      this.show({
        title: `${table} is full`,
        words: ADVICE_IF_FULL,
        label: "Look again",
        onSubmit,
      });
    }
  }

  /** Ask whether this is the seat's own player, or someone who is taking over from them.
   * @param {string} owner @param {string} where */
  offerOwnersSeat(owner, where) {
    const title = `${owner}'s seat`;
    /** @type {Form} */
    const asOwner = {
      title,
      words: `This link takes it, with its cards${where}.`,
      label: `I am ${owner}`,
      onSubmit: () => this.sitDown(null),
      secondButton: button("I am someone else", () => this.show(asSomeoneElse)),
    };
    /** @type {Form} */
    const asSomeoneElse = {
      title,
      words: `${owner} loses the seat, and everyone is told that you can see its cards.`,
      field: "name",
      label: "Take over",
      onSubmit: () => this.sitDown(byId("name").value),
      secondButton: button("Back", () => this.show(asOwner)),
    };
    this.show(asOwner);
  }
}
