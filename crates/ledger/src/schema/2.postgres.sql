-- The first format on PostgreSQL. The tables are those that `1.sql` and `2.sql` make, and explain.

CREATE TABLE keys (id BIGINT PRIMARY KEY, public_key BYTEA NOT NULL, since_ms BIGINT);

CREATE TABLE runs (
    id BIGINT PRIMARY KEY,
    name TEXT COLLATE "C" NOT NULL UNIQUE,
    started_ms BIGINT NOT NULL,
    header TEXT NOT NULL,
    seal TEXT NOT NULL,
    traces BIGINT NOT NULL DEFAULT 0,
    erased BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE checkpoints (
    place BIGINT PRIMARY KEY,
    run BIGINT NOT NULL,
    number BIGINT NOT NULL,
    line TEXT NOT NULL,
    UNIQUE (run, number)
);

CREATE TABLE traces (
    id BIGINT PRIMARY KEY,
    run BIGINT NOT NULL,
    name TEXT COLLATE "C" NOT NULL UNIQUE,
    length BIGINT NOT NULL,
    head BYTEA,
    written_ms BIGINT NOT NULL,
    erased_ms BIGINT
);

CREATE INDEX traces_by_run ON traces (run);

CREATE TABLE entries (
    place BIGINT PRIMARY KEY,
    trace BIGINT NOT NULL,
    seq BIGINT NOT NULL,
    time_ms BIGINT NOT NULL,
    kind TEXT NOT NULL,
    digest BYTEA NOT NULL,
    hash BYTEA NOT NULL,
    salt BYTEA,
    content TEXT,
    UNIQUE (trace, seq)
);

CREATE TABLE segments (
    first_place BIGINT PRIMARY KEY,
    last_place BIGINT NOT NULL UNIQUE,
    kept TEXT NOT NULL,
    erased BIGINT NOT NULL,
    swept BIGINT NOT NULL
);

CREATE TABLE shelved (
    trace BIGINT NOT NULL,
    segment BIGINT NOT NULL,
    first_seq BIGINT NOT NULL,
    last_seq BIGINT NOT NULL,
    PRIMARY KEY (trace, segment)
);

CREATE INDEX shelved_by_segment ON shelved (segment);

CREATE TABLE cursors (name TEXT PRIMARY KEY, place BIGINT NOT NULL);

CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    IF TG_TABLE_NAME = 'entries' AND TG_OP = 'UPDATE' THEN
        IF new.content IS NULL AND (SELECT erased_ms FROM traces WHERE id = old.trace) IS NOT NULL THEN
            RETURN new;
        END IF;
    ELSIF TG_TABLE_NAME = 'entries' AND old.place <= (SELECT max(last_place) FROM segments) THEN
        RETURN old;
    END IF;
    RAISE 'the ledger is append-only';
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON entries FOR EACH ROW EXECUTE FUNCTION refuse();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON checkpoints FOR EACH ROW EXECUTE FUNCTION refuse();
