-- Most indexes are in bulk_load.go, since a rebuild makes them last.

-- What JobCreated says; only the attributes are ever updated. It comes first because
-- queries lock its view first, and a swap must take the locks in the same order.
CREATE TABLE job_origins (
    position       bigint      NOT NULL,
    created_at     timestamptz NOT NULL,
    payload_size   bigint      NOT NULL,
    id             uuid        NOT NULL,
    type           text        COLLATE "C" NOT NULL,
    queue          text        COLLATE "C" NOT NULL, -- the first of its queues
    queues         text[],                           -- all of them, for a unit
    actor          text        NOT NULL,
    source         text,
    content_type   text,
    attributes     jsonb,                            -- the first value of each
    more_values    jsonb,
    truncated      text[],
    indexed_position bigint                          -- of the latest commit that replaced the attributes
);

-- How jobs ended; updated only by an agent's late report. These rows stay for good, so what is usual is NULL, which takes
-- no room. The view job_states fills that in. The order of the columns spares padding.
CREATE TABLE jobs_finished (
    position        bigint  NOT NULL,
    second_position bigint,           -- of the commits between its first and its last, unless it has a trail
    third_position  bigint,
    last_position   bigint  NOT NULL, -- of its latest commit
    log_position    bigint,           -- of the latest commit with a log
    edited_position bigint,           -- of the latest edit
    payload_size    bigint,           -- if it was edited
    started_at      timestamptz,      -- of the latest attempt
    finished_at     timestamptz,
    attempt         integer NOT NULL,
    uncounted       integer,
    edits           integer,
    state           text    COLLATE "C" NOT NULL,
    node            text    COLLATE "C",
    error           text,             -- in Jobledger's own words
    error_text      text,             -- the whole error, which is content
    trail           bigint[]          -- the positions of its first commits, if it has more than four; then those of late reports
);
CREATE INDEX ON jobs_finished (position) WHERE state = 'ARCHIVED';
CREATE INDEX ON jobs_finished (position) WHERE error IS NOT NULL;

-- The backlog. It repeats what a takeover and the fold need, so that they read nothing else.
CREATE TABLE jobs_unfinished (
    position        bigint  NOT NULL,
    last_position   bigint  NOT NULL,
    log_position    bigint  NOT NULL, -- or 0
    edited_position bigint  NOT NULL, -- or 0
    payload_size    bigint  NOT NULL,
    started_at      timestamptz,
    attempt         integer NOT NULL,
    uncounted       integer NOT NULL,
    edits           integer NOT NULL,
    state           text    COLLATE "C" NOT NULL,
    node            text    COLLATE "C",
    error           text,
    trail           bigint[] NOT NULL,
    finished_at     timestamptz,
    created_at timestamptz NOT NULL,
    id         uuid    NOT NULL,
    slot       integer NOT NULL, -- of the first queue
    type       text    COLLATE "C" NOT NULL,
    queue      text    COLLATE "C" NOT NULL,
    queues     text[],
    blocked_at timestamptz,      -- of the first failure since the last restart
    cause      text    COLLATE "C",
    detail     text,             -- the job as JSON, unless it is plain
    PRIMARY KEY (position)
) WITH (autovacuum_vacuum_scale_factor = 0.05);
CREATE INDEX ON jobs_unfinished (cause, position) WHERE cause IS NOT NULL;
CREATE INDEX ON jobs_unfinished (position) WHERE error IS NOT NULL;

-- These columns come last, where the upgrade from version 1 puts them. All but
-- error_text repeat the parts of detail by which queries choose jobs.
ALTER TABLE jobs_unfinished
    ADD COLUMN error_text text,
    ADD COLUMN is_delayed boolean NOT NULL DEFAULT false, -- it has a time before which it does not run
    ADD COLUMN depends_on uuid[], -- the jobs that it still waits for; never empty
    ADD COLUMN archive_requested boolean NOT NULL DEFAULT false;
CREATE INDEX ON jobs_unfinished (position) WHERE queues IS NOT NULL OR depends_on IS NOT NULL;

-- A unit's place in each of its queues.
CREATE TABLE job_places (
    queue    text    COLLATE "C" NOT NULL,
    position bigint  NOT NULL,
    further  boolean NOT NULL, -- not its first queue
    ended    bigint  NOT NULL, -- the position of its end; the largest bigint until then
    PRIMARY KEY (queue, position)
);
CREATE INDEX ON job_places (queue, ended, position);

-- A row for each value of a job's attributes that does not lie in job_origins; see query.Term.
-- The order of the columns spares padding.
CREATE TABLE job_terms (
    position bigint  NOT NULL,
    spelling integer NOT NULL,
    name     text    COLLATE "C" NOT NULL,
    term     text    COLLATE "C" NOT NULL
);
-- Each of these columns nearly follows from the next. Without this, the planner takes common values for rare ones.
CREATE STATISTICS job_terms_values (dependencies, mcv) ON name, term, spelling FROM job_terms;

-- How many of the jobs created in a period are in each state. No row holds zero.
CREATE TABLE job_counts (
    span  bigint NOT NULL, -- the period's length in seconds; 0 for all time
    start bigint NOT NULL, -- in seconds since 1970
    jobs  bigint NOT NULL,
    type  text   COLLATE "C" NOT NULL,
    state text   COLLATE "C" NOT NULL,
    node  text   COLLATE "C" NOT NULL,
    PRIMARY KEY (span, start, type, state, node)
) WITH (fillfactor = 70);

-- The counters are in no index, so that updating them stays within the page.
CREATE TABLE queues (
    name       text   COLLATE "C" PRIMARY KEY,
    jobs       bigint NOT NULL,
    unfinished bigint NOT NULL,
    cause      text   COLLATE "C", -- while its head blocks it
    blocked_at timestamptz
) WITH (fillfactor = 50);
CREATE INDEX ON queues (name) WHERE cause IS NOT NULL;
CREATE INDEX ON queues (cause, name) WHERE cause IS NOT NULL;
