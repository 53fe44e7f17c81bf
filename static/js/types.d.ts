/** A position, with the move that led to it if one did. */
interface Shown {
  fen: string;
  uci?: string | null;
  /** The square of a king in check. */
  check?: string | null;
}

/** A move and its result, as games.notation.Step. */
interface Step extends Shown {
  uci: string;
  san: string;
  /** As in 12. for White and 12... for Black. */
  number: string;
}

/** An arrow, or with no `dest` a circle, that the player drew. */
interface Shape {
  orig: string;
  dest?: string;
  brush?: string;
}

/** Lines of moves, as games.board_tree.BoardTree. */
interface BoardTree {
  fen: string;
  headers: Record<string, string>;
  nodes: { parent: number; uci: string; words: string; commands: string; before: string[]; nags: number[] }[];
}

/** As games.board_tree.PastedTree. */
interface PastedTree {
  tree: BoardTree;
  left_out: string;
}

/** One of the engine's lines. The score is for the side to move. */
interface EngineLine {
  centipawns: number;
  mate: number | null;
  moves: string[];
}

/** The server's answer to a tried move, as coaching.practice.trials.Answer. */
interface Verdict {
  key: string;
  good: boolean;
  mistake: boolean;
  explanation: string;
  reply: Step | null;
  result: string | null;
  share: number | null;
}

/** As coaching.views.game_board gives it. */
interface GameData {
  id: number;
  start: string;
  white: boolean;
  headers: Record<string, string>;
  open_at: number;
  steps: Step[];
  clocks: (number | null)[];
  chances: (number | null)[];
  /** By ply. */
  best_moves: Record<number, string>;
  moments: { ply: number; arrows: string; squares: string; shares: Record<string, number>; better: Step[]; refutation: Step[] }[];
}

/** As coaching.cards.walk.Stop. */
interface WalkStop {
  position: Shown;
  question: string;
  title: string;
  text: string;
  played: string;
  answer: string;
  arrows: string;
  squares: string;
  line: Step[];
  remembered: boolean;
}

/** As coaching.teaching.live.state.LiveState. */
interface LiveState {
  version: number;
  mode: "follow" | "handed" | "asking" | "shown" | "ended";
  chapter: number | null;
  board: {
    start: string;
    fen: string;
    question: string;
    flipped: boolean;
    moves: string[];
    label: string;
    check: string | null;
    shapes: Shape[];
    comment: string;
  };
  may_move: boolean;
  own_answer: string;
  handed_to_you: boolean;
  joined: number;
  answered: number;
  votes: { uci: string; san: string; count: number }[];
  pupils: { id: number; name: string; answer: string }[];
  handed_to: number | null;
}

/** What a drill from a mistake teaches. */
interface Takeaway {
  why: string;
  fen: string;
  line: Step[];
  is_missed_win: boolean;
  pattern: { key: string; title: string; look_for: string } | null;
  has_more: boolean;
  unit: { key: string; title: string } | null;
}

/** A game on the site, as `play.state.GameState` gives it. */
interface GameState {
  id: number;
  version: number;
  stage: "offered" | "playing" | "over";
  colour: "white" | "black" | null;
  offered_by: string;
  computer: number | null;
  start: string;
  moves: string[];
  given: number;
  clocks: { white: number; black: number } | null;
  running: boolean;
  pause: number;
  draw_offer: string | null;
  slip: { title: string; why: string; line: string[] } | null;
  outcome: string;
  rematch: { id: number; stage: string; yours: boolean } | null;
  walk_url: string | null;
}
