// The rules, the log, the chat and the seats: a drawer on a phone, and a side panel where it fits.
import { button, byId, line, make, paragraph, refill } from "./elements.js";

const WIDE = matchMedia("(min-width: 1000px) and (min-height: 521px)");
const MOST_SAID = 200;
const tabs = [...document.querySelectorAll("nav button")].filter((tab) =>
  tab.hasAttribute("data-opens"),
);
let open = "";
let unread = 0;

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
  if (open === "chat") markUnread(0);
  scrollDown();
}

export const isChatOpen = () => open === "chat";

function scrollDown() {
  for (const list of [byId("log-pane"), byId("talk")]) list.scrollTop = list.scrollHeight;
}

/** @param {number} count */
function markUnread(count) {
  unread = count;
  byId("unread").hidden = !count;
  byId("unread").replaceChildren(`${count}`, make("span", "unseen", " unread"));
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

/** @param {Notice} notice @param {boolean} isUnread */
export function addToChat(notice, isUnread) {
  const talk = byId("talk");
  talk.append(make("p", notice.chat ? "said" : "quiet", notice.words));
  if (talk.children.length > MOST_SAID) talk.firstChild?.remove();
  if (isUnread && !isChatOpen()) markUnread(unread + 1);
  talk.scrollTop = talk.scrollHeight;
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
  refill(byId("seats-pane"), [lobby.chairs, lobby.terms], () => [
    make("h2", "", "Seats"),
    ...lobby.chairs.map((chair) =>
      make("div", "row", make("bdi", "", chair.label), ...chair.buttons.map(act)),
    ),
    make("h2", "", "This table"),
    paragraph(lobby.terms.join(" ")),
    make("p", "link", location.href),
    paragraph("If you close this page, your seat is held."),
    act(lobby.withdraw),
  ]);
}

for (const tab of tabs) {
  const pane = tab.getAttribute("data-opens") ?? "";
  tab.addEventListener("click", () => {
    openDrawer(pane === open ? "" : pane);
    if (isChatOpen() && matchMedia("(hover: hover)").matches)
      setTimeout(() => byId("words").focus());
  });
}
byId("shut").addEventListener("click", () => openDrawer(""));
addEventListener("keydown", (event) => event.key === "Escape" && openDrawer(""));
// The log is open unasked in a side panel, and should not cover the table when that goes.
WIDE.addEventListener("change", () => openDrawer(open === "log" ? "" : open));
openDrawer("");
