
-- Where the events ContentRead lie.
CREATE TABLE content_reads (
    position bigint      PRIMARY KEY,
    at       timestamptz NOT NULL,
    actor    text        COLLATE "C" NOT NULL
);
CREATE INDEX ON content_reads (actor, position);

-- The jobs that a read names.
CREATE TABLE content_read_jobs (
    job_id   uuid   NOT NULL,
    position bigint NOT NULL,
    PRIMARY KEY (job_id, position)
);

-- The scopes of a read, with a row for each of their queues. They follow domain.ReadScope.Includes.
CREATE TABLE content_read_scopes (
    queue           text    COLLATE "C" NOT NULL, -- empty for all
    position        bigint  NOT NULL,
    number          integer NOT NULL, -- of the scope in its event
    types           text[],           -- null for all
    created_from    bigint  NOT NULL, -- positions
    created_through bigint  NOT NULL,
    events_from     bigint  NOT NULL,
    created_until   timestamptz,      -- for a subscription
    PRIMARY KEY (queue, position, number)
);
