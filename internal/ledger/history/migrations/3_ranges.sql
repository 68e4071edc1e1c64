-- breaks older releases
-- The catalog stays for good, and a row for each commit was mostly headers and index entries. So a row now holds many.

-- One row per commit that is forgotten. A commit has its row before it leaves the live log.
CREATE TABLE jobledger.forgotten_commits (
    position bigint PRIMARY KEY,
    event    bigint NOT NULL, -- the position of the JobsPurged that forgot it
    job      uuid,            -- the job that it creates
    hash     bytea  NOT NULL,
    stream   text   COLLATE "C" NOT NULL
);
INSERT INTO jobledger.forgotten_commits SELECT position, event, job, hash, stream FROM jobledger.cold_commits WHERE start IS NULL;
CREATE INDEX forgotten_commits_by_stream ON jobledger.forgotten_commits (stream, position);
CREATE INDEX forgotten_commits_by_job ON jobledger.forgotten_commits (job) WHERE job IS NOT NULL;

-- One row per block of commits in a cold file.
CREATE TABLE jobledger.cold_blocks (
    event  bigint  NOT NULL, -- the position of the file's JobsColdStored
    start  bigint  NOT NULL,
    length integer NOT NULL,
    id     integer PRIMARY KEY,
    UNIQUE (event, start)
);

-- The commits in cold files, by ranges of 32 positions. Each array has an element for each commit, in no particular order.
-- A commit is here before it leaves the live log, unless it is forgotten.
CREATE TABLE jobledger.cold_ranges (
    first   bigint     PRIMARY KEY, -- a multiple of 32
    offsets smallint[] NOT NULL,    -- of its position from first
    blocks  integer[]  NOT NULL,
    hashes  uuid[]     NOT NULL,    -- the first 16 bytes of its hash
    jobs    uuid[]     NOT NULL     -- the job that it creates, or NULL
);

-- The positions of the same commits by stream, in order. All rows of a stream but the last have 64.
CREATE TABLE jobledger.cold_streams (
    last      bigint   NOT NULL,
    stream    text     COLLATE "C" NOT NULL,
    positions bigint[] NOT NULL,
    PRIMARY KEY (stream, last)
);

-- The planner inlines the next three functions.

-- The cold commit at a position, if there is one.
CREATE FUNCTION jobledger.cold_commit(p_position bigint) RETURNS TABLE (block integer, hash uuid) LANGUAGE sql STABLE AS $$
    SELECT blocks[n], hashes[n] FROM (
        SELECT blocks, hashes, array_position(offsets, (p_position % 32)::smallint) AS n
        FROM jobledger.cold_ranges WHERE first = p_position - p_position % 32 LIMIT 1
    ) found WHERE n IS NOT NULL
$$;

-- The cold commits after one position and through another, in no particular order.
CREATE FUNCTION jobledger.cold_commits(p_after bigint, p_through bigint)
RETURNS TABLE ("position" bigint, block integer, hash uuid, job uuid) LANGUAGE sql STABLE AS $$
    SELECT * FROM (
        SELECT first + unnest(offsets) AS position, unnest(blocks), unnest(hashes), unnest(jobs)
        FROM jobledger.cold_ranges WHERE first > p_after - 31 AND first <= p_through
    ) c WHERE c.position > p_after AND c.position <= p_through
$$;

-- The positions of a stream's first cold commits after a position.
CREATE FUNCTION jobledger.cold_positions(p_stream text, p_after bigint, p_limit integer) RETURNS SETOF bigint LANGUAGE sql STABLE AS $$
    SELECT p FROM (
        SELECT positions FROM jobledger.cold_streams WHERE stream = p_stream COLLATE "C" AND last > p_after ORDER BY last LIMIT p_limit / 64 + 2
    ) s, unnest(positions) p WHERE p > p_after ORDER BY p LIMIT p_limit
$$;

-- Adds commits that the catalog lacks. No two transactions may call it at once.
CREATE FUNCTION jobledger.add_cold_commits(
    p_positions bigint[], p_events bigint[], p_starts bigint[], p_lengths integer[], p_jobs uuid[], p_hashes bytea[], p_streams text[]
) RETURNS void LANGUAGE sql SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off AS $$
    INSERT INTO jobledger.cold_blocks
    SELECT *, (SELECT coalesce(max(id), 0) FROM jobledger.cold_blocks) + row_number() OVER (ORDER BY event, start)
    FROM (SELECT DISTINCT * FROM unnest(p_events, p_starts, p_lengths) AS c (event, start, length)) b
    WHERE (SELECT id FROM jobledger.cold_blocks WHERE event = b.event AND start = b.start) IS NULL;

    INSERT INTO jobledger.cold_ranges AS r
    SELECT at - at % 32, array_agg((at % 32)::smallint),
           array_agg((SELECT id FROM jobledger.cold_blocks WHERE event = c.event AND start = c.start)),
           array_agg(encode(substr(hash, 1, 16), 'hex')::uuid), array_agg(job)
    FROM unnest(p_positions, p_events, p_starts, p_hashes, p_jobs) AS c (at, event, start, hash, job) GROUP BY 1 ORDER BY 1
    ON CONFLICT (first) DO UPDATE SET offsets = r.offsets || excluded.offsets, blocks = r.blocks || excluded.blocks,
                                      hashes = r.hashes || excluded.hashes, jobs = r.jobs || excluded.jobs;

    -- A stream's rows are written again from the one that its earliest new commit joins, which is nearly always its last.
    WITH added AS (
        SELECT stream COLLATE "C", at FROM unnest(p_streams, p_positions) AS c (stream, at)
    ), reopened AS (
        DELETE FROM jobledger.cold_streams WHERE ctid = ANY (ARRAY(
            SELECT s.ctid FROM (SELECT stream, min(at) AS at FROM added GROUP BY stream) earliest, LATERAL (
                (SELECT ctid FROM jobledger.cold_streams WHERE stream = earliest.stream AND last < earliest.at ORDER BY last DESC LIMIT 1)
                UNION ALL
                (SELECT ctid FROM jobledger.cold_streams WHERE stream = earliest.stream AND last > earliest.at OFFSET 0)
            ) s))
        RETURNING stream, positions
    )
    INSERT INTO jobledger.cold_streams
    SELECT max(at), stream, array_agg(at ORDER BY at) FROM (
        SELECT *, (row_number() OVER (PARTITION BY stream ORDER BY at) - 1) / 64 AS part
        FROM (SELECT * FROM added UNION ALL SELECT stream, unnest(positions) FROM reopened) joined
    ) numbered GROUP BY stream, part;
$$;

SELECT count(jobledger.add_cold_commits(positions, events, starts, lengths, jobs, hashes, streams)) FROM (
    SELECT array_agg(position) AS positions, array_agg(event) AS events, array_agg(start) AS starts, array_agg(length) AS lengths,
           array_agg(job) AS jobs, array_agg(hash) AS hashes, array_agg(stream) AS streams
    FROM jobledger.cold_commits WHERE start IS NOT NULL GROUP BY position / 65536 ORDER BY position / 65536
) parts;
DROP TABLE jobledger.cold_commits;
