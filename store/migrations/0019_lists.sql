-- +goose Up
-- Each list of battles has an index that holds just its rows, in order. They are ordered by an id || '', which no
-- other index has. Otherwise Postgres may walk the primary key, and hope to meet the rows soon.
CREATE INDEX battles_started ON battles (owner_id, (id || '')) WHERE NOT ranked;

-- A public battle is delisted while the user who started it is banned.
ALTER TABLE battles ADD COLUMN delisted BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE battles SET delisted = TRUE WHERE visibility = 'public' AND owner_id IN (SELECT id FROM users WHERE banned);
DROP INDEX battles_public;
CREATE INDEX battles_listed ON battles ((id || '')) WHERE visibility = 'public' AND NOT delisted;

DROP INDEX drivers_by_user;
CREATE INDEX drivers_by_user ON drivers (user_id, (battle_id || ''));

DROP INDEX ladder_sides_by_entry;
CREATE INDEX ladder_sides_by_entry ON ladder_sides (entry_id, (battle_id || ''));

DROP INDEX seats_by_version;
CREATE INDEX seats_by_version ON seats (version_id, battle_id);

-- A bot's part in a battle that is not ranked. starter_id repeats the battle's owner_id, and listed says that it is
-- public and not delisted.
CREATE TABLE bot_battles (
    battle_id  TEXT    NOT NULL REFERENCES battles (id) ON DELETE CASCADE,
    bot_id     TEXT    NOT NULL,
    starter_id TEXT    NOT NULL,
    listed     BOOLEAN NOT NULL,
    PRIMARY KEY (battle_id, bot_id)
);
INSERT INTO bot_battles (battle_id, bot_id, starter_id, listed)
SELECT DISTINCT b.id, v.bot_id, b.owner_id, b.visibility = 'public' AND NOT b.delisted
FROM battles b JOIN seats s ON s.battle_id = b.id JOIN versions v ON v.id = s.version_id WHERE NOT b.ranked;
CREATE INDEX bot_battles_by_bot ON bot_battles (bot_id, (battle_id || ''));
-- These two have another expression, so that Postgres cannot walk the one above in their place.
CREATE INDEX bot_battles_by_starter ON bot_battles (bot_id, starter_id, ('' || battle_id));
CREATE INDEX bot_battles_listed ON bot_battles (bot_id, listed, ('' || battle_id)) WHERE listed = TRUE;

-- Two entries that were in a ladder's finished battle. entry_id is the lower of their ids.
CREATE TABLE ladder_meetings (
    battle_id   TEXT   NOT NULL REFERENCES battles (id) ON DELETE CASCADE,
    entry_id    BIGINT NOT NULL,
    opponent_id BIGINT NOT NULL,
    PRIMARY KEY (battle_id, entry_id, opponent_id)
);
INSERT INTO ladder_meetings (battle_id, entry_id, opponent_id)
SELECT s.battle_id, s.entry_id, o.entry_id
FROM ladder_sides s JOIN ladder_sides o ON o.battle_id = s.battle_id AND o.entry_id > s.entry_id
JOIN battles b ON b.id = s.battle_id WHERE b.state = 'done';
CREATE INDEX ladder_meetings_by_pair ON ladder_meetings (entry_id, opponent_id, (battle_id || ''));

-- When a bot last attempted a lesson.
CREATE TABLE lesson_tries (
    bot_id   TEXT   NOT NULL REFERENCES bots (id),
    lesson   TEXT   NOT NULL,
    tried_at BIGINT NOT NULL,
    PRIMARY KEY (bot_id, lesson)
);
INSERT INTO lesson_tries (bot_id, lesson, tried_at)
SELECT v.bot_id, a.lesson, MAX(b.created_at)
FROM lesson_attempts a JOIN battles b ON b.id = a.battle_id
JOIN seats s ON s.battle_id = b.id AND s.seat = 0 JOIN versions v ON v.id = s.version_id GROUP BY v.bot_id, a.lesson;

-- A chore is the rest of a change to many rows, which is made in short steps. stage counts from 0, and after_id is
-- how far that stage has come.
CREATE TABLE chores (
    kind     TEXT   NOT NULL,
    subject  TEXT   NOT NULL,
    stage    BIGINT NOT NULL,
    after_id TEXT   NOT NULL,
    PRIMARY KEY (kind, subject)
);

-- A deleted version whose battles, after reviewed_to, the chore of that subject has yet to put under review.
-- Until then its module is kept.
CREATE TABLE erased_versions (
    version_id  TEXT NOT NULL PRIMARY KEY REFERENCES versions (id),
    subject     TEXT NOT NULL,
    module_hash TEXT REFERENCES blobs (hash),
    reviewed_to TEXT NOT NULL
);
CREATE INDEX erased_versions_by_subject ON erased_versions (subject);
CREATE INDEX erased_versions_by_module ON erased_versions (module_hash);

-- The battle of a tournament's match that has been cleared, until a chore deletes it.
CREATE TABLE cleared_battles (
    battle_id TEXT NOT NULL PRIMARY KEY
);
