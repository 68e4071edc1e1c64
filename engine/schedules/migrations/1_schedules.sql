CREATE TABLE jobledger.schedule_cursors (
    name    text PRIMARY KEY,
    times   text NOT NULL DEFAULT '',              -- the expression and zone that through belongs to
    through timestamptz NOT NULL DEFAULT now(),    -- every tick up to here has been decided
    owed    uuid,                                  -- the job of the tick at through, until it is known to be submitted
    runs    uuid[] NOT NULL DEFAULT '{}',          -- the latest jobs, newest first
    skipped bigint NOT NULL DEFAULT 0
);
