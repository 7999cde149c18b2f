-- +goose Up
-- After the start, an extension lets in no upload later than consent_until. The organiser can
-- read the source of what is let in, so only the entrant can move this on.
ALTER TABLE tournament_entrants ADD COLUMN consent_until BIGINT NOT NULL DEFAULT 0;
UPDATE tournament_entrants SET consent_until = COALESCE(extension, 0);
