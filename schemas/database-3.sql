-- Takes a database from format 2 to format 3, in the transaction that gives it its first game of that format.
-- No row is rewritten and no trigger is touched. The build embeds this file.

-- The running net of a game's own_box, from which its balance follows. It is NULL for 0, and in any other game.
-- A fair game of format 3 has a row in this table for each move.
ALTER TABLE seals ADD COLUMN own_net INTEGER;

PRAGMA user_version = 3;
