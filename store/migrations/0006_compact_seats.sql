-- +goose Up
-- Postgres stores a repeated key once, so without the battle's id this index is a tenth of the size.
DROP INDEX seats_by_version;
CREATE INDEX seats_by_version ON seats (version_id);
