-- One queue runs no faster than this call returns, so it has few and simple statements.
-- The caller says whether other processes are to be told now.
DROP PROCEDURE jobledger.append;
DROP FUNCTION jobledger.append_batch;

-- Appends a batch under the log's lock. Entry i gets position head + i; one that is
-- refused leaves a gap. The appender puts at most one commit that is no submission
-- per stream into a batch, so a condition need not look at the batch itself.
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
-- while the server waits for a client.
CREATE PROCEDURE jobledger.append(
    p_appender uuid, p_number bigint, p_known bigint,
    p_calls integer[], p_ids uuid[], p_streams text[], p_slots smallint[], p_submissions boolean[],
    p_afters bigint[], p_events text[], p_payloads bytea[],
    k_calls integer[], k_entries integer[], k_hashes bytea[], k_digests text[], k_jobs uuid[],
    p_hint boolean DEFAULT true,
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

-- Not max(position): a plan for that which is made while the table is empty reads a whole index.
CREATE OR REPLACE FUNCTION jobledger.head() RETURNS bigint LANGUAGE plpgsql STABLE SET enable_seqscan = off SET enable_sort = off SET jit = off AS $$
BEGIN
    RETURN (SELECT greatest((SELECT position FROM jobledger.commits ORDER BY position DESC LIMIT 1), purged_at) FROM jobledger.identity WHERE one);
END $$;
