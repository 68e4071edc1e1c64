-- One row per set of a projection's tables, which lie in the schema
-- jobledger_<projection>_<number>. Whoever writes to them locks this row first.
CREATE TABLE jobledger.generations (
    projection        text    NOT NULL,
    number            integer NOT NULL,
    version           integer NOT NULL,
    stage             text    NOT NULL CHECK (stage IN ('building', 'live', 'retired')),
    position          bigint  NOT NULL DEFAULT 0,  -- the checkpoint
    error             text    NOT NULL DEFAULT '', -- why it has stopped
    rebuild_requested boolean NOT NULL DEFAULT false,
    PRIMARY KEY (projection, number)
) WITH (fillfactor = 20);
CREATE UNIQUE INDEX generations_by_stage ON jobledger.generations (projection, stage) WHERE stage <> 'retired';
