// The types of the table's page.

interface Offer extends Limits {
  name: string;
  rules: Rules;
}

interface MoveRequest {
  after: string;
  move: string;
  client_seed: string;
}

/** Why play cannot go on. */
type TroubleCode =
  // The house has been false, and the game is stopped for good.
  | "false_answer"
  | "other_game"
  | "rewrote"
  // It has withheld something, and may yet give it.
  | "garbled"
  | "lost_moves"
  | "refused"
  // Nobody is accused.
  | "unreachable"
  | "not_a_house"
  | "declined"
  | "cannot_store"
  | "not_here"
  | "bad_link"
  | "copy_damaged"
  | "failed"
  | "not_a_log"
  | "too_large";

interface TroubleFacts {
  code: TroubleCode;
  /** In the house's or the browser's words. */
  detail?: string;
  fault?: Fault;
  /** A log. */
  evidence?: string;
}

/** All that the browser keeps of a game but its lines. */
interface KeptGame {
  id: string;
  server: string;
  table: string;
  house: string;
  privateKey: string;
  /** The latest move that has been signed, whether or not it has been answered. */
  signed?: MoveRequest;
  falsehood?: TroubleFacts;
  /** For the list of games. */
  standing: Standing;
}

interface Standing {
  seq: number;
  rounds: number;
  net: number;
  state: "open" | "between" | "over";
  playedAt: number;
}
