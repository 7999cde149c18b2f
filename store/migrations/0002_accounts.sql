-- +goose Up
-- A deleted user or bot that other people's battles refer to stays as a row without a name.
ALTER TABLE users ADD COLUMN password_hash TEXT    NOT NULL DEFAULT '';
ALTER TABLE users ADD COLUMN admin         BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE users ADD COLUMN banned        BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE users ADD COLUMN deleted       BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE users ADD COLUMN read_seq      BIGINT  NOT NULL DEFAULT 0;

-- A token without a name is a session.
ALTER TABLE tokens ADD COLUMN id      TEXT   NOT NULL DEFAULT '';
ALTER TABLE tokens ADD COLUMN name    TEXT   NOT NULL DEFAULT '';
ALTER TABLE tokens ADD COLUMN used_at BIGINT NOT NULL DEFAULT 0;
UPDATE tokens SET id = substr(hash, 1, 32), used_at = created_at;
CREATE UNIQUE INDEX tokens_by_id ON tokens (id);

-- A pass is a secret that works once. Its subject is a token's id, a user's id or nothing, by purpose.
CREATE TABLE passes (
    hash       TEXT   NOT NULL PRIMARY KEY,
    purpose    TEXT   NOT NULL,
    subject    TEXT   NOT NULL,
    expires_at BIGINT NOT NULL
);

-- One row.
CREATE TABLE policy (
    id           BIGINT  NOT NULL PRIMARY KEY,
    registration BOOLEAN NOT NULL,
    guests       BOOLEAN NOT NULL
);
INSERT INTO policy (id, registration, guests) VALUES (1, TRUE, TRUE);

ALTER TABLE bots ADD COLUMN about           TEXT    NOT NULL DEFAULT '';
ALTER TABLE bots ADD COLUMN listed          BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE bots ADD COLUMN open_source     BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE bots ADD COLUMN share_with_team BOOLEAN NOT NULL DEFAULT TRUE;
ALTER TABLE bots ADD COLUMN retired         BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE bots ADD COLUMN deleted         BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE bots SET open_source = TRUE WHERE owner_id = 'sample';
CREATE INDEX bots_listed ON bots (id) WHERE listed;
CREATE INDEX versions_by_owner ON versions (owner_id);

ALTER TABLE battles ADD COLUMN visibility TEXT    NOT NULL DEFAULT 'unlisted';
ALTER TABLE battles ADD COLUMN ranked     BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX battles_public ON battles (id) WHERE visibility = 'public';

-- reported counts the messages of the seat's bot that have been dealt with.
ALTER TABLE seats ADD COLUMN reported BIGINT NOT NULL DEFAULT 0;

-- An owner's message that a bot was given, copied here once the chunk that holds it is stored.
CREATE TABLE inputs (
    battle_id TEXT    NOT NULL REFERENCES battles (id) ON DELETE CASCADE,
    number    BIGINT  NOT NULL,
    frame     BIGINT  NOT NULL,
    seat      BIGINT  NOT NULL,
    send_id   TEXT    NOT NULL,
    content   BYTEA   NOT NULL,
    is_json   BOOLEAN NOT NULL,
    PRIMARY KEY (battle_id, number),
    UNIQUE (battle_id, seat, send_id)
);
