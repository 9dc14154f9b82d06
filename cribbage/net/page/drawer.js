// The rules, the log, the chat and the seats: a drawer on a phone, and a side panel where it fits.
import { button, byId, freshen, line, make, paragraph, refill, speak } from "./elements.js";

const WIDE = matchMedia("(min-width: 1000px) and (min-height: 521px)");
const tabs = [...document.querySelectorAll("nav button")].filter((tab) =>
  tab.hasAttribute("data-opens"),
);
let open = "";
let unread = 0;
/** The links that this guest has made, by seat. @type {Map<number, HTMLElement>} */
const links = new Map();

/** @param {string} name of a pane, or nothing to shut the drawer */
export function openDrawer(name) {
  open = name || (WIDE.matches ? "log" : "");
  byId("drawer").hidden = !open;
  document.body.classList.toggle("drawn", Boolean(open) && !WIDE.matches);
  for (const tab of tabs) {
    const pane = tab.getAttribute("data-opens");
    tab.setAttribute("aria-expanded", `${pane === open}`);
    byId(`${pane}-pane`).hidden = pane !== open;
  }
  if (open === "chat") markUnread(-unread);
  scrollDown();
}

export const uncoverTable = () => WIDE.matches || openDrawer("");

/** @param {string} name */
export const isOpen = (name) => open === name;

function scrollDown() {
  for (const list of [byId("log-pane"), byId("talk")]) list.scrollTop = list.scrollHeight;
}

/** @param {number} more */
export function markUnread(more) {
  unread += more;
  byId("unread").hidden = !unread;
  byId("unread").replaceChildren(`${unread}`, make("span", "unseen", " unread"));
}

/** @param {Step} step */
export function addToLog(step) {
  const pane = byId("log-pane");
  const isFollowing = pane.scrollHeight - pane.scrollTop < pane.clientHeight + 40;
  if (step.fresh) for (const id of ["log", "fair"]) byId(id).replaceChildren();
  byId("log").append(...step.lines.map(line));
  byId("fair").append(...step.fair_deal.map(paragraph));
  if (isFollowing) pane.scrollTop = pane.scrollHeight;
}

/** @param {Section[]} sections */
export function setRules(sections) {
  refill(byId("rules-pane"), sections, () =>
    sections.flatMap(({ title, lines }) => [
      make("h2", "", title),
      ...lines.map(({ words, is_item }) => make("p", is_item ? "item" : "", words)),
    ]),
  );
}

/** @param {Lobby} lobby @param {(offered: Button) => void} press */
export function listSeats(lobby, press) {
  /** @param {Button} offered */
  const act = (offered) => button(offered.label, () => press(offered));
  for (const [seat, link] of links) if (!lobby.chairs[seat].has_link) link.remove();
  refill(byId("chairs"), [lobby.chairs, lobby.terms, lobby.withdraw], () => [
    ...lobby.chairs.map((chair) =>
      make("div", "row", make("bdi", "", chair.label), ...chair.buttons.map(act)),
    ),
    make("h2", "", "This table"),
    paragraph(lobby.terms.join(" ")),
    copyable(location.href, "The table's link"),
    paragraph("If you close this page, your seat is held."),
    act(lobby.withdraw),
  ]);
}

/** A page on plain http:// has neither navigator.clipboard nor navigator.share.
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

/** It is shown until it has been used, or has lapsed. @param {SeatLink} made */
export function showSeatLink({ seat, pass, words }) {
  const link = make("div", "", paragraph(words), copyable(`${location.href}/${pass}`, words));
  links.get(seat)?.remove();
  links.set(seat, link);
  byId("links").prepend(link);
  openDrawer("seats");
  byId("seats-pane").scrollTop = 0;
  freshen(byId("seats-pane"));
  speak(words);
}

for (const tab of tabs) {
  const pane = tab.getAttribute("data-opens") ?? "";
  tab.addEventListener("click", () => {
    openDrawer(pane === open ? "" : pane);
    if (isOpen("chat") && matchMedia("(hover: hover)").matches)
      setTimeout(() => byId("words").focus());
  });
}
byId("shut").addEventListener("click", () => openDrawer(""));
addEventListener("keydown", (event) => event.key === "Escape" && openDrawer(""));
// The log is open unasked in a side panel, and should not cover the table when that goes.
WIDE.addEventListener("change", () => openDrawer(open === "log" ? "" : open));
openDrawer("");
