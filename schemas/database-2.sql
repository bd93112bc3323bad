-- Takes a database from format 1 to format 2, in the transaction that gives it its first game of that format.
-- No row is rewritten and no trigger is touched. The build embeds this file.

ALTER TABLE events ADD COLUMN box INTEGER;
ALTER TABLE events ADD COLUMN stakes TEXT; -- a list, as canonical JSON

PRAGMA user_version = 2;
