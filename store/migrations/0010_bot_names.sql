-- +goose Up
-- Sharing used to be on unless an owner turned it off, so no stored TRUE is known to be a choice.
-- Making the column anew resets it and changes its default, in SQL that both databases run.
ALTER TABLE bots DROP COLUMN share_with_team;
ALTER TABLE bots ADD COLUMN share_with_team BOOLEAN NOT NULL DEFAULT FALSE;

CREATE INDEX bot_choices_by_version ON bot_choices (version_id);

-- An id, owner/name, that a bot had before it or its owner got a new name.
CREATE TABLE former_bot_names (
    owner_key TEXT   NOT NULL,
    name_key  TEXT   NOT NULL,
    bot_id    TEXT   NOT NULL REFERENCES bots (id),
    ended_at  BIGINT NOT NULL,
    PRIMARY KEY (owner_key, name_key)
);
CREATE INDEX former_bot_names_by_bot ON former_bot_names (bot_id);
