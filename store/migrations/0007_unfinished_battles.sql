-- +goose Up
-- Each new battle counts its owner's unfinished ones, and should not read the others to do so.
CREATE INDEX battles_unfinished ON battles (owner_id, job) WHERE job IS NOT NULL;
