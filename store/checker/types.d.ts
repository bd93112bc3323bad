// The checker's types. Amounts are whole hundredths of a chip, and the names in a line are those of docs/format.md.

/** A rank of `A23456789TJQK`, then a suit of `SHDC`. */
type Card = string;
type Action = "hit" | "stand" | "double" | "split" | "surrender" | "insure" | "decline";
type Outcome = "win" | "lose" | "push";
type Reason =
  "totals" | "natural" | "player_bust" | "dealer_bust" | "both_bust" | "surrender" | "insurance" | "charlie";

interface Rules {
  opponent: "dealer" | "rival";
  decks: number;
  penetration: number;
  stand_on: number;
  hit_soft_17: boolean;
  betting: boolean;
  natural_pays: string;
  double: string;
  double_after_split: boolean;
  max_hands: number;
  resplit_aces: boolean;
  hit_split_aces: boolean;
  surrender: boolean;
  insurance: boolean;
  stand_on_21: boolean;
  boxes: number;
  hole_card: boolean;
  original_bets_only: boolean;
  early_surrender: "none" | "ten" | "all";
  charlie: number;
  peek: "all" | "ace" | "none";
  split_by: "value" | "rank";
}

interface Limits {
  bankroll?: number;
  min_bet?: number;
  max_bet?: number;
}

/** A `game_start`, with the rule keys of later formats filled in. */
interface Setup extends Limits {
  format: number;
  at: string;
  started_by: string;
  rules: Rules;
  seed?: string;
  /** `true` where a report withholds them with the seed. */
  stacked?: Card[] | true;
  origin?: { round: number; receipt: string };
  house?: string;
  salt?: string;
  commitment?: string;
  player?: string;
  own_box?: number;
  label?: string;
}

interface Settlement {
  outcome: Outcome;
  reason: Reason;
  net: number;
}

/** An event without its place in the game. */
interface Happening extends Partial<Settlement> {
  kind: string;
  seat?: "player" | "dealer";
  box?: number;
  hand?: number;
  card?: Card;
  face_down?: boolean;
  shoe?: number;
  refill?: boolean;
  stake?: number;
  stakes?: number[];
  at?: string;
  client_seed?: string;
  secret?: string;
}

interface GameEvent extends Happening {
  seq: number;
  round: number;
}

/** One line of a record. Until it has been audited, its event may hold anything. */
interface Line {
  /** In its file. */
  number: number;
  text: string;
  /** Null if the line cannot be read. */
  event: GameEvent | null;
  seal?: string;
  signature?: string;
  gap?: Gap;
}

/** Where a report skips a part of its game, this says how that part ended. */
interface Gap {
  seq: number;
  balance?: number;
  moves?: number;
  /** These two where a seeded game goes on inside a shoe. */
  shoe?: number;
  dealt?: number;
}

interface Laid {
  /** Missing while it lies face down and the record does not name it. */
  card?: Card;
  /** The event that put it there, and the one that showed it. */
  seq: number;
  shownAt?: number;
}

interface Hand {
  number: number;
  cards: Laid[];
  doubled?: boolean;
  stood?: boolean;
  surrendered?: boolean;
  result?: Settlement;
}

interface Box {
  number: number;
  stake: number;
  hands: Hand[];
  insurance?: "insure" | "decline";
  insuranceResult?: Settlement;
}

interface Table {
  open: boolean;
  /** The empty ones too. */
  boxCount: number;
  boxes: Box[];
  dealer: Laid[];
  holeHidden: boolean;
  /** What the face-down card is at this moment, if the dealing knows. */
  hole?: Card;
  dealerStood: boolean;
  playerMovedLast: boolean;
}

interface Turn {
  box: Box;
  hand: Hand;
  isAboutInsurance: boolean;
}

/** Why a card is the one that it is. Places count from 1. */
type Proof =
  | { by: "move"; move: number; secret: string; clientSeed: string; word: number; place: number; among: number }
  | { by: "shuffle"; shoe: number; place: number; seed: string }
  | { by: "stacking" | "nothing" };

interface Drawn {
  card?: Card;
  proof: Proof;
}

type FaultCode =
  | "unreadable"
  | "newer_format"
  | "no_start"
  | "bad_start"
  | "out_of_order"
  | "cut_short"
  | "wrong_card"
  | "too_many_copies"
  | "wrong_payout"
  | "wrong_event"
  | "illegal_choice"
  | "illegal_bet"
  | "bad_input"
  | "seal_differs"
  | "seal_missing"
  | "seal_misplaced"
  | "signature_false"
  | "move_not_signed"
  | "weak_key"
  | "secret_false";

interface Fault {
  code: FaultCode;
  round: number;
  line: number;
  found?: GameEvent;
  due?: GameEvent;
  /** The name of a field. */
  field?: string;
}

/** What the checker asks of a cryptographic library. */
interface Primitives {
  sha256(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>>;
  /** Makes a check of Ed25519 signatures under one key: cofactorless, and with `S` below the group's order. */
  verifier(key: Uint8Array<ArrayBuffer>): Promise<Verifier>;
}

type Verifier = (message: Uint8Array<ArrayBuffer>, signature: Uint8Array<ArrayBuffer>) => Promise<boolean>;

interface Receipt {
  seq: number;
  seal: string;
  signature?: string;
}
