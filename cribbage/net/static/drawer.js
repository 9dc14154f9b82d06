// Runs the panes for the rules, the log, the chat and the seats. They are in a drawer that covers
// the table on a phone, and in a side panel on a wide screen.
import { HAS_MOUSE } from "./blanks.js";
import {
  button,
  byId,
  make,
  markChanged,
  paragraph,
  redrawIfChanged,
  speak,
  textLine,
} from "./elements.js";

const WIDE = matchMedia("(min-width: 1000px) and (min-height: 521px)");
/** A log that is scrolled to within this distance of its end follows new lines. */
const NEAR_THE_END_PIXELS = 40;
const tabs = document.querySelectorAll("nav button[data-opens]");
/** The name of the pane that is showing, or "" if the drawer is shut. */
let openPane = "";
let unread = 0;
/** The links that this guest has made, by seat. @type {Map<number, HTMLElement>} */
const links = new Map();

/** Show a pane or, with "", shut the drawer. A side panel never shuts, and shows the log instead.
 * @param {string} name */
export function openDrawer(name) {
  openPane = name || (WIDE.matches ? "log" : "");
  byId("drawer").hidden = !openPane;
  document.body.classList.toggle("drawn", Boolean(openPane) && !WIDE.matches);
  for (const tab of tabs) {
    const pane = tab.getAttribute("data-opens");
    tab.setAttribute("aria-expanded", `${pane === openPane}`);
    byId(`${pane}-pane`).hidden = pane !== openPane;
  }
  if (openPane === "chat") setUnread(0);
  scrollDown();
}

export function uncoverTable() {
  if (!WIDE.matches) openDrawer("");
}

/** @param {string} name */
export const isOpen = (name) => openPane === name;

function scrollDown() {
  for (const list of [byId("log-pane"), byId("talk")]) list.scrollTop = list.scrollHeight;
}

/** Add one to the number of unread lines on the Chat tab. */
export const countUnread = () => setUnread(unread + 1);

/** @param {number} lines */
function setUnread(lines) {
  unread = lines;
  byId("unread").hidden = !unread;
  byId("unread").replaceChildren(`${unread}`, make("span", "unseen", " unread"));
}

/** Add a step's lines to the log, which a fresh step starts again. @param {Step} step */
export function addToLog(step) {
  const pane = byId("log-pane");
  const isFollowing = pane.scrollHeight - pane.scrollTop < pane.clientHeight + NEAR_THE_END_PIXELS;
  if (step.fresh) {
    byId("log").replaceChildren();
    byId("fair").replaceChildren();
  }
  byId("log").append(...step.lines.map(textLine));
  byId("fair").append(...step.fair_deal.map(paragraph));
  if (isFollowing) pane.scrollTop = pane.scrollHeight;
}

/** @param {Section[]} sections */
export function setRules(sections) {
  redrawIfChanged(byId("rules-pane"), sections, () =>
    sections.flatMap(({ title, lines }) => [
      make("h2", "", title),
      ...lines.map(({ words, is_item }) => make("p", is_item ? "item" : "", words)),
    ]),
  );
}

/** Fill the Seats pane, and take away any link to a seat that is no longer good.
 * @param {Lobby} lobby @param {(offered: Button) => void} pressButton */
export function listSeats(lobby, pressButton) {
  /** @param {Button} offered */
  const makeButton = (offered) => button(offered.label, () => pressButton(offered));
  for (const [seat, link] of links) {
    if (!lobby.chairs[seat].has_link) link.remove();
  }
  redrawIfChanged(byId("chairs"), [lobby.chairs, lobby.terms, lobby.withdraw], () => [
    ...lobby.chairs.map((chair) =>
      make("div", "row", make("bdi", "", chair.label), ...chair.buttons.map(makeButton)),
    ),
    make("h2", "", "This table"),
    paragraph(lobby.terms.join(" ")),
    copyable(location.href, "The table's link"),
    paragraph("If you close this page, your seat is held."),
    makeButton(lobby.withdraw),
  ]);
}

/** Make a field with a Copy button. Plain http:// has no navigator.clipboard or navigator.share.
 * @param {string} address @param {string} label */
function copyable(address, label) {
  const field = Object.assign(document.createElement("input"), { value: address, readOnly: true });
  field.setAttribute("aria-label", label);
  const copy = button("Copy", () => {
    field.focus();
    field.setSelectionRange(0, address.length);
    if (document.execCommand("copy")) copy.textContent = "Copied";
  });
  return make("div", "link", field, copy);
}

/** Show a new link to a seat, at the top of the Seats pane. @param {SeatLink} made */
export function showSeatLink({ seat, pass, words }) {
  const link = make("div", "", paragraph(words), copyable(`${location.href}/${pass}`, words));
  links.get(seat)?.remove();
  links.set(seat, link);
  byId("links").prepend(link);
  openDrawer("seats");
  byId("seats-pane").scrollTop = 0;
  markChanged(byId("seats-pane"));
  speak(words);
}

for (const tab of tabs) {
  const pane = tab.getAttribute("data-opens") ?? "";
  tab.addEventListener("click", () => {
    openDrawer(pane === openPane ? "" : pane);
    // On a phone, the focus would bring up the keyboard before the chat had been read.
    if (isOpen("chat") && HAS_MOUSE.matches) setTimeout(() => byId("words").focus());
  });
}
byId("shut").addEventListener("click", () => openDrawer(""));
addEventListener("keydown", (event) => {
  if (event.key === "Escape") openDrawer("");
});
// The log is open unasked in a side panel, and should not cover the table when that goes.
WIDE.addEventListener("change", () => openDrawer(openPane === "log" ? "" : openPane));
openDrawer("");
