-- +goose Up
-- failures counts the battles in a row that the server could not play. They count against no bot.
ALTER TABLE ladder_entries ADD COLUMN failures BIGINT NOT NULL DEFAULT 0;
ALTER TABLE comparison_battles ADD COLUMN failures BIGINT NOT NULL DEFAULT 0;

-- An entry that was parked for the server's failure comes back, with its record, when the ladders are next brought up to date.
UPDATE ladder_entries SET state = 'past' WHERE state = 'parked' AND reason NOT LIKE 'it % in every round of %';

-- The faults and skipped ticks of the compared version and of its opponent. They are NULL where they were not counted.
ALTER TABLE comparison_battles ADD COLUMN faults BIGINT;
ALTER TABLE comparison_battles ADD COLUMN skipped_ticks BIGINT;
ALTER TABLE comparison_battles ADD COLUMN opponent_faults BIGINT;
ALTER TABLE comparison_battles ADD COLUMN opponent_skipped_ticks BIGINT;
