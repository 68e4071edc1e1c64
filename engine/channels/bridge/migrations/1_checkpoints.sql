-- How far each relay and named subscriber has come in the log.
CREATE TABLE jobledger.relay_checkpoints (
    name     text        PRIMARY KEY,
    position bigint      NOT NULL,
    used_at  timestamptz NOT NULL DEFAULT now()
);
