-- One row per JobsColdStored.
CREATE TABLE jobledger.cold_files (
    position bigint PRIMARY KEY, -- of that event
    name     text   COLLATE "C" NOT NULL UNIQUE,
    sha256   text   NOT NULL,
    live     integer NOT NULL,   -- how many of its commits the live log still has
    streams  text[]              -- its streams, until that is none
);

-- One row per commit that is in a cold file or forgotten. A commit has its row
-- before it leaves the live log.
CREATE TABLE jobledger.cold_commits (
    position bigint PRIMARY KEY,
    event    bigint NOT NULL, -- the position of its file's JobsColdStored, or of the JobsPurged that forgot it
    start    bigint,          -- of its block in the file; null if it is forgotten
    length   integer,
    job      uuid,            -- the job that it creates
    hash     bytea  NOT NULL,
    stream   text   COLLATE "C" NOT NULL
);
CREATE INDEX cold_commits_by_stream ON jobledger.cold_commits (stream, position);
CREATE INDEX forgotten_jobs ON jobledger.cold_commits (job) WHERE start IS NULL AND job IS NOT NULL;

CREATE TABLE jobledger.cold_blobs (
    sha256 text   COLLATE "C" NOT NULL,
    event  bigint NOT NULL,
    start  bigint NOT NULL,
    length bigint NOT NULL,
    PRIMARY KEY (sha256, event)
);

-- The latest JobsPurged that has been carried out to its end.
CREATE TABLE jobledger.purge_progress (
    one      boolean PRIMARY KEY DEFAULT true CHECK (one),
    position bigint  NOT NULL DEFAULT 0
);
INSERT INTO jobledger.purge_progress DEFAULT VALUES;

-- The streams that a purge left in the middle of what could go.
CREATE TABLE jobledger.purge_remainders (stream text COLLATE "C" PRIMARY KEY);

-- Restores that recover has begun to record. Work stops while one has no event.
CREATE TABLE jobledger.restores (
    lost_through bigint PRIMARY KEY,
    lost_after   bigint NOT NULL,
    evidence     text   NOT NULL,
    event        bigint -- the position of its LedgerRestored
);
