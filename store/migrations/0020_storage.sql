-- +goose Up
-- What each user's records took, in bytes, when a gateway last measured them. Gateways measure the users who
-- have no row, or whose measured_at is 0, as soon as they start.
CREATE TABLE user_storage (
    user_id        TEXT   NOT NULL PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE,
    bots           BIGINT NOT NULL DEFAULT 0,
    history        BIGINT NOT NULL DEFAULT 0,
    replays        BIGINT NOT NULL DEFAULT 0,
    mail           BIGINT NOT NULL DEFAULT 0,
    strangers_mail BIGINT NOT NULL DEFAULT 0,
    measured_at    BIGINT NOT NULL DEFAULT 0
);

-- Mail that somebody else caused does not count against its reader's quota.
ALTER TABLE messages ADD COLUMN from_stranger BOOLEAN NOT NULL DEFAULT FALSE;

-- A message to a bot counts against the bot's owner, who sent it, in whoever's battle. Drivers' inputs have none.
ALTER TABLE inputs ADD COLUMN version_id TEXT;
UPDATE inputs SET version_id = (SELECT version_id FROM seats WHERE battle_id = inputs.battle_id AND seat = inputs.seat);
CREATE INDEX inputs_by_version ON inputs (version_id) WHERE version_id IS NOT NULL;

CREATE INDEX battles_recorded_by_owner ON battles (owner_id) WHERE recorded_at IS NOT NULL;
