// What was said, what is still on its way, and what is being typed.
import { isOpen, markUnread } from "./drawer.js";
import { byId, make } from "./elements.js";
import { recall, remember } from "./memory.js";

const MOST_SAID = 200;

/** @param {HTMLElement} line */
function add(line) {
  byId("said").append(line);
  if (byId("said").children.length > MOST_SAID) byId("said").firstChild?.remove();
  byId("talk").scrollTop = byId("talk").scrollHeight;
}

/** @param {Notice} notice @param {boolean} isUnread */
export function addToChat(notice, isUnread) {
  add(make("p", notice.chat ? "" : "quiet", notice.words));
  if (isUnread && !isOpen("chat")) markUnread(1);
}

export const clearChat = () => byId("said").replaceChildren();

/** @param {Entry[]} waiting */
export function listUnsent(waiting) {
  const texts = waiting.flatMap(({ wish }) => wish.text ?? []);
  byId("unsent").replaceChildren(...texts.map((text) => make("p", "quiet", `Sending: ${text}`)));
  if (texts.length) byId("talk").scrollTop = byId("talk").scrollHeight;
}

/** @param {string} text */
function setDraft(text) {
  byId("words").value = text;
  remember("draft", text);
}

/** A line that was refused goes back in the box, unless that is in use. @param {string} text */
export function giveBack(text) {
  add(make("p", "quiet", `Not sent: ${text}`));
  setDraft(byId("words").value || text);
}

/** @param {(text: string) => void} say */
export function listenToChat(say) {
  setDraft(recall("draft"));
  byId("words").addEventListener("input", () => remember("draft", byId("words").value));
  byId("chat").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = byId("words").value.trim();
    if (text) say(text);
    setDraft("");
  });
}
