// The checker's place in a record, and what it has found wrong.

const MOST_FAULTS = 100;

/** Thrown where the game can be followed no further. */
export class LostTrack extends Error {}

/** Lines in hand, and the faults found so far. */
export class Reading {
  /** @type {Fault[]} */
  faults = [];
  /** Of the last event that was followed. */
  seq = 0;
  line = 0;
  round = 0;
  /** @type {Line[]} */
  lines = [];
  index = 0;

  /** @returns {Line | undefined} */
  get next() {
    return this.lines[this.index];
  }

  /** @param {number} seq That of the line which is passed. */
  pass(seq) {
    this.seq = seq;
    this.line = this.lines[this.index++].number;
  }

  /**
   * The first line from here that passes the test.
   * @param {(event: GameEvent) => boolean} isWanted
   */
  ahead(isWanted) {
    for (let index = this.index; index < this.lines.length; ++index) {
      const { event } = this.lines[index];
      if (!event || isWanted(event)) return this.lines[index];
    }
    return undefined;
  }

  /**
   * @param {FaultCode} code
   * @param {Line | undefined} line
   * @param {Partial<Fault>} more
   */
  note(code, line, more = {}) {
    const number = (line ?? this.lines.at(-1))?.number ?? 0;
    this.faults.push({ code, round: this.round, line: number, found: line?.event ?? undefined, ...more });
    if (this.faults.length >= MOST_FAULTS) throw new LostTrack();
  }

  /** @type {(code: FaultCode, line: Line | undefined, more?: Partial<Fault>) => never} */
  stop = (code, line, more) => {
    this.note(code, line, more);
    throw new LostTrack();
  };

  /** @param {Line | undefined} line */
  eventOf(line) {
    if (!line) return this.stop("cut_short", line);
    if (!line.event) return this.stop("unreadable", line);
    const isInOrder = line.event.seq - this.seq - 1 === this.lines.indexOf(line, this.index) - this.index;
    return isInOrder ? line.event : this.stop("out_of_order", line);
  }
}
