// What the page and the server exchange. cribbage/ui/page writes most of these.
type Face = { card: string; spoken: string; refusal?: string; turned?: boolean };
type Line = { words: string; right: string; indent: boolean; gap: boolean };
type Wish = {
  type: string;
  seat?: number;
  game?: number;
  turn?: number;
  offer?: object;
  text?: string;
};
type Entry = { wish: Wish; label: string; id: string };
type Link = { code: string; pass: string | null };
type Button = { label: string; send: Wish; sure: string };
type Board = { target: number; skunk: number; lanes: { front: number; rear: number }[] };
type Seat = {
  name: string;
  partner: boolean;
  score: number;
  lane: number;
  held: number;
  /** How many cards are in the crib, for the dealer's seat alone. */
  crib: number | null;
  moves: boolean;
  go: boolean;
  played: Face[];
};
type Show = {
  title: string;
  cards: Face[];
  starter: Face;
  /** Each has all that is called, up to and including it. */
  parts: { cards: string[]; calls: string[] }[];
  total: string;
  /** Whether its parts are still to be counted out, one by one. */
  counts: boolean;
};
type Choice = {
  kind: "card" | "cards" | "number" | "continue" | "again";
  label: string;
  most?: number;
};
type Tip = { name: string; words: string };
type Frame = {
  you: number;
  seats: Seat[];
  board: Board;
  count: number | null;
  starter: Face | null;
  show: Show | null;
  end: { title: string; lines: string[] } | null;
  /** What has just been pegged in the play. */
  call: string;
  hand: (Face | null)[];
  status: string;
  choice: Choice | null;
  /** The card that plays itself once this frame has had its time. */
  forced: string | null;
  tip: Tip | null;
  /** The least time for which it stays. */
  seconds: number;
};
type Step = {
  type: "step";
  /** The first of a game, or the first on a new connection. It has the whole log. */
  fresh: boolean;
  game: number;
  turn: number;
  read: number;
  /** It has a choice of this seat's, so nothing before it is worth waiting on. */
  overtakes: boolean;
  lines: Line[];
  spoken: string;
  fair_deal: string[];
  frames: Frame[];
};
type Chair = {
  name: string;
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
type Glimpse = {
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
  | Glimpse
  | SeatLink
  | Hint
  | { type: "done"; id: string }
  | { type: "reviewable"; game: number }
  | { type: "review"; game: number; lines: Line[] }
  | { type: "ping" };
