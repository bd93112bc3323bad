// The types of what both pages show.

/** The build joins the style sheets into this. */
declare const STYLES: string;

type Child = Node | string | number | false | null | undefined | Child[];

/** What the program that made a report says of it. It can cast doubt, but proves nothing. */
interface About {
  game?: number;
  round?: number;
  /** The one box that the statements are of. */
  box?: number;
  open_round?: number;
  receipt?: string;
  leads_to_receipt?: boolean;
  damage?: string[];
}

/** A log, or what is inside a report. */
interface Source {
  lines: Line[];
  isReport: boolean;
  about: About;
  excerpt?: string;
}

/** A round as the record has it, true or not. A line that cannot be shown has no event here. */
interface Round {
  number: number;
  lines: Line[];
}

/** A source, and what the checker made of it. Without cryptography there is no audit. */
interface Checked extends Source {
  setup: Setup;
  rounds: Round[];
  audit?: import("../../checker/audit.mjs").Audit;
}

/** What some boxes put up and got. */
interface Statement {
  boxes: number;
  staked: number;
  /** With doubles and splits. */
  played: number;
  insured: number;
  hasDoubled: boolean;
  hasSplit: boolean;
  net: number;
  isOpen: boolean;
}

/** What fills the page. */
interface View {
  title: string;
  element: HTMLElement;
  /** Once it is in the page. */
  onShow?(): void;
  /** A key that no field or dialog wants. It says whether it took it. */
  onKey?(event: KeyboardEvent): boolean;
}
