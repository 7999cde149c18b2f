-- +goose Up
-- A stretch of time during which some gateway was running. Only such time makes anyone idle.
-- Stretches may overlap. Nothing is known of the time before this table, so none of that counts.
CREATE TABLE uptime (
    began_at BIGINT NOT NULL PRIMARY KEY,
    ended_at BIGINT NOT NULL
);
