-- +goose Up
-- record says that the battle stores its replay when it ends, and that the replay does not expire.
ALTER TABLE battles ADD COLUMN record BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE battles SET record = TRUE WHERE id IN (SELECT battle_id FROM tournament_matches);

-- irreplaceable says that playing the battle again cannot be relied on to give its replay.
ALTER TABLE battles ADD COLUMN irreplaceable BOOLEAN NOT NULL DEFAULT FALSE;

-- A replay_problem with a replay_retry_at lasts until then. One without is permanent.
ALTER TABLE battles ADD COLUMN replay_retry_at BIGINT;
UPDATE battles SET replay_problem = ''
WHERE replay_problem LIKE 'the battle could not be played again: %' AND replay_problem NOT LIKE '%has been deleted';

-- A battle under review may need its replay recorded, or the traces of a deleted bot removed.
-- Neither table has a foreign key to battles, so that two users can leave at the same moment.
CREATE TABLE battle_reviews (
    battle_id TEXT   NOT NULL PRIMARY KEY,
    attempts  BIGINT NOT NULL,
    due_at    BIGINT NOT NULL
);
CREATE INDEX battle_reviews_by_time ON battle_reviews (due_at, battle_id);

-- Results are packed, so SQL cannot tell which of the earlier battles depended on fuel.
INSERT INTO battle_reviews (battle_id, attempts, due_at) SELECT id, 0, 0 FROM battles;

-- The module of a deleted bot, held only until the battle's review is over.
CREATE TABLE review_modules (
    battle_id   TEXT   NOT NULL REFERENCES battle_reviews (battle_id) ON DELETE CASCADE,
    seat        BIGINT NOT NULL,
    module_hash TEXT   NOT NULL REFERENCES blobs (hash),
    PRIMARY KEY (battle_id, seat)
);
CREATE INDEX review_modules_by_hash ON review_modules (module_hash);

-- Who steered a seat of a room's battle. user_id is NULL once they have left the server.
CREATE TABLE drivers (
    battle_id TEXT   NOT NULL REFERENCES battles (id) ON DELETE CASCADE,
    seat      BIGINT NOT NULL,
    user_id   TEXT,
    PRIMARY KEY (battle_id, seat)
);
CREATE INDEX drivers_by_user ON drivers (user_id);
