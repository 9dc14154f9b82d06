// Runs the chat pane: what was said, what is still on its way, and what is being typed.
import { countUnread, isOpen } from "./drawer.js";
import { byId, make } from "./elements.js";
import { recall, remember } from "./storage.js";

const MOST_LINES_KEPT = 200;

/** @param {HTMLElement} line */
function addLine(line) {
  byId("said").append(line);
  if (byId("said").children.length > MOST_LINES_KEPT) byId("said").firstChild?.remove();
  byId("talk").scrollTop = byId("talk").scrollHeight;
}

/** @param {Notice} notice @param {boolean} isUnread */
export function addToChat(notice, isUnread) {
  addLine(make("p", notice.chat ? "" : "quiet", notice.words));
  if (isUnread && !isOpen("chat")) countUnread();
}

export const clearChat = () => byId("said").replaceChildren();

/** List the lines of chat that are still in the outbox. @param {Entry[]} waiting */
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

/** Put a refused line back in the box, unless the guest is typing another. @param {string} text */
export function returnUnsent(text) {
  addLine(make("p", "quiet", `Not sent: ${text}`));
  setDraft(byId("words").value || text);
}

/** Restore any half-typed line, and call `say` with each that is sent.
 * @param {(text: string) => void} say */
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
