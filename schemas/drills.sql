-- The answers of `blackjack drill`, in a file of their own. Its application_id is 0x424A4452 ("BJDR"), and its
-- user_version 1. When each fact is due is worked out from these rows, and never stored.
CREATE TABLE answers (
  id       INTEGER PRIMARY KEY,
  at       INTEGER NOT NULL,  -- seconds since 1970, UTC
  day      INTEGER NOT NULL,  -- days since 1970, where the learner was
  topic    TEXT    NOT NULL CHECK (topic IN ('hard', 'soft', 'pairs', 'indices', 'bets', 'count')),
  fact     TEXT    NOT NULL,  -- such as 'hard 16 against 10: H'
  is_right INTEGER NOT NULL CHECK (is_right IN (0, 1))
) STRICT;
