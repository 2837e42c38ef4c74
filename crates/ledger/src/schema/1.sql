-- The newest row is the key that signs. It lets the ledger be read without signing.key.
CREATE TABLE keys (
    id INTEGER PRIMARY KEY,
    public_key BLOB NOT NULL
) STRICT;

-- `header`, `seal` and a checkpoint's `line` are kept exactly as a bundle has them.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    started_ms INTEGER NOT NULL,
    header TEXT NOT NULL,
    seal TEXT NOT NULL
) STRICT;

CREATE TABLE checkpoints (
    run INTEGER NOT NULL,
    number INTEGER NOT NULL,
    line TEXT NOT NULL,
    UNIQUE (run, number)
) STRICT;

CREATE TABLE traces (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL,
    name TEXT NOT NULL UNIQUE
) STRICT;

CREATE INDEX traces_by_run ON traces (run);

-- `content` is last, so that SQLite reaches every other column without reading it.
-- It and `salt` are the only columns that the chain can do without.
CREATE TABLE entries (
    trace INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    time_ms INTEGER NOT NULL,
    kind TEXT NOT NULL,
    digest BLOB NOT NULL,
    hash BLOB NOT NULL,
    salt BLOB,
    content TEXT,
    UNIQUE (trace, seq)
) STRICT;

-- These stop accidents. Someone who drops them is caught by the signatures.
CREATE TRIGGER entries_no_update BEFORE UPDATE ON entries
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

CREATE TRIGGER entries_no_delete BEFORE DELETE ON entries
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

CREATE TRIGGER checkpoints_no_update BEFORE UPDATE ON checkpoints
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

CREATE TRIGGER checkpoints_no_delete BEFORE DELETE ON checkpoints
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
