-- +goose Up
-- An attempt is pending until the server has judged it, whether or not the learner asks for the verdict.
ALTER TABLE lesson_attempts ADD COLUMN pending BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX lesson_attempts_pending ON lesson_attempts (battle_id) WHERE pending;
