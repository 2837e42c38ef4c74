PRAGMA application_id = 0;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE agents (
    name TEXT PRIMARY KEY,
    manifest TEXT
, sealed BLOB, score REAL) STRICT;
INSERT INTO "agents" VALUES('clerk',NULL,NULL,NULL);
CREATE TABLE approvals (
    id TEXT PRIMARY KEY,
    digest BLOB NOT NULL,
    standing TEXT NOT NULL,
    expires_ms INTEGER NOT NULL,
    sealed BLOB NOT NULL
) STRICT;
CREATE TABLE guests (
    trace TEXT NOT NULL,
    token TEXT NOT NULL,
    PRIMARY KEY (trace, token)
) STRICT;
CREATE TABLE notes (
    topic TEXT NOT NULL,
    digest BLOB NOT NULL,
    expires_ms INTEGER,
    sealed BLOB NOT NULL,
    PRIMARY KEY (topic, digest)
) STRICT;
CREATE TABLE people (
    name TEXT PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE,
    role TEXT NOT NULL,
    owner TEXT,
    expires_ms INTEGER NOT NULL
) STRICT;
CREATE TABLE tokens (
    id TEXT PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE,
    agent TEXT NOT NULL,
    expires_ms INTEGER NOT NULL,
    revoked INTEGER NOT NULL,
    sealed BLOB NOT NULL
, rights TEXT, ancestors TEXT NOT NULL DEFAULT '[]') STRICT;
INSERT INTO "tokens" VALUES('6894cff603c6',X'B4180AFD31F529C8929D4DF2CB337C43247B5F540ED3A7A7A88F8ADF9E363286','clerk',1798694609730,0,X'A55232D3817C84870C59616A5B4C6F3F0BC8909A2578D66C9E977D50C4CBC24249E32F8063E7635615E746E3D1','{"capabilities":["*"],"partners":["*"]}','[]');
CREATE TABLE traces (
    digest BLOB PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    token TEXT
) STRICT;
CREATE INDEX approvals_by_call ON approvals (digest);
CREATE INDEX notes_by_expiry ON notes (expires_ms);
CREATE VIEW holders (trace, token) AS SELECT id, token FROM traces UNION ALL SELECT trace, token FROM guests;
COMMIT;
