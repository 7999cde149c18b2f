-- Runs unchanged on SQLite and Postgres. Times are milliseconds since 1970.

-- +goose Up
CREATE TABLE users (
    id          TEXT    NOT NULL PRIMARY KEY,
    name        TEXT    NOT NULL,
    name_key    TEXT    NOT NULL UNIQUE,
    guest       BOOLEAN NOT NULL,
    mailbox_seq BIGINT  NOT NULL DEFAULT 0,
    created_at  BIGINT  NOT NULL
);
INSERT INTO users (id, name, name_key, guest, created_at) VALUES ('sample', 'sample', 'sample', FALSE, 0);

CREATE TABLE tokens (
    hash       TEXT   NOT NULL PRIMARY KEY,
    user_id    TEXT   NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    created_at BIGINT NOT NULL
);
CREATE INDEX tokens_by_user ON tokens (user_id);

CREATE TABLE messages (
    user_id    TEXT   NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    seq        BIGINT NOT NULL,
    body       TEXT   NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, seq)
);

-- pieces stays 0 until every piece has arrived and the hash has been checked.
CREATE TABLE blobs (
    hash   TEXT   NOT NULL PRIMARY KEY,
    pieces BIGINT NOT NULL,
    put_at BIGINT NOT NULL
);

CREATE TABLE blob_pieces (
    hash    TEXT   NOT NULL REFERENCES blobs (hash) ON DELETE CASCADE,
    piece   BIGINT NOT NULL,
    content BYTEA  NOT NULL,
    PRIMARY KEY (hash, piece)
);

-- active_version is the number of the version that fights, or 0.
CREATE TABLE bots (
    id             TEXT   NOT NULL PRIMARY KEY,
    owner_id       TEXT   NOT NULL REFERENCES users (id),
    name           TEXT   NOT NULL,
    name_key       TEXT   NOT NULL,
    newest_version BIGINT NOT NULL DEFAULT 0,
    active_version BIGINT NOT NULL DEFAULT 0,
    created_at     BIGINT NOT NULL,
    UNIQUE (owner_id, name_key)
);

-- versions and battles are the outbox, and share the columns from owner_id on. job is
--   'blocked' while a battle waits for its bots' builds, or a sample's build for its turn,
--   'held'    behind the owner's earlier jobs,
--   'offered' to the workers,
--   'claimed' by one of them, and NULL when there is nothing to do.
CREATE TABLE versions (
    id          TEXT   NOT NULL PRIMARY KEY,
    bot_id      TEXT   NOT NULL REFERENCES bots (id),
    number      BIGINT NOT NULL,
    state       TEXT   NOT NULL,
    language    TEXT   NOT NULL,
    file_name   TEXT   NOT NULL,
    source_hash TEXT   NOT NULL REFERENCES blobs (hash),
    module_hash TEXT   REFERENCES blobs (hash),
    memory      BIGINT NOT NULL DEFAULT 0,
    diagnostics TEXT   NOT NULL DEFAULT '[]',
    created_at  BIGINT NOT NULL,

    owner_id    TEXT   NOT NULL REFERENCES users (id),
    lane        TEXT   NOT NULL,
    job         TEXT,
    job_since   BIGINT NOT NULL,
    worker      TEXT   NOT NULL DEFAULT '',
    ticket      TEXT   NOT NULL DEFAULT '',
    attempts    BIGINT NOT NULL DEFAULT 0,
    deaths      BIGINT NOT NULL DEFAULT 0,
    UNIQUE (bot_id, number)
);
CREATE INDEX versions_with_jobs ON versions (job, lane, owner_id, id) WHERE job IS NOT NULL;
CREATE INDEX versions_by_source ON versions (source_hash);
CREATE INDEX versions_by_module ON versions (module_hash);

-- A battle that is done and has a job is being played again, for its replay.
CREATE TABLE battles (
    id             TEXT    NOT NULL PRIMARY KEY,
    watch_token    TEXT    NOT NULL UNIQUE,
    batch          BOOLEAN NOT NULL,
    state          TEXT    NOT NULL,
    recipe         TEXT    NOT NULL,
    pace           BIGINT  NOT NULL,
    result         TEXT,
    failure        TEXT    NOT NULL DEFAULT '',
    replay_hash    TEXT    REFERENCES blobs (hash),
    private_hash   TEXT    REFERENCES blobs (hash),
    replay_problem TEXT    NOT NULL DEFAULT '',
    recorded_at    BIGINT,
    created_at     BIGINT  NOT NULL,
    started_at     BIGINT,
    finished_at    BIGINT,

    owner_id       TEXT    NOT NULL REFERENCES users (id),
    lane           TEXT    NOT NULL,
    job            TEXT,
    job_since      BIGINT  NOT NULL,
    worker         TEXT    NOT NULL DEFAULT '',
    ticket         TEXT    NOT NULL DEFAULT '',
    attempts       BIGINT  NOT NULL DEFAULT 0,
    deaths         BIGINT  NOT NULL DEFAULT 0
);
CREATE INDEX battles_with_jobs ON battles (job, lane, owner_id, id) WHERE job IS NOT NULL;
CREATE INDEX battles_by_owner ON battles (owner_id, id);
CREATE INDEX battles_by_replay ON battles (replay_hash) WHERE replay_hash IS NOT NULL;
CREATE INDEX battles_by_private ON battles (private_hash) WHERE private_hash IS NOT NULL;
CREATE INDEX battles_by_recording ON battles (recorded_at) WHERE recorded_at IS NOT NULL;

CREATE TABLE seats (
    battle_id  TEXT   NOT NULL REFERENCES battles (id) ON DELETE CASCADE,
    seat       BIGINT NOT NULL,
    version_id TEXT   NOT NULL REFERENCES versions (id),
    PRIMARY KEY (battle_id, seat)
);
CREATE INDEX seats_by_version ON seats (version_id, battle_id);
