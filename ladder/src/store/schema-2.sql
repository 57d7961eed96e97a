-- A ban and a revocation are marks, so that they can be undone.
ALTER TABLE authors ADD COLUMN is_banned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tokens ADD COLUMN is_revoked INTEGER NOT NULL DEFAULT 0;
ALTER TABLE versions ADD COLUMN is_retired_by_ban INTEGER NOT NULL DEFAULT 0;

-- The hash of the request that made the row, by which a repeat of that request is known.
ALTER TABLE tokens ADD COLUMN request TEXT;
ALTER TABLE versions ADD COLUMN request TEXT;
CREATE UNIQUE INDEX tokens_by_request ON tokens (request);
CREATE UNIQUE INDEX versions_by_request ON versions (request);
-- This and the request's key, which is never stored, give the token again.
ALTER TABLE tokens ADD COLUMN salt TEXT;

-- A match can be cancelled. SQLite changes a CHECK only by making the table again.
CREATE TABLE new_matches (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    -- JSON, with the seed.
    job TEXT NOT NULL,
    trial_of INTEGER REFERENCES versions,
    state TEXT NOT NULL DEFAULT 'waiting' CHECK (state IN ('waiting', 'failed', 'played', 'cancelled')),
    -- Its turn in its game's ratings, from 1. A trial has none.
    counted INTEGER,
    digest TEXT,
    signer TEXT,
    summary TEXT,
    created INTEGER NOT NULL DEFAULT (unixepoch()),
    finished INTEGER,
    UNIQUE (game, counted)
) STRICT;
INSERT INTO new_matches SELECT * FROM matches;
DROP TABLE matches;
ALTER TABLE new_matches RENAME TO matches;
CREATE INDEX unplayed_matches ON matches (state) WHERE state <> 'played';

-- The unplayed matches in which a version gave no answer. It is suspended while it has any.
CREATE TABLE silences (
    version INTEGER NOT NULL REFERENCES versions,
    match INTEGER NOT NULL REFERENCES matches,
    remarks TEXT NOT NULL,
    PRIMARY KEY (version, match)
) STRICT;
ALTER TABLE versions ADD COLUMN suspensions INTEGER NOT NULL DEFAULT 0;

-- A ban in schema 1 left an author with no token and no bot in play, but left their matches queued.
CREATE TEMP TABLE banned_matches AS
SELECT DISTINCT match FROM matches
JOIN seats ON match = matches.id
JOIN named_versions AS seated ON seated.id = version
WHERE matches.state <> 'played' AND seated.author > 0
    AND NOT EXISTS (SELECT * FROM tokens WHERE author = seated.author)
    AND NOT EXISTS (SELECT * FROM named_versions WHERE author = seated.author AND state IN ('trial', 'active'));
UPDATE pairs SET scheduled = scheduled - lost.matches FROM (
    SELECT a.version AS own, b.version AS other, count(DISTINCT match) AS matches
    FROM banned_matches JOIN seats AS a USING (match) JOIN seats AS b USING (match)
    WHERE match IN (SELECT id FROM matches WHERE trial_of IS NULL)
    GROUP BY 1, 2
) AS lost WHERE pairs.own = lost.own AND pairs.other = lost.other;
UPDATE matches SET state = 'cancelled' WHERE id IN banned_matches;
DROP TABLE banned_matches;
