// What the server sends to the page. cribbage/ui/page/presenter.py writes these.
type Face = { card: string; label: string; spoken: string; red: boolean; refusal?: string };
type Line = { parts: (string | Face)[]; right: string; indent: boolean; gap: boolean };
type Button = { label: string; send: object };
type Lane = { name: string; front: number; rear: number };
type Board = { target: number; skunk: number; lanes: Lane[] };
type Choice = {
  kind: "card" | "cards" | "number" | "continue" | "again";
  label?: string;
  most?: number;
  send?: object;
};
type Step = {
  type: "step";
  fresh: boolean;
  game: number;
  turn: number;
  lines: Line[];
  board: Board;
  crib: string;
  starter: Face | null;
  pile: Face[];
  count: number | null;
  hand: Face[];
  choice: Choice | null;
  status: string;
  hints: boolean;
  pause: number;
};
type Lobby = {
  type: "lobby";
  code: string;
  started: boolean;
  terms: string[];
  chairs: { label: string; button: Button | null }[];
  buttons: Button[];
  ready: boolean;
  status: string;
  lines: Line[];
};
type TableReport =
  | Step
  | Lobby
  | { type: "lines"; lines: Line[] }
  | { type: "rules"; lines: Line[]; topics: string[] }
  | { type: "error"; message: string; final: boolean; closed: boolean }
  | { type: "ping" };
