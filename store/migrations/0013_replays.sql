-- +goose Up
-- record says that the battle stores its replay when it ends, and that the replay does not expire.
ALTER TABLE battles ADD COLUMN record BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE battles SET record = TRUE WHERE id IN (SELECT battle_id FROM tournament_matches);
