-- Nothing here is evidence: that is in the ledger. Each `digest` is keyed, and each `sealed` encrypted.

CREATE TABLE traces (
    digest BLOB PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    token TEXT
) STRICT;

-- `digest` stands for one call, with exactly its arguments, by one agent on one task.
CREATE TABLE approvals (
    id TEXT PRIMARY KEY,
    digest BLOB NOT NULL,
    standing TEXT NOT NULL,
    expires_ms INTEGER NOT NULL,
    sealed BLOB NOT NULL
) STRICT;

CREATE INDEX approvals_by_call ON approvals (digest);

CREATE TABLE agents (
    name TEXT PRIMARY KEY,
    manifest TEXT
) STRICT;

CREATE TABLE tokens (
    id TEXT PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE,
    agent TEXT NOT NULL,
    expires_ms INTEGER NOT NULL,
    revoked INTEGER NOT NULL,
    sealed BLOB NOT NULL
) STRICT;

-- What a door must remember between processes, such as the tool definitions that it has pinned.
CREATE TABLE notes (
    topic TEXT NOT NULL,
    digest BLOB NOT NULL,
    expires_ms INTEGER,
    sealed BLOB NOT NULL,
    PRIMARY KEY (topic, digest)
) STRICT;

CREATE INDEX notes_by_expiry ON notes (expires_ms);
