// Declares what the page and the server exchange. cribbage/ui/page writes most of these, and its
// frame.py says what each field of a frame means.
type Face = { card: string; spoken: string; refusal?: string; turned?: boolean };
type Line = { words: string; right: string; indent: boolean; gap: boolean };
type SeatRequest = {
  type: string;
  seat?: number;
  game?: number;
  turn?: number;
  offer?: object;
  text?: string;
};
/** A request in the outbox. Browsers have these stored, so the keys keep their names. */
type Entry = { wish: SeatRequest; label: string; id: string };
type Link = { code: string; pass: string | null };
/** A button sends its request, after asking any yes-or-no question in `sure`. */
type Button = { label: string; send: SeatRequest; sure: string };
type Board = { target: number; skunk: number; lanes: { front: number; rear: number }[] };
type Seat = {
  partner: boolean;
  score: number;
  lane: number;
  held: number;
  crib: number | null;
  moves: boolean;
  go: boolean;
  played: Face[];
};
type Show = {
  title: string;
  cards: Face[];
  starter: Face;
  parts: { cards: string[]; calls: string[] }[];
  total: string;
  counts: boolean;
};
type Choice = {
  kind: "card" | "cards" | "number" | "continue" | "again";
  label: string;
  most?: number;
};
/** What has been picked or typed of a move that is not yet made. */
type Draft = { picked?: string[]; digits?: string; turnId?: string };
type IfNameTaken = "refuse" | "number" | "ask_host";
type Tip = { name: string; words: string };
type Frame = {
  you: number;
  seats: Seat[];
  board: Board;
  count: number | null;
  starter: Face | null;
  show: Show | null;
  end: { title: string; lines: string[] } | null;
  call: string;
  hand: (Face | null)[];
  status: string;
  choice: Choice | null;
  forced: string | null;
  tip: Tip | null;
  seconds: number;
};
type Prompt = Pick<Frame, "status" | "choice">;
/** One update of a game. */
type Step = {
  type: "step";
  /** Whether it is the first of its game on this connection, and so has the whole log. */
  fresh: boolean;
  game: number;
  turn: number;
  /** How many of the game's events it brings the page to. */
  read: number;
  /** Whether it has a move by this seat, so that nothing before it is worth pausing on. */
  overtakes: boolean;
  lines: Line[];
  spoken: string;
  fair_deal: string[];
  frames: Frame[];
};
type Chair = {
  /** The name, whole and then in ever shorter forms. */
  names: string[];
  partner: boolean;
  label: string;
  note: string;
  is_open: boolean;
  /** Whether a link to this seat is waiting to be used. */
  has_link: boolean;
  lane: number;
  sit: Button | null;
  buttons: Button[];
};
type Lobby = {
  type: "lobby";
  code: string;
  game: number;
  you: number;
  terms: string[];
  board: Board;
  chairs: Chair[];
  banners: { words: string; button: Button | null }[];
  status: string;
  start: Button | null;
  withdraw: Button;
  ready: boolean;
  others_ready: string;
  hints: boolean;
  stand_in: boolean;
  seems_idle: boolean;
};
type Notice = {
  type: "notice";
  words: string;
  kind: "quiet" | "passing" | "lasting";
  number: number;
  chat: boolean;
};
type Refusal = {
  type: "error";
  reason: string;
  message: string;
  final: boolean;
  about: string | null;
  id: string | null;
};
type TableSummary = {
  type: "glimpse";
  host: string | null;
  /** Whose seat the pass takes. */
  name: string | null;
  players: number;
  open_seats: number;
  terms: { target: number };
};
type SeatLink = { type: "pass"; seat: number; pass: string; words: string; id: string };
type Hint = { type: "hint"; turn: number | null; words: string; cards: string[] };
type Section = { title: string; lines: { words: string; is_item: boolean }[] };
type TableReport =
  | Step
  | Lobby
  | Notice
  | Refusal
  | { type: "rules"; sections: Section[] }
  | TableSummary
  | SeatLink
  | Hint
  | { type: "done"; id: string }
  | { type: "reviewable"; game: number }
  | { type: "review"; game: number; lines: Line[] }
  | { type: "ping" };
