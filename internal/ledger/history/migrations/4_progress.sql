-- How far retention has gone through the read models' jobs, so that it does not look again at those that it is done with.
CREATE TABLE jobledger.retention_progress (
    one        boolean PRIMARY KEY DEFAULT true CHECK (one),
    step       bigint  NOT NULL DEFAULT 0,   -- rises with each change, so that two runs cannot both go on from one state
    generation integer NOT NULL DEFAULT 0,   -- of the read models that were gone through
    reindexed  bigint  NOT NULL DEFAULT 0,   -- the position of the latest reindexing that was noted
    types      jsonb   NOT NULL DEFAULT '{}' -- for each job type, the position of the latest job that was passed
);
INSERT INTO jobledger.retention_progress DEFAULT VALUES;

-- The jobs that retention has passed and is not done with.
CREATE TABLE jobledger.retention_pending (position bigint PRIMARY KEY);
