-- Format 1 of a blackjack database; docs/format.md explains it. The build embeds this file.
-- Tables are WITHOUT ROWID because blob writes, which no trigger sees, need a rowid.

PRAGMA application_id = 1112158769; -- "BJ21"
PRAGMA user_version = 1;

-- A row for each event, holding the same text as its line in a log. A field that does not apply is NULL.
CREATE TABLE events (
    game      INTEGER NOT NULL,
    seq       INTEGER NOT NULL,
    round     INTEGER NOT NULL,
    kind      TEXT    NOT NULL,
    seat      TEXT,
    hand      INTEGER,
    card      TEXT,
    face_down INTEGER,
    shoe      INTEGER,
    refill    INTEGER,
    stake     INTEGER,
    at        TEXT,
    outcome   TEXT,
    reason    TEXT,
    net       INTEGER,
    setup     TEXT, -- the other fields of game_start, as canonical JSON
    PRIMARY KEY (game, seq)
) STRICT, WITHOUT ROWID;

-- A row for game_start and for the last event of each round, with the game's running tally.
CREATE TABLE seals (
    game   INTEGER NOT NULL,
    seq    INTEGER NOT NULL,
    hash   BLOB    NOT NULL,
    wins   INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    pushes INTEGER NOT NULL,
    net    INTEGER NOT NULL,
    PRIMARY KEY (game, seq)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER events_no_update BEFORE UPDATE ON events
BEGIN SELECT RAISE(ABORT, 'events are immutable'); END;

CREATE TRIGGER events_no_delete BEFORE DELETE ON events
BEGIN SELECT RAISE(ABORT, 'events are immutable'); END;

-- REPLACE deletes without firing the delete trigger.
CREATE TRIGGER events_no_replace BEFORE INSERT ON events
WHEN EXISTS (SELECT 1 FROM events WHERE game = NEW.game AND seq = NEW.seq)
BEGIN SELECT RAISE(ABORT, 'events are immutable'); END;

CREATE TRIGGER seals_no_update BEFORE UPDATE ON seals
BEGIN SELECT RAISE(ABORT, 'seals are immutable'); END;

CREATE TRIGGER seals_no_delete BEFORE DELETE ON seals
BEGIN SELECT RAISE(ABORT, 'seals are immutable'); END;

CREATE TRIGGER seals_no_replace BEFORE INSERT ON seals
WHEN EXISTS (SELECT 1 FROM seals WHERE game = NEW.game AND seq = NEW.seq)
BEGIN SELECT RAISE(ABORT, 'seals are immutable'); END;
