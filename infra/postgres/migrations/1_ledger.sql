-- One row: which ledger this database belongs to.
CREATE TABLE jobledger.identity (
    one       boolean PRIMARY KEY DEFAULT true CHECK (one),
    id        uuid    NOT NULL DEFAULT gen_random_uuid(),
    kind      text,                      -- set by the first node that opens it
    -- The log's head at the last purge, so that a purge frees no position for reuse.
    purged_at bigint  NOT NULL DEFAULT 0
);
INSERT INTO jobledger.identity DEFAULT VALUES;

-- The log: one row per commit.
CREATE TABLE jobledger.commits (
    position   bigint      PRIMARY KEY,
    at         timestamptz NOT NULL,
    id         uuid        NOT NULL,
    slot       smallint    NOT NULL,
    submission boolean     NOT NULL,
    stream     text        COLLATE "C" NOT NULL,
    events     text        NOT NULL, -- a JSON array, kept byte for byte
    payload    bytea
) WITH (toast_tuple_target = 8160);
CREATE INDEX commits_by_stream ON jobledger.commits (stream, position);

CREATE FUNCTION jobledger.refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' AND current_setting('jobledger.purging', true) = 'on' THEN
        RETURN NULL;
    END IF;
    RAISE EXCEPTION 'the ledger is append-only: % on jobledger.commits is refused', TG_OP;
END $$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON jobledger.commits
    FOR EACH STATEMENT EXECUTE FUNCTION jobledger.refuse_change();

CREATE TABLE jobledger.idempotency_keys (
    hash     bytea       PRIMARY KEY, -- of the queue and the key
    digest   text        NOT NULL,    -- of what was submitted
    job      uuid        NOT NULL,
    position bigint      NOT NULL,    -- of the job's creation
    at       timestamptz NOT NULL
);
CREATE INDEX idempotency_keys_by_age ON jobledger.idempotency_keys (at);

-- Each appender's latest batches with their outcomes, for when a reply is lost.
-- Rows are added rather than updated, so that an old snapshot slows nothing.
CREATE TABLE jobledger.batches (
    appender uuid        NOT NULL,
    number   bigint      NOT NULL,
    head     bigint      NOT NULL, -- before the batch
    at       timestamptz NOT NULL,
    refused  jsonb       NOT NULL,
    PRIMARY KEY (appender, number)
);

-- Not max(position): a plan for that which is made while the table is empty reads a whole index.
CREATE FUNCTION jobledger.head() RETURNS bigint LANGUAGE plpgsql STABLE SET enable_seqscan = off SET enable_sort = off SET jit = off AS $$
BEGIN
    RETURN (SELECT greatest((SELECT position FROM jobledger.commits ORDER BY position DESC LIMIT 1), purged_at) FROM jobledger.identity WHERE one);
END $$;

CREATE FUNCTION jobledger.commit_durably() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF current_setting('synchronous_commit') IN ('off', 'local') THEN
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;
END $$;

-- Claims the keys of a batch, and lists the entries that must not be written:
-- {entry, job, position} for a duplicate, and {entry, job, key} for a key that came
-- again with another digest, which refuses every entry of its call. No key occurs
-- in two calls of one batch.
CREATE FUNCTION jobledger.claim_keys(
    p_calls integer[], p_entries integer[], p_hashes bytea[], p_digests text[], p_jobs uuid[],
    p_head bigint, p_at timestamptz
) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
    v_refused jsonb;
BEGIN
    WITH wanted AS MATERIALIZED (
        SELECT w.*, held.job AS holder, held.position, held.digest <> w.digest AS reused
        FROM unnest(p_calls, p_entries, p_hashes, p_digests, p_jobs) WITH ORDINALITY AS w (call, entry, hash, digest, job, key)
        LEFT JOIN LATERAL (
            SELECT k.job, k.position, k.digest FROM jobledger.idempotency_keys k
            WHERE k.hash = w.hash AND k.at + interval '720 hours' > p_at LIMIT 1
        ) held ON true
    ), judged AS (
        SELECT *, bool_or(holder IS NOT NULL) OVER (PARTITION BY entry) AS known,
                  coalesce(bool_or(reused) OVER (PARTITION BY call), false) AS void
        FROM wanted
    ), claimed AS (
        INSERT INTO jobledger.idempotency_keys (hash, digest, job, position, at)
        SELECT hash, digest, job, p_head + entry, p_at FROM judged WHERE NOT known AND NOT void
        ON CONFLICT (hash) DO UPDATE
            SET digest = excluded.digest, job = excluded.job, position = excluded.position, at = excluded.at
    )
    SELECT jsonb_agg(jsonb_build_object('entry', entry, 'job', holder, 'position', position,
                                        'key', CASE WHEN reused THEN key END, 'call', CASE WHEN reused THEN call END))
    INTO v_refused FROM wanted WHERE holder IS NOT NULL;
    RETURN coalesce(v_refused, '[]');
END $$;

-- Appends a batch under the log's lock. Entry i gets position head + i; one that is
-- refused leaves a gap. The appender puts at most one commit that is no submission
-- per stream into a batch, so a condition need not look at the batch itself.
-- One queue runs no faster than this returns, so it has few and simple statements.
CREATE FUNCTION jobledger.append_batch(
    p_appender uuid, p_number bigint, p_known bigint,
    p_calls integer[], p_ids uuid[], p_streams text[], p_slots smallint[], p_submissions boolean[],
    p_afters bigint[], p_events text[], p_payloads bytea[],
    k_calls integer[], k_entries integer[], k_hashes bytea[], k_digests text[], k_jobs uuid[],
    OUT o_head bigint, OUT o_at timestamptz, OUT o_refused jsonb
) LANGUAGE plpgsql
-- The plans are made once, often while the tables are empty, and must suit full ones.
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off
AS $$
DECLARE
    v_locked  text := pg_advisory_xact_lock(hashtext('jobledger'), hashtext('log'));
    v_latest  bigint;
    v_skipped boolean[];
    v_entry   integer;
BEGIN
    SELECT (SELECT number FROM jobledger.batches WHERE appender = p_appender ORDER BY number DESC LIMIT 1),
           greatest(last.position, purged_at), greatest(last.at, clock_timestamp())
    INTO v_latest, o_head, o_at
    FROM jobledger.identity LEFT JOIN (SELECT position, at FROM jobledger.commits ORDER BY position DESC LIMIT 1) last ON true
    WHERE one;
    IF v_latest >= p_number THEN
        -- A retry, or a first try that a retry has overtaken. The update makes this a
        -- fresh write, which waits for the standby even if the first try did not.
        UPDATE jobledger.batches SET head = head WHERE appender = p_appender AND number = p_number
        RETURNING head, at, refused INTO o_head, o_at, o_refused;
        RETURN;
    END IF;
    o_refused := '[]';
    IF o_head < p_known THEN
        RETURN; -- the log was rewound, which the appender sees from o_head
    END IF;

    IF cardinality(k_hashes) > 0 THEN
        o_refused := jobledger.claim_keys(k_calls, k_entries, k_hashes, k_digests, k_jobs, o_head, o_at);
    END IF;
    IF o_head > ANY (p_afters) THEN
        SELECT o_refused || coalesce(jsonb_agg(jsonb_build_object('entry', e.entry, 'position', conflict.position)), '[]')
        INTO o_refused
        FROM (SELECT generate_series(1, cardinality(p_ids)) AS entry, unnest(p_streams) COLLATE "C" AS stream, unnest(p_afters) AS after) e,
        LATERAL (
            SELECT c.position FROM jobledger.commits c
            -- Written as a range so that only commits_by_stream can serve it.
            WHERE e.after < o_head AND (c.stream, c.position) > (e.stream, e.after) AND c.stream <= e.stream AND NOT c.submission
            ORDER BY c.stream, c.position LIMIT 1
        ) conflict;
    END IF;
    IF o_refused <> '[]' THEN
        v_skipped := array_fill(false, ARRAY[cardinality(p_ids)]);
        FOR v_entry IN
            SELECT r.entry FROM jsonb_to_recordset(o_refused) AS r (entry integer)
            UNION ALL
            SELECT e.entry FROM unnest(p_calls) WITH ORDINALITY AS e (call, entry)
            WHERE e.call = ANY (ARRAY(SELECT DISTINCT r.call FROM jsonb_to_recordset(o_refused) AS r (call integer)))
        LOOP
            v_skipped[v_entry] := true;
        END LOOP;
    END IF;

    INSERT INTO jobledger.commits (position, at, id, slot, submission, stream, events, payload)
    SELECT o_head + entry, o_at, id, slot, submission, stream, events, payload FROM (
        SELECT generate_series(1, cardinality(p_ids)) AS entry, unnest(p_ids) AS id, unnest(p_slots) AS slot,
               unnest(p_submissions) AS submission, unnest(p_streams) AS stream, unnest(p_events) AS events,
               unnest(p_payloads) AS payload, unnest(v_skipped) AS skipped
    ) e WHERE skipped IS NOT TRUE;
    INSERT INTO jobledger.batches VALUES (p_appender, p_number, o_head, o_at, o_refused);
END $$;

-- A procedure, because it can commit before it replies: the lock is never held
-- while the server waits for a client. The caller says whether other processes are to be told now.
CREATE PROCEDURE jobledger.append(
    p_appender uuid, p_number bigint, p_known bigint,
    p_calls integer[], p_ids uuid[], p_streams text[], p_slots smallint[], p_submissions boolean[],
    p_afters bigint[], p_events text[], p_payloads bytea[],
    k_calls integer[], k_entries integer[], k_hashes bytea[], k_digests text[], k_jobs uuid[],
    p_hint boolean,
    INOUT o_head bigint DEFAULT NULL, INOUT o_at timestamptz DEFAULT NULL, INOUT o_refused jsonb DEFAULT NULL
) LANGUAGE plpgsql AS $$
DECLARE
    v_outcome record;
BEGIN
    -- Only at this level does a statement see what was committed while it waited for the lock.
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    IF current_setting('synchronous_commit') <> 'on' THEN
        PERFORM jobledger.commit_durably();
    END IF;
    IF p_hint THEN
        PERFORM pg_notify('jobledger', p_appender::text);
    END IF;
    v_outcome := jobledger.append_batch(
        p_appender, p_number, p_known, p_calls, p_ids, p_streams, p_slots, p_submissions, p_afters, p_events, p_payloads,
        k_calls, k_entries, k_hashes, k_digests, k_jobs);
    o_head := v_outcome.o_head;
    o_at := v_outcome.o_at;
    o_refused := v_outcome.o_refused;
    COMMIT;
END $$;

CREATE FUNCTION jobledger.drop_prefixes(p_streams text[], p_befores bigint[]) RETURNS void LANGUAGE plpgsql
SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off SET jit = off
AS $$
BEGIN
    PERFORM jobledger.commit_durably();
    UPDATE jobledger.identity SET purged_at = greatest(purged_at, jobledger.head());
    PERFORM set_config('jobledger.purging', 'on', true);
    DELETE FROM jobledger.commits c USING unnest(p_streams, p_befores) AS cut (stream, before)
    WHERE c.stream = cut.stream COLLATE "C" AND c.position < cut.before;
    PERFORM set_config('jobledger.purging', 'off', true);
END $$;
