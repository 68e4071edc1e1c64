
-- What happened to the jobs of a type in a period. Times are in microseconds.
CREATE TABLE job_activity (
    span         bigint   NOT NULL, -- the period's length in seconds; 0 for all time
    start        bigint   NOT NULL, -- in seconds since 1970
    created      bigint   NOT NULL,
    succeeded    bigint   NOT NULL,
    failed       bigint   NOT NULL, -- attempts
    archived     bigint   NOT NULL,
    wait_sum     numeric  NOT NULL, -- from being due to the first attempt
    wait_max     bigint   NOT NULL,
    wait_buckets bigint[] NOT NULL,
    run_sum      numeric  NOT NULL, -- of attempts that succeeded or failed
    run_max      bigint   NOT NULL,
    run_buckets  bigint[] NOT NULL,
    type         text     COLLATE "C" NOT NULL,
    PRIMARY KEY (span, start, type)
) WITH (fillfactor = 70);

-- Jobs that were submitted for a later time, until their first attempt or their end.
CREATE TABLE job_delays (
    id     uuid        PRIMARY KEY,
    run_at timestamptz NOT NULL
);
CREATE INDEX ON job_delays (run_at);

-- Where the events lie that people, and not nodes, have caused.
CREATE TABLE operator_actions (
    position bigint      NOT NULL,
    event    integer     NOT NULL, -- its number in the commit, from 1
    at       timestamptz NOT NULL,
    job_id   uuid,
    stream   text        COLLATE "C" NOT NULL,
    type     text        COLLATE "C" NOT NULL,
    actor    text        COLLATE "C" NOT NULL,
    PRIMARY KEY (position, event)
);
CREATE INDEX ON operator_actions (actor, position, event);
CREATE INDEX ON operator_actions (type, position, event);
