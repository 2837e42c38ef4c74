-- Format 3: the people who use the console and the API.

CREATE TABLE people (
    name TEXT PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE,
    role TEXT NOT NULL,
    owner TEXT,
    expires_ms INTEGER NOT NULL
) STRICT;
