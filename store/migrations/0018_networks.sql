-- +goose Up
-- Users who last made work from the same address have the same network. It is a label that cannot be traced to the address.
ALTER TABLE users ADD COLUMN network TEXT NOT NULL DEFAULT '';
