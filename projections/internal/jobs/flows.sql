-- What flows add. The upgrade from version 1 runs this file too.

ALTER TABLE jobs_unfinished
    ADD COLUMN sent_position bigint; -- of the latest commit that says what was sent
ALTER TABLE jobs_finished
    ADD COLUMN sent_position bigint,
    ADD COLUMN follow_ups    integer, -- how many its success made
    ADD COLUMN ignored       text;    -- why it did nothing
CREATE INDEX ON jobs_finished (position) WHERE ignored IS NOT NULL;

-- Only follow-ups and copies have a row here. The jobs that it names may have been forgotten.
CREATE TABLE job_links (
    position bigint  PRIMARY KEY,
    depth    integer NOT NULL,
    id       uuid    NOT NULL,
    parent   uuid,
    origin   uuid, -- the first job of its flow
    copy_of  uuid,
    original uuid, -- the job with which its chain of copies begins
    parent_type text COLLATE "C" -- of a follow-up that is no copy
);
CREATE INDEX ON job_links (parent, position) WHERE parent IS NOT NULL;
CREATE INDEX ON job_links (origin, position) WHERE origin IS NOT NULL;
CREATE INDEX ON job_links (original, position) WHERE original IS NOT NULL;
CREATE INDEX ON job_links (id) WHERE original IS NOT NULL;

-- The follow-ups that a success has recorded, until they are created.
CREATE TABLE awaited_follow_ups (
    id              uuid   PRIMARY KEY,
    parent_position bigint NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0.05);
CREATE INDEX ON awaited_follow_ups (parent_position);

-- Of the jobs in job_counts, the follow-ups, the copies and those that were ignored. No row holds zero.
CREATE TABLE flow_counts (
    span        bigint NOT NULL,
    start       bigint NOT NULL,
    jobs        bigint NOT NULL,
    type        text   COLLATE "C" NOT NULL,
    kind        text   COLLATE "C" NOT NULL,
    parent_type text   COLLATE "C" NOT NULL, -- empty but for follow-ups
    PRIMARY KEY (span, start, type, kind, parent_type)
) WITH (fillfactor = 70);
