-- +goose Up
-- The seat that used the most fuel, in a battle that failed for want of CPU time.
ALTER TABLE battles ADD COLUMN culprit BIGINT;

-- One row, which is also the lock under which every ladder changes.
CREATE TABLE ladder_state (
    season     BIGINT NOT NULL,
    last_entry BIGINT NOT NULL
);
INSERT INTO ladder_state (season, last_entry) VALUES (0, 0);

-- An entrant is a bot or a team that its owner has put on a ladder.
CREATE TABLE ladder_entrants (
    id        TEXT    NOT NULL PRIMARY KEY,
    ladder    TEXT    NOT NULL,
    owner_id  TEXT    NOT NULL REFERENCES users (id),
    name      TEXT    NOT NULL,
    name_key  TEXT    NOT NULL,
    withdrawn BOOLEAN NOT NULL,
    UNIQUE (owner_id, ladder, name_key)
);

CREATE TABLE ladder_members (
    entrant_id TEXT   NOT NULL REFERENCES ladder_entrants (id),
    seat       BIGINT NOT NULL,
    bot_id     TEXT   NOT NULL REFERENCES bots (id),
    PRIMARY KEY (entrant_id, seat)
);
CREATE INDEX ladder_members_by_bot ON ladder_members (bot_id);

-- An entry is an entrant's versions in one season. Its state is 'ranked', 'parked' or 'past'.
-- lineup is the versions' ids with commas between, and version_id the leader's. The columns from
-- pairings on are a league.Record. They, place and opponents stand still once it is not ranked.
CREATE TABLE ladder_entries (
    id         BIGINT NOT NULL PRIMARY KEY,
    entrant_id TEXT   NOT NULL REFERENCES ladder_entrants (id),
    ladder     TEXT   NOT NULL,
    season     BIGINT NOT NULL,
    lineup     TEXT   NOT NULL,
    version_id TEXT   NOT NULL REFERENCES versions (id),
    state      TEXT   NOT NULL,
    reason     TEXT   NOT NULL DEFAULT '',
    strikes    BIGINT NOT NULL DEFAULT 0,
    place      BIGINT NOT NULL DEFAULT 0,
    opponents  BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    pairings   BIGINT NOT NULL DEFAULT 0,
    battles    BIGINT NOT NULL DEFAULT 0,
    share      BIGINT NOT NULL DEFAULT 0,
    wins       BIGINT NOT NULL DEFAULT 0,
    survival   BIGINT NOT NULL DEFAULT 0,
    squares    BIGINT NOT NULL DEFAULT 0,
    variance   BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX ladder_entries_by_state ON ladder_entries (state, ladder);
CREATE INDEX ladder_entries_by_entrant ON ladder_entries (entrant_id, id);

-- A league.Pairing. Two entries that have met have a row each.
CREATE TABLE ladder_pairings (
    entry_id    BIGINT NOT NULL REFERENCES ladder_entries (id),
    opponent_id BIGINT NOT NULL REFERENCES ladder_entries (id),
    battles     BIGINT NOT NULL,
    share       BIGINT NOT NULL,
    squares     BIGINT NOT NULL,
    wins        BIGINT NOT NULL,
    survival    BIGINT NOT NULL,
    PRIMARY KEY (entry_id, opponent_id)
);

CREATE TABLE ladder_sides (
    battle_id TEXT   NOT NULL REFERENCES battles (id) ON DELETE CASCADE,
    side      BIGINT NOT NULL,
    entry_id  BIGINT NOT NULL REFERENCES ladder_entries (id),
    PRIMARY KEY (battle_id, side)
);
CREATE INDEX ladder_sides_by_entry ON ladder_sides (entry_id, battle_id);

-- state is a battle's: 'running', 'done', 'failed' or 'cancelled'.
CREATE TABLE comparisons (
    id         TEXT   NOT NULL PRIMARY KEY,
    owner_id   TEXT   NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    terms      TEXT   NOT NULL,
    state      TEXT   NOT NULL,
    failure    TEXT   NOT NULL DEFAULT '',
    created_at BIGINT NOT NULL
);
CREATE INDEX comparisons_by_owner ON comparisons (owner_id, id);
CREATE INDEX comparisons_running ON comparisons (id) WHERE state = 'running';

-- share is NULL until the battle is done.
CREATE TABLE comparison_battles (
    comparison_id TEXT   NOT NULL REFERENCES comparisons (id) ON DELETE CASCADE,
    number        BIGINT NOT NULL,
    battle_id     TEXT   NOT NULL,
    share         DOUBLE PRECISION,
    PRIMARY KEY (comparison_id, number)
);

-- state is 'open', 'starting' while on-time uploads build, 'running' or 'done'. No upload after
-- closed_at counts, whatever the extensions.
CREATE TABLE tournaments (
    id         TEXT    NOT NULL PRIMARY KEY,
    owner_id   TEXT    NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    code       TEXT    NOT NULL UNIQUE,
    name       TEXT    NOT NULL,
    format     TEXT    NOT NULL,
    recipe     TEXT    NOT NULL,
    deadline   BIGINT  NOT NULL,
    hidden     BOOLEAN NOT NULL,
    state      TEXT    NOT NULL,
    closed_at  BIGINT,
    reruns     BIGINT  NOT NULL DEFAULT 0,
    created_at BIGINT  NOT NULL
);
CREATE INDEX tournaments_by_owner ON tournaments (owner_id, id);
CREATE INDEX tournaments_under_way ON tournaments (id) WHERE state IN ('starting', 'running');

-- user_id is NULL for a bot that the organiser entered. draw and version_id are set at the start.
CREATE TABLE tournament_entrants (
    id            TEXT    NOT NULL PRIMARY KEY,
    tournament_id TEXT    NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    user_id       TEXT    REFERENCES users (id) ON DELETE SET NULL,
    name          TEXT    NOT NULL,
    name_key      TEXT    NOT NULL,
    bot_id        TEXT    REFERENCES bots (id),
    extension     BIGINT,
    withdrawn     BOOLEAN NOT NULL DEFAULT FALSE,
    draw          BIGINT  NOT NULL DEFAULT -1,
    version_id    TEXT    REFERENCES versions (id),
    UNIQUE (tournament_id, name_key),
    UNIQUE (user_id, tournament_id)
);

-- A match has a row once it is scheduled or forfeited. outcome is NULL while its battle lasts.
CREATE TABLE tournament_matches (
    tournament_id TEXT   NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    round         BIGINT NOT NULL,
    number        BIGINT NOT NULL,
    battle_id     TEXT   NOT NULL,
    outcome       TEXT,
    note          TEXT   NOT NULL DEFAULT '',
    PRIMARY KEY (tournament_id, round, number)
);
CREATE INDEX tournament_matches_in_play ON tournament_matches (tournament_id) WHERE outcome IS NULL;
