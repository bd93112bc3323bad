-- Takes a database from format 1 to format 2, in the transaction that gives it its first game of that format.
-- No row is rewritten and no trigger is touched. The build embeds this file.

ALTER TABLE events ADD COLUMN box INTEGER;
ALTER TABLE events ADD COLUMN stakes TEXT; -- a list, as canonical JSON
ALTER TABLE events ADD COLUMN client_seed TEXT;
ALTER TABLE events ADD COLUMN secret TEXT;

-- A fair game has a seal for each disclose too, and the house signs them all.
ALTER TABLE seals ADD COLUMN signature BLOB;

PRAGMA user_version = 2;
