-- One row: when this database left format 1. Older idempotency keys may lie under queues that have other names today.
CREATE TABLE jobledger.queue_renaming (
    one boolean     PRIMARY KEY DEFAULT true CHECK (one),
    at  timestamptz NOT NULL DEFAULT clock_timestamp()
);
INSERT INTO jobledger.queue_renaming DEFAULT VALUES;

-- The rules by which processes have lately worked out the queues of a job type.
CREATE TABLE jobledger.queue_rules (
    type      text        NOT NULL,
    rule      text        NOT NULL, -- as it is configured; empty for a rule in Go
    program   text        NOT NULL, -- the build that applies it
    used_from timestamptz NOT NULL, -- the start of its latest unbroken use
    used_at   timestamptz NOT NULL,
    agreed_at timestamptz,          -- when the waiting jobs were last found in the queues that it gives
    PRIMARY KEY (type, rule, program)
) WITH (fillfactor = 20);
