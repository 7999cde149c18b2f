-- +goose Up
-- lobby is JSON. The other columns repeat what queries need of it.
CREATE TABLE rooms (
    id         TEXT    NOT NULL PRIMARY KEY,
    lobby      TEXT    NOT NULL,
    listed     BOOLEAN NOT NULL,
    battle_id  TEXT    NOT NULL,
    changed_at BIGINT  NOT NULL
);
CREATE INDEX rooms_by_battle ON rooms (battle_id);

CREATE TABLE room_members (
    room_id TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    user_id TEXT NOT NULL,
    PRIMARY KEY (room_id, user_id)
);
CREATE INDEX room_members_by_user ON room_members (user_id);

-- user_id wrote the line or is named in it, or is empty. audience is a JSON list of members, or null for all.
CREATE TABLE room_lines (
    room_id    TEXT   NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    seq        BIGINT NOT NULL,
    kind       TEXT   NOT NULL,
    user_id    TEXT   NOT NULL,
    author     TEXT   NOT NULL,
    body       TEXT   NOT NULL,
    audience   TEXT   NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (room_id, seq)
);
CREATE INDEX room_lines_by_user ON room_lines (user_id);

-- room is the JSON of how a room's battle is driven. A driver's seat has no row in seats, and
-- drivers' inputs are rows of inputs with the seat -1.
ALTER TABLE battles ADD COLUMN room TEXT;
