-- One row: which EventStoreDB holds this database's log, and the latest commit
-- up to which the steps of its clock are on record.
CREATE TABLE jobledger.esdb_store (
    one      boolean     PRIMARY KEY DEFAULT true CHECK (one),
    id       uuid,
    position bigint      NOT NULL DEFAULT 0,
    stream   text        NOT NULL DEFAULT '',
    revision bigint      NOT NULL DEFAULT 0,
    at       timestamptz NOT NULL DEFAULT 'epoch'
);
INSERT INTO jobledger.esdb_store DEFAULT VALUES;

-- Where the server's clock went backwards: no commit from this position on is earlier than floor.
CREATE TABLE jobledger.esdb_clock_steps (
    position bigint      PRIMARY KEY,
    floor    timestamptz NOT NULL
);

-- Dropped prefixes, which $all shows until a scavenge.
CREATE TABLE jobledger.esdb_cuts (
    stream    text    COLLATE "C" PRIMARY KEY,
    revision  bigint  NOT NULL, -- the first that is kept
    truncated boolean NOT NULL  -- the stream's $tb says so too
);
CREATE INDEX esdb_cuts_pending ON jobledger.esdb_cuts (stream) WHERE NOT truncated;

-- A writer that keeps losing the race for a stream asks the others to wait.
CREATE TABLE jobledger.esdb_turns (
    stream text        COLLATE "C" PRIMARY KEY,
    writer uuid        NOT NULL,
    until  timestamptz NOT NULL
);

-- Submissions that are taken but not yet appended. Within a stream, numbers rise in commit order.
CREATE TABLE jobledger.esdb_outbox (
    stream  text        COLLATE "C" NOT NULL,
    number  bigint      NOT NULL, -- about the time, in microseconds
    call    uuid        NOT NULL,
    wave    integer     NOT NULL, -- the row waits for the earlier waves of its call
    id      uuid        NOT NULL,
    size    integer     NOT NULL, -- as EventStoreDB will count it
    records bytea       NOT NULL,
    payload bytea,
    PRIMARY KEY (stream, number)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);
CREATE INDEX esdb_outbox_by_call ON jobledger.esdb_outbox (call, wave);

-- Streams and keys hash to these rows, which serve as their locks and hand out the outbox's numbers.
CREATE TABLE jobledger.esdb_buckets (
    bucket integer PRIMARY KEY,
    number bigint  NOT NULL
) WITH (fillfactor = 20);
INSERT INTO jobledger.esdb_buckets SELECT generate_series(0, 255), 0;

CREATE TABLE jobledger.esdb_keys (
    hash   bytea       PRIMARY KEY, -- of the queue and the key
    digest text        NOT NULL,    -- of what was submitted
    job    uuid        NOT NULL,
    stream text        NOT NULL,    -- with number, the job's row in the outbox
    number bigint      NOT NULL,
    at     timestamptz NOT NULL
);
CREATE INDEX esdb_keys_by_age ON jobledger.esdb_keys (at);

-- The outcomes of esdb_stage, for when its reply is lost.
CREATE TABLE jobledger.esdb_calls (
    id   uuid        PRIMARY KEY,
    at   timestamptz NOT NULL,
    base bigint      NOT NULL,
    held jsonb       NOT NULL
);
CREATE INDEX esdb_calls_by_age ON jobledger.esdb_calls (at);

-- Lists those of the keys that are held; key counts from 1.
CREATE FUNCTION jobledger.esdb_held_keys(p_hashes bytea[], p_digests text[]) RETURNS jsonb LANGUAGE sql
SET enable_seqscan = off SET jit = off AS $$
    SELECT coalesce(jsonb_agg(jsonb_build_object(
        'key', w.key, 'job', k.job, 'reused', k.digest <> w.digest, 'stream', k.stream, 'number', k.number) ORDER BY w.key), '[]')
    FROM unnest(p_hashes, p_digests) WITH ORDINALITY AS w (hash, digest, key),
    LATERAL (SELECT * FROM jobledger.esdb_keys WHERE hash = w.hash AND at + interval '720 hours' > now() LIMIT 1) k
$$;

-- Takes a call's submissions and keys, all or none. Entry i gets the number o_base + i,
-- unless one of its keys is held. A procedure, because it commits before it replies:
-- no lock is held while the server waits for a client.
CREATE PROCEDURE jobledger.esdb_stage(
    p_call uuid, p_buckets integer[],
    p_streams text[], p_waves integer[], p_ids uuid[], p_sizes integer[], p_records bytea[], p_payloads bytea[],
    k_entries integer[], k_hashes bytea[], k_digests text[], k_jobs uuid[],
    INOUT o_base bigint DEFAULT NULL, INOUT o_held jsonb DEFAULT NULL
) LANGUAGE plpgsql AS $$
DECLARE
    v_latest     bigint;
    v_duplicates integer[];
BEGIN
    -- Only at this level does a statement see what was committed while it waited for a lock.
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    PERFORM jobledger.commit_durably();
    SELECT max(number) INTO v_latest
    FROM (SELECT number FROM jobledger.esdb_buckets WHERE bucket = ANY (p_buckets) ORDER BY bucket FOR UPDATE) locked;

    -- On a retry, the update is a fresh write, which waits for the standby even if the first try did not.
    UPDATE jobledger.esdb_calls SET base = base WHERE id = p_call RETURNING base, held INTO o_base, o_held;
    IF NOT FOUND THEN
        -- Numbers follow the clock, so that a restored database repeats none that a stream has seen.
        o_base := greatest(v_latest, (extract(epoch FROM clock_timestamp()) * 1000000)::bigint);
        o_held := jobledger.esdb_held_keys(k_hashes, k_digests);
        IF NOT o_held @> '[{"reused": true}]' THEN
            v_duplicates := ARRAY(
                SELECT k.entry FROM unnest(k_entries) WITH ORDINALITY AS k (entry, key)
                WHERE k.key IN (SELECT h.key FROM jsonb_to_recordset(o_held) AS h (key bigint)));
            UPDATE jobledger.esdb_buckets SET number = o_base + cardinality(p_ids) WHERE bucket = ANY (p_buckets);

            INSERT INTO jobledger.esdb_outbox (stream, number, call, wave, id, size, records, payload)
            SELECT e.stream, o_base + e.entry, p_call, e.wave, e.id, e.size, e.records, e.payload
            FROM unnest(p_streams, p_waves, p_ids, p_sizes, p_records, p_payloads)
                 WITH ORDINALITY AS e (stream, wave, id, size, records, payload, entry)
            WHERE e.entry NOT IN (SELECT unnest(v_duplicates));

            INSERT INTO jobledger.esdb_keys (hash, digest, job, stream, number, at)
            SELECT k.hash, k.digest, k.job, e.stream, o_base + k.entry, now()
            FROM unnest(k_entries, k_hashes, k_digests, k_jobs) AS k (entry, hash, digest, job)
            JOIN unnest(p_streams) WITH ORDINALITY AS e (stream, entry) ON e.entry = k.entry
            WHERE k.entry NOT IN (SELECT unnest(v_duplicates))
            ON CONFLICT (hash) DO UPDATE
                SET digest = excluded.digest, job = excluded.job, stream = excluded.stream, number = excluded.number, at = excluded.at;
        END IF;
        INSERT INTO jobledger.esdb_calls VALUES (p_call, now(), o_base, o_held);
    END IF;
    COMMIT;
END $$;
