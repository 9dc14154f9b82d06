// The join screen. It says whose table a link leads to, before it asks for anything.
import { card } from "./cards.js";
import { button, byId, freshen, make } from "./elements.js";
import { readLink, recall, remember } from "./memory.js";

/** The best hand there is, for decoration. */
const TWENTY_NINE = ["5S", "5H", "JC", "5D", "5C"];
const FULL =
  "If one of its seats is yours, open this link in the browser that has it, " +
  "or ask the host for a link to that seat.";

/** @typedef {{ title: string, words?: string, field?: "code" | "name", label?: string,
 *   act?: () => void, other?: HTMLElement }} Screen */

export class Door {
  /** @param {(link: Link) => void} follow
   * @param {(name: string | null) => void} sit with no name for the seat's own player */
  constructor(follow, sit) {
    this.follow = follow;
    this.sit = sit;
    /** @type {(() => void) | undefined} */
    this.act = undefined;
    byId("fan").append(...TWENTY_NINE.map((name) => card({ card: name, spoken: name })));
    byId("name").value = recall("name");
    byId("name").addEventListener("input", () => remember("name", byId("name").value));
    byId("door").addEventListener("submit", (event) => {
      event.preventDefault();
      this.explain("");
      this.act?.();
    });
  }

  /** @param {Screen} screen */
  show({ title, words = "", field, label = "", act, other }) {
    document.querySelector("main")?.setAttribute("data-stage", "door");
    document.title = "Cribbage";
    this.act = act;
    byId("door").hidden = false;
    byId("welcome").replaceChildren(make("h2", "", title), words ? make("p", "", words) : "");
    for (const id of ["code", "name"]) byId(`${id}-row`).hidden = byId(id).disabled = id !== field;
    byId("ways").replaceChildren(act ? make("button", "main", label) : "", other ?? "");
    freshen(byId("door"));
    if (field && !byId("refusal").textContent) byId(field).focus();
  }

  /** It stays through what is shown next. @param {string} why the guest is at the door */
  explain(why) {
    byId("refusal").textContent = why;
  }

  /** @param {string} title */
  wait(title) {
    this.show({ title });
  }

  /** @param {string} code */
  askForLink(code) {
    byId("code").value ||= code.replace(/^(.{4})(.{4})$/, "$1-$2");
    const act = () => this.follow(readLink(byId("code").value));
    this.show({ title: "Find a table", field: "code", label: "Find it", act });
  }

  offerToReturn() {
    this.show({ title: "Your seat is held", label: "Play here", act: () => this.sit(null) });
  }

  /** @param {Glimpse} glimpse @param {Link} link */
  offer({ host, name: owner, open_seats, players, terms }, link) {
    const table = host ? `${host}'s table` : "This table";
    const sitByName = () => this.sit(byId("name").value);
    if (owner) {
      const title = `${owner}'s seat`;
      const words = `${owner} loses the seat, and everyone is told that you can see its cards.`;
      const other = button("I am someone else", () =>
        this.show({ title, words, field: "name", label: "Take over", act: sitByName, other: back }),
      );
      const first = {
        title,
        words: `This link takes it, with its cards${host ? `, at ${table}` : ""}.`,
        label: `I am ${owner}`,
        act: () => this.sit(null),
        other,
      };
      const back = button("Back", () => this.show(first));
      this.show(first);
    } else if (open_seats) {
      const words = `Cribbage for ${players}, to ${terms.target}.`;
      this.show({ title: table, words, field: "name", label: "Sit down", act: sitByName });
    } else {
      const act = () => this.follow(link);
      this.show({ title: `${table} is full`, words: FULL, label: "Look again", act });
    }
  }
}
