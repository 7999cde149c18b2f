-- +goose Up
-- A battle that was started for a lesson. It is practice if the learner chose its seed.
CREATE TABLE lesson_attempts (
    battle_id TEXT    NOT NULL PRIMARY KEY REFERENCES battles (id) ON DELETE CASCADE,
    lesson    TEXT    NOT NULL,
    practice  BOOLEAN NOT NULL
);

CREATE TABLE lesson_passes (
    user_id   TEXT   NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    lesson    TEXT   NOT NULL,
    passed_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, lesson)
);
