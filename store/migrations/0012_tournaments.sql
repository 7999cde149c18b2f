-- +goose Up
-- A held tournament waits for its organiser, because the server could not play a match or build a bot.
ALTER TABLE tournaments ADD COLUMN held BOOLEAN NOT NULL DEFAULT FALSE;
-- The rounds that the latest rerun played again, from 0, or -1 if that is not known.
ALTER TABLE tournaments ADD COLUMN rerun_first BIGINT NOT NULL DEFAULT -1;
ALTER TABLE tournaments ADD COLUMN rerun_last  BIGINT NOT NULL DEFAULT -1;
-- The entrants have had mail about the results as they now stand.
ALTER TABLE tournaments ADD COLUMN announced BOOLEAN NOT NULL DEFAULT FALSE;

-- How often in a row the server has failed to play the match. Between tries it has no battle and no outcome.
ALTER TABLE tournament_matches ADD COLUMN failures BIGINT NOT NULL DEFAULT 0;

-- How often in a row the build has failed through the server's fault, and not the source's.
ALTER TABLE versions ADD COLUMN server_failures BIGINT NOT NULL DEFAULT 0;

ALTER TABLE tournament_entrants ADD COLUMN reminded_at BIGINT NOT NULL DEFAULT 0;

-- An extension for someone who has not joined yet.
CREATE TABLE tournament_invitations (
    tournament_id TEXT   NOT NULL REFERENCES tournaments (id) ON DELETE CASCADE,
    user_id       TEXT   NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    extension     BIGINT NOT NULL,
    PRIMARY KEY (user_id, tournament_id)
);

-- A trial is one round of an entered version against itself, which shows whether it crashes. Its
-- state is 'playing', 'passed', 'crashed' or 'unknown'. Its battle is deleted once it has ended.
CREATE TABLE version_trials (
    version_id TEXT   NOT NULL PRIMARY KEY REFERENCES versions (id) ON DELETE CASCADE,
    battle_id  TEXT   NOT NULL,
    state      TEXT   NOT NULL,
    crash_tick BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX version_trials_playing ON version_trials (version_id) WHERE state = 'playing';
