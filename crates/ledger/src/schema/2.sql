-- Format 2: entries can move to the archive and be erased, and each keeps its place for good.

ALTER TABLE keys ADD COLUMN since_ms INTEGER;

-- How many traces it has, and how many of those are erased.
ALTER TABLE runs ADD COLUMN traces INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN erased INTEGER NOT NULL DEFAULT 0;
UPDATE runs SET traces = (SELECT count(*) FROM traces WHERE run = runs.id);

-- Where it ends, since its entries may no longer be here.
ALTER TABLE traces ADD COLUMN length INTEGER NOT NULL DEFAULT 0;
ALTER TABLE traces ADD COLUMN head BLOB;
ALTER TABLE traces ADD COLUMN written_ms INTEGER NOT NULL DEFAULT 0;
ALTER TABLE traces ADD COLUMN erased_ms INTEGER;
UPDATE traces SET (length, head, written_ms) =
    (SELECT seq + 1, hash, time_ms FROM entries WHERE trace = traces.id ORDER BY seq DESC LIMIT 1)
WHERE EXISTS (SELECT 1 FROM entries WHERE trace = traces.id);

ALTER TABLE checkpoints RENAME TO old_checkpoints;
CREATE TABLE checkpoints (
    place INTEGER PRIMARY KEY,
    run INTEGER NOT NULL,
    number INTEGER NOT NULL,
    line TEXT NOT NULL,
    UNIQUE (run, number)
) STRICT;
INSERT INTO checkpoints SELECT row_number() OVER (ORDER BY rowid), * FROM old_checkpoints;
DROP TABLE old_checkpoints;

-- `content` is last, so that SQLite reaches every other column without reading it.
ALTER TABLE entries RENAME TO old_entries;
CREATE TABLE entries (
    place INTEGER PRIMARY KEY,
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
INSERT INTO entries SELECT row_number() OVER (ORDER BY rowid), * FROM old_entries;
DROP TABLE old_entries;

-- One file of the archive. Entries of the `kept` kinds are in `entries` too.
-- It still holds erased content while `swept` is below `erased`, which counts its erased traces.
CREATE TABLE segments (
    first_place INTEGER PRIMARY KEY,
    last_place INTEGER NOT NULL UNIQUE,
    kept TEXT NOT NULL,
    erased INTEGER NOT NULL,
    swept INTEGER NOT NULL
) STRICT;

-- Which part of a trace is in which file.
CREATE TABLE shelved (
    trace INTEGER NOT NULL,
    segment INTEGER NOT NULL,
    first_seq INTEGER NOT NULL,
    last_seq INTEGER NOT NULL,
    PRIMARY KEY (trace, segment)
) STRICT;

CREATE INDEX shelved_by_segment ON shelved (segment);

-- How far each export has got.
CREATE TABLE cursors (
    name TEXT PRIMARY KEY,
    place INTEGER NOT NULL
) STRICT;

-- These stop accidents. Someone who drops them is caught by the signatures.
CREATE TRIGGER entries_no_update BEFORE UPDATE ON entries
WHEN new.content IS NOT NULL OR (SELECT erased_ms FROM traces WHERE id = old.trace) IS NULL
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

CREATE TRIGGER entries_no_delete BEFORE DELETE ON entries
WHEN old.place > (SELECT coalesce(max(last_place), 0) FROM segments)
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

CREATE TRIGGER checkpoints_no_update BEFORE UPDATE ON checkpoints
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

CREATE TRIGGER checkpoints_no_delete BEFORE DELETE ON checkpoints
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
