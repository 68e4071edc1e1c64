--
-- PostgreSQL database dump
--



SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: jobledger; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA jobledger;


--
-- Name: jobledger_jobs_1; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA jobledger_jobs_1;


--
-- Name: add_cold_commits(bigint[], bigint[], bigint[], integer[], uuid[], bytea[], text[]); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.add_cold_commits(p_positions bigint[], p_events bigint[], p_starts bigint[], p_lengths integer[], p_jobs uuid[], p_hashes bytea[], p_streams text[]) RETURNS void
    LANGUAGE sql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    AS $$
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


--
-- Name: append(bigint, uuid, bigint, bigint, integer[], uuid[], text[], smallint[], boolean[], bigint[], text[], bytea[], integer[], integer[], bytea[], text[], uuid[], text, bigint, timestamp with time zone, jsonb); Type: PROCEDURE; Schema: jobledger; Owner: -
--

CREATE PROCEDURE jobledger.append(IN p_era bigint, IN p_appender uuid, IN p_number bigint, IN p_known bigint, IN p_calls integer[], IN p_ids uuid[], IN p_streams text[], IN p_slots smallint[], IN p_submissions boolean[], IN p_afters bigint[], IN p_events text[], IN p_payloads bytea[], IN k_calls integer[], IN k_entries integer[], IN k_hashes bytea[], IN k_digests text[], IN k_jobs uuid[], IN p_hint text, INOUT o_head bigint DEFAULT NULL::bigint, INOUT o_at timestamp with time zone DEFAULT NULL::timestamp with time zone, INOUT o_refused jsonb DEFAULT NULL::jsonb)
    LANGUAGE plpgsql
    AS $$
DECLARE
    v_outcome record;
BEGIN
    IF p_era <> jobledger.server() THEN -- an expression alone costs no query
        PERFORM jobledger.require_era(p_era);
    END IF;
    -- Only at this level does a statement see what was committed while it waited for the lock.
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    IF current_setting('synchronous_commit') <> 'on' THEN
        PERFORM jobledger.commit_durably();
    END IF;
    IF p_hint IS NOT NULL THEN
        PERFORM pg_notify('jobledger', p_hint);
    END IF;
    v_outcome := jobledger.append_batch(
        p_appender, p_number, p_known, p_calls, p_ids, p_streams, p_slots, p_submissions, p_afters, p_events, p_payloads,
        k_calls, k_entries, k_hashes, k_digests, k_jobs);
    o_head := v_outcome.o_head;
    o_at := v_outcome.o_at;
    o_refused := v_outcome.o_refused;
    COMMIT;
END $$;


--
-- Name: append_batch(uuid, bigint, bigint, integer[], uuid[], text[], smallint[], boolean[], bigint[], text[], bytea[], integer[], integer[], bytea[], text[], uuid[]); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.append_batch(p_appender uuid, p_number bigint, p_known bigint, p_calls integer[], p_ids uuid[], p_streams text[], p_slots smallint[], p_submissions boolean[], p_afters bigint[], p_events text[], p_payloads bytea[], k_calls integer[], k_entries integer[], k_hashes bytea[], k_digests text[], k_jobs uuid[], OUT o_head bigint, OUT o_at timestamp with time zone, OUT o_refused jsonb) RETURNS record
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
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


--
-- Name: begin_era(bigint); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.begin_era(p_gap bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    v_last jobledger.eras;
    v_head bigint;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('jobledger'), hashtext('log'));
    SELECT * INTO v_last FROM jobledger.eras ORDER BY number DESC LIMIT 1;
    IF v_last.id = jobledger.server() THEN
        RETURN;
    END IF;
    PERFORM jobledger.commit_durably();
    v_head := jobledger.head();
    INSERT INTO jobledger.eras (id, number, since, timeline) VALUES (jobledger.server(), v_last.number + 1, v_head, jobledger.timeline());
    UPDATE jobledger.identity SET era = jobledger.server(), era_since = v_head,
        purged_at = CASE WHEN v_last.timeline <> jobledger.timeline() THEN v_head + p_gap ELSE purged_at END;
END $$;


--
-- Name: blob_number(text); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.blob_number(p_sha256 text) RETURNS bigint
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
BEGIN
    RETURN (SELECT number FROM jobledger.blobs WHERE sha256 = p_sha256 COLLATE "C");
END $$;


--
-- Name: claim_keys(integer[], integer[], bytea[], text[], uuid[], bigint, timestamp with time zone); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.claim_keys(p_calls integer[], p_entries integer[], p_hashes bytea[], p_digests text[], p_jobs uuid[], p_head bigint, p_at timestamp with time zone) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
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


--
-- Name: cold_commit(bigint); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.cold_commit(p_position bigint) RETURNS TABLE(block integer, hash uuid)
    LANGUAGE sql STABLE
    AS $$
    SELECT blocks[n], hashes[n] FROM (
        SELECT blocks, hashes, array_position(offsets, (p_position % 32)::smallint) AS n
        FROM jobledger.cold_ranges WHERE first = p_position - p_position % 32 LIMIT 1
    ) found WHERE n IS NOT NULL
$$;


--
-- Name: cold_commits(bigint, bigint); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.cold_commits(p_after bigint, p_through bigint) RETURNS TABLE("position" bigint, block integer, hash uuid, job uuid)
    LANGUAGE sql STABLE
    AS $$
    SELECT * FROM (
        SELECT first + unnest(offsets) AS position, unnest(blocks), unnest(hashes), unnest(jobs)
        FROM jobledger.cold_ranges WHERE first > p_after - 31 AND first <= p_through
    ) c WHERE c.position > p_after AND c.position <= p_through
$$;


--
-- Name: cold_positions(text, bigint, integer); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.cold_positions(p_stream text, p_after bigint, p_limit integer) RETURNS SETOF bigint
    LANGUAGE sql STABLE
    AS $$
    SELECT p FROM (
        SELECT positions FROM jobledger.cold_streams WHERE stream = p_stream COLLATE "C" AND last > p_after ORDER BY last LIMIT p_limit / 64 + 2
    ) s, unnest(positions) p WHERE p > p_after ORDER BY p LIMIT p_limit
$$;


--
-- Name: commit_durably(); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.commit_durably() RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF current_setting('synchronous_commit') IN ('off', 'local') THEN
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;
END $$;


--
-- Name: delete_upload_parts(); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.delete_upload_parts() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
	DELETE FROM jobledger.upload_parts
	WHERE upload = OLD.upload AND NOT EXISTS (SELECT FROM jobledger.refused_messages WHERE upload = OLD.upload);
	RETURN NULL;
END $$;


--
-- Name: drop_prefixes(text[], bigint[]); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.drop_prefixes(p_streams text[], p_befores bigint[]) RETURNS void
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    AS $$
BEGIN
    PERFORM jobledger.commit_durably();
    UPDATE jobledger.identity SET purged_at = greatest(purged_at, jobledger.head());
    PERFORM set_config('jobledger.purging', 'on', true);
    DELETE FROM jobledger.commits c USING unnest(p_streams, p_befores) AS cut (stream, before)
    WHERE c.stream = cut.stream COLLATE "C" AND c.position < cut.before;
    PERFORM set_config('jobledger.purging', 'off', true);
END $$;


--
-- Name: forget_material_messages(); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.forget_material_messages() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF TG_OP = 'TRUNCATE' THEN
        TRUNCATE jobledger.material_messages;
    ELSE
        DELETE FROM jobledger.material_messages WHERE number = OLD.number;
    END IF;
    RETURN NULL;
END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: generations; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.generations (
    projection text NOT NULL,
    number integer NOT NULL,
    version integer NOT NULL,
    stage text NOT NULL,
    "position" bigint DEFAULT 0 NOT NULL,
    error text DEFAULT ''::text NOT NULL,
    rebuild_requested boolean DEFAULT false NOT NULL,
    sketch boolean DEFAULT false NOT NULL,
    relations text[],
    relation_ids oid[],
    known_empty boolean DEFAULT false NOT NULL,
    CONSTRAINT generations_stage_check CHECK ((stage = ANY (ARRAY['building'::text, 'live'::text, 'retired'::text])))
)
WITH (fillfactor='20');


--
-- Name: generation_health(jobledger.generations); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.generation_health(g jobledger.generations, OUT damage text, OUT checked boolean) RETURNS record
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
    schema text  := format('jobledger_%s_%s', g.projection, g.number);
    ids    oid[] := jobledger.relation_ids(schema, g.relations);
BEGIN
    checked := ids IS NOT DISTINCT FROM g.relation_ids;
    SELECT cause INTO damage FROM jobledger.damaged_generations WHERE projection = g.projection AND number = g.number;
    damage := coalesce(damage, schema || '.' || g.relations[array_position(ids, NULL)] || ' is missing');
    IF damage IS NULL AND g.stage = 'live' THEN
        damage := 'the view jobledger.' || g.relations[array_position(jobledger.relation_ids('jobledger', g.relations), NULL)] || ' is missing';
    END IF;
    damage := coalesce(damage, '');
END $$;


--
-- Name: has_room(); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.has_room() RETURNS boolean
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET default_tablespace TO ''
    AS $$
DECLARE
    v_space text;
BEGIN
    FOR v_space IN
        SELECT DISTINCT coalesce(t.spcname, '') FROM pg_class c LEFT JOIN pg_tablespace t ON t.oid = c.reltablespace
        WHERE c.relnamespace = 'jobledger'::regnamespace AND c.relkind IN ('r', 'i')
    LOOP
        BEGIN
            PERFORM set_config('default_tablespace', v_space, true);
            EXECUTE format('CREATE UNLOGGED TABLE jobledger.%I AS SELECT repeat(''x'', 1000) FROM generate_series(1, 1000)', 'room_' || pg_backend_pid());
            RAISE SQLSTATE 'JL003';
        EXCEPTION WHEN SQLSTATE 'JL003' THEN -- the table goes with the rollback
        END;
    END LOOP;
    RETURN true;
EXCEPTION WHEN disk_full THEN
    RETURN false;
END $$;


--
-- Name: has_rows(text); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.has_rows(schema text) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
DECLARE
    relation regclass;
    any_row  boolean;
BEGIN
    FOR relation IN
        SELECT oid FROM pg_catalog.pg_class
        WHERE relnamespace = to_regnamespace(schema) AND (relkind = 'r' OR relkind = 'm' AND relispopulated)
    LOOP
        EXECUTE format('SELECT EXISTS (SELECT FROM %s)', relation) INTO any_row;
        IF any_row THEN
            RETURN true;
        END IF;
    END LOOP;
    RETURN false;
END $$;


--
-- Name: head(); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.head() RETURNS bigint
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_sort TO 'off'
    SET jit TO 'off'
    AS $$
BEGIN
    RETURN (SELECT greatest((SELECT position FROM jobledger.commits ORDER BY position DESC LIMIT 1), purged_at) FROM jobledger.identity WHERE one);
END $$;


--
-- Name: lease_view(); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.lease_view() RETURNS jsonb
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    RETURN (
        SELECT jsonb_build_object('Now', clock_timestamp(), 'Leader', leader, 'Term', term, 'Head', tip.head, 'Tip', to_jsonb(tip), 'Leases', (
            SELECT jsonb_agg(holder || jsonb_build_object(
                'Alive', alive AND expires_at > now(), 'StartedAt', started_at, 'RenewedAt', renewed_at)
                ORDER BY holder ->> 'node', started_at)
            FROM jobledger.leases))
        FROM jobledger.election, jobledger.tip() tip);
END $$;


--
-- Name: note_damage(); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.note_damage() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
    INSERT INTO jobledger.damaged_generations
    SELECT projection, number, format('the role %s ran %s on %s.%s', session_user, TG_OP, TG_TABLE_SCHEMA, TG_TABLE_NAME)
    FROM jobledger.generations WHERE format('jobledger_%s_%s', projection, number) = TG_TABLE_SCHEMA
    ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;


--
-- Name: note_death(); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.note_death() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    DELETE FROM jobledger.node_deaths WHERE seen_at < now() - interval '1 day';
    INSERT INTO jobledger.node_deaths AS d VALUES (NEW.holder ->> 'node', NEW.renewed_at)
    ON CONFLICT (node) DO UPDATE SET seen_at = greatest(d.seen_at, excluded.seen_at);
    RETURN NULL;
END $$;


--
-- Name: prepare_commit(bigint); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.prepare_commit(p_era bigint) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM jobledger.require_era(p_era), jobledger.commit_durably();
    RETURN true;
END $$;


--
-- Name: put_blobs(text[], bytea[], boolean[], uuid[], integer[]); Type: PROCEDURE; Schema: jobledger; Owner: -
--

CREATE PROCEDURE jobledger.put_blobs(IN p_hashes text[], IN p_data bytea[], IN p_compressed boolean[], IN p_holders uuid[], IN p_held integer[])
    LANGUAGE plpgsql
    AS $$
DECLARE
    v_numbers bigint[];
BEGIN
    -- Only at this level does a statement see what was committed while it waited for a row.
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    IF current_setting('synchronous_commit') <> 'on' THEN
        PERFORM jobledger.commit_durably();
    END IF;
    -- The rows' locks keep a release away until the holders are in.
    WITH stored AS (
        INSERT INTO jobledger.blobs (sha256, pieces) SELECT unnest(p_hashes), 1
        ON CONFLICT (sha256) DO UPDATE SET at = now() RETURNING sha256, number
    )
    SELECT array_agg(number ORDER BY sha256) INTO v_numbers FROM stored;
    INSERT INTO jobledger.blob_pieces (sha256, piece, data, compressed) SELECT unnest(p_hashes), 0, unnest(p_data), unnest(p_compressed)
    ON CONFLICT DO NOTHING;
    INSERT INTO jobledger.blob_holders (job, blob) SELECT unnest(p_holders), v_numbers[unnest(p_held)]
    ON CONFLICT DO NOTHING;
    COMMIT;
END $$;


--
-- Name: raise_markers(text[], bigint[], uuid[], text[]); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.raise_markers(p_streams text[], p_started bigint[], p_jobs uuid[], p_results text[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    v_raised integer;
BEGIN
    PERFORM jobledger.commit_durably();
    INSERT INTO jobledger.markers AS m (stream, started_at, job, committed, result)
    SELECT stream, started_at, job, true, result
    FROM unnest(p_streams, p_started, p_jobs, p_results) AS n (stream, started_at, job, result) ORDER BY stream
    ON CONFLICT (stream) DO UPDATE
        SET started_at = excluded.started_at, job = excluded.job, committed = true, result = excluded.result
        WHERE m.started_at < excluded.started_at;
    GET DIAGNOSTICS v_raised = ROW_COUNT;
    IF v_raised < cardinality(p_streams) THEN
        RAISE EXCEPTION 'the attempt was fenced: another node has taken its queue' USING ERRCODE = 'JL001';
    END IF;
END $$;


--
-- Name: reconcile(jsonb, jsonb, bigint, jsonb); Type: PROCEDURE; Schema: jobledger; Owner: -
--

CREATE PROCEDURE jobledger.reconcile(IN p_known jsonb, IN p_writes jsonb, IN p_gap bigint, INOUT o_verdict jsonb DEFAULT NULL::jsonb)
    LANGUAGE plpgsql
    AS $$
DECLARE
    v_era     bigint      := p_known ->> 'era';
    v_reached bigint      := p_known ->> 'head';
    v_at      timestamptz := p_known ->> 'at';
    v_tip     record;
    v_end     bigint; -- of the history that the process and this server share
    v_verdict text := 'whole';
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    v_tip := jobledger.tip();
    SELECT coalesce((SELECT later.since FROM jobledger.eras later WHERE later.number = e.number + 1), v_tip.head)
    INTO v_end FROM jobledger.eras e WHERE e.id = v_era;
    IF v_end IS NULL THEN -- this server has nothing of the era, and may lack the end of the one before
        v_end := least((p_known ->> 'since')::bigint, CASE WHEN v_tip.era = jobledger.server() THEN v_tip.since ELSE v_tip.head END);
    END IF;

    IF v_reached > v_end THEN
        v_verdict := 'commits lost';
        IF (v_at <= (SELECT recovered_at FROM jobledger.identity)) IS NOT TRUE THEN
            PERFORM jobledger.commit_durably();
            INSERT INTO jobledger.losses AS l VALUES (v_era, v_end, v_reached, v_at)
            ON CONFLICT (era) DO UPDATE
                SET lost_through = greatest(l.lost_through, excluded.lost_through), last_at = greatest(l.last_at, excluded.last_at);
        END IF;
    ELSIF EXISTS (
        SELECT FROM jsonb_to_recordset(p_writes) AS w (stream text, started bigint, blob text, holder uuid)
        WHERE CASE WHEN w.blob IS NOT NULL
            THEN NOT EXISTS (SELECT FROM jobledger.blob_holders h WHERE h.job = w.holder AND h.blob = jobledger.blob_number(w.blob))
            -- A purge takes a marker away together with its commits.
            ELSE EXISTS (SELECT FROM jobledger.commits c WHERE c.position = w.started) AND NOT EXISTS (
                SELECT FROM jobledger.markers m
                WHERE m.stream = w.stream COLLATE "C" AND (m.started_at, m.committed) >= (w.started, true))
        END
    ) THEN
        v_verdict := 'writes lost';
    ELSIF p_gap IS NOT NULL THEN
        PERFORM jobledger.begin_era(p_gap);
    END IF;
    o_verdict := jsonb_build_object('verdict', v_verdict, 'end', v_end, 'tip', to_jsonb(jobledger.tip()));
    COMMIT;
END $$;


--
-- Name: refuse_change(); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF TG_OP = 'DELETE' AND current_setting('jobledger.purging', true) = 'on' THEN
        RETURN NULL;
    END IF;
    RAISE EXCEPTION 'the ledger is append-only: % on jobledger.commits is refused', TG_OP;
END $$;


--
-- Name: refuse_fenced(); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.refuse_fenced() RETURNS boolean
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE EXCEPTION 'the attempt was fenced: another node has taken its queue' USING ERRCODE = 'JL001';
END $$;


--
-- Name: relation_ids(text, text[]); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.relation_ids(schema text, names text[]) RETURNS oid[]
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
    namespace oid := to_regnamespace(schema);
BEGIN
    RETURN ARRAY(
        SELECT (SELECT oid FROM pg_catalog.pg_class WHERE relname = wanted::name AND relnamespace = namespace)
        FROM unnest(names) WITH ORDINALITY AS listed (wanted, n) ORDER BY n);
END $$;


--
-- Name: renew_lease(jsonb, interval, boolean, jsonb); Type: PROCEDURE; Schema: jobledger; Owner: -
--

CREATE PROCEDURE jobledger.renew_lease(IN p_holder jsonb, IN p_length interval, IN p_first boolean, INOUT o_view jsonb DEFAULT NULL::jsonb)
    LANGUAGE plpgsql
    AS $$
DECLARE
    v_run    text := p_holder ->> 'run';
    v_leader text;
    v_last   timestamptz;
    v_now    timestamptz;
    v_alive  boolean;
    v_calm   boolean; -- every lease is alive and stays so
    v_led    boolean;
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    SELECT leader, renewed_at INTO v_leader, v_last FROM jobledger.election FOR UPDATE;
    v_now := clock_timestamp();

    SELECT bool_and(alive AND expires_at > v_now AND v_now - v_last <= length / 2), bool_or(run = v_leader)
    INTO v_calm, v_led FROM jobledger.leases;
    IF NOT v_calm THEN
        -- If nobody could renew for half a lease, the database was away, and nobody is to blame.
        UPDATE jobledger.leases SET expires_at = v_now + length WHERE alive AND v_now - v_last > length / 2;
        UPDATE jobledger.leases SET alive = false WHERE alive AND expires_at <= v_now;
    END IF;
    UPDATE jobledger.leases SET holder = p_holder, length = p_length, renewed_at = v_now, expires_at = v_now + p_length
    WHERE run = v_run AND alive;
    v_alive := FOUND;
    IF p_first AND NOT v_alive THEN
        INSERT INTO jobledger.leases VALUES (v_run, p_holder, true, p_length, v_now, v_now, v_now + p_length)
        ON CONFLICT DO NOTHING;
        v_alive := FOUND;
    END IF;
    IF (v_calm AND v_led) IS NOT TRUE THEN
        DELETE FROM jobledger.leases dead WHERE NOT alive AND (renewed_at < v_now - interval '1 day' OR EXISTS (
            SELECT FROM jobledger.leases later
            WHERE later.holder ->> 'node' = dead.holder ->> 'node' AND later.started_at > dead.started_at));

        IF NOT EXISTS (SELECT FROM jobledger.leases WHERE run = v_leader AND alive) THEN
            v_leader := CASE WHEN v_alive AND p_holder -> 'roles' ? 'orchestrator' AND p_holder -> 'leaving' = 'false' THEN v_run END;
        END IF;
    END IF;
    UPDATE jobledger.election
    SET renewed_at = v_now, leader = v_leader,
        term = term + (v_leader IS NOT NULL AND v_leader IS DISTINCT FROM leader)::integer;
    o_view := jobledger.lease_view();
    PERFORM jobledger.commit_durably();
    COMMIT;
END $$;


--
-- Name: require_era(bigint); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.require_era(p_era bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF p_era <> jobledger.server() THEN
        RAISE EXCEPTION 'the server has changed since this process last looked at the ledger' USING ERRCODE = 'JL002';
    END IF;
END $$;


--
-- Name: require_intact(text); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.require_intact(name text) RETURNS void
    LANGUAGE plpgsql STABLE
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
    health record;
BEGIN
    SELECT h.* INTO health FROM jobledger.generations g, jobledger.generation_health(g) h WHERE g.projection = name AND g.stage = 'live';
    IF NOT FOUND THEN
        RAISE 'their row in jobledger.generations is missing' USING ERRCODE = 'JL001';
    ELSIF health.damage <> '' THEN
        RAISE '%', health.damage USING ERRCODE = 'JL001';
    ELSIF NOT health.checked THEN
        RAISE 'their tables have been replaced, and have yet to be checked' USING ERRCODE = 'JL001';
    END IF;
END $$;


--
-- Name: save_permits(json, bigint, boolean); Type: PROCEDURE; Schema: jobledger; Owner: -
--

CREATE PROCEDURE jobledger.save_permits(IN p_book json, IN p_version bigint, INOUT o_saved boolean DEFAULT NULL::boolean)
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    UPDATE jobledger.permits SET book = p_book, version = version + 1 WHERE version = p_version;
    o_saved := FOUND;
    PERFORM jobledger.commit_durably();
    COMMIT;
END $$;


--
-- Name: server(); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.server() RETURNS bigint
    LANGUAGE sql STABLE
    AS $$
    SELECT (date_part('epoch', pg_postmaster_start_time()) * 1000000)::bigint + 'jobledger.identity'::regclass::oid::bigint
$$;


--
-- Name: skip_to(bigint); Type: PROCEDURE; Schema: jobledger; Owner: -
--

CREATE PROCEDURE jobledger.skip_to(IN p_position bigint)
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    PERFORM jobledger.commit_durably();
    PERFORM jobledger.begin_era(0);
    WITH recorded AS (DELETE FROM jobledger.losses RETURNING last_at)
    UPDATE jobledger.identity
    SET purged_at = greatest(purged_at, p_position), recovered_at = greatest(clock_timestamp(), (SELECT max(last_at) FROM recorded));
    COMMIT;
END $$;


--
-- Name: stage(text, bytea, text[], text, timestamp with time zone, uuid[], text, text); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.stage(p_type text, p_payload bytea, p_queues text[], p_key text, p_run_at timestamp with time zone, p_depends_on uuid[], p_content_type text, p_priority text DEFAULT NULL::text) RETURNS uuid
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
DECLARE
    -- Version 7: the time in milliseconds over the start of a random UUID.
    v_id uuid := lpad(to_hex((extract(epoch FROM clock_timestamp()) * 1000)::bigint), 12, '0') || '7'
                 || substr(replace(gen_random_uuid()::text, '-', ''), 14);
    v_queues     text[] := ARRAY(SELECT unnest(p_queues));
    v_depends_on uuid[] := ARRAY(SELECT unnest(p_depends_on));
    v_fault      text   := CASE
        WHEN coalesce(p_type, '') = '' THEN 'the job type is missing'
        WHEN p_payload IS NULL THEN 'the payload is NULL. For none, give an empty one'
        WHEN array_position(v_queues, NULL) IS NOT NULL OR '' = ANY (v_queues) THEN 'a queue name is NULL or empty'
        WHEN array_position(v_depends_on, NULL) IS NOT NULL THEN 'depends_on holds a NULL'
        WHEN NOT isfinite(p_run_at) THEN 'run_at is infinite'
        WHEN lower(p_priority) NOT IN ('high', 'normal', 'low')
            THEN format('the priority is %L; it must be high, normal or low', left(p_priority, 60))
    END;
BEGIN
    IF v_fault IS NOT NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = 'jobledger.submit: ' || v_fault;
    END IF;
    INSERT INTO jobledger.outbox (ids, actor, type, content_type, queues, depends_on, run_at, key, payload, priority)
    VALUES (ARRAY[v_id], 'sql:' || session_user, p_type, coalesce(p_content_type, ''), v_queues, v_depends_on,
            p_run_at, coalesce(p_key, ''), p_payload, lower(p_priority));
    RETURN v_id;
END $$;


--
-- Name: submit(text, bytea, text[], text, timestamp with time zone, uuid[], text, text); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.submit(type text, payload bytea, queues text[] DEFAULT NULL::text[], idempotency_key text DEFAULT NULL::text, run_at timestamp with time zone DEFAULT NULL::timestamp with time zone, depends_on uuid[] DEFAULT NULL::uuid[], content_type text DEFAULT 'application/octet-stream'::text, priority text DEFAULT NULL::text) RETURNS uuid
    LANGUAGE sql
    RETURN jobledger.stage(type, payload, queues, idempotency_key, run_at, depends_on, content_type, priority);


--
-- Name: submit(text, json, text[], text, timestamp with time zone, uuid[], text, text); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.submit(type text, payload json, queues text[] DEFAULT NULL::text[], idempotency_key text DEFAULT NULL::text, run_at timestamp with time zone DEFAULT NULL::timestamp with time zone, depends_on uuid[] DEFAULT NULL::uuid[], content_type text DEFAULT 'application/json'::text, priority text DEFAULT NULL::text) RETURNS uuid
    LANGUAGE sql
    RETURN jobledger.stage(type, convert_to((payload)::text, 'UTF8'::name), queues, idempotency_key, run_at, depends_on, content_type, priority);


--
-- Name: submit(text, jsonb, text[], text, timestamp with time zone, uuid[], text, text); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.submit(type text, payload jsonb, queues text[] DEFAULT NULL::text[], idempotency_key text DEFAULT NULL::text, run_at timestamp with time zone DEFAULT NULL::timestamp with time zone, depends_on uuid[] DEFAULT NULL::uuid[], content_type text DEFAULT 'application/json'::text, priority text DEFAULT NULL::text) RETURNS uuid
    LANGUAGE sql
    RETURN jobledger.stage(type, convert_to((payload)::text, 'UTF8'::name), queues, idempotency_key, run_at, depends_on, content_type, priority);


--
-- Name: submit(text, text, text[], text, timestamp with time zone, uuid[], text, text); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.submit(type text, payload text, queues text[] DEFAULT NULL::text[], idempotency_key text DEFAULT NULL::text, run_at timestamp with time zone DEFAULT NULL::timestamp with time zone, depends_on uuid[] DEFAULT NULL::uuid[], content_type text DEFAULT 'text/plain; charset=utf-8'::text, priority text DEFAULT NULL::text) RETURNS uuid
    LANGUAGE sql
    RETURN jobledger.stage(type, convert_to(payload, 'UTF8'::name), queues, idempotency_key, run_at, depends_on, content_type, priority);


--
-- Name: timeline(); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.timeline() RETURNS text
    LANGUAGE plpgsql
    AS $$
BEGIN
    RETURN left(pg_walfile_name(pg_current_wal_lsn()), 8);
EXCEPTION WHEN feature_not_supported OR syntax_error_or_access_rule_violation OR object_not_in_prerequisite_state THEN
    RETURN NULL;
END $$;


--
-- Name: tip(); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.tip(OUT era bigint, OUT since bigint, OUT head bigint, OUT at timestamp with time zone, OUT stopped boolean) RETURNS record
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_sort TO 'off'
    SET jit TO 'off'
    AS $$
BEGIN
    SELECT i.era, i.era_since, greatest(last.position, i.purged_at), last.at, EXISTS (SELECT FROM jobledger.losses)
    INTO era, since, head, at, stopped
    FROM jobledger.identity i LEFT JOIN (SELECT c.position, c.at FROM jobledger.commits c ORDER BY c.position DESC LIMIT 1) last ON true
    WHERE i.one;
END $$;


--
-- Name: wake_outbox(); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.wake_outbox() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF current_setting('jobledger.notify', true) IS DISTINCT FROM 'off'
       AND pg_try_advisory_xact_lock(hashtext('jobledger'), hashtext('outbox')) THEN
        PERFORM pg_notify('jobledger_outbox', '');
    END IF;
    RETURN NULL;
END $$;


--
-- Name: agents; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.agents (
    name text NOT NULL,
    spool text,
    backlog jsonb NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    token text,
    channels jsonb,
    other_seen_at timestamp with time zone
)
WITH (fillfactor='20');


--
-- Name: aleaud_arrivals; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.aleaud_arrivals (
    first_job uuid NOT NULL,
    jobs integer NOT NULL,
    seen integer NOT NULL,
    changed_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: aleaud_cursor; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.aleaud_cursor (
    only_row boolean DEFAULT true NOT NULL,
    "position" bigint NOT NULL,
    CONSTRAINT aleaud_cursor_only_row_check CHECK (only_row)
);


--
-- Name: aleaud_documents; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.aleaud_documents (
    number bigint NOT NULL,
    key uuid NOT NULL,
    job_type text NOT NULL,
    sender text NOT NULL,
    document bytea NOT NULL
);


--
-- Name: aleaud_documents_number_seq; Type: SEQUENCE; Schema: jobledger; Owner: -
--

ALTER TABLE jobledger.aleaud_documents ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME jobledger.aleaud_documents_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: aleaud_idocs; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.aleaud_idocs (
    job_type text NOT NULL COLLATE pg_catalog."C",
    identity text NOT NULL COLLATE pg_catalog."C",
    first_job uuid NOT NULL,
    idoc jsonb NOT NULL,
    told smallint DEFAULT 0 NOT NULL,
    due boolean DEFAULT true NOT NULL
);


--
-- Name: aleaud_jobs; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.aleaud_jobs (
    id uuid NOT NULL,
    first_job uuid NOT NULL,
    original uuid NOT NULL,
    parent uuid NOT NULL,
    since bigint NOT NULL,
    standing smallint NOT NULL,
    ignored boolean NOT NULL,
    replaced boolean NOT NULL,
    already_made text[],
    type text NOT NULL,
    state text NOT NULL,
    detail text NOT NULL
);


--
-- Name: alert_messages; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.alert_messages (
    number bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    key text NOT NULL,
    body text NOT NULL
);


--
-- Name: alert_messages_number_seq; Type: SEQUENCE; Schema: jobledger; Owner: -
--

ALTER TABLE jobledger.alert_messages ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME jobledger.alert_messages_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: alerts; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.alerts (
    kind text NOT NULL,
    cause text NOT NULL,
    id uuid NOT NULL,
    since timestamp with time zone NOT NULL,
    gone_at timestamp with time zone
);


--
-- Name: awaited_follow_ups; Type: TABLE; Schema: jobledger_jobs_1; Owner: -
--

CREATE TABLE jobledger_jobs_1.awaited_follow_ups (
    id uuid NOT NULL,
    parent_position bigint NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.05');


--
-- Name: awaited_follow_ups; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.awaited_follow_ups AS
 SELECT awaited_follow_ups.id,
    awaited_follow_ups.parent_position
   FROM jobledger_jobs_1.awaited_follow_ups;


--
-- Name: batches; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.batches (
    appender uuid NOT NULL,
    number bigint NOT NULL,
    head bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    refused jsonb NOT NULL
);


--
-- Name: blob_holders; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.blob_holders (
    job uuid NOT NULL,
    blob bigint NOT NULL
);


--
-- Name: blob_pieces; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.blob_pieces (
    sha256 text NOT NULL COLLATE pg_catalog."C",
    piece integer NOT NULL,
    data bytea NOT NULL,
    compressed boolean DEFAULT false NOT NULL
);
ALTER TABLE ONLY jobledger.blob_pieces ALTER COLUMN data SET STORAGE EXTERNAL;


--
-- Name: blobs; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.blobs (
    sha256 text NOT NULL COLLATE pg_catalog."C",
    pieces integer DEFAULT 0 NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    number bigint NOT NULL
);


--
-- Name: blobs_number_seq; Type: SEQUENCE; Schema: jobledger; Owner: -
--

ALTER TABLE jobledger.blobs ALTER COLUMN number ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME jobledger.blobs_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: channels; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.channels (
    kind text NOT NULL,
    name text NOT NULL,
    node text NOT NULL,
    run text DEFAULT ''::text NOT NULL,
    address text NOT NULL,
    job_type text NOT NULL,
    health text NOT NULL,
    last_error text DEFAULT ''::text NOT NULL,
    last_error_at timestamp with time zone,
    last_activity_at timestamp with time zone,
    reported_at timestamp with time zone DEFAULT now() NOT NULL,
    error_summary text DEFAULT ''::text NOT NULL
);


--
-- Name: cold_blobs; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.cold_blobs (
    sha256 text NOT NULL COLLATE pg_catalog."C",
    event bigint NOT NULL,
    start bigint NOT NULL,
    length bigint NOT NULL
);


--
-- Name: cold_blocks; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.cold_blocks (
    event bigint NOT NULL,
    start bigint NOT NULL,
    length integer NOT NULL,
    id integer NOT NULL
);


--
-- Name: cold_files; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.cold_files (
    "position" bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    sha256 text NOT NULL,
    live integer NOT NULL,
    streams text[]
);


--
-- Name: cold_ranges; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.cold_ranges (
    first bigint NOT NULL,
    offsets smallint[] NOT NULL,
    blocks integer[] NOT NULL,
    hashes uuid[] NOT NULL,
    jobs uuid[] NOT NULL
);


--
-- Name: cold_streams; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.cold_streams (
    last bigint NOT NULL,
    stream text NOT NULL COLLATE pg_catalog."C",
    positions bigint[] NOT NULL
);


--
-- Name: commits; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.commits (
    "position" bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    id uuid NOT NULL,
    slot smallint NOT NULL,
    submission boolean NOT NULL,
    stream text NOT NULL COLLATE pg_catalog."C",
    events text NOT NULL,
    payload bytea
)
WITH (toast_tuple_target='8160');
ALTER TABLE ONLY jobledger.commits ALTER COLUMN payload SET STORAGE EXTERNAL;


--
-- Name: content_read_jobs; Type: TABLE; Schema: jobledger_jobs_1; Owner: -
--

CREATE TABLE jobledger_jobs_1.content_read_jobs (
    job_id uuid NOT NULL,
    "position" bigint NOT NULL
);


--
-- Name: content_read_jobs; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.content_read_jobs AS
 SELECT content_read_jobs.job_id,
    content_read_jobs."position"
   FROM jobledger_jobs_1.content_read_jobs;


--
-- Name: content_read_scopes; Type: TABLE; Schema: jobledger_jobs_1; Owner: -
--

CREATE TABLE jobledger_jobs_1.content_read_scopes (
    queue text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    number integer NOT NULL,
    types text[],
    created_from bigint NOT NULL,
    created_through bigint NOT NULL,
    events_from bigint NOT NULL,
    created_until timestamp with time zone
);


--
-- Name: content_read_scopes; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.content_read_scopes AS
 SELECT content_read_scopes.queue,
    content_read_scopes."position",
    content_read_scopes.number,
    content_read_scopes.types,
    content_read_scopes.created_from,
    content_read_scopes.created_through,
    content_read_scopes.events_from,
    content_read_scopes.created_until
   FROM jobledger_jobs_1.content_read_scopes;


--
-- Name: content_reads; Type: TABLE; Schema: jobledger_jobs_1; Owner: -
--

CREATE TABLE jobledger_jobs_1.content_reads (
    "position" bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    actor text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: content_reads; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.content_reads AS
 SELECT content_reads."position",
    content_reads.at,
    content_reads.actor
   FROM jobledger_jobs_1.content_reads;


--
-- Name: damaged_generations; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.damaged_generations (
    projection text NOT NULL,
    number integer NOT NULL,
    cause text NOT NULL
);


--
-- Name: dropped_packets; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.dropped_packets (
    sha256 text NOT NULL COLLATE pg_catalog."C",
    job_type text NOT NULL COLLATE pg_catalog."C",
    event bigint NOT NULL
);


--
-- Name: election; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.election (
    one boolean DEFAULT true NOT NULL,
    leader text,
    term bigint DEFAULT 0 NOT NULL,
    renewed_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT election_one_check CHECK (one)
)
WITH (fillfactor='20');


--
-- Name: eras; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.eras (
    id bigint NOT NULL,
    number integer NOT NULL,
    since bigint NOT NULL,
    timeline text,
    began_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);


--
-- Name: events; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.events AS
 SELECT c."position",
    (e.number)::integer AS number,
    c.at,
    c.stream,
        CASE
            WHEN starts_with(c.stream, 'queue-'::text) THEN substr(c.stream, 7)
            ELSE NULL::text
        END AS queue,
    (e.record ->> 'type'::text) AS type,
    ((e.record ->> 'v'::text))::integer AS version,
    ((e.record ->> 'job'::text))::uuid AS job_id,
    (e.record ->> 'actor'::text) AS actor,
    (e.record ->> 'reason'::text) AS reason,
    (((((COALESCE((e.record -> 'data'::text), '{}'::jsonb) #- '{payload,text}'::text[]) #- '{packet,text}'::text[]) #- '{result,text}'::text[]) #- '{log,text}'::text[]) ||
        CASE
            WHEN (((e.record ->> 'type'::text) = ANY (ARRAY['JobFailed'::text, 'JobReportedLate'::text])) AND ((e.record #>> '{data,error}'::text[]) <> ''::text)) THEN jsonb_build_object('error', COALESCE((e.record #>> '{data,summary}'::text[]), 'the attempt failed'::text))
            ELSE '{}'::jsonb
        END) AS data
   FROM jobledger.commits c,
    LATERAL jsonb_array_elements((
        CASE
            WHEN (strpos(c.events, '\u0000'::text) = 0) THEN c.events
            ELSE regexp_replace(c.events, '(?<!\\)((?:\\\\)*)\\u0000'::text, '\1\\ufffd'::text, 'g'::text)
        END)::jsonb) WITH ORDINALITY e(record, number);


--
-- Name: expectations; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.expectations (
    type text NOT NULL COLLATE pg_catalog."C",
    cron text NOT NULL,
    zone text NOT NULL,
    every interval NOT NULL,
    configured_at timestamp with time zone DEFAULT now() NOT NULL,
    last_arrival timestamp with time zone,
    checked_at timestamp with time zone,
    excused_until timestamp with time zone
);


--
-- Name: flow_counts; Type: TABLE; Schema: jobledger_jobs_1; Owner: -
--

CREATE TABLE jobledger_jobs_1.flow_counts (
    span bigint NOT NULL,
    start bigint NOT NULL,
    jobs bigint NOT NULL,
    type text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    parent_type text NOT NULL COLLATE pg_catalog."C"
)
WITH (fillfactor='70');


--
-- Name: flow_counts; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.flow_counts AS
 SELECT flow_counts.span,
    flow_counts.start,
    flow_counts.jobs,
    flow_counts.type,
    flow_counts.kind,
    flow_counts.parent_type
   FROM jobledger_jobs_1.flow_counts;


--
-- Name: forgotten_commits; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.forgotten_commits (
    "position" bigint NOT NULL,
    event bigint NOT NULL,
    job uuid,
    hash bytea NOT NULL,
    stream text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: idempotency_keys; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.idempotency_keys (
    hash bytea NOT NULL,
    digest text NOT NULL,
    job uuid NOT NULL,
    "position" bigint NOT NULL,
    at timestamp with time zone NOT NULL
);


--
-- Name: identity; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.identity (
    one boolean DEFAULT true NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    kind text,
    purged_at bigint DEFAULT 0 NOT NULL,
    era bigint DEFAULT 0 NOT NULL,
    era_since bigint DEFAULT 0 NOT NULL,
    recovered_at timestamp with time zone,
    plain_through bigint DEFAULT 0 NOT NULL,
    CONSTRAINT identity_one_check CHECK (one)
);


--
-- Name: job_activity; Type: TABLE; Schema: jobledger_jobs_1; Owner: -
--

CREATE TABLE jobledger_jobs_1.job_activity (
    span bigint NOT NULL,
    start bigint NOT NULL,
    created bigint NOT NULL,
    succeeded bigint NOT NULL,
    failed bigint NOT NULL,
    archived bigint NOT NULL,
    wait_sum numeric NOT NULL,
    wait_max bigint NOT NULL,
    wait_buckets bigint[] NOT NULL,
    run_sum numeric NOT NULL,
    run_max bigint NOT NULL,
    run_buckets bigint[] NOT NULL,
    type text NOT NULL COLLATE pg_catalog."C"
)
WITH (fillfactor='70');


--
-- Name: job_activity; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.job_activity AS
 SELECT job_activity.span,
    job_activity.start,
    job_activity.created,
    job_activity.succeeded,
    job_activity.failed,
    job_activity.archived,
    job_activity.wait_sum,
    job_activity.wait_max,
    job_activity.wait_buckets,
    job_activity.run_sum,
    job_activity.run_max,
    job_activity.run_buckets,
    job_activity.type
   FROM jobledger_jobs_1.job_activity;


--
-- Name: job_counts; Type: TABLE; Schema: jobledger_jobs_1; Owner: -
--

CREATE TABLE jobledger_jobs_1.job_counts (
    span bigint NOT NULL,
    start bigint NOT NULL,
    jobs bigint NOT NULL,
    type text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    node text NOT NULL COLLATE pg_catalog."C"
)
WITH (fillfactor='70');


--
-- Name: job_counts; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.job_counts AS
 SELECT job_counts.span,
    job_counts.start,
    job_counts.jobs,
    job_counts.type,
    job_counts.state,
    job_counts.node
   FROM jobledger_jobs_1.job_counts;


--
-- Name: job_delays; Type: TABLE; Schema: jobledger_jobs_1; Owner: -
--

CREATE TABLE jobledger_jobs_1.job_delays (
    id uuid NOT NULL,
    run_at timestamp with time zone NOT NULL
);


--
-- Name: job_delays; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.job_delays AS
 SELECT job_delays.id,
    job_delays.run_at
   FROM jobledger_jobs_1.job_delays;


--
-- Name: job_links; Type: TABLE; Schema: jobledger_jobs_1; Owner: -
--

CREATE TABLE jobledger_jobs_1.job_links (
    "position" bigint NOT NULL,
    depth integer NOT NULL,
    id uuid NOT NULL,
    parent uuid,
    origin uuid,
    copy_of uuid,
    original uuid,
    parent_type text COLLATE pg_catalog."C"
);


--
-- Name: job_links; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.job_links AS
 SELECT job_links."position",
    job_links.depth,
    job_links.id,
    job_links.parent,
    job_links.origin,
    job_links.copy_of,
    job_links.original,
    job_links.parent_type
   FROM jobledger_jobs_1.job_links;


--
-- Name: job_origins; Type: TABLE; Schema: jobledger_jobs_1; Owner: -
--

CREATE TABLE jobledger_jobs_1.job_origins (
    "position" bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    payload_size bigint NOT NULL,
    id uuid NOT NULL,
    type text NOT NULL COLLATE pg_catalog."C",
    queue text NOT NULL COLLATE pg_catalog."C",
    queues text[],
    actor text NOT NULL,
    source text,
    content_type text,
    attributes jsonb,
    more_values jsonb,
    truncated text[],
    indexed_position bigint,
    priority smallint
);

ALTER TABLE ONLY jobledger_jobs_1.job_origins REPLICA IDENTITY FULL;


--
-- Name: job_origins; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.job_origins AS
 SELECT job_origins."position",
    job_origins.created_at,
    job_origins.payload_size,
    job_origins.id,
    job_origins.type,
    job_origins.queue,
    job_origins.queues,
    job_origins.actor,
    job_origins.source,
    job_origins.content_type,
    job_origins.attributes,
    job_origins.more_values,
    job_origins.truncated,
    job_origins.indexed_position,
    job_origins.priority
   FROM jobledger_jobs_1.job_origins;


--
-- Name: job_places; Type: TABLE; Schema: jobledger_jobs_1; Owner: -
--

CREATE TABLE jobledger_jobs_1.job_places (
    queue text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    further boolean NOT NULL,
    ended bigint NOT NULL
);


--
-- Name: job_places; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.job_places AS
 SELECT job_places.queue,
    job_places."position",
    job_places.further,
    job_places.ended
   FROM jobledger_jobs_1.job_places;


--
-- Name: jobs_finished; Type: TABLE; Schema: jobledger_jobs_1; Owner: -
--

CREATE TABLE jobledger_jobs_1.jobs_finished (
    "position" bigint NOT NULL,
    second_position bigint,
    third_position bigint,
    last_position bigint NOT NULL,
    log_position bigint,
    edited_position bigint,
    payload_size bigint,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    attempt integer NOT NULL,
    uncounted integer,
    edits integer,
    state text NOT NULL COLLATE pg_catalog."C",
    node text COLLATE pg_catalog."C",
    error text,
    error_text text,
    trail bigint[],
    sent_position bigint,
    follow_ups integer,
    ignored text
);

ALTER TABLE ONLY jobledger_jobs_1.jobs_finished REPLICA IDENTITY FULL;


--
-- Name: jobs_unfinished; Type: TABLE; Schema: jobledger_jobs_1; Owner: -
--

CREATE TABLE jobledger_jobs_1.jobs_unfinished (
    "position" bigint NOT NULL,
    last_position bigint NOT NULL,
    log_position bigint NOT NULL,
    edited_position bigint NOT NULL,
    payload_size bigint NOT NULL,
    started_at timestamp with time zone,
    attempt integer NOT NULL,
    uncounted integer NOT NULL,
    edits integer NOT NULL,
    state text NOT NULL COLLATE pg_catalog."C",
    node text COLLATE pg_catalog."C",
    error text,
    trail bigint[] NOT NULL,
    finished_at timestamp with time zone,
    created_at timestamp with time zone NOT NULL,
    id uuid NOT NULL,
    slot integer NOT NULL,
    type text NOT NULL COLLATE pg_catalog."C",
    queue text NOT NULL COLLATE pg_catalog."C",
    queues text[],
    blocked_at timestamp with time zone,
    cause text COLLATE pg_catalog."C",
    detail text,
    error_text text,
    is_delayed boolean DEFAULT false NOT NULL,
    depends_on uuid[],
    archive_requested boolean DEFAULT false NOT NULL,
    sent_position bigint,
    priority smallint
)
WITH (autovacuum_vacuum_scale_factor='0.05');


--
-- Name: job_states; Type: VIEW; Schema: jobledger_jobs_1; Owner: -
--

CREATE VIEW jobledger_jobs_1.job_states AS
 SELECT jobs_unfinished."position",
    jobs_unfinished.last_position,
    jobs_unfinished.log_position,
    jobs_unfinished.edited_position,
    jobs_unfinished.payload_size,
    jobs_unfinished.started_at,
    jobs_unfinished.attempt,
    jobs_unfinished.uncounted,
    jobs_unfinished.edits,
    jobs_unfinished.state,
    jobs_unfinished.node,
    jobs_unfinished.error,
    jobs_unfinished.trail,
    jobs_unfinished.finished_at,
    jobs_unfinished.cause,
    jobs_unfinished.detail,
    jobs_unfinished.error_text,
    jobs_unfinished.sent_position,
    NULL::integer AS follow_ups,
    NULL::text AS ignored
   FROM jobledger_jobs_1.jobs_unfinished
UNION ALL
 SELECT jobs_finished."position",
    jobs_finished.last_position,
    COALESCE(jobs_finished.log_position, (0)::bigint) AS log_position,
    COALESCE(jobs_finished.edited_position, (0)::bigint) AS edited_position,
    jobs_finished.payload_size,
    jobs_finished.started_at,
    jobs_finished.attempt,
    COALESCE(jobs_finished.uncounted, 0) AS uncounted,
    COALESCE(jobs_finished.edits, 0) AS edits,
    jobs_finished.state,
    jobs_finished.node,
    jobs_finished.error,
    COALESCE(jobs_finished.trail, array_remove(ARRAY[jobs_finished."position", jobs_finished.second_position, jobs_finished.third_position, NULLIF(jobs_finished.last_position, jobs_finished."position")], NULL::bigint)) AS trail,
    jobs_finished.finished_at,
    (NULL::text COLLATE "C") AS cause,
    NULL::text AS detail,
    jobs_finished.error_text,
    jobs_finished.sent_position,
    jobs_finished.follow_ups,
    jobs_finished.ignored
   FROM jobledger_jobs_1.jobs_finished;


--
-- Name: job_states; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.job_states AS
 SELECT job_states."position",
    job_states.last_position,
    job_states.log_position,
    job_states.edited_position,
    job_states.payload_size,
    job_states.started_at,
    job_states.attempt,
    job_states.uncounted,
    job_states.edits,
    job_states.state,
    job_states.node,
    job_states.error,
    job_states.trail,
    job_states.finished_at,
    job_states.cause,
    job_states.detail,
    job_states.error_text,
    job_states.sent_position,
    job_states.follow_ups,
    job_states.ignored
   FROM jobledger_jobs_1.job_states;


--
-- Name: job_terms; Type: TABLE; Schema: jobledger_jobs_1; Owner: -
--

CREATE TABLE jobledger_jobs_1.job_terms (
    "position" bigint NOT NULL,
    spelling integer NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    term text NOT NULL COLLATE pg_catalog."C"
);

ALTER TABLE ONLY jobledger_jobs_1.job_terms REPLICA IDENTITY FULL;


--
-- Name: job_terms; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.job_terms AS
 SELECT job_terms."position",
    job_terms.spelling,
    job_terms.name,
    job_terms.term
   FROM jobledger_jobs_1.job_terms;


--
-- Name: jobs; Type: VIEW; Schema: jobledger_jobs_1; Owner: -
--

CREATE VIEW jobledger_jobs_1.jobs AS
 SELECT o.id,
    o."position",
    o.type,
    o.queue,
    (COALESCE(o.queues, ARRAY[o.queue]) COLLATE "C") AS queues,
    s.state,
    (s.attempt - s.uncounted) AS attempts,
    s.node,
    s.error,
    s.cause,
    o.created_at,
    s.started_at,
    s.finished_at,
    o.actor,
    o.source,
    o.content_type,
    COALESCE(s.payload_size, o.payload_size) AS payload_size,
    (s.edits + 1) AS payload_version,
    o.attributes,
    l.parent,
    l.origin,
    COALESCE(l.depth, 0) AS depth,
    l.copy_of,
    s.ignored,
    o.more_values,
    o.truncated,
        CASE o.priority
            WHEN 1 THEN 'low'::text
            WHEN 3 THEN 'high'::text
            ELSE 'normal'::text
        END AS priority
   FROM ((jobledger_jobs_1.job_origins o
     JOIN jobledger_jobs_1.job_states s USING ("position"))
     LEFT JOIN jobledger_jobs_1.job_links l USING ("position"));


--
-- Name: jobs; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.jobs AS
 SELECT jobs.id,
    jobs."position",
    jobs.type,
    jobs.queue,
    jobs.queues,
    jobs.state,
    jobs.attempts,
    jobs.node,
    jobs.error,
    jobs.cause,
    jobs.created_at,
    jobs.started_at,
    jobs.finished_at,
    jobs.actor,
    jobs.source,
    jobs.content_type,
    jobs.payload_size,
    jobs.payload_version,
    jobs.attributes,
    jobs.parent,
    jobs.origin,
    jobs.depth,
    jobs.copy_of,
    jobs.ignored,
    jobs.more_values,
    jobs.truncated,
    jobs.priority
   FROM jobledger_jobs_1.jobs;


--
-- Name: jobs_finished; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.jobs_finished AS
 SELECT jobs_finished."position",
    jobs_finished.second_position,
    jobs_finished.third_position,
    jobs_finished.last_position,
    jobs_finished.log_position,
    jobs_finished.edited_position,
    jobs_finished.payload_size,
    jobs_finished.started_at,
    jobs_finished.finished_at,
    jobs_finished.attempt,
    jobs_finished.uncounted,
    jobs_finished.edits,
    jobs_finished.state,
    jobs_finished.node,
    jobs_finished.error,
    jobs_finished.error_text,
    jobs_finished.trail,
    jobs_finished.sent_position,
    jobs_finished.follow_ups,
    jobs_finished.ignored
   FROM jobledger_jobs_1.jobs_finished;


--
-- Name: jobs_unfinished; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.jobs_unfinished AS
 SELECT jobs_unfinished."position",
    jobs_unfinished.last_position,
    jobs_unfinished.log_position,
    jobs_unfinished.edited_position,
    jobs_unfinished.payload_size,
    jobs_unfinished.started_at,
    jobs_unfinished.attempt,
    jobs_unfinished.uncounted,
    jobs_unfinished.edits,
    jobs_unfinished.state,
    jobs_unfinished.node,
    jobs_unfinished.error,
    jobs_unfinished.trail,
    jobs_unfinished.finished_at,
    jobs_unfinished.created_at,
    jobs_unfinished.id,
    jobs_unfinished.slot,
    jobs_unfinished.type,
    jobs_unfinished.queue,
    jobs_unfinished.queues,
    jobs_unfinished.blocked_at,
    jobs_unfinished.cause,
    jobs_unfinished.detail,
    jobs_unfinished.error_text,
    jobs_unfinished.is_delayed,
    jobs_unfinished.depends_on,
    jobs_unfinished.archive_requested,
    jobs_unfinished.sent_position,
    jobs_unfinished.priority
   FROM jobledger_jobs_1.jobs_unfinished;


--
-- Name: leases; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.leases (
    run text NOT NULL,
    holder jsonb NOT NULL,
    alive boolean DEFAULT true NOT NULL,
    length interval NOT NULL,
    started_at timestamp with time zone NOT NULL,
    renewed_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    CONSTRAINT this_node_is_too_old_for_the_database CHECK (((NOT alive) OR (holder ? 'format'::text)))
)
WITH (fillfactor='20');


--
-- Name: losses; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.losses (
    era bigint NOT NULL,
    lost_after bigint NOT NULL,
    lost_through bigint NOT NULL,
    last_at timestamp with time zone
);


--
-- Name: markers; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.markers (
    stream text NOT NULL COLLATE pg_catalog."C",
    started_at bigint NOT NULL,
    job uuid NOT NULL,
    committed boolean NOT NULL,
    result text
)
WITH (fillfactor='50');


--
-- Name: material_messages; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.material_messages (
    revision bigint NOT NULL,
    assumed boolean DEFAULT false NOT NULL,
    sets_type boolean NOT NULL,
    sets_unit boolean NOT NULL,
    sets_deletion boolean NOT NULL,
    number text NOT NULL COLLATE pg_catalog."C",
    sender text NOT NULL,
    serial text NOT NULL,
    languages jsonb NOT NULL,
    removed jsonb NOT NULL
);

ALTER TABLE ONLY jobledger.material_messages REPLICA IDENTITY FULL;


--
-- Name: materials; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.materials (
    number text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    base_unit text NOT NULL,
    marked_for_deletion boolean NOT NULL,
    descriptions jsonb NOT NULL,
    languages text[] NOT NULL,
    description text GENERATED ALWAYS AS (COALESCE((descriptions ->> 'EN'::text), (descriptions ->> languages[1]), ''::text)) STORED,
    revision bigint NOT NULL,
    serials jsonb NOT NULL
)
WITH (fillfactor='80');


--
-- Name: migrations; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.migrations (
    owner text NOT NULL,
    version integer NOT NULL,
    breaking boolean NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: node_deaths; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.node_deaths (
    node text NOT NULL,
    seen_at timestamp with time zone NOT NULL
);


--
-- Name: operator_actions; Type: TABLE; Schema: jobledger_jobs_1; Owner: -
--

CREATE TABLE jobledger_jobs_1.operator_actions (
    "position" bigint NOT NULL,
    event integer NOT NULL,
    at timestamp with time zone NOT NULL,
    job_id uuid,
    stream text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    actor text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: operator_actions; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.operator_actions AS
 SELECT operator_actions."position",
    operator_actions.event,
    operator_actions.at,
    operator_actions.job_id,
    operator_actions.stream,
    operator_actions.type,
    operator_actions.actor
   FROM jobledger_jobs_1.operator_actions;


--
-- Name: outbox; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.outbox (
    number bigint NOT NULL,
    staged_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    ids uuid[] NOT NULL,
    actor text NOT NULL,
    type text NOT NULL,
    content_type text NOT NULL,
    queues text[] NOT NULL,
    depends_on uuid[] NOT NULL,
    run_at timestamp with time zone,
    key text NOT NULL,
    payload bytea NOT NULL,
    parts bytea,
    traceparent text DEFAULT "left"(NULLIF(current_setting('jobledger.traceparent'::text, true), ''::text), 512),
    tracestate text DEFAULT "left"(NULLIF(current_setting('jobledger.tracestate'::text, true), ''::text), 16384),
    priority text,
    CONSTRAINT outbox_depends_on_check CHECK ((array_position(depends_on, NULL::uuid) IS NULL)),
    CONSTRAINT outbox_ids_check CHECK (((ids[1] IS NOT NULL) AND (array_position(ids, NULL::uuid) IS NULL))),
    CONSTRAINT outbox_priority_check CHECK ((priority = ANY (ARRAY['high'::text, 'normal'::text, 'low'::text]))),
    CONSTRAINT outbox_queues_check CHECK ((array_position(queues, NULL::text) IS NULL)),
    CONSTRAINT outbox_run_at_check CHECK (isfinite(run_at))
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='5000');


--
-- Name: outbox_number_seq; Type: SEQUENCE; Schema: jobledger; Owner: -
--

ALTER TABLE jobledger.outbox ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME jobledger.outbox_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: packet_suspects; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.packet_suspects (
    "position" bigint NOT NULL
);


--
-- Name: permits; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.permits (
    one boolean DEFAULT true NOT NULL,
    version bigint DEFAULT 0 NOT NULL,
    book json DEFAULT '{}'::json NOT NULL,
    CONSTRAINT permits_one_check CHECK (one)
)
WITH (fillfactor='20');


--
-- Name: purge_progress; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.purge_progress (
    one boolean DEFAULT true NOT NULL,
    "position" bigint DEFAULT 0 NOT NULL,
    CONSTRAINT purge_progress_one_check CHECK (one)
);


--
-- Name: purge_remainders; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.purge_remainders (
    stream text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: queue_renaming; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.queue_renaming (
    one boolean DEFAULT true NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    CONSTRAINT queue_renaming_one_check CHECK (one)
);


--
-- Name: queue_rules; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.queue_rules (
    type text NOT NULL,
    rule text NOT NULL,
    program text NOT NULL,
    used_from timestamp with time zone NOT NULL,
    used_at timestamp with time zone NOT NULL,
    agreed_at timestamp with time zone
)
WITH (fillfactor='20');


--
-- Name: queues; Type: TABLE; Schema: jobledger_jobs_1; Owner: -
--

CREATE TABLE jobledger_jobs_1.queues (
    name text NOT NULL COLLATE pg_catalog."C",
    jobs bigint NOT NULL,
    unfinished bigint NOT NULL,
    cause text COLLATE pg_catalog."C",
    blocked_at timestamp with time zone
)
WITH (fillfactor='50');


--
-- Name: queues; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.queues AS
 SELECT queues.name,
    queues.jobs,
    queues.unfinished,
    queues.cause,
    queues.blocked_at
   FROM jobledger_jobs_1.queues;


--
-- Name: refused_messages; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.refused_messages (
    id uuid NOT NULL,
    number bigint NOT NULL,
    digest bytea NOT NULL,
    refused_at timestamp with time zone DEFAULT now() NOT NULL,
    times bigint DEFAULT 1 NOT NULL,
    type text NOT NULL,
    queues text[] NOT NULL,
    depends_on uuid[] NOT NULL,
    run_at timestamp with time zone,
    key text NOT NULL,
    sender text NOT NULL,
    source text NOT NULL,
    content_type text NOT NULL,
    reason text NOT NULL,
    size bigint NOT NULL,
    payload bytea NOT NULL,
    claim bytea,
    submitted boolean DEFAULT false NOT NULL,
    acknowledged boolean DEFAULT false NOT NULL,
    original text DEFAULT ''::text NOT NULL,
    unread boolean DEFAULT false NOT NULL,
    upload uuid,
    summary text DEFAULT ''::text NOT NULL,
    default_queue text DEFAULT ''::text NOT NULL,
    malformed text[] DEFAULT '{}'::text[] NOT NULL,
    priority smallint DEFAULT 0 NOT NULL
);


--
-- Name: refused_messages_number_seq; Type: SEQUENCE; Schema: jobledger; Owner: -
--

ALTER TABLE jobledger.refused_messages ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME jobledger.refused_messages_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: refused_totals; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.refused_totals (
    one boolean DEFAULT true NOT NULL,
    dropped bigint DEFAULT 0 NOT NULL,
    CONSTRAINT refused_totals_one_check CHECK (one)
);


--
-- Name: relay_checkpoints; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.relay_checkpoints (
    name text NOT NULL,
    "position" bigint NOT NULL,
    used_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: restores; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.restores (
    lost_through bigint NOT NULL,
    lost_after bigint NOT NULL,
    evidence text NOT NULL,
    event bigint
);


--
-- Name: schedule_cursors; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.schedule_cursors (
    name text NOT NULL,
    times text DEFAULT ''::text NOT NULL,
    through timestamp with time zone DEFAULT now() NOT NULL,
    owed uuid,
    runs uuid[] DEFAULT '{}'::uuid[] NOT NULL,
    skipped bigint DEFAULT 0 NOT NULL
);


--
-- Name: seal_handovers; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.seal_handovers (
    number integer NOT NULL,
    note text NOT NULL
);


--
-- Name: seal_head; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.seal_head (
    one boolean DEFAULT true NOT NULL,
    note text NOT NULL,
    CONSTRAINT seal_head_one_check CHECK (one)
)
WITH (fillfactor='10');


--
-- Name: seal_parts; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.seal_parts (
    start integer NOT NULL,
    entries bytea NOT NULL,
    seal bigint DEFAULT '-1'::integer NOT NULL
);
ALTER TABLE ONLY jobledger.seal_parts ALTER COLUMN entries SET STORAGE EXTERNAL;


--
-- Name: seal_refusals; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.seal_refusals (
    node text NOT NULL,
    reason text NOT NULL
);


--
-- Name: seals; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.seals (
    number bigint NOT NULL,
    root bytea NOT NULL,
    note text NOT NULL,
    entries bytea NOT NULL
);
ALTER TABLE ONLY jobledger.seals ALTER COLUMN entries SET STORAGE EXTERNAL;


--
-- Name: settings; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.settings (
    digest text NOT NULL,
    fingerprints jsonb NOT NULL,
    recorded_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: settings_key; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.settings_key (
    one boolean DEFAULT true NOT NULL,
    key bytea NOT NULL,
    CONSTRAINT settings_key_one_check CHECK (one)
);


--
-- Name: tokens; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.tokens (
    name text NOT NULL,
    hash bytea NOT NULL,
    role text NOT NULL,
    types text[] NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    revoked_at timestamp with time zone,
    agents text[],
    created_by text DEFAULT ('sql:'::text || (SESSION_USER)::text),
    create_reason text DEFAULT ''::text NOT NULL,
    revoked_by text,
    revoke_reason text DEFAULT ''::text NOT NULL,
    unrecorded boolean DEFAULT true NOT NULL
);


--
-- Name: upload_parts; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.upload_parts (
    upload uuid NOT NULL,
    start bigint NOT NULL,
    data bytea NOT NULL,
    sent_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Data for Name: agents; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: aleaud_arrivals; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: aleaud_cursor; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: aleaud_documents; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: aleaud_idocs; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: aleaud_jobs; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: alert_messages; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: alerts; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: batches; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 1, 0, '2026-12-31 10:26:50.476953+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 2, 1, '2026-12-31 10:26:50.483976+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 3, 2, '2026-12-31 10:26:50.514277+00', '[]');
INSERT INTO jobledger.batches VALUES ('ce886fac-be62-4ba4-9132-790a5787ee34', 1, 3, '2026-12-31 10:26:50.588363+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 4, 4, '2026-12-31 10:26:50.632511+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 5, 5, '2026-12-31 10:26:51.313601+00', '[]');
INSERT INTO jobledger.batches VALUES ('ce886fac-be62-4ba4-9132-790a5787ee34', 2, 6, '2026-12-31 10:26:51.320215+00', '[]');
INSERT INTO jobledger.batches VALUES ('b8714121-d305-4cd0-ba02-9e9ca6b95249', 1, 7, '2026-12-31 10:26:51.432688+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 6, 8, '2026-12-31 10:26:52.147694+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 7, 9, '2026-12-31 10:26:56.31804+00', '[]');
INSERT INTO jobledger.batches VALUES ('b8714121-d305-4cd0-ba02-9e9ca6b95249', 2, 10, '2026-12-31 10:26:56.326511+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 1, 11, '2026-12-31 10:26:56.43551+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 8, 12, '2026-12-31 10:26:57.150472+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 9, 13, '2026-12-31 10:27:01.320908+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 2, 14, '2026-12-31 10:27:01.327141+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 10, 15, '2026-12-31 10:27:01.34498+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 3, 16, '2026-12-31 10:27:01.345979+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 4, 17, '2026-12-31 10:27:01.346967+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 11, 18, '2026-12-31 10:27:01.422749+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 5, 20, '2026-12-31 10:27:01.425645+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 6, 22, '2026-12-31 10:27:01.426247+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 12, 24, '2026-12-31 10:27:01.469929+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 13, 25, '2026-12-31 10:27:01.496175+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 7, 26, '2026-12-31 10:27:01.4973+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 8, 27, '2026-12-31 10:27:01.500055+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 14, 28, '2026-12-31 10:27:01.547731+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 9, 29, '2026-12-31 10:27:01.549012+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 10, 31, '2026-12-31 10:27:01.550202+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 11, 32, '2026-12-31 10:27:01.551767+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 15, 33, '2026-12-31 10:27:01.593219+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 12, 34, '2026-12-31 10:27:01.594314+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 13, 35, '2026-12-31 10:27:01.604893+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 16, 36, '2026-12-31 10:27:01.65008+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 14, 37, '2026-12-31 10:27:01.651232+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 15, 38, '2026-12-31 10:27:01.653722+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 17, 39, '2026-12-31 10:27:01.688342+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 16, 40, '2026-12-31 10:27:01.689433+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 17, 41, '2026-12-31 10:27:01.689781+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 18, 42, '2026-12-31 10:27:01.721685+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 18, 43, '2026-12-31 10:27:01.723234+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 19, 44, '2026-12-31 10:27:01.723648+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 19, 45, '2026-12-31 10:27:01.742905+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 20, 46, '2026-12-31 10:27:01.744103+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 21, 47, '2026-12-31 10:27:01.766444+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 20, 48, '2026-12-31 10:27:01.767834+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 21, 49, '2026-12-31 10:27:01.802352+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 22, 50, '2026-12-31 10:27:01.80911+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 22, 51, '2026-12-31 10:27:01.874696+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 23, 52, '2026-12-31 10:27:01.899225+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 24, 53, '2026-12-31 10:27:01.915876+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 23, 54, '2026-12-31 10:27:01.917501+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 24, 55, '2026-12-31 10:27:01.959105+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 25, 56, '2026-12-31 10:27:01.969438+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 25, 57, '2026-12-31 10:27:02.014729+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 26, 58, '2026-12-31 10:27:02.031223+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 26, 59, '2026-12-31 10:27:02.032322+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 27, 60, '2026-12-31 10:27:02.03281+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 27, 61, '2026-12-31 10:27:02.034473+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 28, 63, '2026-12-31 10:27:02.035454+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 29, 65, '2026-12-31 10:27:02.035916+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 28, 67, '2026-12-31 10:27:02.093344+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 29, 68, '2026-12-31 10:27:02.118179+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 30, 69, '2026-12-31 10:27:02.119687+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 31, 70, '2026-12-31 10:27:02.120345+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 30, 71, '2026-12-31 10:27:02.155243+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 32, 72, '2026-12-31 10:27:02.156183+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 33, 73, '2026-12-31 10:27:02.158338+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 31, 74, '2026-12-31 10:27:02.179284+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 34, 75, '2026-12-31 10:27:02.180691+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 35, 76, '2026-12-31 10:27:02.184597+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 32, 77, '2026-12-31 10:27:02.212481+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 36, 78, '2026-12-31 10:27:02.213625+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 37, 79, '2026-12-31 10:27:02.214514+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 33, 80, '2026-12-31 10:27:02.266815+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 34, 81, '2026-12-31 10:27:02.282172+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 38, 82, '2026-12-31 10:27:02.283809+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 39, 83, '2026-12-31 10:27:02.284479+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 35, 84, '2026-12-31 10:27:02.318628+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 36, 85, '2026-12-31 10:27:02.334716+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 40, 86, '2026-12-31 10:27:02.436369+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 37, 87, '2026-12-31 10:27:02.468413+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 41, 88, '2026-12-31 10:27:02.470204+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 42, 89, '2026-12-31 10:27:02.470929+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 38, 90, '2026-12-31 10:27:02.503541+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 43, 91, '2026-12-31 10:27:02.605498+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 39, 92, '2026-12-31 10:27:02.619856+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 44, 93, '2026-12-31 10:27:02.621567+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 40, 94, '2026-12-31 10:27:02.655758+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 41, 95, '2026-12-31 10:27:02.677017+00', '[]');
INSERT INTO jobledger.batches VALUES ('9c6bbcd6-b01f-41f9-acdf-3da56cdc9494', 45, 96, '2026-12-31 10:27:02.778241+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 42, 97, '2026-12-31 10:27:02.792856+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 43, 98, '2026-12-31 10:27:02.807849+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 44, 99, '2026-12-31 10:27:02.828315+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 45, 100, '2026-12-31 10:27:02.846903+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 46, 101, '2026-12-31 10:27:02.878607+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 47, 102, '2026-12-31 10:27:02.89851+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 48, 103, '2026-12-31 10:27:02.930262+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 49, 104, '2026-12-31 10:27:02.950982+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 50, 105, '2026-12-31 10:27:02.973961+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 51, 106, '2026-12-31 10:27:03.005729+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 52, 107, '2026-12-31 10:27:03.029685+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 53, 108, '2026-12-31 10:27:03.053349+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 54, 109, '2026-12-31 10:27:03.075912+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 55, 110, '2026-12-31 10:27:03.107687+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 56, 111, '2026-12-31 10:27:03.130429+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 57, 112, '2026-12-31 10:27:03.153513+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 58, 113, '2026-12-31 10:27:03.186367+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 59, 114, '2026-12-31 10:27:03.205869+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 60, 115, '2026-12-31 10:27:03.229183+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 61, 116, '2026-12-31 10:27:03.26082+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 62, 117, '2026-12-31 10:27:03.283446+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 63, 118, '2026-12-31 10:27:03.307092+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 64, 119, '2026-12-31 10:27:03.33976+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 65, 120, '2026-12-31 10:27:03.356499+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 66, 121, '2026-12-31 10:27:03.387578+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 67, 122, '2026-12-31 10:27:03.408377+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 68, 123, '2026-12-31 10:27:03.428371+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 69, 124, '2026-12-31 10:27:03.44819+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 70, 125, '2026-12-31 10:27:03.484475+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 71, 126, '2026-12-31 10:27:03.504791+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 72, 127, '2026-12-31 10:27:03.525287+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 73, 128, '2026-12-31 10:27:03.562865+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 74, 129, '2026-12-31 10:27:03.59102+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 75, 130, '2026-12-31 10:27:03.608188+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 76, 131, '2026-12-31 10:27:03.630844+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 77, 132, '2026-12-31 10:27:03.67183+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 78, 133, '2026-12-31 10:27:03.679926+00', '[]');
INSERT INTO jobledger.batches VALUES ('51d5627a-d469-4b15-987a-93bb7626fb10', 79, 134, '2026-12-31 10:27:03.718887+00', '[]');


--
-- Data for Name: blob_holders; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.blob_holders VALUES ('00000000-0000-8000-8000-000000000001', 1);
INSERT INTO jobledger.blob_holders VALUES ('01a2cba3-8989-705b-8067-60833038ce29', 8);


--
-- Data for Name: blob_pieces; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.blob_pieces VALUES ('84b206f4835df62782353c494b8a148aafef752b335ed284f6539992db095ff9', 0, '\x28b52ffd6418067d110002a05b241071ab00101b6b9abc491d6a69e58965a4f1f166a1eaa86833d58696dc1a42000000002ed3a40ac63e76655255b4e523aa938b46e35fabd2f2917decaa4cba8f3b6447278deaa4d17929a1987400bac69b0040cfb7ea25a3658ed9f3cd7fda2167331cd132e548afe1132d7e96a52a933240080304c8c68a5499741ecc7548954921b8dc1feb1545691f3bc3b47ce452d26d2d2459b2c54f85b15cc4bf6e69f93df0491af24296fcc63b3314bff1aaf9961cc8dd4bb5b7b40cd958d1237abc0793e0dc46d87254c7c35eb2e523fbd897d9327af752fbd859941cd40468f691b8fb0faffb84967387ec444b5cd8f17d9e2bea15f1ce79b62cd5f220782088589850f352d210673354995461310b82d3d80193d09ab33c0c16c7302b61d1463b4296fc2742a78a366899636a90a8a0b078709804381ccd21e8fe2cde9e05908d1535af9e67bec6b2731f7a5326756eb5d1de78eba4d1b8ccd435e063bcd413a1fc239fd23e9d343a9f08bb3f75124b20404220149d199e64606ac6900861c1a112066323be77cc973dec17990287d057e071330014d2294804a4b6b8097d9221bb989c2fda18bab9340ce8df160d02ade692911cbf8f30dfe6119bb6d948562f10f34de3269d01323ee8968131db91b93cf0acc44be47e37f051d66ed131723e6db748130490ad1b4a1905f9b3d093f2c131fcf0a36af27afc7a7bc2b968d9349a4103f61f4da338a9b26210edd5f11d6f1cba5adf10d11ce39d61726db43a97e4d03431a4d17a343a194301abc106a2', true);
INSERT INTO jobledger.blob_pieces VALUES ('1d75eabca0d44780c7e51ec63e43fdc96aa562e3108c0f1de0d76693e0abf34d', 0, '\x28b52ffda440190100ac00006061206c69766520626c6f622001540c0333f1ff07550000000154000f303df9ff0fef65b3e6', true);


--
-- Data for Name: blobs; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.blobs VALUES ('84b206f4835df62782353c494b8a148aafef752b335ed284f6539992db095ff9', 1, '2026-12-31 10:26:56.414298+00', 1);
INSERT INTO jobledger.blobs VALUES ('1d75eabca0d44780c7e51ec63e43fdc96aa562e3108c0f1de0d76693e0abf34d', 1, '2026-12-31 10:27:02.157688+00', 8);


--
-- Data for Name: channels; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: cold_blobs; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.cold_blobs VALUES ('a61f47aee0491ea363bb58eef1c21d0fb95e6eae79ee0886fb935e6f278ab30a', 50, 2758, 179);
INSERT INTO jobledger.cold_blobs VALUES ('ed589670d1ec5b512be569434ac63c4c053555324fded9c2c10fd15aff16760f', 50, 2937, 129);


--
-- Data for Name: cold_blocks; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.cold_blocks VALUES (50, 96, 2662, 1);


--
-- Data for Name: cold_files; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.cold_files VALUES (50, '77304a29-4d0b-4965-800c-391cd84950a8/00000000000000000049-78c0275cfd60e491895dee1b3a399044ae85f682adda3e54c759492c14064b20.jsonl.gz', '78c0275cfd60e491895dee1b3a399044ae85f682adda3e54c759492c14064b20', 3, '{queue-PUMP-1,queue-cold,queue-held,queue-kept:order-4711,queue-order-4711,unit-01a2cba3-8729-7b03-b863-c9c190f4b000}');


--
-- Data for Name: cold_ranges; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.cold_ranges VALUES (0, '{16,17,18,19,21,23,26,27,28,29,30,31}', '{1,1,1,1,1,1,1,1,1,1,1,1}', '{33d47e51-56f0-9e69-e03b-8f0fd1a54274,cd20d562-1cd0-ba4c-732c-9f0de91d6019,cb36b598-3fa8-6910-34ac-5d3b9b452fcb,80e66d3b-82f6-5334-d9d9-8bcaaed0b87a,ce0cbb0d-5dc8-e826-fee8-4503a941053a,c648d6e0-d142-b04c-ced1-164555b22d72,bf0ac42e-8d15-26d9-1a7c-97d04091a4e2,c29edf76-0219-8bb8-40a9-547fbc0bb39c,e5be6e69-0296-25aa-dce0-6c491dd1e493,6a7f7061-e496-3aa8-1b8f-53778a8a2490,b03969d3-ef99-ba8e-6009-047ab356daaf,63d33ecb-9a8d-c090-14bd-b4427ad94299}', '{01a2cba3-8660-7722-be08-6bb4f8bacf16,NULL,NULL,01a2cba3-8662-7cb7-8440-db705e2eaf4d,NULL,NULL,01a2cba3-86f7-7c29-a194-fb4bbbbee185,NULL,NULL,01a2cba3-8729-7b03-b863-c9c190f4b000,NULL,NULL}');
INSERT INTO jobledger.cold_ranges VALUES (32, '{0,1,2,3,4,5,6,7,11,12,13}', '{1,1,1,1,1,1,1,1,1,1,1}', '{738b74f7-dbf3-e2ce-7835-87aec8134e7b,41280251-5398-57c8-c2e5-9391f750d53d,2917afca-571a-7d09-d082-f0dee78dbb93,21c1292f-9697-f391-fdf1-4468e1259a35,2bc19771-25da-a6f1-1e7c-93f50832b1e1,377bec91-df9c-5b3e-662c-9b1ec1828793,6cddffb5-0a5d-9662-ae42-30686271fb01,e0a103d8-d415-3ef7-ce67-8a28a75374f6,3e7e19c6-6be2-5fe1-77e9-c34d842f7d68,0aad0f06-ac73-f131-67da-ce3a8e13a708,2cec66e3-bc38-279e-02cd-0afa4eb71324}', '{NULL,NULL,01a2cba3-8754-73b2-bd31-708ba88f8764,NULL,NULL,01a2cba3-8791-7ac0-b3ed-213fd1fb619b,NULL,NULL,01a2cba3-87d9-74a1-90a9-4bad76bab6a3,NULL,NULL}');


--
-- Data for Name: cold_streams; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.cold_streams VALUES (39, 'queue-PUMP-1', '{34,35,36,37,38,39}');
INSERT INTO jobledger.cold_streams VALUES (28, 'queue-cold', '{26,27,28}');
INSERT INTO jobledger.cold_streams VALUES (45, 'queue-held', '{43,44,45}');
INSERT INTO jobledger.cold_streams VALUES (23, 'queue-kept:order-4711', '{19,21,23}');
INSERT INTO jobledger.cold_streams VALUES (18, 'queue-order-4711', '{16,17,18}');
INSERT INTO jobledger.cold_streams VALUES (33, 'unit-01a2cba3-8729-7b03-b863-c9c190f4b000', '{29,30,31,32,33}');


--
-- Data for Name: commits; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.commits VALUES (1, '2026-12-31 10:26:50.476953+00', '051f8f48-fdac-465c-8132-e52c004741ef', -1, false, 'configuration', '[{"type":"ConfigurationChanged","v":1,"actor":"node:node-1","data":{"version":1,"node":"node-1","settings":{"contentType":"application/json","size":1816,"sha256":"84b206f4835df62782353c494b8a148aafef752b335ed284f6539992db095ff9","in":"blob"},"account":"root@example","file":"/tmp/fixture/jobledger.yaml","fileTime":"2026-12-31T10:26:50.261439253Z"}}]', NULL);
INSERT INTO jobledger.commits VALUES (2, '2026-12-31 10:26:50.483976+00', '927dea6a-fcff-445d-9c7f-5a1c49c2fb95', -1, false, 'configuration', '[{"type":"NodeStarted","v":1,"actor":"node:node-1","data":{"node":"node-1","run":"859fa7b308729e9b","version":1}}]', NULL);
INSERT INTO jobledger.commits VALUES (3, '2026-12-31 10:26:50.514277+00', 'cc4b4f94-f2be-4934-a82f-ffbfe67e9e70', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":1,"members":[]}}]', NULL);
INSERT INTO jobledger.commits VALUES (4, '2026-12-31 10:26:50.588363+00', 'c5b8abb1-1f01-47ae-b31e-0da7e5f3dc96', -1, false, 'configuration', '[{"type":"NodeStarted","v":1,"actor":"node:node-2","data":{"node":"node-2","run":"679e393438a59003","version":1}}]', NULL);
INSERT INTO jobledger.commits VALUES (5, '2026-12-31 10:26:50.632511+00', '01a2cba3-5c88-7052-8084-3f3e96c58b69', 222, true, 'queue-blacklisted', '[{"type":"JobCreated","v":1,"job":"01a2cba3-5c88-7052-8084-3f3e96c58b69","actor":"anonymous","data":{"jobType":"echo","queues":["blacklisted"],"payload":{"contentType":"text/plain","size":3,"sha256":"a8d79f40ddb79de569d778f1c0b832f9cc266b32274b702cff4ba2b8a0dd1549","in":"commit","format":2},"source":"payload.txt"}}]', '\x646965');
INSERT INTO jobledger.commits VALUES (6, '2026-12-31 10:26:51.313601+00', '37de4f64-5402-4101-ae70-2372d301cfa6', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":2,"members":[{"node":"node-2","run":"679e393438a59003","slots":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127,128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (7, '2026-12-31 10:26:51.320215+00', 'cd5c3beb-13ef-0ccd-0000-000000000001', 222, false, 'queue-blacklisted', '[{"type":"JobQueued","v":1,"job":"01a2cba3-5c88-7052-8084-3f3e96c58b69","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cba3-5c88-7052-8084-3f3e96c58b69","actor":"node:node-2","data":{"node":"node-2","epoch":2}},{"type":"JobStarted","v":1,"job":"01a2cba3-5c88-7052-8084-3f3e96c58b69","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"679e393438a59003","epoch":2}}]', NULL);
INSERT INTO jobledger.commits VALUES (8, '2026-12-31 10:26:51.432688+00', 'f47ed9f7-1733-4a36-9838-cbe72123d949', -1, false, 'configuration', '[{"type":"NodeStarted","v":1,"actor":"node:node-2","data":{"node":"node-2","run":"454cfeb950b73d4b","version":1}}]', NULL);
INSERT INTO jobledger.commits VALUES (9, '2026-12-31 10:26:52.147694+00', 'e0e38745-0e0b-454d-9fe1-7a9c89beae34', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":3,"members":[{"node":"node-2","run":"454cfeb950b73d4b","slots":[128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255]},{"node":"node-2","run":"679e393438a59003","slots":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (10, '2026-12-31 10:26:56.31804+00', '89c916cd-c41d-40f9-9f4b-ec6e86ddc57b', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":4,"members":[{"node":"node-2","run":"454cfeb950b73d4b","slots":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127,128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (11, '2026-12-31 10:26:56.326511+00', '6a5a2731-a739-54ce-0000-000000000001', 222, false, 'queue-blacklisted', '[{"type":"JobInterrupted","v":1,"job":"01a2cba3-5c88-7052-8084-3f3e96c58b69","actor":"node:node-2","data":{"attempt":1,"cause":"node died"}},{"type":"JobDispatched","v":1,"job":"01a2cba3-5c88-7052-8084-3f3e96c58b69","actor":"node:node-2","data":{"node":"node-2","epoch":4}},{"type":"JobStarted","v":1,"job":"01a2cba3-5c88-7052-8084-3f3e96c58b69","actor":"node:node-2","data":{"attempt":2,"node":"node-2","run":"454cfeb950b73d4b","epoch":4,"alone":true}}]', NULL);
INSERT INTO jobledger.commits VALUES (12, '2026-12-31 10:26:56.43551+00', 'f6d4de3f-f8ff-41ea-a425-1d2e1f122aeb', -1, false, 'configuration', '[{"type":"NodeStarted","v":1,"actor":"node:node-2","data":{"node":"node-2","run":"62044379fe8c2a04","version":1}}]', NULL);
INSERT INTO jobledger.commits VALUES (13, '2026-12-31 10:26:57.150472+00', '0cfab4f1-4db1-4729-88f0-5af9009edd17', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":5,"members":[{"node":"node-2","run":"454cfeb950b73d4b","slots":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127]},{"node":"node-2","run":"62044379fe8c2a04","slots":[128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (15, '2026-12-31 10:27:01.327141+00', '7aa460cf-ebf6-0544-0000-000000000001', 222, false, 'queue-blacklisted', '[{"type":"JobInterrupted","v":1,"job":"01a2cba3-5c88-7052-8084-3f3e96c58b69","actor":"node:node-2","data":{"attempt":2,"cause":"node died"}},{"type":"JobBlacklisted","v":1,"job":"01a2cba3-5c88-7052-8084-3f3e96c58b69","actor":"node:node-2","data":{"error":"the job''s node died 2 times while running it, the last time with no other job beside it"}}]', NULL);
INSERT INTO jobledger.commits VALUES (47, '2026-12-31 10:27:01.744103+00', '68c6be7b-ccfc-4439-b4eb-03d8578430dd', -1, false, 'purges', '[{"type":"PurgesFenced","v":1,"actor":"anonymous","reason":"a case"}]', NULL);
INSERT INTO jobledger.commits VALUES (14, '2026-12-31 10:27:01.320908+00', '42cea742-5763-4f57-8e3b-6e599ef44991', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":6,"members":[{"node":"node-2","run":"62044379fe8c2a04","slots":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127,128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (20, '2026-12-31 10:27:01.422749+00', '01a2cba3-8662-7cb7-8440-db705e2eaf4e', 3, true, 'queue-echo:order-4711', '[{"type":"JobCreated","v":1,"job":"01a2cba3-8662-7cb7-8440-db705e2eaf4e","actor":"node:node-1","data":{"jobType":"echo","queues":["echo:order-4711"],"payload":{"contentType":"text/plain","size":2129,"sha256":"1b484f6066b6ff3f823f142d8246fd5d84c755563082c4ecc8dba53f57d72c03","in":"commit","format":2},"attributes":{"order":"4711"},"priority":"high","parent":"01a2cba3-8660-7722-be08-6bb4f8bacf16","origin":"01a2cba3-8660-7722-be08-6bb4f8bacf16","depth":1,"parentType":"routed","parentQueue":"order-4711"}}]', '\x28b52ffd64510775010044027b226f72646572223a202234373131222c202274657874223a202261206c696e6520227d015416032f5281026d13cdca');
INSERT INTO jobledger.commits VALUES (25, '2026-12-31 10:27:01.469929+00', '56fec9d7-9605-4fd3-aeeb-98dbf172b146', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-8660-7722-be08-6bb4f8bacf16/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-8660-7722-be08-6bb4f8bacf16"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (43, '2026-12-31 10:27:01.721685+00', '01a2cba3-87d9-74a1-90a9-4bad76bab6a3', 175, true, 'queue-held', '[{"type":"JobCreated","v":1,"job":"01a2cba3-87d9-74a1-90a9-4bad76bab6a3","actor":"anonymous","data":{"jobType":"kept","queues":["held"],"payload":{"contentType":"text/plain","size":8,"sha256":"ee8250fb76e094b34b471f13a73dbbe51d1ae142e9df59d7c0d31ec20f0a0a8e","in":"commit","format":2},"source":"payload.txt"}}]', '\x65766964656e6365');
INSERT INTO jobledger.commits VALUES (46, '2026-12-31 10:27:01.742905+00', 'd7ca5d0c-4d80-44c8-91b2-405efb4b3db5', -1, false, 'holds', '[{"type":"QueueHeld","v":1,"actor":"anonymous","reason":"a case","data":{"queue":"held"}}]', NULL);
INSERT INTO jobledger.commits VALUES (22, '2026-12-31 10:27:01.425645+00', '7aa460cf-ebf6-0544-0000-000000000005', 3, false, 'queue-echo:order-4711', '[{"type":"JobQueued","v":1,"job":"01a2cba3-8662-7cb7-8440-db705e2eaf4e","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cba3-8662-7cb7-8440-db705e2eaf4e","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cba3-8662-7cb7-8440-db705e2eaf4e","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"62044379fe8c2a04","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (24, '2026-12-31 10:27:01.426247+00', '7aa460cf-ebf6-0544-0000-000000000007', 3, false, 'queue-echo:order-4711', '[{"type":"JobSucceeded","v":1,"job":"01a2cba3-8662-7cb7-8440-db705e2eaf4e","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"text/plain","size":2129,"sha256":"1b484f6066b6ff3f823f142d8246fd5d84c755563082c4ecc8dba53f57d72c03","in":"event","text":"{\"order\": \"4711\", \"text\": \"a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line \"}"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (44, '2026-12-31 10:27:01.723234+00', '7aa460cf-ebf6-0544-0000-000000000014', 175, false, 'queue-held', '[{"type":"JobQueued","v":1,"job":"01a2cba3-87d9-74a1-90a9-4bad76bab6a3","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cba3-87d9-74a1-90a9-4bad76bab6a3","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cba3-87d9-74a1-90a9-4bad76bab6a3","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"62044379fe8c2a04","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (45, '2026-12-31 10:27:01.723648+00', '7aa460cf-ebf6-0544-0000-000000000015', 175, false, 'queue-held', '[{"type":"JobSucceeded","v":1,"job":"01a2cba3-87d9-74a1-90a9-4bad76bab6a3","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"text/plain","size":8,"sha256":"ee8250fb76e094b34b471f13a73dbbe51d1ae142e9df59d7c0d31ec20f0a0a8e","in":"event","text":"evidence"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (49, '2026-12-31 10:27:01.767834+00', '7aa460cf-ebf6-0544-0000-000000000016', 237, false, 'queue-jobledger.retention', '[{"type":"JobQueued","v":1,"job":"01a2cba3-8805-78fd-903d-b888f5934e2e","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cba3-8805-78fd-903d-b888f5934e2e","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cba3-8805-78fd-903d-b888f5934e2e","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"62044379fe8c2a04","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (50, '2026-12-31 10:27:01.802352+00', '135e19f2-09a9-478b-8050-a8fdd3d34219', -1, false, 'cold-storage', '[{"type":"JobsColdStored","v":1,"actor":"housekeeping","reason":"run 01a2cba3-8805-78fd-903d-b888f5934e2e, asked for by anonymous","data":{"file":"77304a29-4d0b-4965-800c-391cd84950a8/00000000000000000049-78c0275cfd60e491895dee1b3a399044ae85f682adda3e54c759492c14064b20.jsonl.gz","sha256":"78c0275cfd60e491895dee1b3a399044ae85f682adda3e54c759492c14064b20","size":3066,"jobs":7,"commits":23,"first":16,"last":45}}]', NULL);
INSERT INTO jobledger.commits VALUES (51, '2026-12-31 10:27:01.80911+00', '7aa460cf-ebf6-0544-0000-000000000017', 237, false, 'queue-jobledger.retention', '[{"type":"JobSucceeded","v":1,"job":"01a2cba3-8805-78fd-903d-b888f5934e2e","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"application/json","size":46,"sha256":"2c828bb8b3dd668932db111721c7facf861b4a350160f850d6f9e8c2172b0daf","in":"event","text":"{\"jobs\":7,\"commits\":23,\"files\":1,\"bytes\":3066}"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (55, '2026-12-31 10:27:01.917501+00', '7aa460cf-ebf6-0544-0000-000000000018', 237, false, 'queue-jobledger.retention', '[{"type":"JobQueued","v":1,"job":"01a2cba3-889b-71f9-b2da-893c9c34af7b","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cba3-889b-71f9-b2da-893c9c34af7b","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cba3-889b-71f9-b2da-893c9c34af7b","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"62044379fe8c2a04","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (56, '2026-12-31 10:27:01.959105+00', '5311fe8c-2db3-483e-8221-360dfa69e332', -1, false, 'purges', '[{"type":"JobsPurged","v":1,"actor":"housekeeping","reason":"run 01a2cba3-889b-71f9-b2da-893c9c34af7b, asked for by anonymous","data":{"cuts":[{"stream":"queue-PUMP-1","before":40},{"stream":"queue-cold","before":29},{"stream":"queue-kept:order-4711","before":24},{"stream":"queue-order-4711","before":19},{"stream":"unit-01a2cba3-8729-7b03-b863-c9c190f4b000","before":34},{"stream":"queue-forgotten","before":43}],"jobs":7,"commits":23,"digest":"afade70444ff27c8a05f7b92aa83e90e0924d12cfe4f347c579e75b9f61d4ab6","files":[{"file":"77304a29-4d0b-4965-800c-391cd84950a8/00000000000000000049-78c0275cfd60e491895dee1b3a399044ae85f682adda3e54c759492c14064b20.jsonl.gz","sha256":"78c0275cfd60e491895dee1b3a399044ae85f682adda3e54c759492c14064b20","commits":20}],"forgotten":["01a2cba3-87b7-7eb2-a1dc-76ca333ccacc"],"forgottenCommits":3,"forgottenDigest":"9ddc1fcd32946b863da2a33fa02f05ab8762b509639d2ba262331edde2dc3cd3","signature":"DERDTkxW+kznz+mWp8w1TMEUlQxn5wBQaDfHLoEzEF8Jj4s+k56X8He0QokUPNSwOWAzm+jq67Zwdqg4WCLTAA=="}}]', NULL);
INSERT INTO jobledger.commits VALUES (57, '2026-12-31 10:27:01.969438+00', '7aa460cf-ebf6-0544-0000-000000000019', 237, false, 'queue-jobledger.retention', '[{"type":"JobSucceeded","v":1,"job":"01a2cba3-889b-71f9-b2da-893c9c34af7b","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"application/json","size":46,"sha256":"b7f362f415820482cbaf44214e271bbcfa5b65bf83dcb80bfe6c715bda219ab4","in":"event","text":"{\"jobs\":7,\"forgotten\":1,\"commits\":23,\"held\":1}"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (60, '2026-12-31 10:27:02.032322+00', '7aa460cf-ebf6-0544-0000-00000000001a', 28, false, 'queue-order-4712', '[{"type":"JobQueued","v":1,"job":"01a2cba3-890e-7d6d-ac5c-e2d9a1546b96","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cba3-890e-7d6d-ac5c-e2d9a1546b96","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cba3-890e-7d6d-ac5c-e2d9a1546b96","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"62044379fe8c2a04","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (61, '2026-12-31 10:27:02.03281+00', '7aa460cf-ebf6-0544-0000-00000000001b', 28, false, 'queue-order-4712', '[{"type":"JobSucceeded","v":1,"job":"01a2cba3-890e-7d6d-ac5c-e2d9a1546b96","actor":"node:node-2","data":{"attempt":1,"followUps":{"first":"01a2cba3-8910-7952-8fda-fc616aafe3fb","count":2,"list":{"contentType":"application/json","size":136,"sha256":"9ee77a1e2a2f8bb7e0ba1e2288c68e71771c70e4fa0abb63c891e473337ddf67","in":"event","text":"{\"createdAt\":59,\"payloadAt\":59,\"jobs\":[{\"jobType\":\"kept\",\"queues\":[\"kept:order-4712\"]},{\"jobType\":\"echo\",\"queues\":[\"echo:order-4712\"]}]}"}}}}]', NULL);
INSERT INTO jobledger.commits VALUES (64, '2026-12-31 10:27:02.035454+00', '7aa460cf-ebf6-0544-0000-00000000001c', 62, false, 'queue-kept:order-4712', '[{"type":"JobQueued","v":1,"job":"01a2cba3-8910-7952-8fda-fc616aafe3fb","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cba3-8910-7952-8fda-fc616aafe3fb","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cba3-8910-7952-8fda-fc616aafe3fb","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"62044379fe8c2a04","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (65, '2026-12-31 10:27:02.035454+00', '7aa460cf-ebf6-0544-0000-00000000001d', 145, false, 'queue-echo:order-4712', '[{"type":"JobQueued","v":1,"job":"01a2cba3-8910-7952-8fda-fc616aafe3fc","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cba3-8910-7952-8fda-fc616aafe3fc","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cba3-8910-7952-8fda-fc616aafe3fc","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"62044379fe8c2a04","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (79, '2026-12-31 10:27:02.213625+00', '7aa460cf-ebf6-0544-0000-000000000026', 98, false, 'queue-archived', '[{"type":"JobQueued","v":1,"job":"01a2cba3-89c4-70b3-8e93-01cb14f7180c","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cba3-89c4-70b3-8e93-01cb14f7180c","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cba3-89c4-70b3-8e93-01cb14f7180c","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"62044379fe8c2a04","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (80, '2026-12-31 10:27:02.214514+00', '7aa460cf-ebf6-0544-0000-000000000027', 98, false, 'queue-archived', '[{"type":"JobFailed","v":1,"job":"01a2cba3-89c4-70b3-8e93-01cb14f7180c","actor":"node:node-2","data":{"attempt":1,"error":"the part is missing","summary":"the processor of echo returned an error"}}]', NULL);
INSERT INTO jobledger.commits VALUES (83, '2026-12-31 10:27:02.283809+00', '7aa460cf-ebf6-0544-0000-000000000028', 55, false, 'queue-failed', '[{"type":"JobQueued","v":1,"job":"01a2cba3-8a09-7c8e-a574-1a0421a6cd6c","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cba3-8a09-7c8e-a574-1a0421a6cd6c","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cba3-8a09-7c8e-a574-1a0421a6cd6c","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"62044379fe8c2a04","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (84, '2026-12-31 10:27:02.284479+00', '7aa460cf-ebf6-0544-0000-000000000029', 55, false, 'queue-failed', '[{"type":"JobFailed","v":1,"job":"01a2cba3-8a09-7c8e-a574-1a0421a6cd6c","actor":"node:node-2","data":{"attempt":1,"error":"the part is missing","summary":"the processor of echo returned an error"}}]', NULL);
INSERT INTO jobledger.commits VALUES (87, '2026-12-31 10:27:02.436369+00', '7aa460cf-ebf6-0544-0000-00000000002a', 55, false, 'queue-failed', '[{"type":"JobQueued","v":1,"job":"01a2cba3-8a3e-7520-897e-832ddf0d4115","actor":"node:node-2"}]', NULL);
INSERT INTO jobledger.commits VALUES (48, '2026-12-31 10:27:01.766444+00', '01a2cba3-8805-78fd-903d-b888f5934e2e', 237, true, 'queue-jobledger.retention', '[{"type":"JobCreated","v":1,"job":"01a2cba3-8805-78fd-903d-b888f5934e2e","actor":"anonymous","data":{"jobType":"jobledger.archive","queues":["jobledger.retention"],"payload":{"size":0,"sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855","in":"commit","format":2},"source":"schedule jobledger.archive","manual":true}}]', NULL);
INSERT INTO jobledger.commits VALUES (52, '2026-12-31 10:27:01.874696+00', 'cbcaf637-0252-46f0-bffa-eed501e5f8c3', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-8805-78fd-903d-b888f5934e2e/result"],"contents":[{"kind":"result","jobs":["01a2cba3-8805-78fd-903d-b888f5934e2e"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (53, '2026-12-31 10:27:01.899225+00', '5ecfcd6f-296b-428a-9ba2-8e85d9cc4801', -1, false, 'actions', '[{"type":"AuditKeyRotated","v":1,"actor":"anonymous","data":{"publicKey":"jobledger-audit+6e405131+ARo9Edj/CGgY5BjjEZ5eN9OJiqluutR9YgFZ3Ps1kV7K"}}]', NULL);
INSERT INTO jobledger.commits VALUES (54, '2026-12-31 10:27:01.915876+00', '01a2cba3-889b-71f9-b2da-893c9c34af7b', 237, true, 'queue-jobledger.retention', '[{"type":"JobCreated","v":1,"job":"01a2cba3-889b-71f9-b2da-893c9c34af7b","actor":"anonymous","data":{"jobType":"jobledger.delete","queues":["jobledger.retention"],"payload":{"size":0,"sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855","in":"commit","format":2},"source":"schedule jobledger.delete","manual":true}}]', NULL);
INSERT INTO jobledger.commits VALUES (58, '2026-12-31 10:27:02.014729+00', '69a05d35-4e1a-4527-baaa-df105039a6b6', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-889b-71f9-b2da-893c9c34af7b/result"],"contents":[{"kind":"result","jobs":["01a2cba3-889b-71f9-b2da-893c9c34af7b"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (59, '2026-12-31 10:27:02.031223+00', '01a2cba3-890e-7d6d-ac5c-e2d9a1546b96', 28, true, 'queue-order-4712', '[{"type":"JobCreated","v":1,"job":"01a2cba3-890e-7d6d-ac5c-e2d9a1546b96","actor":"anonymous","data":{"jobType":"routed","queues":["order-4712"],"payload":{"contentType":"text/plain","size":2129,"sha256":"e184b2c30bbf0d4a565e1d4a425d452813a8c271522d80ce6b26870296946e5a","in":"commit","format":2},"attributes":{"order":"4712"},"source":"payload.txt","priority":"high"}}]', '\x28b52ffd64510775010044027b226f72646572223a202234373132222c202274657874223a202261206c696e6520227d015416032f5281029630479e');
INSERT INTO jobledger.commits VALUES (62, '2026-12-31 10:27:02.034473+00', '01a2cba3-8910-7952-8fda-fc616aafe3fb', 62, true, 'queue-kept:order-4712', '[{"type":"JobCreated","v":1,"job":"01a2cba3-8910-7952-8fda-fc616aafe3fb","actor":"node:node-1","data":{"jobType":"kept","queues":["kept:order-4712"],"payload":{"contentType":"text/plain","size":2129,"sha256":"e184b2c30bbf0d4a565e1d4a425d452813a8c271522d80ce6b26870296946e5a","in":"commit","format":2},"attributes":{"order":"4712"},"priority":"high","parent":"01a2cba3-890e-7d6d-ac5c-e2d9a1546b96","origin":"01a2cba3-890e-7d6d-ac5c-e2d9a1546b96","depth":1,"parentType":"routed","parentQueue":"order-4712"}}]', '\x28b52ffd64510775010044027b226f72646572223a202234373132222c202274657874223a202261206c696e6520227d015416032f5281029630479e');
INSERT INTO jobledger.commits VALUES (63, '2026-12-31 10:27:02.034473+00', '01a2cba3-8910-7952-8fda-fc616aafe3fc', 145, true, 'queue-echo:order-4712', '[{"type":"JobCreated","v":1,"job":"01a2cba3-8910-7952-8fda-fc616aafe3fc","actor":"node:node-1","data":{"jobType":"echo","queues":["echo:order-4712"],"payload":{"contentType":"text/plain","size":2129,"sha256":"e184b2c30bbf0d4a565e1d4a425d452813a8c271522d80ce6b26870296946e5a","in":"commit","format":2},"attributes":{"order":"4712"},"priority":"high","parent":"01a2cba3-890e-7d6d-ac5c-e2d9a1546b96","origin":"01a2cba3-890e-7d6d-ac5c-e2d9a1546b96","depth":1,"parentType":"routed","parentQueue":"order-4712"}}]', '\x28b52ffd64510775010044027b226f72646572223a202234373132222c202274657874223a202261206c696e6520227d015416032f5281029630479e');
INSERT INTO jobledger.commits VALUES (68, '2026-12-31 10:27:02.093344+00', '6afaab21-d1db-4a46-8372-4c54d119516a', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-890e-7d6d-ac5c-e2d9a1546b96/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-890e-7d6d-ac5c-e2d9a1546b96"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (69, '2026-12-31 10:27:02.118179+00', '01a2cba3-8965-7e83-a740-e324f9db763a', 224, true, 'queue-succeeded', '[{"type":"JobCreated","v":1,"job":"01a2cba3-8965-7e83-a740-e324f9db763a","actor":"anonymous","data":{"jobType":"echo","queues":["succeeded"],"payload":{"contentType":"text/plain","size":4,"sha256":"a4c3ed04a95a3da14a9d235c83d868bed7c0f45cf7f3faa751ee8f50598d2211","in":"commit","format":2},"source":"payload.txt"}}]', '\x646f6e65');
INSERT INTO jobledger.commits VALUES (72, '2026-12-31 10:27:02.155243+00', '01a2cba3-8989-705b-8067-60833038ce29', 224, true, 'queue-succeeded', '[{"type":"JobCreated","v":1,"job":"01a2cba3-8989-705b-8067-60833038ce29","actor":"anonymous","data":{"jobType":"echo","queues":["succeeded"],"payload":{"contentType":"text/plain","size":72000,"sha256":"1d75eabca0d44780c7e51ec63e43fdc96aa562e3108c0f1de0d76693e0abf34d","in":"blob","format":2},"source":"payload.txt"}}]', NULL);
INSERT INTO jobledger.commits VALUES (75, '2026-12-31 10:27:02.179284+00', '01a2cba3-89a2-7f32-8d4d-32b705e348af', 101, true, 'queue-PUMP-2', '[{"type":"JobCreated","v":1,"job":"01a2cba3-89a2-7f32-8d4d-32b705e348af","actor":"anonymous","data":{"jobType":"SAP-I-01","queues":["PUMP-2"],"payload":{"contentType":"text/plain","size":1006,"sha256":"1a96fbe12e89418d3269f1d970121c1744c4e1aa7d27d054541dc30b716f429f","in":"commit","format":2},"attributes":{"idoc":"3621992213970113","sender":"PRDCLNT200"},"source":"payload.txt"}}]', '\x3c3f786d6c2076657273696f6e3d22312e302220656e636f64696e673d225554462d38223f3e0a3c4d41544d415330353e3c49444f4320424547494e3d2231223e0a3c4544495f44433430205345474d454e543d2231223e3c5441424e414d3e4544495f444334303c2f5441424e414d3e3c4d414e44543e3230303c2f4d414e44543e3c444f434e554d3e333632313939323231333937303131333c2f444f434e554d3e3c4449524543543e313c2f4449524543543e3c49444f435459503e4d41544d415330353c2f49444f435459503e3c4d45535459503e4d41544d41533c2f4d45535459503e3c534e44504f523e5341505052443c2f534e44504f523e3c534e445052543e4c533c2f534e445052543e3c534e4450524e3e505244434c4e543230303c2f534e4450524e3e3c5243565052543e4c533c2f5243565052543e3c52435650524e3e4a4f424c45444745523c2f52435650524e3e3c4352454441543e32303235303330333c2f4352454441543e3c43524554494d3e3036303030313c2f43524554494d3e3c53455249414c3e32303235303330333036303030313c2f53455249414c3e3c2f4544495f444334303e0a3c45314d4152414d205345474d454e543d2231223e3c4d5347464e3e3030393c2f4d5347464e3e3c4d41544e523e50554d502d323c2f4d41544e523e3c4d544152543e464552543c2f4d544152543e3c4d425253483e4d3c2f4d425253483e3c4d41544b4c3e3032333c2f4d41544b4c3e3c4d45494e533e5043453c2f4d45494e533e3c42524745573e32332e3530303c2f42524745573e3c4e544745573e32332e3030303c2f4e544745573e3c47455745493e4b474d3c2f47455745493e0a3c45314d414b544d205345474d454e543d2231223e3c4d5347464e3e3030393c2f4d5347464e3e3c53505241533e443c2f53505241533e3c4d414b54583e4bc3bc686c6d697474656c70756d70652c205374616e6420313c2f4d414b54583e3c53505241535f49534f3e44453c2f53505241535f49534f3e3c2f45314d414b544d3e0a3c45314d414b544d205345474d454e543d2231223e3c4d5347464e3e3030393c2f4d5347464e3e3c53505241533e453c2f53505241533e3c4d414b54583e436f6f6c616e742070756d702c207265766973696f6e20313c2f4d414b54583e3c53505241535f49534f3e454e3c2f53505241535f49534f3e3c2f45314d414b544d3e0a3c45314d4152434d205345474d454e543d2231223e3c4d5347464e3e3030393c2f4d5347464e3e3c5745524b533e323130303c2f5745524b533e3c4449534d4d3e50443c2f4449534d4d3e3c2f45314d4152434d3e0a3c2f45314d4152414d3e0a3c2f49444f433e3c2f4d41544d415330353e0a');
INSERT INTO jobledger.commits VALUES (78, '2026-12-31 10:27:02.212481+00', '01a2cba3-89c4-70b3-8e93-01cb14f7180c', 98, true, 'queue-archived', '[{"type":"JobCreated","v":1,"job":"01a2cba3-89c4-70b3-8e93-01cb14f7180c","actor":"anonymous","data":{"jobType":"echo","queues":["archived"],"payload":{"contentType":"text/plain","size":4,"sha256":"51280dabfbc880cdc5f92cc2f4f22c8032de5aba401c3268250a11eeb2df1f73","in":"commit","format":2},"source":"payload.txt"}}]', '\x6661696c');
INSERT INTO jobledger.commits VALUES (81, '2026-12-31 10:27:02.266815+00', '4bbad2e5-3083-4afb-be6f-a1acc51e52e1', 98, false, 'queue-archived', '[{"type":"JobArchived","v":1,"job":"01a2cba3-89c4-70b3-8e93-01cb14f7180c","actor":"anonymous","reason":"sent by mistake"}]', NULL);
INSERT INTO jobledger.commits VALUES (82, '2026-12-31 10:27:02.282172+00', '01a2cba3-8a09-7c8e-a574-1a0421a6cd6c', 55, true, 'queue-failed', '[{"type":"JobCreated","v":1,"job":"01a2cba3-8a09-7c8e-a574-1a0421a6cd6c","actor":"anonymous","data":{"jobType":"echo","queues":["failed"],"payload":{"contentType":"text/plain","size":4,"sha256":"51280dabfbc880cdc5f92cc2f4f22c8032de5aba401c3268250a11eeb2df1f73","in":"commit","format":2},"source":"payload.txt"}}]', '\x6661696c');
INSERT INTO jobledger.commits VALUES (85, '2026-12-31 10:27:02.318628+00', 'bf529925-2b91-41f6-9a8e-de8117534a23', 55, false, 'queue-failed', '[{"type":"JobEdited","v":1,"job":"01a2cba3-8a09-7c8e-a574-1a0421a6cd6c","actor":"anonymous","reason":"wrong unit","data":{"version":2,"payload":{"contentType":"text/plain","size":6,"sha256":"2481edd3b03fb258be1d053d556298e7cc5d7e3c2c9c6a04776b20505335d8b3","in":"commit","format":2},"index":{}}}]', '\x6d656e646564');
INSERT INTO jobledger.commits VALUES (86, '2026-12-31 10:27:02.334716+00', '01a2cba3-8a3e-7520-897e-832ddf0d4115', 55, true, 'queue-failed', '[{"type":"JobCreated","v":1,"job":"01a2cba3-8a3e-7520-897e-832ddf0d4115","actor":"anonymous","data":{"jobType":"echo","queues":["failed"],"payload":{"contentType":"text/plain","size":16,"sha256":"d2f16a3908145051b1698bbf5aeae28016d9737bd319c6c06e7dd7b5c43acf04","in":"commit","format":2},"source":"payload.txt"}}]', '\x626568696e642061206661696c757265');
INSERT INTO jobledger.commits VALUES (66, '2026-12-31 10:27:02.035916+00', '7aa460cf-ebf6-0544-0000-00000000001e', 62, false, 'queue-kept:order-4712', '[{"type":"JobSucceeded","v":1,"job":"01a2cba3-8910-7952-8fda-fc616aafe3fb","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"text/plain","size":2129,"sha256":"e184b2c30bbf0d4a565e1d4a425d452813a8c271522d80ce6b26870296946e5a","in":"event","text":"{\"order\": \"4712\", \"text\": \"a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line \"}"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (67, '2026-12-31 10:27:02.035916+00', '7aa460cf-ebf6-0544-0000-00000000001f', 145, false, 'queue-echo:order-4712', '[{"type":"JobSucceeded","v":1,"job":"01a2cba3-8910-7952-8fda-fc616aafe3fc","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"text/plain","size":2129,"sha256":"e184b2c30bbf0d4a565e1d4a425d452813a8c271522d80ce6b26870296946e5a","in":"event","text":"{\"order\": \"4712\", \"text\": \"a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line \"}"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (70, '2026-12-31 10:27:02.119687+00', '7aa460cf-ebf6-0544-0000-000000000020', 224, false, 'queue-succeeded', '[{"type":"JobQueued","v":1,"job":"01a2cba3-8965-7e83-a740-e324f9db763a","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cba3-8965-7e83-a740-e324f9db763a","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cba3-8965-7e83-a740-e324f9db763a","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"62044379fe8c2a04","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (71, '2026-12-31 10:27:02.120345+00', '7aa460cf-ebf6-0544-0000-000000000021', 224, false, 'queue-succeeded', '[{"type":"JobSucceeded","v":1,"job":"01a2cba3-8965-7e83-a740-e324f9db763a","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"text/plain","size":4,"sha256":"a4c3ed04a95a3da14a9d235c83d868bed7c0f45cf7f3faa751ee8f50598d2211","in":"event","text":"done"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (73, '2026-12-31 10:27:02.156183+00', '7aa460cf-ebf6-0544-0000-000000000022', 224, false, 'queue-succeeded', '[{"type":"JobQueued","v":1,"job":"01a2cba3-8989-705b-8067-60833038ce29","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cba3-8989-705b-8067-60833038ce29","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cba3-8989-705b-8067-60833038ce29","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"62044379fe8c2a04","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (74, '2026-12-31 10:27:02.158338+00', '7aa460cf-ebf6-0544-0000-000000000023', 224, false, 'queue-succeeded', '[{"type":"JobSucceeded","v":1,"job":"01a2cba3-8989-705b-8067-60833038ce29","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"text/plain","size":72000,"sha256":"1d75eabca0d44780c7e51ec63e43fdc96aa562e3108c0f1de0d76693e0abf34d","in":"blob"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (76, '2026-12-31 10:27:02.180691+00', '7aa460cf-ebf6-0544-0000-000000000024', 101, false, 'queue-PUMP-2', '[{"type":"JobQueued","v":1,"job":"01a2cba3-89a2-7f32-8d4d-32b705e348af","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cba3-89a2-7f32-8d4d-32b705e348af","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cba3-89a2-7f32-8d4d-32b705e348af","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"62044379fe8c2a04","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (77, '2026-12-31 10:27:02.184597+00', '7aa460cf-ebf6-0544-0000-000000000025', 101, false, 'queue-PUMP-2', '[{"type":"JobSucceeded","v":1,"job":"01a2cba3-89a2-7f32-8d4d-32b705e348af","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"application/json","size":287,"sha256":"43a6fa0409ed4646dc395d17cc158e9ab37c0c0055469c85391bf7784f49dab7","in":"event","text":"{\"material\":\"PUMP-2\",\"revision\":1,\"type\":\"FERT\",\"baseUnit\":\"PCE\",\"markedForDeletion\":false,\"descriptions\":[{\"language\":\"DE\",\"text\":\"Kühlmittelpumpe, Stand 1\"},{\"language\":\"EN\",\"text\":\"Coolant pump, revision 1\"}],\"idoc\":\"3621992213970113\",\"sender\":\"PRDCLNT200\",\"serial\":\"20250303060001\"}"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (118, '2026-12-31 10:27:03.283446+00', 'd18719ec-399e-40f8-a2bf-7e5175225a89', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-8ac4-70ed-b6ff-93b723a88c40/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-8ac4-70ed-b6ff-93b723a88c40"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (88, '2026-12-31 10:27:02.468413+00', '01a2cba3-8ac4-70ed-b6ff-93b723a88c40', 211, true, 'queue-retrying', '[{"type":"JobCreated","v":1,"job":"01a2cba3-8ac4-70ed-b6ff-93b723a88c40","actor":"anonymous","data":{"jobType":"patient","queues":["retrying"],"payload":{"contentType":"text/plain","size":4,"sha256":"51280dabfbc880cdc5f92cc2f4f22c8032de5aba401c3268250a11eeb2df1f73","in":"commit","format":2},"source":"payload.txt"}}]', '\x6661696c');
INSERT INTO jobledger.commits VALUES (91, '2026-12-31 10:27:02.503541+00', '01a2cba3-8ae7-745c-abf1-6471f82d0a1f', -1, true, 'unit-01a2cba3-8ae7-745c-abf1-6471f82d0a1f', '[{"type":"JobCreated","v":1,"job":"01a2cba3-8ae7-745c-abf1-6471f82d0a1f","actor":"anonymous","data":{"jobType":"echo","queues":["failed","retrying"],"payload":{"contentType":"text/plain","size":6,"sha256":"148a6cee2cb250530325eea58330e14ef3b9aa0bc2c9afde89a6944f1ac450d8","in":"commit","format":2},"source":"payload.txt"}}]', '\x6120756e6974');
INSERT INTO jobledger.commits VALUES (93, '2026-12-31 10:27:02.619856+00', '01a2cba3-8b5b-7736-804c-e53c62ed1c80', 145, true, 'queue-running', '[{"type":"JobCreated","v":1,"job":"01a2cba3-8b5b-7736-804c-e53c62ed1c80","actor":"anonymous","data":{"jobType":"echo","queues":["running"],"payload":{"contentType":"text/plain","size":4,"sha256":"e3ccbe1f95156325c612c031c18c66e0acae229edafa3e27aabb202486614043","in":"commit","format":2},"source":"payload.txt"}}]', '\x68616e67');
INSERT INTO jobledger.commits VALUES (95, '2026-12-31 10:27:02.655758+00', '61b444b8-38f4-4d35-981e-6a00ae59d9e0', -1, false, 'control', '[{"type":"Paused","v":1,"actor":"anonymous","reason":"before the backup","data":{"what":"EXECUTOR"}}]', NULL);
INSERT INTO jobledger.commits VALUES (96, '2026-12-31 10:27:02.677017+00', '01a2cba3-8b94-7bc0-b0e5-b43117e44ee6', 176, true, 'queue-dispatched', '[{"type":"JobCreated","v":1,"job":"01a2cba3-8b94-7bc0-b0e5-b43117e44ee6","actor":"anonymous","data":{"jobType":"echo","queues":["dispatched"],"payload":{"contentType":"text/plain","size":11,"sha256":"058e976492d47aab16c98232d93c17e00deced02a92a265f0f6430377f9694a0","in":"commit","format":2},"source":"payload.txt"}}]', '\x68616e646564206f766572');
INSERT INTO jobledger.commits VALUES (98, '2026-12-31 10:27:02.792856+00', '3dd6a23d-e138-43f6-8f07-1cdf5753656a', -1, false, 'control', '[{"type":"Paused","v":1,"actor":"anonymous","reason":"before the backup","data":{"what":"ORCHESTRATOR"}}]', NULL);
INSERT INTO jobledger.commits VALUES (99, '2026-12-31 10:27:02.807849+00', '01a2cba3-8c17-7991-89fe-ca041eff02e9', 19, true, 'queue-created', '[{"type":"JobCreated","v":1,"job":"01a2cba3-8c17-7991-89fe-ca041eff02e9","actor":"anonymous","data":{"jobType":"echo","queues":["created"],"payload":{"contentType":"text/plain","size":7,"sha256":"d538d02cc90062934b661d1373650d56a850597c68343340a7e9a742ddbe1dc0","in":"commit","format":2},"source":"payload.txt"}}]', '\x6a75737420696e');
INSERT INTO jobledger.commits VALUES (100, '2026-12-31 10:27:02.828315+00', '8870fece-2613-428b-a2e8-2317b5ed7c7d', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-5c88-7052-8084-3f3e96c58b69/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-5c88-7052-8084-3f3e96c58b69"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (101, '2026-12-31 10:27:02.846903+00', '085b631e-59cc-40b9-8260-2c1e03953867', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-8660-7722-be08-6bb4f8bacf16/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-8660-7722-be08-6bb4f8bacf16"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (102, '2026-12-31 10:27:02.878607+00', 'b66ec23d-335d-47b1-91f1-4616d99bfb4e', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-8662-7cb7-8440-db705e2eaf4d/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-8662-7cb7-8440-db705e2eaf4d"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (103, '2026-12-31 10:27:02.89851+00', '2df4e57c-4827-41c6-aa4e-7a6e031e3f1d', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-8662-7cb7-8440-db705e2eaf4e/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-8662-7cb7-8440-db705e2eaf4e"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (104, '2026-12-31 10:27:02.930262+00', 'd4a92f39-0713-4563-a7d1-4b91639d876f', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-86f7-7c29-a194-fb4bbbbee185/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-86f7-7c29-a194-fb4bbbbee185"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (105, '2026-12-31 10:27:02.950982+00', '73e6f007-ae3e-4eab-92c0-87bd4fe3854b', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-8729-7b03-b863-c9c190f4b000/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-8729-7b03-b863-c9c190f4b000"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (106, '2026-12-31 10:27:02.973961+00', '7d53325f-732c-43ea-a120-6869f11674eb', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-8754-73b2-bd31-708ba88f8764/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-8754-73b2-bd31-708ba88f8764"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (107, '2026-12-31 10:27:03.005729+00', '6f0ed3ba-d439-423b-b465-abaa27c2b4a1', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-8791-7ac0-b3ed-213fd1fb619b/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-8791-7ac0-b3ed-213fd1fb619b"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (108, '2026-12-31 10:27:03.029685+00', 'c3389e62-d82d-4286-9e63-48a8f863865f', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-87d9-74a1-90a9-4bad76bab6a3/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-87d9-74a1-90a9-4bad76bab6a3"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (109, '2026-12-31 10:27:03.053349+00', '1264d8a2-fa7d-4048-b4e1-469ec5506f86', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-890e-7d6d-ac5c-e2d9a1546b96/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-890e-7d6d-ac5c-e2d9a1546b96"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (110, '2026-12-31 10:27:03.075912+00', '3cfa09ee-4253-4df0-9882-0bc5a1de150e', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-8910-7952-8fda-fc616aafe3fb/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-8910-7952-8fda-fc616aafe3fb"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (111, '2026-12-31 10:27:03.107687+00', 'e4db193f-c8e5-4acc-8af7-9cdc0ad0551b', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-8910-7952-8fda-fc616aafe3fc/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-8910-7952-8fda-fc616aafe3fc"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (112, '2026-12-31 10:27:03.130429+00', '939f7837-1c8f-45c6-b561-59ec8b81707f', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-8965-7e83-a740-e324f9db763a/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-8965-7e83-a740-e324f9db763a"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (113, '2026-12-31 10:27:03.153513+00', 'bfd8f3f7-fdeb-450b-b7bb-eb0cf27ed0d8', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-8989-705b-8067-60833038ce29/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-8989-705b-8067-60833038ce29"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (114, '2026-12-31 10:27:03.186367+00', '8e4a3a4a-2573-4141-9f92-e23b1469b590', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-89a2-7f32-8d4d-32b705e348af/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-89a2-7f32-8d4d-32b705e348af"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (115, '2026-12-31 10:27:03.205869+00', '238197d4-f235-465b-b536-9d2f275f3883', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-89c4-70b3-8e93-01cb14f7180c/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-89c4-70b3-8e93-01cb14f7180c"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (116, '2026-12-31 10:27:03.229183+00', '4244652f-a7e5-4f62-b93a-773e1cf5cd42', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-8a09-7c8e-a574-1a0421a6cd6c/payload"],"contents":[{"kind":"payload","version":2,"jobs":["01a2cba3-8a09-7c8e-a574-1a0421a6cd6c"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (117, '2026-12-31 10:27:03.26082+00', '298b5216-6efa-4b34-8e49-a2026668fc12', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-8a3e-7520-897e-832ddf0d4115/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-8a3e-7520-897e-832ddf0d4115"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (89, '2026-12-31 10:27:02.470204+00', '7aa460cf-ebf6-0544-0000-00000000002b', 211, false, 'queue-retrying', '[{"type":"JobQueued","v":1,"job":"01a2cba3-8ac4-70ed-b6ff-93b723a88c40","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cba3-8ac4-70ed-b6ff-93b723a88c40","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cba3-8ac4-70ed-b6ff-93b723a88c40","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"62044379fe8c2a04","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (90, '2026-12-31 10:27:02.470929+00', '7aa460cf-ebf6-0544-0000-00000000002c', 211, false, 'queue-retrying', '[{"type":"JobFailed","v":1,"job":"01a2cba3-8ac4-70ed-b6ff-93b723a88c40","actor":"node:node-2","data":{"attempt":1,"error":"the part is missing","summary":"the processor of patient returned an error","retryAt":"2027-01-30T10:27:02.470326Z"}}]', NULL);
INSERT INTO jobledger.commits VALUES (92, '2026-12-31 10:27:02.605498+00', '7aa460cf-ebf6-0544-0000-00000000002d', -1, false, 'unit-01a2cba3-8ae7-745c-abf1-6471f82d0a1f', '[{"type":"JobQueued","v":1,"job":"01a2cba3-8ae7-745c-abf1-6471f82d0a1f","actor":"node:node-2"}]', NULL);
INSERT INTO jobledger.commits VALUES (94, '2026-12-31 10:27:02.621567+00', '7aa460cf-ebf6-0544-0000-00000000002e', 145, false, 'queue-running', '[{"type":"JobQueued","v":1,"job":"01a2cba3-8b5b-7736-804c-e53c62ed1c80","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cba3-8b5b-7736-804c-e53c62ed1c80","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cba3-8b5b-7736-804c-e53c62ed1c80","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"62044379fe8c2a04","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (97, '2026-12-31 10:27:02.778241+00', '7aa460cf-ebf6-0544-0000-00000000002f', 176, false, 'queue-dispatched', '[{"type":"JobQueued","v":1,"job":"01a2cba3-8b94-7bc0-b0e5-b43117e44ee6","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cba3-8b94-7bc0-b0e5-b43117e44ee6","actor":"node:node-2","data":{"node":"node-2","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (119, '2026-12-31 10:27:03.307092+00', 'f7ea34dc-3692-4cee-ac6e-fa688625d2f8', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-8ae7-745c-abf1-6471f82d0a1f/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-8ae7-745c-abf1-6471f82d0a1f"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (120, '2026-12-31 10:27:03.33976+00', '14bf9591-338a-4b05-a140-b15b1be7a05d', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-8b5b-7736-804c-e53c62ed1c80/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-8b5b-7736-804c-e53c62ed1c80"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (121, '2026-12-31 10:27:03.356499+00', '9d0bb396-6b0e-4b60-a597-5909810350b4', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-8b94-7bc0-b0e5-b43117e44ee6/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-8b94-7bc0-b0e5-b43117e44ee6"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (122, '2026-12-31 10:27:03.387578+00', 'c9454e0b-471e-411a-9fff-f413b0c632ea', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cba3-8c17-7991-89fe-ca041eff02e9/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cba3-8c17-7991-89fe-ca041eff02e9"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (123, '2026-12-31 10:27:03.408377+00', '9487294f-adf7-401c-9f48-ed9b9f90c85c', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"result","jobs":["01a2cba3-8662-7cb7-8440-db705e2eaf4e"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (124, '2026-12-31 10:27:03.428371+00', '1a9d9cd9-ae59-425c-9e91-519193e58031', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"result","jobs":["01a2cba3-890e-7d6d-ac5c-e2d9a1546b96"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (125, '2026-12-31 10:27:03.44819+00', 'f0448871-a107-4c4c-aabd-68f6ed60cb2f', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"result","jobs":["01a2cba3-89a2-7f32-8d4d-32b705e348af"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (126, '2026-12-31 10:27:03.484475+00', '90032ea7-6637-40ad-a266-69f3958b34ec', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"error","jobs":["01a2cba3-89c4-70b3-8e93-01cb14f7180c"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (127, '2026-12-31 10:27:03.504791+00', 'da13fd68-fcdf-4277-80ab-b65f91816ac2', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"result","jobs":["01a2cba3-8660-7722-be08-6bb4f8bacf16"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (128, '2026-12-31 10:27:03.525287+00', 'e9957186-fcaa-4a19-9a43-2efe07bfaa67', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"result","jobs":["01a2cba3-8754-73b2-bd31-708ba88f8764","01a2cba3-8791-7ac0-b3ed-213fd1fb619b"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (129, '2026-12-31 10:27:03.562865+00', 'b1b7444b-1eb1-4462-a7dd-44335ee34b98', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"result","jobs":["01a2cba3-8910-7952-8fda-fc616aafe3fb"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (130, '2026-12-31 10:27:03.59102+00', '0e350f0e-6664-49a0-ac29-ba797192e741', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"result","jobs":["01a2cba3-8662-7cb7-8440-db705e2eaf4d"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (131, '2026-12-31 10:27:03.608188+00', '47bb0282-91ac-4774-a513-3481941fbf04', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"result","jobs":["01a2cba3-8910-7952-8fda-fc616aafe3fc"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (132, '2026-12-31 10:27:03.630844+00', '604fcaff-de97-4544-aacc-67f558b589fa', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"error","jobs":["01a2cba3-8ac4-70ed-b6ff-93b723a88c40"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (133, '2026-12-31 10:27:03.67183+00', '011f41ce-3473-435b-a1c1-1539bdfc38ff', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"result","jobs":["01a2cba3-87d9-74a1-90a9-4bad76bab6a3"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (134, '2026-12-31 10:27:03.679926+00', 'da01b8fd-15ac-4fb2-939c-3d978725cc2e', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"result","jobs":["01a2cba3-8965-7e83-a740-e324f9db763a"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (135, '2026-12-31 10:27:03.718887+00', '25213d44-2475-40b5-9bcc-dd70867226b9', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"error","jobs":["01a2cba3-8a09-7c8e-a574-1a0421a6cd6c"]}]}}]', NULL);


--
-- Data for Name: damaged_generations; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: dropped_packets; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: election; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.election VALUES (true, '859fa7b308729e9b', 1, '2026-12-31 10:27:03.087955+00');


--
-- Data for Name: eras; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.eras VALUES (1798712810226630, 1, 0, '00000001', '2026-12-31 10:26:50.310068+00');


--
-- Data for Name: expectations; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: forgotten_commits; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.forgotten_commits VALUES (40, 56, '01a2cba3-87b7-7eb2-a1dc-76ca333ccacc', '\x90ba9c797238bb4c086c5db4e0a1228bdba34b26e64607bcace8d48a17fac73d', 'queue-forgotten');
INSERT INTO jobledger.forgotten_commits VALUES (41, 56, NULL, '\xcc02256504650cd1bff1ef0eb9d82d1a8f72232febecda7f47c525b6fcdd0aca', 'queue-forgotten');
INSERT INTO jobledger.forgotten_commits VALUES (42, 56, NULL, '\x7af970f904b4b7234aebf06b5bf00e48aa0ed8bb48d50fc6dfcd7fd460932ff5', 'queue-forgotten');


--
-- Data for Name: generations; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.generations VALUES ('jobs', 1, 2, 'live', 135, '', false, false, '{job_origins,jobs_finished,jobs_unfinished,job_places,job_terms,job_counts,queues,job_links,awaited_follow_ups,flow_counts,job_states,jobs,job_activity,job_delays,operator_actions,content_reads,content_read_jobs,content_read_scopes}', '{17000,17005,17012,17024,17032,17038,17045,17055,17066,17072,17081,17086,17091,17098,17104,17113,17121,17126}', false);


--
-- Data for Name: idempotency_keys; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.idempotency_keys VALUES ('\xf652cdd0fa6fd4cfdcaed76ceb55b6', '6abf60f5-d58b-47e3-bf1b-48bbb0de4a8d', '01a2cba3-8662-7cb7-8440-db705e2eaf4d', 19, '2026-12-31 10:27:01.422749+00');
INSERT INTO jobledger.idempotency_keys VALUES ('\x68da1e5cbdf68e40e7696319726c6a', '', '01a2cba3-8754-73b2-bd31-708ba88f8764', 34, '2026-12-31 10:27:01.593219+00');
INSERT INTO jobledger.idempotency_keys VALUES ('\x77ae55aa50772a1fbe6dfade5dc3c3', '', '01a2cba3-8791-7ac0-b3ed-213fd1fb619b', 37, '2026-12-31 10:27:01.65008+00');
INSERT INTO jobledger.idempotency_keys VALUES ('\x8e16b2e883cb12187d4aa1ce86def0', '6abf60f5-d58b-47e3-bf1b-48bbb0de4a8d', '01a2cba3-8910-7952-8fda-fc616aafe3fb', 62, '2026-12-31 10:27:02.034473+00');
INSERT INTO jobledger.idempotency_keys VALUES ('\x7e1b88ae977b360298d89ac15cfe65', '', '01a2cba3-89a2-7f32-8d4d-32b705e348af', 75, '2026-12-31 10:27:02.179284+00');


--
-- Data for Name: identity; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.identity VALUES (true, '77304a29-4d0b-4965-800c-391cd84950a8', 'PostgreSQL', 56, 1798712810226630, 0, NULL, 0);


--
-- Data for Name: leases; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.leases VALUES ('859fa7b308729e9b', '{"run": "859fa7b308729e9b", "node": "node-1", "roles": ["orchestrator", "api"], "types": ["SAP-I-01", "brief", "echo", "jobledger-export", "jobledger.archive", "jobledger.delete", "jobledger.recover", "jobledger.restart", "kept", "patient", "routed"], "format": 2, "leaving": false, "running": 0, "capacity": 72, "settings": "683e2de94c9d15475ffa657c"}', true, '00:00:05', '2026-12-31 10:26:50.489375+00', '2026-12-31 10:27:02.986523+00', '2026-12-31 10:27:07.986523+00');
INSERT INTO jobledger.leases VALUES ('62044379fe8c2a04', '{"run": "62044379fe8c2a04", "node": "node-2", "roles": ["orchestrator", "executor", "api"], "types": ["SAP-I-01", "brief", "echo", "jobledger-export", "jobledger.archive", "jobledger.delete", "jobledger.recover", "jobledger.restart", "kept", "patient", "routed"], "format": 2, "leaving": false, "running": 1, "capacity": 72, "settings": "683e2de94c9d15475ffa657c", "workload": {"types": {"echo": {"workers": 1}}}}', true, '00:00:05', '2026-12-31 10:26:56.445204+00', '2026-12-31 10:27:03.087955+00', '2026-12-31 10:27:08.087955+00');


--
-- Data for Name: losses; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: markers; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.markers VALUES ('queue-blacklisted', 11, '01a2cba3-5c88-7052-8084-3f3e96c58b69', false, NULL);
INSERT INTO jobledger.markers VALUES ('queue-PUMP-2', 76, '01a2cba3-89a2-7f32-8d4d-32b705e348af', true, '{"textOf":"application/json"}{"material":"PUMP-2","revision":1,"type":"FERT","baseUnit":"PCE","markedForDeletion":false,"descriptions":[{"language":"DE","text":"Kühlmittelpumpe, Stand 1"},{"language":"EN","text":"Coolant pump, revision 1"}],"idoc":"3621992213970113","sender":"PRDCLNT200","serial":"20250303060001"}');


--
-- Data for Name: material_messages; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.material_messages VALUES (1, false, true, true, true, 'PUMP-1', 'PRDCLNT200', '20250303060001', '["DE", "EN"]', '[]');
INSERT INTO jobledger.material_messages VALUES (2, false, true, true, true, 'PUMP-1', 'PRDCLNT200', '20250303060002', '["DE", "EN"]', '[]');
INSERT INTO jobledger.material_messages VALUES (1, false, true, true, true, 'PUMP-2', 'PRDCLNT200', '20250303060001', '["DE", "EN"]', '[]');


--
-- Data for Name: materials; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.materials VALUES ('PUMP-1', 'HALB', 'PCE', false, '{"DE": "Getriebegehäuse, Stand 2", "EN": "Gear housing, revision 2"}', '{DE,EN}', DEFAULT, 2, '{"PRDCLNT200": "20250303060002"}');
INSERT INTO jobledger.materials VALUES ('PUMP-2', 'FERT', 'PCE', false, '{"DE": "Kühlmittelpumpe, Stand 1", "EN": "Coolant pump, revision 1"}', '{DE,EN}', DEFAULT, 1, '{"PRDCLNT200": "20250303060001"}');


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.migrations VALUES ('jobledger', 1, false, '2026-12-31 10:26:50.28563+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 2, false, '2026-12-31 10:26:50.295954+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 3, false, '2026-12-31 10:26:50.300158+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 4, false, '2026-12-31 10:26:50.303199+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 5, false, '2026-12-31 10:26:50.305299+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 6, true, '2026-12-31 10:26:50.307253+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 7, true, '2026-12-31 10:26:50.311979+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 8, false, '2026-12-31 10:26:50.312922+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 9, true, '2026-12-31 10:26:50.314748+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 10, true, '2026-12-31 10:26:50.316554+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 11, false, '2026-12-31 10:26:50.321382+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 12, false, '2026-12-31 10:26:50.322269+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 13, true, '2026-12-31 10:26:50.323098+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 14, false, '2026-12-31 10:26:50.325511+00');
INSERT INTO jobledger.migrations VALUES ('outbox', 1, false, '2026-12-31 10:26:50.326263+00');
INSERT INTO jobledger.migrations VALUES ('outbox', 2, false, '2026-12-31 10:26:50.328991+00');
INSERT INTO jobledger.migrations VALUES ('outbox', 3, false, '2026-12-31 10:26:50.329897+00');
INSERT INTO jobledger.migrations VALUES ('jobledger history', 1, false, '2026-12-31 10:26:50.335174+00');
INSERT INTO jobledger.migrations VALUES ('jobledger history', 2, false, '2026-12-31 10:26:50.340963+00');
INSERT INTO jobledger.migrations VALUES ('jobledger history', 3, true, '2026-12-31 10:26:50.34287+00');
INSERT INTO jobledger.migrations VALUES ('channels', 1, false, '2026-12-31 10:26:50.348954+00');
INSERT INTO jobledger.migrations VALUES ('channels', 2, false, '2026-12-31 10:26:50.350595+00');
INSERT INTO jobledger.migrations VALUES ('refused', 1, false, '2026-12-31 10:26:50.351582+00');
INSERT INTO jobledger.migrations VALUES ('refused', 2, false, '2026-12-31 10:26:50.35426+00');
INSERT INTO jobledger.migrations VALUES ('refused', 3, false, '2026-12-31 10:26:50.356875+00');
INSERT INTO jobledger.migrations VALUES ('refused', 4, false, '2026-12-31 10:26:50.357597+00');
INSERT INTO jobledger.migrations VALUES ('refused', 5, false, '2026-12-31 10:26:50.358636+00');
INSERT INTO jobledger.migrations VALUES ('settings', 1, false, '2026-12-31 10:26:50.359435+00');
INSERT INTO jobledger.migrations VALUES ('jobledger audit', 1, false, '2026-12-31 10:26:50.361657+00');
INSERT INTO jobledger.migrations VALUES ('jobledger audit', 2, true, '2026-12-31 10:26:50.366338+00');
INSERT INTO jobledger.migrations VALUES ('intake', 1, false, '2026-12-31 10:26:50.36759+00');
INSERT INTO jobledger.migrations VALUES ('agents', 1, false, '2026-12-31 10:26:50.369748+00');
INSERT INTO jobledger.migrations VALUES ('agents', 2, false, '2026-12-31 10:26:50.371948+00');
INSERT INTO jobledger.migrations VALUES ('agents', 3, false, '2026-12-31 10:26:50.372536+00');
INSERT INTO jobledger.migrations VALUES ('agents', 4, false, '2026-12-31 10:26:50.373078+00');
INSERT INTO jobledger.migrations VALUES ('auth', 1, false, '2026-12-31 10:26:50.373745+00');
INSERT INTO jobledger.migrations VALUES ('auth', 2, false, '2026-12-31 10:26:50.375566+00');
INSERT INTO jobledger.migrations VALUES ('auth', 3, false, '2026-12-31 10:26:50.376543+00');
INSERT INTO jobledger.migrations VALUES ('bridges', 1, false, '2026-12-31 10:26:50.377722+00');
INSERT INTO jobledger.migrations VALUES ('schedules', 1, false, '2026-12-31 10:26:50.379058+00');
INSERT INTO jobledger.migrations VALUES ('jobledger alerts', 1, false, '2026-12-31 10:26:50.380667+00');
INSERT INTO jobledger.migrations VALUES ('jobledger alerts', 2, false, '2026-12-31 10:26:50.383153+00');
INSERT INTO jobledger.migrations VALUES ('jobledger alerts', 3, false, '2026-12-31 10:26:50.384006+00');
INSERT INTO jobledger.migrations VALUES ('aleaud', 1, false, '2026-12-31 10:26:50.38481+00');
INSERT INTO jobledger.migrations VALUES ('jobledger expectations', 1, false, '2026-12-31 10:26:50.390543+00');
INSERT INTO jobledger.migrations VALUES ('jobledger views', 1, false, '2026-12-31 10:26:50.391969+00');
INSERT INTO jobledger.migrations VALUES ('jobledger views', 2, false, '2026-12-31 10:26:50.393366+00');
INSERT INTO jobledger.migrations VALUES ('jobledger projections', 1, false, '2026-12-31 10:26:50.394738+00');
INSERT INTO jobledger.migrations VALUES ('jobledger projections', 2, false, '2026-12-31 10:26:50.396498+00');
INSERT INTO jobledger.migrations VALUES ('jobledger projections', 3, false, '2026-12-31 10:26:50.397012+00');
INSERT INTO jobledger.migrations VALUES ('jobledger projections', 4, false, '2026-12-31 10:26:50.398749+00');
INSERT INTO jobledger.migrations VALUES ('processor matmas', 1, false, '2026-12-31 10:26:50.400113+00');
INSERT INTO jobledger.migrations VALUES ('processor matmas', 2, false, '2026-12-31 10:26:50.401504+00');


--
-- Data for Name: node_deaths; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.node_deaths VALUES ('node-2', '2026-12-31 10:26:55.586406+00');


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: packet_suspects; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: permits; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.permits VALUES (true, 0, '{}');


--
-- Data for Name: purge_progress; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.purge_progress VALUES (true, 56);


--
-- Data for Name: purge_remainders; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: queue_renaming; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.queue_renaming VALUES (true, '2026-12-31 10:26:50.368532+00');


--
-- Data for Name: queue_rules; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.queue_rules VALUES ('SAP-I-01', '', '3760c8d5bede20f3', '2026-12-31 10:27:01.588761+00', '2026-12-31 10:27:01.588761+00', '2026-12-31 10:27:01.588761+00');


--
-- Data for Name: refused_messages; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: refused_totals; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.refused_totals VALUES (true, 0);


--
-- Data for Name: relay_checkpoints; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: restores; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: schedule_cursors; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.schedule_cursors VALUES ('jobledger.archive', '', '2026-12-31 10:27:01.765869+00', NULL, '{01a2cba3-8805-78fd-903d-b888f5934e2e}', 0);
INSERT INTO jobledger.schedule_cursors VALUES ('jobledger.delete', '', '2026-12-31 10:27:01.915444+00', NULL, '{01a2cba3-889b-71f9-b2da-893c9c34af7b}', 0);


--
-- Data for Name: seal_handovers; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.seal_handovers VALUES (1, 'jobledger handover/77304a29-4d0b-4965-800c-391cd84950a8
number 1
from jobledger-audit+b457d226+AZpHb1PgRm0CyqZXQ4GBY6w3Y9kw9s1PPJXXYzr2Jlk8
to jobledger-audit+6e405131+ARo9Edj/CGgY5BjjEZ5eN9OJiqluutR9YgFZ3Ps1kV7K
time 2026-12-31T10:27:01Z
by "anonymous"

— jobledger-audit tFfSJjrBbPO2R40ysdrg+gdBYtb9UjQvHSGRycNYcvI6toZbN+ZmQrUgsxJspBEdPg1e2CKSv/GcECUxGwPJiRpX6w0=
— jobledger-audit bkBRMYiJ46yOMXdhI7BPodnX0DJomPuTO6mTybW3O1/d2PFgDQNOdq+D7MLRZAPnK9LgJdL2kQVFJlgIXVGbbBdmxwU=
');


--
-- Data for Name: seal_head; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.seal_head VALUES (true, 'jobledger/77304a29-4d0b-4965-800c-391cd84950a8
2
7pFC3W+RTKrMumzTWVy/WLs7ixL8egNkiK1keMmoi/g=
position 135
commits 135
time 2026-12-31T10:27:03Z
began 3
key jobledger-audit+6e405131+ARo9Edj/CGgY5BjjEZ5eN9OJiqluutR9YgFZ3Ps1kV7K

— jobledger-audit bkBRMd8ZLLRSB8yQvIpicb6S7rvAksHTiFcXdcm0RyQbgP9851TxkffPfwjF4JJDMWR+u/oEJzGsuW8K7kDa4o53Ng0=
');


--
-- Data for Name: seal_parts; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: seal_refusals; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: seals; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.seals VALUES (0, '\x460f9b03f0514d77d281ddfaf2211cec6b12235338b1dcbb40e6240ba370c29e', 'jobledger seal/77304a29-4d0b-4965-800c-391cd84950a8
seal 0
commits 52
positions 1 52
index QlzYk5MnjjJH4lTsN8LUaoWCVhVOCQuOH+41hOeQebI=

— jobledger-audit tFfSJrp1kNjmASZPfLOwBDogPmW16Jk2Rxo8QlcJ8H8OxRTfTVr6I3Wft5VtZPNUIlGIkQ3YytOFANai4TIzFOitGwA=
', '\x0127d7bf2c92acf2d09d58fc2b1ce3bccb414d4586ab443ab6a79cda20e750360b0d636f6e66696775726174696f6e000206d6ae1dac6631df0b1f4aaba3d8ba8f7545ae9dfe945b8db10d8a3084847eb20d636f6e66696775726174696f6e00030787f375ffbee14585b5edc43fe073a5e1a4c340c510bf2fc68b31aefc98ea9807636c757374657200047610354deed04b16b971547a3cc990c296ab66ad4d29ce187f0edd0585ea439d0d636f6e66696775726174696f6e0005a5d01357eb12c9f7deadea94ce7fa6277ab8c50d79ead81c992fd15e36d9e9ec1171756575652d626c61636b6c69737465640006e1ae1426b88b198bfb7e67f4a3376b98805a09f8f36f3c8c491e9964df4daa2707636c7573746572000744873fce1fa64f73eceb61a8cca3073fbd2b9650623cbd04409780364dbd83551171756575652d626c61636b6c69737465640008e49f049cf0ea2c2f86ccf413e14e1d2a71d71280c1312d015e282c232ab886160d636f6e66696775726174696f6e00097a1581d1b670a9bd9ade9cc724457188e293e5b71f8267c7b8b243e63342507e07636c7573746572000a4e81495cd36aa55899fb3858210216412902fb34b0fbf6ed93f065fafe083ebe07636c7573746572000b9184524db341f2a3cc9b0ffacc291a92d2fb7322feaadd86ee831910764bf3ff1171756575652d626c61636b6c6973746564000c1745fd7062bb46c93a4b4328c8cc6614a3df00d67044d9b204fc6687ca1c494b0d636f6e66696775726174696f6e000def4f8325d9b797f24097cc51ea346723361b968c2a5470e6b04b6e8e7c0aaa4b07636c7573746572000e37fa5fd62a5bc951ed03cf05402dfa43a93c9fa3e688ce54870ccfc735285d1207636c7573746572000fd9ec0349a2d68af23938024d140dd2b8ab68df1315868f60fe77b4639d12ab0d1171756575652d626c61636b6c6973746564001033d47e5156f09e69e03b8f0fd1a5427485c683ff7e135122c12668c3a64ebe881071756575652d6f726465722d343731310011cd20d5621cd0ba4c732c9f0de91d6019b47feb3f84bdb06c5d6155bc51ae0b721071756575652d6f726465722d343731310012cb36b5983fa8691034ac5d3b9b452fcb401020c09e2f6a6d740850af0cd0a2f31071756575652d6f726465722d34373131001380e66d3b82f65334d9d98bcaaed0b87ada594bbdea0ba43744b7ac5f65209d4d1571756575652d6b6570743a6f726465722d343731310014c6b06483d7f77da15a64a7a5961419cf290a61fabed829ec301f61bf544706851571756575652d6563686f3a6f726465722d343731310015ce0cbb0d5dc8e826fee84503a941053af41463f495878305df671b24b21c5dae1571756575652d6b6570743a6f726465722d343731310016d688460ada94e1c3fb1ee6305064907d13920f806a5664d628aad91cebcf19421571756575652d6563686f3a6f726465722d343731310017c648d6e0d142b04cced1164555b22d7228bcfb04aafc69af354d2c4fcf2d861b1571756575652d6b6570743a6f726465722d343731310018a84544b17d2724c3f052521cec754bbb86453724dd094940a50119caaa84f9621571756575652d6563686f3a6f726465722d3437313100193c69b01a8bee0ed4766a7d9488d3099891e6d5f0b2da31023df1d5c82268764d057265616473001abf0ac42e8d1526d91a7c97d04091a4e228464f480d55ed45fd9d900e1a7d284f0a71756575652d636f6c64001bc29edf7602198bb840a9547fbc0bb39c69533c52976261ee1ef810d584d506fd0a71756575652d636f6c64001ce5be6e69029625aadce06c491dd1e493fe98cca3ef636a2391a903093f8cf5850a71756575652d636f6c64001d6a7f7061e4963aa81b8f53778a8a2490c21d0d202fed059c2ede24a20f65dc2729756e69742d30316132636261332d383732392d376230332d623836332d633963313930663462303030020a71756575652d636f6c640f71756575652d636f6c642d756e69741eb03969d3ef99ba8e6009047ab356daaf939eecb2570cb4ff4dee568f294ca5f529756e69742d30316132636261332d383732392d376230332d623836332d633963313930663462303030001f63d33ecb9a8dc09014bdb4427ad942995c4229300a8889a1ff3677fe9a08fb9829756e69742d30316132636261332d383732392d376230332d623836332d6339633139306634623030300020738b74f7dbf3e2ce783587aec8134e7ba26cdf3e66e0cf1c0f72fdf5bb6ae75529756e69742d30316132636261332d383732392d376230332d623836332d633963313930663462303030002141280251539857c8c2e59391f750d53d8fd4f8a8a6e18eb29d263de8f66aadfb29756e69742d30316132636261332d383732392d376230332d623836332d63396331393066346230303000222917afca571a7d09d082f0dee78dbb93c56599c6d7cdcb6660ad2cf8cc1206a10c71756575652d50554d502d31002321c1292f9697f391fdf14468e1259a35665cb659e1a439dd380cfcbfbe2de8780c71756575652d50554d502d3100242bc1977125daa6f11e7c93f50832b1e11cf87aac6a98686a4cd62c133b0c42730c71756575652d50554d502d310025377bec91df9c5b3e662c9b1ec182879391c92fd55f80cb0fc7782e2844e8d2ae0c71756575652d50554d502d3100266cddffb50a5d9662ae4230686271fb015013a1dfca9186a6d751ed4692a1e3600c71756575652d50554d502d310027e0a103d8d4153ef7ce678a28a75374f6880d9bce618cb905c9cf94de496a0e670c71756575652d50554d502d31002890ba9c797238bb4c086c5db4e0a1228bdba34b26e64607bcace8d48a17fac73d0f71756575652d666f72676f7474656e0029cc02256504650cd1bff1ef0eb9d82d1a8f72232febecda7f47c525b6fcdd0aca0f71756575652d666f72676f7474656e002a7af970f904b4b7234aebf06b5bf00e48aa0ed8bb48d50fc6dfcd7fd460932ff50f71756575652d666f72676f7474656e002b3e7e19c66be25fe177e9c34d842f7d68cb27ef67c531e376502c5de84a7dc1c30a71756575652d68656c64002c0aad0f06ac73f13167dace3a8e13a708893710c8eb3044a9097fbf25b42322800a71756575652d68656c64002d2cec66e3bc38279e02cd0afa4eb71324d79ac7edefdada93f6c413635eac731f0a71756575652d68656c64002e554f17e1d6c01a59e856b6f68b3323248f686548f305436c68dd890ab0c9007705686f6c6473010a71756575652d68656c642f33f26b5a4c7a40d6dd86690823a002a6e728df3bbed86767e6f4361a1bcff7bb06707572676573003015a657c2e1e147bd76d10ac33ce7cc2f950567176ced8be2f26fdd1f87424b701971756575652d6a6f626c65646765722e726574656e74696f6e0031f8093b6b4410b6dba50f32f5c726efa9d0f6bb04020e1145db173f1019079d7d1971756575652d6a6f626c65646765722e726574656e74696f6e0032459e2236ef09f073a0cca76414e4266c78069f34e4f82f782db4e675a311c0d80c636f6c642d73746f726167650033ae60582e7ee119c4af9cf540e6eb17985f8bebbfa9d3592e9656e8d064d33e941971756575652d6a6f626c65646765722e726574656e74696f6e00346ead4d2840657443caa72dec7ae958f95e2e87471b152b8c8db7d92aad49c65105726561647300');
INSERT INTO jobledger.seals VALUES (1, '\xa158e55440f7ded74e88808a40a0ae98892285d08f46a305392bd1729c244d95', 'jobledger seal/77304a29-4d0b-4965-800c-391cd84950a8
seal 1
commits 83
positions 53 135
index Obx52n5WUjU/8o+8aMfzRJwicHVhmi0vgudpWoNavbA=

— jobledger-audit bkBRMQEHbXM9zqUrsH5+hkWbRgbPNaGdPQnJdL+qge3/+IZ96/+ejALpcI1CsS4VfaOsIwe6hKMwP0/V4HeBrGoE4QA=
', '\x356bbef966b2878abdeca8be8624da2a325a7b05182087069341b2d25a3c6d335807616374696f6e7300364e5fc1f3f9bc2571c38a97af8fed040b801ab385d0ead61ca73b48628b8463081971756575652d6a6f626c65646765722e726574656e74696f6e0037a98b565edb772b83063ae07cb0e3da422cd0c788309d9159cfc816fcef7b54ee1971756575652d6a6f626c65646765722e726574656e74696f6e003873318ff8350370100492fb48e56083acd7abf17ccea10781257a49f298458f55067075726765730039b79d09dfbffb3f23ac44b0cb5fa86d65b95d8d53706f612c25ecf18ccf1253411971756575652d6a6f626c65646765722e726574656e74696f6e003a508b814da9c3db8b16fd9cdeabb307f344a1ebe29ab07ab6df3ef870551b5571057265616473003b78ad86373984cde429f3c7644e726bd000bb8bec919877c8d3bc3380e31f62b91071756575652d6f726465722d34373132003c7e76989c1b50d49d8cbb6e5b2668c018d994c73c381729f2d96ef591d9cb62cc1071756575652d6f726465722d34373132003d88950234ad0357fed098e50a58ba8548bb6bb416488b8c5a0ac29c6b5cd6336f1071756575652d6f726465722d34373132003e6c07e2b913f7f43f9ba774e9ade6f8212f33d8f3c8b9ed2a339fa1d50f4132761571756575652d6b6570743a6f726465722d34373132003fb8656dd7964bc56f0d0104991e85913e6969d7cad691f6b138e3f6f597633f9c1571756575652d6563686f3a6f726465722d343731320040425b621c21b45449d9489700e4c74351a2acae2d985ae78d93236b3bfa7736eb1571756575652d6b6570743a6f726465722d343731320041573b6f10c672c33f3ce1bb7b7c659480cdf7f3c990fd571bbf38cee8a6efb2041571756575652d6563686f3a6f726465722d3437313200429888e10bb8a71b88c88e03fb4d6ca693a1ba4c20819bcab3153f7fae781de72a1571756575652d6b6570743a6f726465722d34373132004388c8dd15c27743ae5f42156d63321ab1d0b25c5acfe8159622c7c0ce20d1823c1571756575652d6563686f3a6f726465722d34373132004447054b27760ca05be208069ca7434a22b8b2449d2832eb101ad8dd6eaa73abd60572656164730045ce90c46b923cde61d574c6c57cdf2bd1305dde13dce82fe997a961e81efb0e890f71756575652d7375636365656465640046e93a94d21f0a067db865ccc3756146831762740dcf9f70a807455a7a1af635100f71756575652d7375636365656465640047dda6d18c2675a4c18e72d2869e35825795683d20eeae937f2cc946801c1a649e0f71756575652d73756363656564656400485673bedcc3d19f5d2aad96025edef48dc8ac762bb35955519b6703ffb2b0aa580f71756575652d73756363656564656400492162449e5fb3e09c84e72a124ddcaacbffbe695390c5c89454c357861a5ab1f50f71756575652d737563636565646564004a8c430c03a967bb19aae57072df13514891ae10a5d0f65f13ca82aa4b3768db050f71756575652d737563636565646564004b2795b73a40b5328bde708b0f8b6ba2aca047d9aeb20683931208fa565ee81a7b0c71756575652d50554d502d32004c6308682e8e2d84d5abc17244387087f2b9bc02aec8ed027c44ab22cd988a37cf0c71756575652d50554d502d32004d9fd5a0ff4c83e6ad134e4f4237b4d6d7b9cfcfed43ebf96f0ef85814df70dc220c71756575652d50554d502d32004eb5c388c9aae2bc6921235b67d4dfc254290fbff222810e22b2349be9fdf09a9e0e71756575652d6172636869766564004f6280e56eca590e53efb706e28247ae09a8607e71c53836eec8a494dc6458ca2c0e71756575652d6172636869766564005010a8298eda77be3dfb5109cf306791f0533f430634f0a6587de61aa7ff5af7820e71756575652d6172636869766564005132c8e4fd7e557d04b1a70c11d6d8b09f229081529175976df266959e31c946c00e71756575652d617263686976656400524c0c8ce76f084b0cf7cefe43e900d65b50072ae9edb07b177612095ac1c7cfcc0c71756575652d6661696c6564005312610ebe20377dcf7efca6b87391fec86b1fce7086c6ec13371f026de4991e510c71756575652d6661696c65640054094fb8912ff1edbaa8516ae567737fe821bdd6db6338ac6b6cdd88c661c6e2c70c71756575652d6661696c65640055d212a3eb7aeecf2736b62c5aa3fcf79b44ea6bb5441402f9ec6ad6c64792a6e10c71756575652d6661696c656400563070ed60da9304473669a473adb4607bfe2971f6cdb4a1f85722ad8a1ca648250c71756575652d6661696c6564005708665c21259f0e47c2c0f63eb398e6abd4f120bad4be39a6e019ee1653cd1b860c71756575652d6661696c656400581f793fe9cf5032dd1ff05121f37521d56eb55b0913a08348deec38cb8b23f84f0e71756575652d7265747279696e6700598ca9eff8acee95853a9fade871687e77c80bdc6147b18c6803b80a44417908e90e71756575652d7265747279696e67005aa41553822c9619f4799fde0376037480feabcb282f2d689bf6f5f168aba343780e71756575652d7265747279696e67005b7a3323c8ccebfeaa925709854e6128625baebf6e9c2d0b555769d33229e78c6929756e69742d30316132636261332d386165372d373435632d616266312d363437316638326430613166020c71756575652d6661696c65640e71756575652d7265747279696e675cdca056697fce501dabe8950ca42a6c40cee598d27c2e22955efb043ae444ada729756e69742d30316132636261332d386165372d373435632d616266312d363437316638326430613166005d4a9a0d219c84bf353ffdb866debf8133b60bdade62b607847bd4f52b8f004d090d71756575652d72756e6e696e67005ee2a7ccd919dfc9032c9009bb0a1c12c18e58b4c852aa0aa09e0d880665118afe0d71756575652d72756e6e696e67005f908583ed23d713563ad15e722943687a2f61737ef4d5ecad6aabd19134b8b3a607636f6e74726f6c0060439f5c12718bb6198aae379edf4da20e07717a61df1dd0661aa301bcaf287a4a1071756575652d646973706174636865640061ebfbf700e36346c5162b171efe12c45b8210465c4dee090ed1087d1932dd9e561071756575652d64697370617463686564006272e49b3d396a059f7c8da1569f47048da6150c516db51d691702d60771ad169807636f6e74726f6c006346381c1d408cdab3db118c67d799b93cad6864bc5adf20d245056dcd4980a9650d71756575652d6372656174656400642ccdad43e0f62a9d2afdbc4ba58fce04eec8397f7e3536890c55b4376c637c0f0572656164730065a8705e55ab549f06454555a064f1c93fd30feb3ae716c377fc3e3080eb72183605726561647300669ff0249f5c8574eb26e13086263f8e12b83df90220ba35a60ca9ca30e9fac7f00572656164730067bd6d1726ad7b80063194f6cd85a9b8e35f88b8b63787848aac644b5e66d0827605726561647300686ffb28687a4a41944cec1892242a08c8320f02fc1a6a911ec249764a36620cc2057265616473006962a27ae02a30e4e69fdaf70a76a3080fc36aaf2de32ad477d8e78cdd8c8ce70b057265616473006adc6b88811b4ddea194a95999283ca0fde5bfb50f617a0a4d055d9ff7bcf72df6057265616473006b7b109ff5ad50b8215802bcdafb4d34eae904c0fb420cabf37eb9f40d592adc6c057265616473006c9ea82767ca2f057f6f9e815f2a6120e57bdd2d2c7d3ad96fad1a980af4a9e5dc057265616473006dae61b294592bc3d76e00d54070905cdf015a230c68ef0049af3ab12b62b274e6057265616473006e0d8a72d4f046cbe3b6f44c8a55f8d7f6438f9c29113714a6b4faf0a535c8afeb057265616473006fd73e34cb836f72f91e938650ae7357e82f9bf331077a9c88b813673bab75d11205726561647300709fb01c72ac7843310c097ac4f5003a61fcacd0a1b8b9bd7bce298b0eb4e5cf100572656164730071c45a0610b801cbb750e702e89a51f6c1a6a4476088a99a3e936187a55a40e4fe0572656164730072f4bfc93119fea89f2bc548dae9769e5cb7d4e7e1d26436b0c56ae957adc0fe9e05726561647300737caa5ffce76f96ba4425d59cfd419f5f63cb173f01d5538343dced0981db21140572656164730074ebbeb27a809479c5711619c67759c9e5c185d1f46ff1a4e12d3d5843258d84ef0572656164730075e6705b6eff2bbb571b49e519e16f2611b11a5fee34283aae7a7ae3718ce311ee0572656164730076446ac44254968d6444c91e220142989046b410776bb445122afa586f1997199f0572656164730077f4ba2cc63320ec6ee90300b8e4de8aa759284ce519f4b96e70a331478e52810d0572656164730078fb58f8951c273b8f0096c7e409f3b61d7cd1652e780a88cc9cb26a31dc80266805726561647300794436ae319d74f4a8ca63e26e4a1f12429ebdcc27153b68b9b526b7e2e0f3963e057265616473007abbf92a15a2653b885ceee05ef88bea3713251f699bd8a4a0cfc9e57192e4c05a057265616473007b9f59fe66b6297de7d759b08cca507291fc068d5df3de18f72ea269bf5ae29208057265616473007c63b4f741830f0c82869c7a23f56f9214249dbe69be7e36da02a0e7452e8acc36057265616473007d0e54d91d416f9b6f081cbdf4e087ab0f976c101a1164c328ae05124066f77a4c057265616473007e19314b93d86fa3149d4c75ec806d648d4645edd53fc9dd6050637e0a9cba1f6b057265616473007f796a05ef973f0589298a41f809a772a6c304ea34f0cfdf28538b9d4871b958340572656164730080015a3a743fad8185558707e0ce11b223e6f3f84500a5b95421393dc1d6323a9258057265616473008101f5122831647c8464766e63faa748ed5fe358f3790059d77e4da24bee70ec228f057265616473008201f589de4497ce16a8daf31b581a67ddbecd9e49e6c96d19e7759afb066223acd50572656164730083012cd0234690f762f7451b578e79734a2aa4f660bc3e492215e9ec368e3ea1ce6505726561647300840185c24794716203ec6051e74614ef3cccd694bbf58850831fe884573f36cdbbc2057265616473008501a35b2690f934fe80f4fc21573f1779e3d0e93794b7430ed0cea5e63107e6009c057265616473008601dea7832bd98f7968e69ee34d0b00beee637fa9ce7061fd21deacece73c666ef2057265616473008701134a32d9dded6d200ae5f8655ffcab2260ce2b877954049843fe1d2eb9a2cd1d05726561647300');


--
-- Data for Name: settings; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.settings VALUES ('683e2de94c9d15475ffa657c', '{"lease": "19e73704b40cf4d20a7ec0e0", "max_payload": "5e51761a974aae6effafc56f", "job_types.echo": "33805fca7d9afca1d5dc55e7", "job_types.kept": "1b2b1a9f286326044364c5f0", "job_types.brief": "a79e86531196ac30ba56504c", "job_types.routed": "b6d449e88ce8cd85fed7dc74", "job_types.patient": "abc652edda923b44ed4fd388", "job_types.SAP-I-01": "c09290c19905a185e976b0ec", "housekeeping.restart": "a45597c2fb5927cc1ef548fe", "housekeeping.storage": "17a22f1401bdd725cdb612a8", "job_types.brief.archive": "e81f80342def92c0087e8951", "job_types.echo.attempts": "8bcb038e259b2598db0db126", "housekeeping.delete.cron": "8f145802687ea0168834658a", "job_types.kept.retention": "858dead4fa4cf76164e76620", "housekeeping.archive.cron": "d65a3e636fb6d9a2ae46b4d2", "housekeeping.recover.cron": "999d7ee4291ea82fe64ad6d7", "housekeeping.restart.cron": "20c5fbce3033c8c7830156b5", "job_types.brief.retention": "7aee1f9fb483bb9b31f621e9", "job_types.patient.backoff": "2151a0ba0dff3afa102e8cd6", "job_types.routed.priority": "2a441d0a40d322917f2e2182", "job_types.routed.processor": "300fc2642097097cd56c04ab", "job_types.routed.retention": "8954c5eaf4c3679876e8560b", "job_types.routed.unmatched": "060a0d1a5ac3b8097e794f3b", "job_types.SAP-I-01.retention": "07fca948e6754c72cdfa1dc1", "job_types.patient.max_backoff": "d4174986fa7d86d2fc602681", "job_types.routed.then[1].send": "ff02a70d938c6d7aa4044aa5", "job_types.routed.then[1].type": "04ebced040d8cdbad3afc928", "job_types.routed.then[2].send": "f7a6e1407a224db0475cb90f", "job_types.routed.then[2].type": "3933b89e57068ef2bd3d0307", "housekeeping.restart.max_restart": "5b1429b7f1a350bff88b76fa", "job_types.routed.attributes.order": "a8c3c682268c467180edc1a9", "job_types.routed.attributes.order.json": "a3106150690e953719bf4123"}', '2026-12-31 10:26:56.406034+00');


--
-- Data for Name: settings_key; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.settings_key VALUES (true, '\x473450555053465936504742575537344c4e323758494f524758');


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: upload_parts; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: awaited_follow_ups; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--



--
-- Data for Name: content_read_jobs; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8660-7722-be08-6bb4f8bacf16', 25);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8805-78fd-903d-b888f5934e2e', 52);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-889b-71f9-b2da-893c9c34af7b', 58);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-890e-7d6d-ac5c-e2d9a1546b96', 68);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-5c88-7052-8084-3f3e96c58b69', 100);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8660-7722-be08-6bb4f8bacf16', 101);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8662-7cb7-8440-db705e2eaf4d', 102);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8662-7cb7-8440-db705e2eaf4e', 103);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-86f7-7c29-a194-fb4bbbbee185', 104);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8729-7b03-b863-c9c190f4b000', 105);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8754-73b2-bd31-708ba88f8764', 106);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8791-7ac0-b3ed-213fd1fb619b', 107);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-87d9-74a1-90a9-4bad76bab6a3', 108);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-890e-7d6d-ac5c-e2d9a1546b96', 109);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8910-7952-8fda-fc616aafe3fb', 110);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8910-7952-8fda-fc616aafe3fc', 111);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8965-7e83-a740-e324f9db763a', 112);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8989-705b-8067-60833038ce29', 113);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-89a2-7f32-8d4d-32b705e348af', 114);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-89c4-70b3-8e93-01cb14f7180c', 115);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8a09-7c8e-a574-1a0421a6cd6c', 116);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8a3e-7520-897e-832ddf0d4115', 117);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8ac4-70ed-b6ff-93b723a88c40', 118);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8ae7-745c-abf1-6471f82d0a1f', 119);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8b5b-7736-804c-e53c62ed1c80', 120);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8b94-7bc0-b0e5-b43117e44ee6', 121);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8c17-7991-89fe-ca041eff02e9', 122);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8662-7cb7-8440-db705e2eaf4e', 123);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-890e-7d6d-ac5c-e2d9a1546b96', 124);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-89a2-7f32-8d4d-32b705e348af', 125);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-89c4-70b3-8e93-01cb14f7180c', 126);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8660-7722-be08-6bb4f8bacf16', 127);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8791-7ac0-b3ed-213fd1fb619b', 128);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8754-73b2-bd31-708ba88f8764', 128);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8910-7952-8fda-fc616aafe3fb', 129);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8662-7cb7-8440-db705e2eaf4d', 130);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8910-7952-8fda-fc616aafe3fc', 131);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8ac4-70ed-b6ff-93b723a88c40', 132);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-87d9-74a1-90a9-4bad76bab6a3', 133);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8965-7e83-a740-e324f9db763a', 134);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cba3-8a09-7c8e-a574-1a0421a6cd6c', 135);


--
-- Data for Name: content_read_scopes; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--



--
-- Data for Name: content_reads; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.content_reads VALUES (25, '2026-12-31 10:27:01.469929+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (52, '2026-12-31 10:27:01.874696+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (58, '2026-12-31 10:27:02.014729+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (68, '2026-12-31 10:27:02.093344+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (100, '2026-12-31 10:27:02.828315+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (101, '2026-12-31 10:27:02.846903+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (102, '2026-12-31 10:27:02.878607+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (103, '2026-12-31 10:27:02.89851+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (104, '2026-12-31 10:27:02.930262+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (105, '2026-12-31 10:27:02.950982+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (106, '2026-12-31 10:27:02.973961+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (107, '2026-12-31 10:27:03.005729+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (108, '2026-12-31 10:27:03.029685+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (109, '2026-12-31 10:27:03.053349+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (110, '2026-12-31 10:27:03.075912+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (111, '2026-12-31 10:27:03.107687+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (112, '2026-12-31 10:27:03.130429+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (113, '2026-12-31 10:27:03.153513+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (114, '2026-12-31 10:27:03.186367+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (115, '2026-12-31 10:27:03.205869+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (116, '2026-12-31 10:27:03.229183+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (117, '2026-12-31 10:27:03.26082+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (118, '2026-12-31 10:27:03.283446+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (119, '2026-12-31 10:27:03.307092+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (120, '2026-12-31 10:27:03.33976+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (121, '2026-12-31 10:27:03.356499+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (122, '2026-12-31 10:27:03.387578+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (123, '2026-12-31 10:27:03.408377+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (124, '2026-12-31 10:27:03.428371+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (125, '2026-12-31 10:27:03.44819+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (126, '2026-12-31 10:27:03.484475+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (127, '2026-12-31 10:27:03.504791+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (128, '2026-12-31 10:27:03.525287+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (129, '2026-12-31 10:27:03.562865+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (130, '2026-12-31 10:27:03.59102+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (131, '2026-12-31 10:27:03.608188+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (132, '2026-12-31 10:27:03.630844+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (133, '2026-12-31 10:27:03.67183+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (134, '2026-12-31 10:27:03.679926+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (135, '2026-12-31 10:27:03.718887+00', 'anonymous');


--
-- Data for Name: flow_counts; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.flow_counts VALUES (1, 1798712821, 1, 'echo', 'follow-up', 'routed');
INSERT INTO jobledger_jobs_1.flow_counts VALUES (1, 1798712821, 1, 'kept', 'follow-up', 'routed');
INSERT INTO jobledger_jobs_1.flow_counts VALUES (3600, 1798711200, 2, 'echo', 'follow-up', 'routed');
INSERT INTO jobledger_jobs_1.flow_counts VALUES (0, 0, 2, 'echo', 'follow-up', 'routed');
INSERT INTO jobledger_jobs_1.flow_counts VALUES (3600, 1798711200, 2, 'kept', 'follow-up', 'routed');
INSERT INTO jobledger_jobs_1.flow_counts VALUES (1, 1798712822, 1, 'kept', 'follow-up', 'routed');
INSERT INTO jobledger_jobs_1.flow_counts VALUES (0, 0, 2, 'kept', 'follow-up', 'routed');
INSERT INTO jobledger_jobs_1.flow_counts VALUES (1, 1798712822, 1, 'echo', 'follow-up', 'routed');


--
-- Data for Name: job_activity; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798712810, 1, 0, 0, 0, 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 12, 4, 2, 1, 698521, 687704, '{2,4,1,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 5436, 2155, '{5,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798711200, 12, 4, 2, 1, 698521, 687704, '{2,4,1,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 5436, 2155, '{5,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798712760, 1, 0, 0, 0, 687704, 687704, '{0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798712811, 0, 0, 0, 0, 687704, 687704, '{0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798712821, 1, 1, 0, 0, 999, 999, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 988, 988, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'routed');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 2, 2, 0, 0, 2098, 1099, '{1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 1476, 988, '{2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'routed');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798711200, 2, 2, 0, 0, 2098, 1099, '{1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 1476, 988, '{2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'routed');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798712821, 1, 1, 0, 0, 2896, 2896, '{0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 602, 602, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798712820, 2, 2, 0, 0, 2098, 1099, '{1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 1476, 988, '{2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'routed');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 5, 5, 0, 0, 9022, 2896, '{1,3,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 5798, 2755, '{3,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798711200, 5, 5, 0, 0, 9022, 2896, '{1,3,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 5798, 2755, '{3,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798712821, 4, 4, 0, 0, 8041, 2896, '{0,3,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 5336, 2755, '{2,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798712820, 11, 4, 2, 1, 10817, 2896, '{2,4,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 5436, 2155, '{5,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798712820, 5, 5, 0, 0, 9022, 2896, '{1,3,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 5798, 2755, '{3,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798712820, 1, 1, 0, 0, 1091, 1091, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 348, 348, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'brief');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798712821, 1, 1, 0, 0, 1091, 1091, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 348, 348, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'brief');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798711200, 3, 3, 0, 0, 3654, 1407, '{0,3,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 16975, 10579, '{0,1,1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'SAP-I-01');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798712820, 3, 3, 0, 0, 3654, 1407, '{0,3,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 16975, 10579, '{0,1,1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'SAP-I-01');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 3, 3, 0, 0, 3654, 1407, '{0,3,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 16975, 10579, '{0,1,1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'SAP-I-01');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798712821, 2, 2, 0, 0, 2247, 1152, '{0,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 13069, 10579, '{0,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'SAP-I-01');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 1, 1, 0, 0, 1091, 1091, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 348, 348, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'brief');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798711200, 1, 1, 0, 0, 1091, 1091, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 348, 348, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'brief');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 1, 1, 0, 0, 1390, 1390, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 41276, 41276, '{0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.archive');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798711200, 1, 1, 0, 0, 1390, 1390, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 41276, 41276, '{0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.archive');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798712820, 1, 1, 0, 0, 1390, 1390, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 41276, 41276, '{0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.archive');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798712821, 1, 1, 0, 0, 1390, 1390, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 41276, 41276, '{0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.archive');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798712822, 10, 3, 2, 1, 7921, 1711, '{2,4,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 4834, 2155, '{4,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798712821, 1, 1, 0, 0, 1625, 1625, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 51937, 51937, '{0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.delete');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 1, 1, 0, 0, 1625, 1625, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 51937, 51937, '{0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.delete');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798711200, 1, 1, 0, 0, 1625, 1625, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 51937, 51937, '{0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.delete');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798712820, 1, 1, 0, 0, 1625, 1625, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 51937, 51937, '{0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.delete');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798712822, 1, 1, 0, 0, 1099, 1099, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 488, 488, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'routed');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798712822, 1, 1, 0, 0, 981, 981, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 462, 462, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798712822, 1, 1, 0, 0, 1407, 1407, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 3906, 3906, '{0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'SAP-I-01');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798712820, 1, 0, 1, 0, 1791, 1791, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 725, 725, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'patient');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798712822, 1, 0, 1, 0, 1791, 1791, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 725, 725, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'patient');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 1, 0, 1, 0, 1791, 1791, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 725, 725, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'patient');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798711200, 1, 0, 1, 0, 1791, 1791, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 725, 725, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'patient');


--
-- Data for Name: job_counts; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 5, 'kept', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798711200, 5, 'kept', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798711200, 1, 'echo', 'BLACKLISTED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798712810, 1, 'echo', 'BLACKLISTED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'BLACKLISTED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798712821, 1, 'routed', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798712821, 1, 'echo', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798711200, 2, 'routed', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 2, 'routed', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 4, 'echo', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798711200, 4, 'echo', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798711200, 3, 'SAP-I-01', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 3, 'SAP-I-01', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798712821, 2, 'SAP-I-01', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798712821, 4, 'kept', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798712821, 1, 'jobledger.archive', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'jobledger.archive', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798711200, 2, 'echo', 'QUEUED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798712822, 2, 'echo', 'QUEUED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798711200, 1, 'jobledger.archive', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 2, 'echo', 'QUEUED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798711200, 1, 'jobledger.delete', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798712821, 1, 'jobledger.delete', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'jobledger.delete', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798712822, 1, 'routed', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798712822, 1, 'kept', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798712822, 3, 'echo', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798712822, 1, 'SAP-I-01', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798712822, 1, 'echo', 'ARCHIVED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'ARCHIVED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798711200, 1, 'echo', 'ARCHIVED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798712822, 1, 'echo', 'FAILED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'FAILED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798711200, 1, 'echo', 'FAILED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798711200, 1, 'patient', 'RETRYING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798712822, 1, 'patient', 'RETRYING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'patient', 'RETRYING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798712822, 1, 'echo', 'RUNNING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'RUNNING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798711200, 1, 'echo', 'RUNNING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798711200, 1, 'echo', 'DISPATCHED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798712822, 1, 'echo', 'DISPATCHED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'DISPATCHED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798711200, 1, 'echo', 'CREATED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798712822, 1, 'echo', 'CREATED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'CREATED', '');


--
-- Data for Name: job_delays; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--



--
-- Data for Name: job_links; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.job_links VALUES (19, 1, '01a2cba3-8662-7cb7-8440-db705e2eaf4d', '01a2cba3-8660-7722-be08-6bb4f8bacf16', '01a2cba3-8660-7722-be08-6bb4f8bacf16', NULL, NULL, 'routed');
INSERT INTO jobledger_jobs_1.job_links VALUES (20, 1, '01a2cba3-8662-7cb7-8440-db705e2eaf4e', '01a2cba3-8660-7722-be08-6bb4f8bacf16', '01a2cba3-8660-7722-be08-6bb4f8bacf16', NULL, NULL, 'routed');
INSERT INTO jobledger_jobs_1.job_links VALUES (62, 1, '01a2cba3-8910-7952-8fda-fc616aafe3fb', '01a2cba3-890e-7d6d-ac5c-e2d9a1546b96', '01a2cba3-890e-7d6d-ac5c-e2d9a1546b96', NULL, NULL, 'routed');
INSERT INTO jobledger_jobs_1.job_links VALUES (63, 1, '01a2cba3-8910-7952-8fda-fc616aafe3fc', '01a2cba3-890e-7d6d-ac5c-e2d9a1546b96', '01a2cba3-890e-7d6d-ac5c-e2d9a1546b96', NULL, NULL, 'routed');


--
-- Data for Name: job_origins; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.job_origins VALUES (5, '2026-12-31 10:26:50.632511+00', 3, '01a2cba3-5c88-7052-8084-3f3e96c58b69', 'echo', 'blacklisted', NULL, 'anonymous', 'payload.txt', 'text/plain', NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (16, '2026-12-31 10:27:01.34498+00', 2129, '01a2cba3-8660-7722-be08-6bb4f8bacf16', 'routed', 'order-4711', NULL, 'anonymous', 'payload.txt', 'text/plain', '{"order": "4711"}', NULL, NULL, NULL, 3);
INSERT INTO jobledger_jobs_1.job_origins VALUES (19, '2026-12-31 10:27:01.422749+00', 2129, '01a2cba3-8662-7cb7-8440-db705e2eaf4d', 'kept', 'kept:order-4711', NULL, 'node:node-1', NULL, 'text/plain', '{"order": "4711"}', NULL, NULL, NULL, 3);
INSERT INTO jobledger_jobs_1.job_origins VALUES (20, '2026-12-31 10:27:01.422749+00', 2129, '01a2cba3-8662-7cb7-8440-db705e2eaf4e', 'echo', 'echo:order-4711', NULL, 'node:node-1', NULL, 'text/plain', '{"order": "4711"}', NULL, NULL, NULL, 3);
INSERT INTO jobledger_jobs_1.job_origins VALUES (26, '2026-12-31 10:27:01.496175+00', 10, '01a2cba3-86f7-7c29-a194-fb4bbbbee185', 'kept', 'cold', NULL, 'anonymous', 'payload.txt', 'text/plain', NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (29, '2026-12-31 10:27:01.547731+00', 42000, '01a2cba3-8729-7b03-b863-c9c190f4b000', 'kept', 'cold', '{cold,cold-unit}', 'anonymous', 'payload.txt', 'text/plain', NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (34, '2026-12-31 10:27:01.593219+00', 1006, '01a2cba3-8754-73b2-bd31-708ba88f8764', 'SAP-I-01', 'PUMP-1', NULL, 'anonymous', 'payload.txt', 'text/plain', '{"idoc": "3625290748854746", "sender": "PRDCLNT200"}', NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (37, '2026-12-31 10:27:01.65008+00', 1006, '01a2cba3-8791-7ac0-b3ed-213fd1fb619b', 'SAP-I-01', 'PUMP-1', NULL, 'anonymous', 'payload.txt', 'text/plain', '{"idoc": "3625290748854747", "sender": "PRDCLNT200"}', NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (43, '2026-12-31 10:27:01.721685+00', 8, '01a2cba3-87d9-74a1-90a9-4bad76bab6a3', 'kept', 'held', NULL, 'anonymous', 'payload.txt', 'text/plain', NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (48, '2026-12-31 10:27:01.766444+00', 0, '01a2cba3-8805-78fd-903d-b888f5934e2e', 'jobledger.archive', 'jobledger.retention', NULL, 'anonymous', 'schedule jobledger.archive', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (54, '2026-12-31 10:27:01.915876+00', 0, '01a2cba3-889b-71f9-b2da-893c9c34af7b', 'jobledger.delete', 'jobledger.retention', NULL, 'anonymous', 'schedule jobledger.delete', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (59, '2026-12-31 10:27:02.031223+00', 2129, '01a2cba3-890e-7d6d-ac5c-e2d9a1546b96', 'routed', 'order-4712', NULL, 'anonymous', 'payload.txt', 'text/plain', '{"order": "4712"}', NULL, NULL, NULL, 3);
INSERT INTO jobledger_jobs_1.job_origins VALUES (62, '2026-12-31 10:27:02.034473+00', 2129, '01a2cba3-8910-7952-8fda-fc616aafe3fb', 'kept', 'kept:order-4712', NULL, 'node:node-1', NULL, 'text/plain', '{"order": "4712"}', NULL, NULL, NULL, 3);
INSERT INTO jobledger_jobs_1.job_origins VALUES (63, '2026-12-31 10:27:02.034473+00', 2129, '01a2cba3-8910-7952-8fda-fc616aafe3fc', 'echo', 'echo:order-4712', NULL, 'node:node-1', NULL, 'text/plain', '{"order": "4712"}', NULL, NULL, NULL, 3);
INSERT INTO jobledger_jobs_1.job_origins VALUES (69, '2026-12-31 10:27:02.118179+00', 4, '01a2cba3-8965-7e83-a740-e324f9db763a', 'echo', 'succeeded', NULL, 'anonymous', 'payload.txt', 'text/plain', NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (72, '2026-12-31 10:27:02.155243+00', 72000, '01a2cba3-8989-705b-8067-60833038ce29', 'echo', 'succeeded', NULL, 'anonymous', 'payload.txt', 'text/plain', NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (75, '2026-12-31 10:27:02.179284+00', 1006, '01a2cba3-89a2-7f32-8d4d-32b705e348af', 'SAP-I-01', 'PUMP-2', NULL, 'anonymous', 'payload.txt', 'text/plain', '{"idoc": "3621992213970113", "sender": "PRDCLNT200"}', NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (78, '2026-12-31 10:27:02.212481+00', 4, '01a2cba3-89c4-70b3-8e93-01cb14f7180c', 'echo', 'archived', NULL, 'anonymous', 'payload.txt', 'text/plain', NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (82, '2026-12-31 10:27:02.282172+00', 4, '01a2cba3-8a09-7c8e-a574-1a0421a6cd6c', 'echo', 'failed', NULL, 'anonymous', 'payload.txt', 'text/plain', NULL, NULL, NULL, 85, NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (86, '2026-12-31 10:27:02.334716+00', 16, '01a2cba3-8a3e-7520-897e-832ddf0d4115', 'echo', 'failed', NULL, 'anonymous', 'payload.txt', 'text/plain', NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (88, '2026-12-31 10:27:02.468413+00', 4, '01a2cba3-8ac4-70ed-b6ff-93b723a88c40', 'patient', 'retrying', NULL, 'anonymous', 'payload.txt', 'text/plain', NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (91, '2026-12-31 10:27:02.503541+00', 6, '01a2cba3-8ae7-745c-abf1-6471f82d0a1f', 'echo', 'failed', '{failed,retrying}', 'anonymous', 'payload.txt', 'text/plain', NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (93, '2026-12-31 10:27:02.619856+00', 4, '01a2cba3-8b5b-7736-804c-e53c62ed1c80', 'echo', 'running', NULL, 'anonymous', 'payload.txt', 'text/plain', NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (96, '2026-12-31 10:27:02.677017+00', 11, '01a2cba3-8b94-7bc0-b0e5-b43117e44ee6', 'echo', 'dispatched', NULL, 'anonymous', 'payload.txt', 'text/plain', NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (99, '2026-12-31 10:27:02.807849+00', 7, '01a2cba3-8c17-7991-89fe-ca041eff02e9', 'echo', 'created', NULL, 'anonymous', 'payload.txt', 'text/plain', NULL, NULL, NULL, NULL, NULL);


--
-- Data for Name: job_places; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.job_places VALUES ('cold', 29, false, 33);
INSERT INTO jobledger_jobs_1.job_places VALUES ('cold-unit', 29, true, 33);
INSERT INTO jobledger_jobs_1.job_places VALUES ('failed', 91, false, 9223372036854775807);
INSERT INTO jobledger_jobs_1.job_places VALUES ('retrying', 91, true, 9223372036854775807);


--
-- Data for Name: job_terms; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.job_terms VALUES (16, -391494537, 'order', '4711');
INSERT INTO jobledger_jobs_1.job_terms VALUES (19, -391494537, 'order', '4711');
INSERT INTO jobledger_jobs_1.job_terms VALUES (20, -391494537, 'order', '4711');
INSERT INTO jobledger_jobs_1.job_terms VALUES (34, -615995562, 'sender', 'prdclnt200');
INSERT INTO jobledger_jobs_1.job_terms VALUES (34, 844111210, 'idoc', '3625290748854746');
INSERT INTO jobledger_jobs_1.job_terms VALUES (37, -615995562, 'sender', 'prdclnt200');
INSERT INTO jobledger_jobs_1.job_terms VALUES (37, 1163341308, 'idoc', '3625290748854747');
INSERT INTO jobledger_jobs_1.job_terms VALUES (59, 1906513357, 'order', '4712');
INSERT INTO jobledger_jobs_1.job_terms VALUES (62, 1906513357, 'order', '4712');
INSERT INTO jobledger_jobs_1.job_terms VALUES (63, 1906513357, 'order', '4712');
INSERT INTO jobledger_jobs_1.job_terms VALUES (75, -615995562, 'sender', 'prdclnt200');
INSERT INTO jobledger_jobs_1.job_terms VALUES (75, -1332709388, 'idoc', '3621992213970113');


--
-- Data for Name: jobs_finished; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.jobs_finished VALUES (16, 17, NULL, 18, NULL, NULL, NULL, '2026-12-31 10:27:01.345979+00', '2026-12-31 10:27:01.346967+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, 2, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (19, 21, NULL, 23, NULL, NULL, NULL, '2026-12-31 10:27:01.425645+00', '2026-12-31 10:27:01.426247+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (20, 22, NULL, 24, NULL, NULL, NULL, '2026-12-31 10:27:01.425645+00', '2026-12-31 10:27:01.426247+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (26, 27, NULL, 28, NULL, NULL, NULL, '2026-12-31 10:27:01.4973+00', '2026-12-31 10:27:01.500055+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (29, NULL, NULL, 33, NULL, NULL, NULL, '2026-12-31 10:27:01.550202+00', '2026-12-31 10:27:01.551767+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, '{29,30,31,32,33}', NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (34, 35, NULL, 36, NULL, NULL, NULL, '2026-12-31 10:27:01.594314+00', '2026-12-31 10:27:01.604893+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (37, 38, NULL, 39, NULL, NULL, NULL, '2026-12-31 10:27:01.651232+00', '2026-12-31 10:27:01.653722+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (43, 44, NULL, 45, NULL, NULL, NULL, '2026-12-31 10:27:01.723234+00', '2026-12-31 10:27:01.723648+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (48, 49, NULL, 51, NULL, NULL, NULL, '2026-12-31 10:27:01.767834+00', '2026-12-31 10:27:01.80911+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (54, 55, NULL, 57, NULL, NULL, NULL, '2026-12-31 10:27:01.917501+00', '2026-12-31 10:27:01.969438+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (59, 60, NULL, 61, NULL, NULL, NULL, '2026-12-31 10:27:02.032322+00', '2026-12-31 10:27:02.03281+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, 2, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (62, 64, NULL, 66, NULL, NULL, NULL, '2026-12-31 10:27:02.035454+00', '2026-12-31 10:27:02.035916+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (63, 65, NULL, 67, NULL, NULL, NULL, '2026-12-31 10:27:02.035454+00', '2026-12-31 10:27:02.035916+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (69, 70, NULL, 71, NULL, NULL, NULL, '2026-12-31 10:27:02.119687+00', '2026-12-31 10:27:02.120345+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (72, 73, NULL, 74, NULL, NULL, NULL, '2026-12-31 10:27:02.156183+00', '2026-12-31 10:27:02.158338+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (75, 76, NULL, 77, NULL, NULL, NULL, '2026-12-31 10:27:02.180691+00', '2026-12-31 10:27:02.184597+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (78, 79, 80, 81, NULL, NULL, NULL, '2026-12-31 10:27:02.213625+00', '2026-12-31 10:27:02.266815+00', 1, NULL, NULL, 'ARCHIVED', 'node-2', 'the processor of echo returned an error', 'the part is missing', NULL, NULL, NULL, NULL);


--
-- Data for Name: jobs_unfinished; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (5, 15, 0, 0, 3, '2026-12-31 10:26:56.326511+00', 2, 0, 0, 'BLACKLISTED', 'node-2', 'the job''s node died 2 times while running it, the last time with no other job beside it', '{5,7,11,15}', NULL, '2026-12-31 10:26:50.632511+00', '01a2cba3-5c88-7052-8084-3f3e96c58b69', 222, 'echo', 'blacklisted', NULL, '2026-12-31 10:27:01.327141+00', 'the job''s node died # times while running it, the last time with no other job beside it', '{"node":"node-2","startedAt":11,"attempt":2,"deaths":2,"diedOn":["679e393438a59003","454cfeb950b73d4b"],"error":"the job''s node died 2 times while running it, the last time with no other job beside it","summary":"the job''s node died 2 times while running it, the last time with no other job beside it"}', 'the job''s node died 2 times while running it, the last time with no other job beside it', false, NULL, false, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (82, 85, 0, 85, 6, '2026-12-31 10:27:02.283809+00', 1, 0, 1, 'FAILED', 'node-2', 'the processor of echo returned an error', '{82,83,84,85}', NULL, '2026-12-31 10:27:02.282172+00', '01a2cba3-8a09-7c8e-a574-1a0421a6cd6c', 55, 'echo', 'failed', NULL, '2026-12-31 10:27:02.284479+00', 'the processor of echo returned an error', '{"edits":1,"editedAt":85,"indexedAt":85,"node":"node-2","startedAt":83,"attempt":1,"failures":1,"error":"the part is missing","summary":"the processor of echo returned an error"}', 'the part is missing', false, NULL, false, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (86, 87, 0, 0, 16, NULL, 0, 0, 0, 'QUEUED', NULL, NULL, '{86,87}', NULL, '2026-12-31 10:27:02.334716+00', '01a2cba3-8a3e-7520-897e-832ddf0d4115', 55, 'echo', 'failed', NULL, NULL, NULL, NULL, NULL, false, NULL, false, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (88, 90, 0, 0, 4, '2026-12-31 10:27:02.470204+00', 1, 0, 0, 'RETRYING', 'node-2', 'the processor of patient returned an error', '{88,89,90}', NULL, '2026-12-31 10:27:02.468413+00', '01a2cba3-8ac4-70ed-b6ff-93b723a88c40', 211, 'patient', 'retrying', NULL, '2026-12-31 10:27:02.470929+00', 'the processor of patient returned an error', '{"notBefore":"2027-01-30T10:27:02.470326Z","node":"node-2","startedAt":89,"attempt":1,"failures":1,"error":"the part is missing","summary":"the processor of patient returned an error"}', 'the part is missing', true, NULL, false, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (91, 92, 0, 0, 6, NULL, 0, 0, 0, 'QUEUED', NULL, NULL, '{91,92}', NULL, '2026-12-31 10:27:02.503541+00', '01a2cba3-8ae7-745c-abf1-6471f82d0a1f', 55, 'echo', 'failed', '{failed,retrying}', NULL, NULL, '{}', NULL, false, NULL, false, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (93, 94, 0, 0, 4, '2026-12-31 10:27:02.621567+00', 1, 0, 0, 'RUNNING', 'node-2', NULL, '{93,94}', NULL, '2026-12-31 10:27:02.619856+00', '01a2cba3-8b5b-7736-804c-e53c62ed1c80', 145, 'echo', 'running', NULL, NULL, NULL, '{"node":"node-2","run":"62044379fe8c2a04","startedAt":94,"attempt":1}', NULL, false, NULL, false, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (96, 97, 0, 0, 11, NULL, 0, 0, 0, 'DISPATCHED', 'node-2', NULL, '{96,97}', NULL, '2026-12-31 10:27:02.677017+00', '01a2cba3-8b94-7bc0-b0e5-b43117e44ee6', 176, 'echo', 'dispatched', NULL, NULL, NULL, '{"node":"node-2"}', NULL, false, NULL, false, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (99, 99, 0, 0, 7, NULL, 0, 0, 0, 'CREATED', NULL, NULL, '{99}', NULL, '2026-12-31 10:27:02.807849+00', '01a2cba3-8c17-7991-89fe-ca041eff02e9', 19, 'echo', 'created', NULL, NULL, NULL, NULL, NULL, false, NULL, false, NULL, NULL);


--
-- Data for Name: operator_actions; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.operator_actions VALUES (1, 1, '2026-12-31 10:26:50.476953+00', NULL, 'configuration', 'ConfigurationChanged', 'node:node-1');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (46, 1, '2026-12-31 10:27:01.742905+00', NULL, 'holds', 'QueueHeld', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (48, 1, '2026-12-31 10:27:01.766444+00', '01a2cba3-8805-78fd-903d-b888f5934e2e', 'queue-jobledger.retention', 'JobCreated', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (53, 1, '2026-12-31 10:27:01.899225+00', NULL, 'actions', 'AuditKeyRotated', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (54, 1, '2026-12-31 10:27:01.915876+00', '01a2cba3-889b-71f9-b2da-893c9c34af7b', 'queue-jobledger.retention', 'JobCreated', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (81, 1, '2026-12-31 10:27:02.266815+00', '01a2cba3-89c4-70b3-8e93-01cb14f7180c', 'queue-archived', 'JobArchived', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (85, 1, '2026-12-31 10:27:02.318628+00', '01a2cba3-8a09-7c8e-a574-1a0421a6cd6c', 'queue-failed', 'JobEdited', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (95, 1, '2026-12-31 10:27:02.655758+00', NULL, 'control', 'Paused', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (98, 1, '2026-12-31 10:27:02.792856+00', NULL, 'control', 'Paused', 'anonymous');


--
-- Data for Name: queues; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.queues VALUES ('blacklisted', 1, 1, 'the job''s node died # times while running it, the last time with no other job beside it', '2026-12-31 10:27:01.327141+00');
INSERT INTO jobledger_jobs_1.queues VALUES ('order-4711', 1, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('echo:order-4711', 1, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('kept:order-4711', 1, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('cold', 2, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('cold-unit', 1, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('PUMP-1', 2, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('held', 1, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('jobledger.retention', 2, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('echo:order-4712', 1, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('kept:order-4712', 1, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('order-4712', 1, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('succeeded', 2, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('PUMP-2', 1, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('archived', 1, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('failed', 3, 3, 'the processor of echo returned an error', '2026-12-31 10:27:02.284479+00');
INSERT INTO jobledger_jobs_1.queues VALUES ('retrying', 2, 2, 'the processor of patient returned an error', '2026-12-31 10:27:02.470929+00');
INSERT INTO jobledger_jobs_1.queues VALUES ('running', 1, 1, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('dispatched', 1, 1, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('created', 1, 1, NULL, NULL);


--
-- Name: aleaud_documents_number_seq; Type: SEQUENCE SET; Schema: jobledger; Owner: -
--

SELECT pg_catalog.setval('jobledger.aleaud_documents_number_seq', 1, false);


--
-- Name: alert_messages_number_seq; Type: SEQUENCE SET; Schema: jobledger; Owner: -
--

SELECT pg_catalog.setval('jobledger.alert_messages_number_seq', 1, false);


--
-- Name: blobs_number_seq; Type: SEQUENCE SET; Schema: jobledger; Owner: -
--

SELECT pg_catalog.setval('jobledger.blobs_number_seq', 9, true);


--
-- Name: outbox_number_seq; Type: SEQUENCE SET; Schema: jobledger; Owner: -
--

SELECT pg_catalog.setval('jobledger.outbox_number_seq', 1, false);


--
-- Name: refused_messages_number_seq; Type: SEQUENCE SET; Schema: jobledger; Owner: -
--

SELECT pg_catalog.setval('jobledger.refused_messages_number_seq', 1, false);


--
-- Name: agents agents_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.agents
    ADD CONSTRAINT agents_pkey PRIMARY KEY (name);


--
-- Name: aleaud_arrivals aleaud_arrivals_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.aleaud_arrivals
    ADD CONSTRAINT aleaud_arrivals_pkey PRIMARY KEY (first_job);


--
-- Name: aleaud_cursor aleaud_cursor_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.aleaud_cursor
    ADD CONSTRAINT aleaud_cursor_pkey PRIMARY KEY (only_row);


--
-- Name: aleaud_documents aleaud_documents_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.aleaud_documents
    ADD CONSTRAINT aleaud_documents_pkey PRIMARY KEY (number);


--
-- Name: aleaud_idocs aleaud_idocs_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.aleaud_idocs
    ADD CONSTRAINT aleaud_idocs_pkey PRIMARY KEY (job_type, identity);


--
-- Name: aleaud_jobs aleaud_jobs_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.aleaud_jobs
    ADD CONSTRAINT aleaud_jobs_pkey PRIMARY KEY (id);


--
-- Name: alert_messages alert_messages_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.alert_messages
    ADD CONSTRAINT alert_messages_pkey PRIMARY KEY (number);


--
-- Name: alerts alerts_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (kind, cause);


--
-- Name: batches batches_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (appender, number);


--
-- Name: blob_holders blob_holders_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.blob_holders
    ADD CONSTRAINT blob_holders_pkey PRIMARY KEY (job, blob);


--
-- Name: blob_pieces blob_pieces_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.blob_pieces
    ADD CONSTRAINT blob_pieces_pkey PRIMARY KEY (sha256, piece);


--
-- Name: blobs blobs_number_key; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.blobs
    ADD CONSTRAINT blobs_number_key UNIQUE (number);


--
-- Name: blobs blobs_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.blobs
    ADD CONSTRAINT blobs_pkey PRIMARY KEY (sha256);


--
-- Name: channels channels_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.channels
    ADD CONSTRAINT channels_pkey PRIMARY KEY (kind, name, node);


--
-- Name: cold_blobs cold_blobs_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.cold_blobs
    ADD CONSTRAINT cold_blobs_pkey PRIMARY KEY (sha256, event);


--
-- Name: cold_blocks cold_blocks_event_start_key; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.cold_blocks
    ADD CONSTRAINT cold_blocks_event_start_key UNIQUE (event, start);


--
-- Name: cold_blocks cold_blocks_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.cold_blocks
    ADD CONSTRAINT cold_blocks_pkey PRIMARY KEY (id);


--
-- Name: cold_files cold_files_name_key; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.cold_files
    ADD CONSTRAINT cold_files_name_key UNIQUE (name);


--
-- Name: cold_files cold_files_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.cold_files
    ADD CONSTRAINT cold_files_pkey PRIMARY KEY ("position");


--
-- Name: cold_ranges cold_ranges_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.cold_ranges
    ADD CONSTRAINT cold_ranges_pkey PRIMARY KEY (first);


--
-- Name: cold_streams cold_streams_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.cold_streams
    ADD CONSTRAINT cold_streams_pkey PRIMARY KEY (stream, last);


--
-- Name: commits commits_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.commits
    ADD CONSTRAINT commits_pkey PRIMARY KEY ("position");


--
-- Name: damaged_generations damaged_generations_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.damaged_generations
    ADD CONSTRAINT damaged_generations_pkey PRIMARY KEY (projection, number);


--
-- Name: dropped_packets dropped_packets_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.dropped_packets
    ADD CONSTRAINT dropped_packets_pkey PRIMARY KEY (sha256, job_type);


--
-- Name: election election_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.election
    ADD CONSTRAINT election_pkey PRIMARY KEY (one);


--
-- Name: eras eras_number_key; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.eras
    ADD CONSTRAINT eras_number_key UNIQUE (number);


--
-- Name: eras eras_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.eras
    ADD CONSTRAINT eras_pkey PRIMARY KEY (id);


--
-- Name: expectations expectations_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.expectations
    ADD CONSTRAINT expectations_pkey PRIMARY KEY (type);


--
-- Name: forgotten_commits forgotten_commits_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.forgotten_commits
    ADD CONSTRAINT forgotten_commits_pkey PRIMARY KEY ("position");


--
-- Name: generations generations_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.generations
    ADD CONSTRAINT generations_pkey PRIMARY KEY (projection, number);


--
-- Name: idempotency_keys idempotency_keys_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (hash);


--
-- Name: identity identity_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.identity
    ADD CONSTRAINT identity_pkey PRIMARY KEY (one);


--
-- Name: leases leases_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (run);


--
-- Name: losses losses_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.losses
    ADD CONSTRAINT losses_pkey PRIMARY KEY (era);


--
-- Name: markers markers_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.markers
    ADD CONSTRAINT markers_pkey PRIMARY KEY (stream);


--
-- Name: materials materials_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.materials
    ADD CONSTRAINT materials_pkey PRIMARY KEY (number);


--
-- Name: migrations migrations_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (owner, version);


--
-- Name: node_deaths node_deaths_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.node_deaths
    ADD CONSTRAINT node_deaths_pkey PRIMARY KEY (node);


--
-- Name: outbox outbox_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (number);


--
-- Name: packet_suspects packet_suspects_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.packet_suspects
    ADD CONSTRAINT packet_suspects_pkey PRIMARY KEY ("position");


--
-- Name: permits permits_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.permits
    ADD CONSTRAINT permits_pkey PRIMARY KEY (one);


--
-- Name: purge_progress purge_progress_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.purge_progress
    ADD CONSTRAINT purge_progress_pkey PRIMARY KEY (one);


--
-- Name: purge_remainders purge_remainders_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.purge_remainders
    ADD CONSTRAINT purge_remainders_pkey PRIMARY KEY (stream);


--
-- Name: queue_renaming queue_renaming_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.queue_renaming
    ADD CONSTRAINT queue_renaming_pkey PRIMARY KEY (one);


--
-- Name: queue_rules queue_rules_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.queue_rules
    ADD CONSTRAINT queue_rules_pkey PRIMARY KEY (type, rule, program);


--
-- Name: refused_messages refused_messages_number_key; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.refused_messages
    ADD CONSTRAINT refused_messages_number_key UNIQUE (number);


--
-- Name: refused_messages refused_messages_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.refused_messages
    ADD CONSTRAINT refused_messages_pkey PRIMARY KEY (id);


--
-- Name: refused_totals refused_totals_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.refused_totals
    ADD CONSTRAINT refused_totals_pkey PRIMARY KEY (one);


--
-- Name: relay_checkpoints relay_checkpoints_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.relay_checkpoints
    ADD CONSTRAINT relay_checkpoints_pkey PRIMARY KEY (name);


--
-- Name: restores restores_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.restores
    ADD CONSTRAINT restores_pkey PRIMARY KEY (lost_through);


--
-- Name: schedule_cursors schedule_cursors_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.schedule_cursors
    ADD CONSTRAINT schedule_cursors_pkey PRIMARY KEY (name);


--
-- Name: seal_handovers seal_handovers_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.seal_handovers
    ADD CONSTRAINT seal_handovers_pkey PRIMARY KEY (number);


--
-- Name: seal_head seal_head_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.seal_head
    ADD CONSTRAINT seal_head_pkey PRIMARY KEY (one);


--
-- Name: seal_parts seal_parts_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.seal_parts
    ADD CONSTRAINT seal_parts_pkey PRIMARY KEY (seal, start);


--
-- Name: seal_refusals seal_refusals_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.seal_refusals
    ADD CONSTRAINT seal_refusals_pkey PRIMARY KEY (node);


--
-- Name: seals seals_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.seals
    ADD CONSTRAINT seals_pkey PRIMARY KEY (number);


--
-- Name: settings_key settings_key_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.settings_key
    ADD CONSTRAINT settings_key_pkey PRIMARY KEY (one);


--
-- Name: settings settings_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (digest);


--
-- Name: tokens tokens_hash_key; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.tokens
    ADD CONSTRAINT tokens_hash_key UNIQUE (hash);


--
-- Name: tokens tokens_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (name);


--
-- Name: upload_parts upload_parts_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.upload_parts
    ADD CONSTRAINT upload_parts_pkey PRIMARY KEY (upload, start);


--
-- Name: awaited_follow_ups awaited_follow_ups_pkey; Type: CONSTRAINT; Schema: jobledger_jobs_1; Owner: -
--

ALTER TABLE ONLY jobledger_jobs_1.awaited_follow_ups
    ADD CONSTRAINT awaited_follow_ups_pkey PRIMARY KEY (id);


--
-- Name: content_read_jobs content_read_jobs_pkey; Type: CONSTRAINT; Schema: jobledger_jobs_1; Owner: -
--

ALTER TABLE ONLY jobledger_jobs_1.content_read_jobs
    ADD CONSTRAINT content_read_jobs_pkey PRIMARY KEY (job_id, "position");


--
-- Name: content_read_scopes content_read_scopes_pkey; Type: CONSTRAINT; Schema: jobledger_jobs_1; Owner: -
--

ALTER TABLE ONLY jobledger_jobs_1.content_read_scopes
    ADD CONSTRAINT content_read_scopes_pkey PRIMARY KEY (queue, "position", number);


--
-- Name: content_reads content_reads_pkey; Type: CONSTRAINT; Schema: jobledger_jobs_1; Owner: -
--

ALTER TABLE ONLY jobledger_jobs_1.content_reads
    ADD CONSTRAINT content_reads_pkey PRIMARY KEY ("position");


--
-- Name: flow_counts flow_counts_pkey; Type: CONSTRAINT; Schema: jobledger_jobs_1; Owner: -
--

ALTER TABLE ONLY jobledger_jobs_1.flow_counts
    ADD CONSTRAINT flow_counts_pkey PRIMARY KEY (span, start, type, kind, parent_type);


--
-- Name: job_activity job_activity_pkey; Type: CONSTRAINT; Schema: jobledger_jobs_1; Owner: -
--

ALTER TABLE ONLY jobledger_jobs_1.job_activity
    ADD CONSTRAINT job_activity_pkey PRIMARY KEY (span, start, type);


--
-- Name: job_counts job_counts_pkey; Type: CONSTRAINT; Schema: jobledger_jobs_1; Owner: -
--

ALTER TABLE ONLY jobledger_jobs_1.job_counts
    ADD CONSTRAINT job_counts_pkey PRIMARY KEY (span, start, type, state, node);


--
-- Name: job_delays job_delays_pkey; Type: CONSTRAINT; Schema: jobledger_jobs_1; Owner: -
--

ALTER TABLE ONLY jobledger_jobs_1.job_delays
    ADD CONSTRAINT job_delays_pkey PRIMARY KEY (id);


--
-- Name: job_links job_links_pkey; Type: CONSTRAINT; Schema: jobledger_jobs_1; Owner: -
--

ALTER TABLE ONLY jobledger_jobs_1.job_links
    ADD CONSTRAINT job_links_pkey PRIMARY KEY ("position");


--
-- Name: job_places job_places_pkey; Type: CONSTRAINT; Schema: jobledger_jobs_1; Owner: -
--

ALTER TABLE ONLY jobledger_jobs_1.job_places
    ADD CONSTRAINT job_places_pkey PRIMARY KEY (queue, "position");


--
-- Name: jobs_unfinished jobs_unfinished_pkey; Type: CONSTRAINT; Schema: jobledger_jobs_1; Owner: -
--

ALTER TABLE ONLY jobledger_jobs_1.jobs_unfinished
    ADD CONSTRAINT jobs_unfinished_pkey PRIMARY KEY ("position");


--
-- Name: operator_actions operator_actions_pkey; Type: CONSTRAINT; Schema: jobledger_jobs_1; Owner: -
--

ALTER TABLE ONLY jobledger_jobs_1.operator_actions
    ADD CONSTRAINT operator_actions_pkey PRIMARY KEY ("position", event);


--
-- Name: queues queues_pkey; Type: CONSTRAINT; Schema: jobledger_jobs_1; Owner: -
--

ALTER TABLE ONLY jobledger_jobs_1.queues
    ADD CONSTRAINT queues_pkey PRIMARY KEY (name);


--
-- Name: aleaud_arrivals_changed_at_idx; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE INDEX aleaud_arrivals_changed_at_idx ON jobledger.aleaud_arrivals USING btree (changed_at);


--
-- Name: aleaud_idocs_first_job_idx; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE INDEX aleaud_idocs_first_job_idx ON jobledger.aleaud_idocs USING btree (first_job);


--
-- Name: aleaud_idocs_job_type_identity_idx; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE INDEX aleaud_idocs_job_type_identity_idx ON jobledger.aleaud_idocs USING btree (job_type, identity) WHERE due;


--
-- Name: aleaud_jobs_first_job_standing_idx; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE INDEX aleaud_jobs_first_job_standing_idx ON jobledger.aleaud_jobs USING btree (first_job, standing);


--
-- Name: blob_holders_by_blob; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE INDEX blob_holders_by_blob ON jobledger.blob_holders USING btree (blob);


--
-- Name: commits_by_stream; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE INDEX commits_by_stream ON jobledger.commits USING btree (stream, "position");


--
-- Name: forgotten_commits_by_job; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE INDEX forgotten_commits_by_job ON jobledger.forgotten_commits USING btree (job) WHERE (job IS NOT NULL);


--
-- Name: forgotten_commits_by_stream; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE INDEX forgotten_commits_by_stream ON jobledger.forgotten_commits USING btree (stream, "position");


--
-- Name: generations_by_stage; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE UNIQUE INDEX generations_by_stage ON jobledger.generations USING btree (projection, stage) WHERE (stage <> 'retired'::text);


--
-- Name: idempotency_keys_by_age; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE INDEX idempotency_keys_by_age ON jobledger.idempotency_keys USING btree (at);


--
-- Name: material_messages_by_number; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE INDEX material_messages_by_number ON jobledger.material_messages USING btree (number);


--
-- Name: refused_messages_droppable; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE INDEX refused_messages_droppable ON jobledger.refused_messages USING btree (number) WHERE (submitted OR (NOT acknowledged));


--
-- Name: refused_messages_once; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE UNIQUE INDEX refused_messages_once ON jobledger.refused_messages USING btree (digest) WHERE (NOT submitted);


--
-- Name: refused_messages_upload; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE INDEX refused_messages_upload ON jobledger.refused_messages USING btree (upload) WHERE (upload IS NOT NULL);


--
-- Name: tokens_name_in_any_case; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE UNIQUE INDEX tokens_name_in_any_case ON jobledger.tokens USING btree (lower(name));


--
-- Name: awaited_follow_ups_parent_position_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX awaited_follow_ups_parent_position_idx ON jobledger_jobs_1.awaited_follow_ups USING btree (parent_position);


--
-- Name: content_reads_actor_position_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX content_reads_actor_position_idx ON jobledger_jobs_1.content_reads USING btree (actor, "position");


--
-- Name: job_delays_run_at_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX job_delays_run_at_idx ON jobledger_jobs_1.job_delays USING btree (run_at);


--
-- Name: job_links_id_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX job_links_id_idx ON jobledger_jobs_1.job_links USING btree (id) WHERE (original IS NOT NULL);


--
-- Name: job_links_origin_position_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX job_links_origin_position_idx ON jobledger_jobs_1.job_links USING btree (origin, "position") WHERE (origin IS NOT NULL);


--
-- Name: job_links_original_position_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX job_links_original_position_idx ON jobledger_jobs_1.job_links USING btree (original, "position") WHERE (original IS NOT NULL);


--
-- Name: job_links_parent_position_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX job_links_parent_position_idx ON jobledger_jobs_1.job_links USING btree (parent, "position") WHERE (parent IS NOT NULL);


--
-- Name: job_origins_id_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX job_origins_id_idx ON jobledger_jobs_1.job_origins USING btree (id);


--
-- Name: job_origins_pkey; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE UNIQUE INDEX job_origins_pkey ON jobledger_jobs_1.job_origins USING btree ("position");


--
-- Name: job_origins_queue_position_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX job_origins_queue_position_idx ON jobledger_jobs_1.job_origins USING btree (queue, "position");


--
-- Name: job_origins_short_id_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX job_origins_short_id_idx ON jobledger_jobs_1.job_origins USING btree (substr(uuid_send(id), 13));


--
-- Name: job_origins_source_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX job_origins_source_idx ON jobledger_jobs_1.job_origins USING btree ("left"(source, 255) COLLATE "C", "position") WHERE (source IS NOT NULL);


--
-- Name: job_origins_type_position_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX job_origins_type_position_idx ON jobledger_jobs_1.job_origins USING btree (type, "position");


--
-- Name: job_places_queue_ended_position_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX job_places_queue_ended_position_idx ON jobledger_jobs_1.job_places USING btree (queue, ended, "position");


--
-- Name: job_terms_pkey; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE UNIQUE INDEX job_terms_pkey ON jobledger_jobs_1.job_terms USING btree (name, term, spelling, "position");


--
-- Name: jobs_finished_last_position_position_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX jobs_finished_last_position_position_idx ON jobledger_jobs_1.jobs_finished USING btree (last_position, "position") WHERE ((last_position - "position") > 10000);


--
-- Name: jobs_finished_node_position_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX jobs_finished_node_position_idx ON jobledger_jobs_1.jobs_finished USING btree (node, "position");


--
-- Name: jobs_finished_pkey; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE UNIQUE INDEX jobs_finished_pkey ON jobledger_jobs_1.jobs_finished USING btree ("position");


--
-- Name: jobs_finished_position_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX jobs_finished_position_idx ON jobledger_jobs_1.jobs_finished USING btree ("position") WHERE (state = 'ARCHIVED'::text);


--
-- Name: jobs_finished_position_idx1; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX jobs_finished_position_idx1 ON jobledger_jobs_1.jobs_finished USING btree ("position") WHERE (error IS NOT NULL);


--
-- Name: jobs_finished_position_idx2; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX jobs_finished_position_idx2 ON jobledger_jobs_1.jobs_finished USING btree ("position") WHERE (ignored IS NOT NULL);


--
-- Name: jobs_unfinished_cause_position_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX jobs_unfinished_cause_position_idx ON jobledger_jobs_1.jobs_unfinished USING btree (cause, "position") WHERE (cause IS NOT NULL);


--
-- Name: jobs_unfinished_last_position_position_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX jobs_unfinished_last_position_position_idx ON jobledger_jobs_1.jobs_unfinished USING btree (last_position, "position") WHERE ((last_position - "position") > 10000);


--
-- Name: jobs_unfinished_node_position_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX jobs_unfinished_node_position_idx ON jobledger_jobs_1.jobs_unfinished USING btree (node, "position") WHERE (node IS NOT NULL);


--
-- Name: jobs_unfinished_position_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX jobs_unfinished_position_idx ON jobledger_jobs_1.jobs_unfinished USING btree ("position") WHERE (error IS NOT NULL);


--
-- Name: jobs_unfinished_position_idx1; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX jobs_unfinished_position_idx1 ON jobledger_jobs_1.jobs_unfinished USING btree ("position") WHERE ((queues IS NOT NULL) OR (depends_on IS NOT NULL));


--
-- Name: jobs_unfinished_queue_position_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX jobs_unfinished_queue_position_idx ON jobledger_jobs_1.jobs_unfinished USING btree (queue, "position");


--
-- Name: jobs_unfinished_state_position_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX jobs_unfinished_state_position_idx ON jobledger_jobs_1.jobs_unfinished USING btree (state, "position");


--
-- Name: operator_actions_actor_position_event_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX operator_actions_actor_position_event_idx ON jobledger_jobs_1.operator_actions USING btree (actor, "position", event);


--
-- Name: operator_actions_type_position_event_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX operator_actions_type_position_event_idx ON jobledger_jobs_1.operator_actions USING btree (type, "position", event);


--
-- Name: queues_cause_name_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX queues_cause_name_idx ON jobledger_jobs_1.queues USING btree (cause, name) WHERE (cause IS NOT NULL);


--
-- Name: queues_name_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX queues_name_idx ON jobledger_jobs_1.queues USING btree (name) WHERE (cause IS NOT NULL);


--
-- Name: job_terms_values; Type: STATISTICS; Schema: jobledger_jobs_1; Owner: -
--

CREATE STATISTICS jobledger_jobs_1.job_terms_values (dependencies, mcv) ON spelling, name, term FROM jobledger_jobs_1.job_terms;


--
-- Name: commits append_only; Type: TRIGGER; Schema: jobledger; Owner: -
--

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON jobledger.commits FOR EACH STATEMENT EXECUTE FUNCTION jobledger.refuse_change();


--
-- Name: refused_messages delete_upload_parts; Type: TRIGGER; Schema: jobledger; Owner: -
--

CREATE TRIGGER delete_upload_parts AFTER DELETE ON jobledger.refused_messages FOR EACH ROW WHEN ((old.upload IS NOT NULL)) EXECUTE FUNCTION jobledger.delete_upload_parts();


--
-- Name: materials forget_all_messages; Type: TRIGGER; Schema: jobledger; Owner: -
--

CREATE TRIGGER forget_all_messages AFTER TRUNCATE ON jobledger.materials FOR EACH STATEMENT EXECUTE FUNCTION jobledger.forget_material_messages();


--
-- Name: materials forget_messages; Type: TRIGGER; Schema: jobledger; Owner: -
--

CREATE TRIGGER forget_messages AFTER DELETE ON jobledger.materials FOR EACH ROW EXECUTE FUNCTION jobledger.forget_material_messages();


--
-- Name: leases note_death; Type: TRIGGER; Schema: jobledger; Owner: -
--

CREATE TRIGGER note_death AFTER UPDATE OF alive ON jobledger.leases FOR EACH ROW WHEN ((old.alive AND (NOT new.alive))) EXECUTE FUNCTION jobledger.note_death();


--
-- Name: outbox wake; Type: TRIGGER; Schema: jobledger; Owner: -
--

CREATE CONSTRAINT TRIGGER wake AFTER INSERT ON jobledger.outbox DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION jobledger.wake_outbox();


--
-- Name: awaited_follow_ups jobledger_guard; Type: TRIGGER; Schema: jobledger_jobs_1; Owner: -
--

CREATE TRIGGER jobledger_guard BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON jobledger_jobs_1.awaited_follow_ups FOR EACH STATEMENT WHEN ((current_setting('jobledger.projecting'::text, true) IS DISTINCT FROM 'on'::text)) EXECUTE FUNCTION jobledger.note_damage();

ALTER TABLE jobledger_jobs_1.awaited_follow_ups ENABLE ALWAYS TRIGGER jobledger_guard;


--
-- Name: content_read_jobs jobledger_guard; Type: TRIGGER; Schema: jobledger_jobs_1; Owner: -
--

CREATE TRIGGER jobledger_guard BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON jobledger_jobs_1.content_read_jobs FOR EACH STATEMENT WHEN ((current_setting('jobledger.projecting'::text, true) IS DISTINCT FROM 'on'::text)) EXECUTE FUNCTION jobledger.note_damage();

ALTER TABLE jobledger_jobs_1.content_read_jobs ENABLE ALWAYS TRIGGER jobledger_guard;


--
-- Name: content_read_scopes jobledger_guard; Type: TRIGGER; Schema: jobledger_jobs_1; Owner: -
--

CREATE TRIGGER jobledger_guard BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON jobledger_jobs_1.content_read_scopes FOR EACH STATEMENT WHEN ((current_setting('jobledger.projecting'::text, true) IS DISTINCT FROM 'on'::text)) EXECUTE FUNCTION jobledger.note_damage();

ALTER TABLE jobledger_jobs_1.content_read_scopes ENABLE ALWAYS TRIGGER jobledger_guard;


--
-- Name: content_reads jobledger_guard; Type: TRIGGER; Schema: jobledger_jobs_1; Owner: -
--

CREATE TRIGGER jobledger_guard BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON jobledger_jobs_1.content_reads FOR EACH STATEMENT WHEN ((current_setting('jobledger.projecting'::text, true) IS DISTINCT FROM 'on'::text)) EXECUTE FUNCTION jobledger.note_damage();

ALTER TABLE jobledger_jobs_1.content_reads ENABLE ALWAYS TRIGGER jobledger_guard;


--
-- Name: flow_counts jobledger_guard; Type: TRIGGER; Schema: jobledger_jobs_1; Owner: -
--

CREATE TRIGGER jobledger_guard BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON jobledger_jobs_1.flow_counts FOR EACH STATEMENT WHEN ((current_setting('jobledger.projecting'::text, true) IS DISTINCT FROM 'on'::text)) EXECUTE FUNCTION jobledger.note_damage();

ALTER TABLE jobledger_jobs_1.flow_counts ENABLE ALWAYS TRIGGER jobledger_guard;


--
-- Name: job_activity jobledger_guard; Type: TRIGGER; Schema: jobledger_jobs_1; Owner: -
--

CREATE TRIGGER jobledger_guard BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON jobledger_jobs_1.job_activity FOR EACH STATEMENT WHEN ((current_setting('jobledger.projecting'::text, true) IS DISTINCT FROM 'on'::text)) EXECUTE FUNCTION jobledger.note_damage();

ALTER TABLE jobledger_jobs_1.job_activity ENABLE ALWAYS TRIGGER jobledger_guard;


--
-- Name: job_counts jobledger_guard; Type: TRIGGER; Schema: jobledger_jobs_1; Owner: -
--

CREATE TRIGGER jobledger_guard BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON jobledger_jobs_1.job_counts FOR EACH STATEMENT WHEN ((current_setting('jobledger.projecting'::text, true) IS DISTINCT FROM 'on'::text)) EXECUTE FUNCTION jobledger.note_damage();

ALTER TABLE jobledger_jobs_1.job_counts ENABLE ALWAYS TRIGGER jobledger_guard;


--
-- Name: job_delays jobledger_guard; Type: TRIGGER; Schema: jobledger_jobs_1; Owner: -
--

CREATE TRIGGER jobledger_guard BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON jobledger_jobs_1.job_delays FOR EACH STATEMENT WHEN ((current_setting('jobledger.projecting'::text, true) IS DISTINCT FROM 'on'::text)) EXECUTE FUNCTION jobledger.note_damage();

ALTER TABLE jobledger_jobs_1.job_delays ENABLE ALWAYS TRIGGER jobledger_guard;


--
-- Name: job_links jobledger_guard; Type: TRIGGER; Schema: jobledger_jobs_1; Owner: -
--

CREATE TRIGGER jobledger_guard BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON jobledger_jobs_1.job_links FOR EACH STATEMENT WHEN ((current_setting('jobledger.projecting'::text, true) IS DISTINCT FROM 'on'::text)) EXECUTE FUNCTION jobledger.note_damage();

ALTER TABLE jobledger_jobs_1.job_links ENABLE ALWAYS TRIGGER jobledger_guard;


--
-- Name: job_origins jobledger_guard; Type: TRIGGER; Schema: jobledger_jobs_1; Owner: -
--

CREATE TRIGGER jobledger_guard BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON jobledger_jobs_1.job_origins FOR EACH STATEMENT WHEN ((current_setting('jobledger.projecting'::text, true) IS DISTINCT FROM 'on'::text)) EXECUTE FUNCTION jobledger.note_damage();

ALTER TABLE jobledger_jobs_1.job_origins ENABLE ALWAYS TRIGGER jobledger_guard;


--
-- Name: job_places jobledger_guard; Type: TRIGGER; Schema: jobledger_jobs_1; Owner: -
--

CREATE TRIGGER jobledger_guard BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON jobledger_jobs_1.job_places FOR EACH STATEMENT WHEN ((current_setting('jobledger.projecting'::text, true) IS DISTINCT FROM 'on'::text)) EXECUTE FUNCTION jobledger.note_damage();

ALTER TABLE jobledger_jobs_1.job_places ENABLE ALWAYS TRIGGER jobledger_guard;


--
-- Name: job_terms jobledger_guard; Type: TRIGGER; Schema: jobledger_jobs_1; Owner: -
--

CREATE TRIGGER jobledger_guard BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON jobledger_jobs_1.job_terms FOR EACH STATEMENT WHEN ((current_setting('jobledger.projecting'::text, true) IS DISTINCT FROM 'on'::text)) EXECUTE FUNCTION jobledger.note_damage();

ALTER TABLE jobledger_jobs_1.job_terms ENABLE ALWAYS TRIGGER jobledger_guard;


--
-- Name: jobs_finished jobledger_guard; Type: TRIGGER; Schema: jobledger_jobs_1; Owner: -
--

CREATE TRIGGER jobledger_guard BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON jobledger_jobs_1.jobs_finished FOR EACH STATEMENT WHEN ((current_setting('jobledger.projecting'::text, true) IS DISTINCT FROM 'on'::text)) EXECUTE FUNCTION jobledger.note_damage();

ALTER TABLE jobledger_jobs_1.jobs_finished ENABLE ALWAYS TRIGGER jobledger_guard;


--
-- Name: jobs_unfinished jobledger_guard; Type: TRIGGER; Schema: jobledger_jobs_1; Owner: -
--

CREATE TRIGGER jobledger_guard BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON jobledger_jobs_1.jobs_unfinished FOR EACH STATEMENT WHEN ((current_setting('jobledger.projecting'::text, true) IS DISTINCT FROM 'on'::text)) EXECUTE FUNCTION jobledger.note_damage();

ALTER TABLE jobledger_jobs_1.jobs_unfinished ENABLE ALWAYS TRIGGER jobledger_guard;


--
-- Name: operator_actions jobledger_guard; Type: TRIGGER; Schema: jobledger_jobs_1; Owner: -
--

CREATE TRIGGER jobledger_guard BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON jobledger_jobs_1.operator_actions FOR EACH STATEMENT WHEN ((current_setting('jobledger.projecting'::text, true) IS DISTINCT FROM 'on'::text)) EXECUTE FUNCTION jobledger.note_damage();

ALTER TABLE jobledger_jobs_1.operator_actions ENABLE ALWAYS TRIGGER jobledger_guard;


--
-- Name: queues jobledger_guard; Type: TRIGGER; Schema: jobledger_jobs_1; Owner: -
--

CREATE TRIGGER jobledger_guard BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON jobledger_jobs_1.queues FOR EACH STATEMENT WHEN ((current_setting('jobledger.projecting'::text, true) IS DISTINCT FROM 'on'::text)) EXECUTE FUNCTION jobledger.note_damage();

ALTER TABLE jobledger_jobs_1.queues ENABLE ALWAYS TRIGGER jobledger_guard;


--
-- Name: aleaud_idocs aleaud_idocs_first_job_fkey; Type: FK CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.aleaud_idocs
    ADD CONSTRAINT aleaud_idocs_first_job_fkey FOREIGN KEY (first_job) REFERENCES jobledger.aleaud_arrivals(first_job) ON DELETE CASCADE;


--
-- Name: aleaud_jobs aleaud_jobs_first_job_fkey; Type: FK CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.aleaud_jobs
    ADD CONSTRAINT aleaud_jobs_first_job_fkey FOREIGN KEY (first_job) REFERENCES jobledger.aleaud_arrivals(first_job) ON DELETE CASCADE;


--
-- Name: blob_holders blob_holders_blob_fkey; Type: FK CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.blob_holders
    ADD CONSTRAINT blob_holders_blob_fkey FOREIGN KEY (blob) REFERENCES jobledger.blobs(number);


--
-- Name: blob_pieces blob_pieces_sha256_fkey; Type: FK CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.blob_pieces
    ADD CONSTRAINT blob_pieces_sha256_fkey FOREIGN KEY (sha256) REFERENCES jobledger.blobs(sha256) ON DELETE CASCADE;


--
-- Name: FUNCTION stage(p_type text, p_payload bytea, p_queues text[], p_key text, p_run_at timestamp with time zone, p_depends_on uuid[], p_content_type text, p_priority text); Type: ACL; Schema: jobledger; Owner: -
--

REVOKE ALL ON FUNCTION jobledger.stage(p_type text, p_payload bytea, p_queues text[], p_key text, p_run_at timestamp with time zone, p_depends_on uuid[], p_content_type text, p_priority text) FROM PUBLIC;


--
-- PostgreSQL database dump complete
--


