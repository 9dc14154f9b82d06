// Gets the guest a seat and keeps it. The page knows no rule: the server supplies every word.
import { Connection } from "./connection.js";
import { button, byId, line, make, tell } from "./elements.js";
import { Table } from "./table.js";

const VERSION = 1;
const OFFLINE = "You are offline. Trying again; your seat is held.";
const seat = { code: "", token: "", name: /** @type {string | null} */ (null), taken: false };
/** Past any that a table has, so that none is replayed. */
const notices = 1e6;
const connection = new Connection(
  () => ({ type: "hello", version: VERSION, page: true, notices, ...seat }),
  receive,
  () => {
    byId("trouble").textContent ||= OFFLINE;
  },
);
/** @param {object} request */
const send = (request) => connection.send(request);
const table = new Table(send);

/** A browser may refuse storage. The seat then lasts only as long as the page.
 * @param {string} key @param {string} [value] */
function stored(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(`cribbage ${key}`, value);
    return localStorage.getItem(`cribbage ${key}`) ?? "";
  } catch {
    return value ?? "";
  }
}

/** @param {string} code */
const tokenKey = (code) => `seat ${code.toUpperCase().replace(/[^0-9A-Z]/g, "")}`;

/** crypto.randomUUID is withheld on a plain http:// address, but this is not. */
function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string[]} ids */
function showOnly(...ids) {
  for (const id of ["door", "lobby", "game", "log", "own", "talk", "rules-open"]) {
    byId(id).hidden = !ids.includes(id);
  }
}

/** @param {boolean} askCode */
function openDoor(askCode) {
  showOnly("door");
  byId("chat").hidden = byId("hint").hidden = true;
  byId("code-row").hidden = !askCode;
  byId("code").value = seat.code;
  byId("name").value = stored("name");
  byId(seat.code ? "name" : "code").focus();
  document.title = "Cribbage";
}

/** @param {string | null} name */
function sitDown(name) {
  const key = tokenKey(seat.code);
  Object.assign(seat, { name, token: stored(key, stored(key) || newToken()), taken: false });
  connection.open();
}

/** @param {Button} offered */
const serverButton = (offered) => button(offered.label, () => send(offered.send));

/** @param {Lobby} lobby */
function showLobby(lobby) {
  Object.assign(seat, { code: lobby.code, name: null, taken: true });
  stored(tokenKey(lobby.code), seat.token);
  history.replaceState(null, "", `#${lobby.code}`);
  byId("trouble").textContent = "";
  showOnly(lobby.started ? "game" : "lobby", "log", "own", "talk", "rules-open");
  byId("terms").textContent = lobby.terms.join(" ");
  const chairs = lobby.chairs.map((chair) =>
    make("li", "", make("bdi", "", chair.label), chair.button ? serverButton(chair.button) : ""),
  );
  byId("chairs").replaceChildren(...chairs);
  byId("buttons").replaceChildren(...lobby.buttons.map(serverButton));
  table.closed = false;
  table.instead = !lobby.started || lobby.ready ? lobby.status : "";
  if (table.instead) byId("status").textContent = table.instead;
  table.drawChoice();
  tell(lobby.lines);
}

/** @param {TableReport} report */
function receive(report) {
  if (report.type === "lobby") showLobby(report);
  else if (report.type === "step") {
    byId("trouble").textContent = "";
    table.receive(report);
  } else if (report.type === "lines") tell(report.lines);
  else if (report.type === "rules") {
    byId("lesson").replaceChildren(...report.lines.map(line));
    if (byId("topics").children.length) return;
    byId("topics").append(...report.topics.map((topic) => button(topic, () => askRules(topic))));
  } else if (report.type === "error") {
    byId("trouble").textContent = report.message;
    table.closed ||= report.closed;
    table.refused();
    if (report.final || !seat.taken) {
      connection.close();
      openDoor(!seat.taken);
    }
  }
}

/** @param {string} topic */
function askRules(topic) {
  send({ type: "ask", about: "rules", topic });
}

byId("door").addEventListener("submit", (event) => {
  event.preventDefault();
  byId("trouble").textContent = "";
  seat.code = byId("code").value.split("#").pop() ?? "";
  history.replaceState(null, "", `#${seat.code}`);
  sitDown(stored("name", byId("name").value));
});
byId("chat").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = byId("words").value.trim();
  if (!text || send({ type: "say", text })) byId("words").value = "";
});
byId("talk").addEventListener("click", () => {
  byId("chat").hidden = !byId("chat").hidden;
  byId("talk").ariaExpanded = `${!byId("chat").hidden}`;
  byId("words").focus();
  tell([]);
});
byId("hint").addEventListener("click", () => send({ type: "ask", about: "hint" }));
byId("rules-open").addEventListener("click", () => {
  askRules("");
  document.querySelector("dialog")?.showModal();
});
addEventListener("hashchange", () => location.reload());

seat.code = location.hash.slice(1);
if (seat.code && stored(tokenKey(seat.code))) sitDown(null);
else openDoor(!seat.code);
