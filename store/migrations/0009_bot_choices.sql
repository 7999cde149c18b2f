-- +goose Up
-- A row says that a bot's owner chose a version to fight, by uploading it or by naming it. At any
-- moment, the bot's choice is its latest row (by chosen_at, then id) whose version has built.
-- A practice upload has no row until its owner chooses it.
CREATE TABLE bot_choices (
    id         TEXT   NOT NULL PRIMARY KEY,
    bot_id     TEXT   NOT NULL REFERENCES bots (id),
    version_id TEXT   NOT NULL REFERENCES versions (id),
    chosen_at  BIGINT NOT NULL
);
CREATE INDEX bot_choices_by_bot ON bot_choices (bot_id, chosen_at);

INSERT INTO bot_choices (id, bot_id, version_id, chosen_at) SELECT id, bot_id, id, created_at FROM versions;

-- The time of a rollback was not stored, so it counts from just after the upload that it undid.
INSERT INTO bot_choices (id, bot_id, version_id, chosen_at)
SELECT a.id || '-rollback', b.id, a.id, MAX(later.created_at) + 1
FROM bots b
JOIN versions a ON a.bot_id = b.id AND a.number = b.active_version
JOIN versions later ON later.bot_id = b.id AND later.number > a.number AND later.state = 'ready'
GROUP BY a.id, b.id;
