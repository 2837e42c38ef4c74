-- Format 2: terms, scores, delegation, and traces that several agents share.

-- `sealed` holds its terms and its address. `score` is null until it has moved.
ALTER TABLE agents ADD COLUMN sealed BLOB;
ALTER TABLE agents ADD COLUMN score REAL;

-- Both are JSON. `ancestors` lists the ids of the tokens that it comes from, the issued one first.
ALTER TABLE tokens ADD COLUMN rights TEXT;
ALTER TABLE tokens ADD COLUMN ancestors TEXT NOT NULL DEFAULT '[]';

-- The tokens that have acted in a trace that another began.
CREATE TABLE guests (
    trace TEXT NOT NULL,
    token TEXT NOT NULL,
    PRIMARY KEY (trace, token)
) STRICT;

CREATE VIEW holders (trace, token) AS SELECT id, token FROM traces UNION ALL SELECT trace, token FROM guests;
