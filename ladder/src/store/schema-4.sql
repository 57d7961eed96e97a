-- A script is kept whole, so that no later edit of its file changes a game.
CREATE TABLE scripts (
    -- The game's name, as the other tables have it.
    name TEXT PRIMARY KEY,
    -- JSON: what a ticket says of the script.
    hosted TEXT NOT NULL,
    -- JSON: the source and the options.
    setup TEXT NOT NULL
) STRICT;

-- Each way in which the operator has named a script: its file, its options and its seats.
CREATE TABLE script_choices (
    choice TEXT PRIMARY KEY,
    script TEXT NOT NULL REFERENCES scripts
) STRICT;
