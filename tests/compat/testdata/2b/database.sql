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
    priority smallint,
    spelling1 integer,
    spelling2 integer,
    name1 text COLLATE pg_catalog."C",
    term1 text COLLATE pg_catalog."C",
    value1 text COLLATE pg_catalog."C",
    name2 text COLLATE pg_catalog."C",
    term2 text COLLATE pg_catalog."C",
    value2 text COLLATE pg_catalog."C",
    usual_type smallint
);

ALTER TABLE ONLY jobledger_jobs_1.job_origins REPLICA IDENTITY FULL;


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
-- Name: all_terms; Type: VIEW; Schema: jobledger_jobs_1; Owner: -
--

CREATE VIEW jobledger_jobs_1.all_terms AS
 SELECT job_origins."position",
    job_origins.spelling1 AS spelling,
    job_origins.name1 AS name,
    job_origins.term1 AS term
   FROM jobledger_jobs_1.job_origins
UNION ALL
 SELECT job_origins."position",
    job_origins.spelling2 AS spelling,
    job_origins.name2 AS name,
    job_origins.term2 AS term
   FROM jobledger_jobs_1.job_origins
UNION ALL
 SELECT job_terms."position",
    job_terms.spelling,
    job_terms.name,
    job_terms.term
   FROM jobledger_jobs_1.job_terms;


--
-- Name: all_terms; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.all_terms AS
 SELECT all_terms."position",
    all_terms.spelling,
    all_terms.name,
    all_terms.term
   FROM jobledger_jobs_1.all_terms;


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
    job_origins.priority,
    job_origins.spelling1,
    job_origins.spelling2,
    job_origins.name1,
    job_origins.term1,
    job_origins.value1,
    job_origins.name2,
    job_origins.term2,
    job_origins.value2,
    job_origins.usual_type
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
    priority smallint,
    caused_at timestamp with time zone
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
    COALESCE(o.content_type, ('{application/json,"application/json; charset=utf-8",application/xml,"application/xml; charset=utf-8",text/xml,"text/xml; charset=utf-8","text/xml; charset=UTF-8",text/plain,"text/plain; charset=utf-8",text/csv,"text/csv; charset=utf-8",application/octet-stream}'::text[])[o.usual_type]) AS content_type,
    COALESCE(s.payload_size, o.payload_size) AS payload_size,
    (s.edits + 1) AS payload_version,
        CASE
            WHEN (o.name1 IS NULL) THEN o.attributes
            WHEN (o.name2 IS NULL) THEN (jsonb_build_object(o.name1, COALESCE(o.value1, o.term1)) || COALESCE(o.attributes, '{}'::jsonb))
            ELSE (jsonb_build_object(o.name1, COALESCE(o.value1, o.term1), o.name2, COALESCE(o.value2, o.term2)) || COALESCE(o.attributes, '{}'::jsonb))
        END AS attributes,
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
    jobs_unfinished.priority,
    jobs_unfinished.caused_at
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
    removed jsonb NOT NULL,
    part integer,
    later text DEFAULT ''::text NOT NULL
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
    blocked_at timestamp with time zone,
    caused_at timestamp with time zone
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
    queues.blocked_at,
    queues.caused_at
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
-- Name: retention_pending; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.retention_pending (
    "position" bigint NOT NULL
);


--
-- Name: retention_progress; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.retention_progress (
    one boolean DEFAULT true NOT NULL,
    step bigint DEFAULT 0 NOT NULL,
    generation integer DEFAULT 0 NOT NULL,
    reindexed bigint DEFAULT 0 NOT NULL,
    types jsonb DEFAULT '{}'::jsonb NOT NULL,
    CONSTRAINT retention_progress_one_check CHECK (one)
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
    entries bytea NOT NULL,
    file_sha256 bytea,
    file_size bigint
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

INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 1, 0, '2026-12-31 13:47:30.934142+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 2, 1, '2026-12-31 13:47:30.937119+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 3, 2, '2026-12-31 13:47:30.98951+00', '[]');
INSERT INTO jobledger.batches VALUES ('339670b2-a0d7-46e9-9cdc-1121c431b070', 1, 3, '2026-12-31 13:47:31.099621+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 4, 4, '2026-12-31 13:47:31.149717+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 5, 5, '2026-12-31 13:47:31.772314+00', '[]');
INSERT INTO jobledger.batches VALUES ('339670b2-a0d7-46e9-9cdc-1121c431b070', 2, 6, '2026-12-31 13:47:31.784887+00', '[]');
INSERT INTO jobledger.batches VALUES ('b2c4d912-4500-4bb2-a3d9-af9c9ee87bec', 1, 7, '2026-12-31 13:47:31.944703+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 6, 8, '2026-12-31 13:47:32.610198+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 7, 9, '2026-12-31 13:47:36.825874+00', '[]');
INSERT INTO jobledger.batches VALUES ('b2c4d912-4500-4bb2-a3d9-af9c9ee87bec', 2, 10, '2026-12-31 13:47:36.856113+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 1, 11, '2026-12-31 13:47:37.131652+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 8, 12, '2026-12-31 13:47:37.609392+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 9, 13, '2026-12-31 13:47:41.799487+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 2, 14, '2026-12-31 13:47:41.807331+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 10, 15, '2026-12-31 13:47:41.837895+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 3, 16, '2026-12-31 13:47:41.839132+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 4, 17, '2026-12-31 13:47:41.840607+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 11, 18, '2026-12-31 13:47:41.903615+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 5, 20, '2026-12-31 13:47:41.908702+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 6, 22, '2026-12-31 13:47:41.909562+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 12, 24, '2026-12-31 13:47:41.95038+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 13, 25, '2026-12-31 13:47:41.980988+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 7, 26, '2026-12-31 13:47:41.987603+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 8, 27, '2026-12-31 13:47:41.994825+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 14, 28, '2026-12-31 13:47:42.046839+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 9, 29, '2026-12-31 13:47:42.050049+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 10, 31, '2026-12-31 13:47:42.052391+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 11, 32, '2026-12-31 13:47:42.058392+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 15, 33, '2026-12-31 13:47:42.09557+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 12, 34, '2026-12-31 13:47:42.096817+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 13, 35, '2026-12-31 13:47:42.113+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 16, 36, '2026-12-31 13:47:42.141647+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 14, 37, '2026-12-31 13:47:42.20122+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 15, 38, '2026-12-31 13:47:42.205701+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 17, 39, '2026-12-31 13:47:42.230663+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 16, 40, '2026-12-31 13:47:42.23248+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 17, 41, '2026-12-31 13:47:42.233391+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 18, 42, '2026-12-31 13:47:42.291577+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 18, 43, '2026-12-31 13:47:42.294373+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 19, 44, '2026-12-31 13:47:42.29563+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 19, 45, '2026-12-31 13:47:42.336444+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 20, 46, '2026-12-31 13:47:42.341707+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 21, 47, '2026-12-31 13:47:42.368421+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 20, 48, '2026-12-31 13:47:42.369653+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 21, 49, '2026-12-31 13:47:42.370297+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 22, 50, '2026-12-31 13:47:42.421495+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 22, 51, '2026-12-31 13:47:42.422974+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 23, 52, '2026-12-31 13:47:42.423744+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 23, 53, '2026-12-31 13:47:42.540717+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 24, 54, '2026-12-31 13:47:42.542365+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 25, 55, '2026-12-31 13:47:42.544949+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 24, 56, '2026-12-31 13:47:42.666559+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 26, 57, '2026-12-31 13:47:42.669414+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 27, 58, '2026-12-31 13:47:42.670037+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 25, 59, '2026-12-31 13:47:42.787165+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 28, 60, '2026-12-31 13:47:42.790031+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 29, 61, '2026-12-31 13:47:42.792526+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 26, 62, '2026-12-31 13:47:42.886246+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 30, 63, '2026-12-31 13:47:42.888161+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 31, 64, '2026-12-31 13:47:42.890193+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 27, 65, '2026-12-31 13:47:42.97269+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 32, 66, '2026-12-31 13:47:42.976974+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 33, 67, '2026-12-31 13:47:42.977867+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 28, 68, '2026-12-31 13:47:43.088594+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 34, 69, '2026-12-31 13:47:43.089709+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 35, 70, '2026-12-31 13:47:43.092937+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 29, 71, '2026-12-31 13:47:43.205698+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 36, 72, '2026-12-31 13:47:43.208931+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 37, 73, '2026-12-31 13:47:43.210306+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 30, 74, '2026-12-31 13:47:43.305006+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 38, 75, '2026-12-31 13:47:43.306752+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 39, 76, '2026-12-31 13:47:43.31004+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 31, 77, '2026-12-31 13:47:43.417836+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 40, 78, '2026-12-31 13:47:43.429011+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 41, 79, '2026-12-31 13:47:43.430746+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 32, 80, '2026-12-31 13:47:43.498675+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 42, 81, '2026-12-31 13:47:43.502604+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 43, 82, '2026-12-31 13:47:43.507471+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 33, 83, '2026-12-31 13:47:43.595384+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 44, 84, '2026-12-31 13:47:43.596953+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 45, 85, '2026-12-31 13:47:43.599112+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 34, 86, '2026-12-31 13:47:43.640596+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 46, 87, '2026-12-31 13:47:43.642692+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 47, 88, '2026-12-31 13:47:43.643785+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 35, 89, '2026-12-31 13:47:43.692638+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 48, 90, '2026-12-31 13:47:43.694109+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 49, 91, '2026-12-31 13:47:43.695848+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 36, 92, '2026-12-31 13:47:43.775015+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 50, 93, '2026-12-31 13:47:43.777556+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 51, 94, '2026-12-31 13:47:43.778269+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 37, 95, '2026-12-31 13:47:43.848468+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 52, 96, '2026-12-31 13:47:43.855153+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 53, 97, '2026-12-31 13:47:43.855731+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 38, 98, '2026-12-31 13:47:43.91816+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 54, 99, '2026-12-31 13:47:43.919318+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 55, 100, '2026-12-31 13:47:43.919783+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 39, 101, '2026-12-31 13:47:43.978298+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 56, 102, '2026-12-31 13:47:43.979965+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 57, 103, '2026-12-31 13:47:43.98133+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 40, 104, '2026-12-31 13:47:44.034985+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 58, 105, '2026-12-31 13:47:44.040954+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 59, 106, '2026-12-31 13:47:44.042184+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 41, 107, '2026-12-31 13:47:44.082029+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 60, 108, '2026-12-31 13:47:44.08608+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 61, 109, '2026-12-31 13:47:44.091715+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 42, 110, '2026-12-31 13:47:44.167923+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 62, 111, '2026-12-31 13:47:44.17082+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 63, 112, '2026-12-31 13:47:44.172123+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 64, 114, '2026-12-31 13:47:44.224894+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 65, 115, '2026-12-31 13:47:44.228271+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 66, 117, '2026-12-31 13:47:44.316159+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 67, 118, '2026-12-31 13:47:44.318347+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 68, 120, '2026-12-31 13:47:44.432344+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 69, 121, '2026-12-31 13:47:44.435763+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 70, 123, '2026-12-31 13:47:44.499065+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 71, 124, '2026-12-31 13:47:44.499954+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 72, 126, '2026-12-31 13:47:44.553588+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 73, 127, '2026-12-31 13:47:44.55493+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 74, 129, '2026-12-31 13:47:44.607132+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 75, 130, '2026-12-31 13:47:44.608384+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 76, 132, '2026-12-31 13:47:44.649138+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 77, 133, '2026-12-31 13:47:44.651161+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 78, 135, '2026-12-31 13:47:44.727135+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 79, 136, '2026-12-31 13:47:44.727572+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 80, 138, '2026-12-31 13:47:44.751104+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 81, 139, '2026-12-31 13:47:44.752198+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 82, 141, '2026-12-31 13:47:44.778069+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 83, 142, '2026-12-31 13:47:44.77919+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 84, 144, '2026-12-31 13:47:44.806464+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 85, 145, '2026-12-31 13:47:44.806936+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 86, 147, '2026-12-31 13:47:44.835124+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 87, 148, '2026-12-31 13:47:44.835968+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 88, 150, '2026-12-31 13:47:44.861523+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 89, 151, '2026-12-31 13:47:44.86222+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 90, 153, '2026-12-31 13:47:44.886671+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 91, 154, '2026-12-31 13:47:44.887216+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 92, 156, '2026-12-31 13:47:44.960252+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 93, 157, '2026-12-31 13:47:44.96132+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 94, 159, '2026-12-31 13:47:45.002044+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 95, 160, '2026-12-31 13:47:45.002658+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 96, 162, '2026-12-31 13:47:45.031433+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 97, 163, '2026-12-31 13:47:45.033677+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 98, 165, '2026-12-31 13:47:45.107412+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 99, 166, '2026-12-31 13:47:45.10817+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 100, 168, '2026-12-31 13:47:45.172909+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 101, 169, '2026-12-31 13:47:45.173411+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 102, 171, '2026-12-31 13:47:45.224087+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 103, 172, '2026-12-31 13:47:45.225153+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 104, 174, '2026-12-31 13:47:45.278296+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 105, 175, '2026-12-31 13:47:45.278858+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 106, 177, '2026-12-31 13:47:45.329549+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 107, 178, '2026-12-31 13:47:45.331122+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 108, 180, '2026-12-31 13:47:45.398492+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 109, 181, '2026-12-31 13:47:45.400482+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 110, 183, '2026-12-31 13:47:45.494561+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 111, 184, '2026-12-31 13:47:45.497426+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 112, 186, '2026-12-31 13:47:45.635313+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 113, 187, '2026-12-31 13:47:45.636305+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 114, 189, '2026-12-31 13:47:45.748976+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 115, 190, '2026-12-31 13:47:45.751639+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 116, 192, '2026-12-31 13:47:45.833919+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 117, 193, '2026-12-31 13:47:45.836244+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 118, 195, '2026-12-31 13:47:45.93061+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 119, 196, '2026-12-31 13:47:45.9321+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 120, 198, '2026-12-31 13:47:45.958682+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 121, 199, '2026-12-31 13:47:45.959664+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 122, 201, '2026-12-31 13:47:46.007394+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 123, 202, '2026-12-31 13:47:46.008101+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 124, 204, '2026-12-31 13:47:46.032686+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 125, 205, '2026-12-31 13:47:46.03307+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 126, 207, '2026-12-31 13:47:46.057999+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 127, 208, '2026-12-31 13:47:46.058389+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 128, 210, '2026-12-31 13:47:46.084416+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 129, 211, '2026-12-31 13:47:46.084987+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 130, 213, '2026-12-31 13:47:46.147819+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 131, 214, '2026-12-31 13:47:46.15124+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 132, 216, '2026-12-31 13:47:46.216036+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 133, 217, '2026-12-31 13:47:46.216531+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 134, 219, '2026-12-31 13:47:46.281212+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 135, 220, '2026-12-31 13:47:46.283096+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 136, 222, '2026-12-31 13:47:46.321373+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 137, 223, '2026-12-31 13:47:46.323787+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 138, 225, '2026-12-31 13:47:46.345143+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 139, 226, '2026-12-31 13:47:46.346308+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 140, 228, '2026-12-31 13:47:46.373398+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 141, 229, '2026-12-31 13:47:46.373856+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 142, 231, '2026-12-31 13:47:46.400842+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 143, 232, '2026-12-31 13:47:46.40156+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 144, 234, '2026-12-31 13:47:46.426744+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 145, 235, '2026-12-31 13:47:46.42747+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 146, 237, '2026-12-31 13:47:46.453483+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 147, 238, '2026-12-31 13:47:46.453956+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 148, 240, '2026-12-31 13:47:46.50785+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 149, 241, '2026-12-31 13:47:46.508283+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 150, 243, '2026-12-31 13:47:46.534639+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 151, 244, '2026-12-31 13:47:46.535091+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 152, 246, '2026-12-31 13:47:46.57676+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 153, 247, '2026-12-31 13:47:46.578261+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 154, 249, '2026-12-31 13:47:46.618922+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 155, 250, '2026-12-31 13:47:46.620693+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 156, 252, '2026-12-31 13:47:46.661556+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 157, 253, '2026-12-31 13:47:46.664581+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 158, 255, '2026-12-31 13:47:46.696147+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 159, 256, '2026-12-31 13:47:46.696774+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 160, 258, '2026-12-31 13:47:46.815815+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 161, 259, '2026-12-31 13:47:46.887074+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 162, 260, '2026-12-31 13:47:46.907987+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 163, 264, '2026-12-31 13:47:46.964487+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 164, 265, '2026-12-31 13:47:47.049169+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 165, 266, '2026-12-31 13:47:47.071143+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 166, 269, '2026-12-31 13:47:47.108465+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 167, 270, '2026-12-31 13:47:47.108928+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 168, 273, '2026-12-31 13:47:47.111365+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 43, 113, '2026-12-31 13:47:44.222197+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 44, 116, '2026-12-31 13:47:44.309892+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 45, 119, '2026-12-31 13:47:44.42296+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 46, 122, '2026-12-31 13:47:44.49397+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 47, 125, '2026-12-31 13:47:44.550795+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 48, 128, '2026-12-31 13:47:44.603494+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 49, 131, '2026-12-31 13:47:44.647884+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 50, 134, '2026-12-31 13:47:44.722217+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 51, 137, '2026-12-31 13:47:44.749264+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 52, 140, '2026-12-31 13:47:44.776965+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 53, 143, '2026-12-31 13:47:44.80413+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 54, 146, '2026-12-31 13:47:44.833209+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 55, 149, '2026-12-31 13:47:44.860516+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 56, 152, '2026-12-31 13:47:44.88463+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 57, 155, '2026-12-31 13:47:44.959253+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 58, 158, '2026-12-31 13:47:45.000045+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 59, 161, '2026-12-31 13:47:45.02951+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 60, 164, '2026-12-31 13:47:45.104757+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 61, 167, '2026-12-31 13:47:45.169597+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 62, 170, '2026-12-31 13:47:45.219396+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 63, 173, '2026-12-31 13:47:45.276429+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 64, 176, '2026-12-31 13:47:45.326014+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 65, 179, '2026-12-31 13:47:45.395144+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 66, 182, '2026-12-31 13:47:45.488528+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 67, 185, '2026-12-31 13:47:45.631508+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 68, 188, '2026-12-31 13:47:45.746575+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 69, 191, '2026-12-31 13:47:45.827435+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 70, 194, '2026-12-31 13:47:45.928903+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 71, 197, '2026-12-31 13:47:45.956561+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 72, 200, '2026-12-31 13:47:46.006191+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 73, 203, '2026-12-31 13:47:46.031562+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 74, 206, '2026-12-31 13:47:46.057055+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 75, 209, '2026-12-31 13:47:46.083038+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 76, 212, '2026-12-31 13:47:46.14599+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 77, 215, '2026-12-31 13:47:46.21507+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 78, 218, '2026-12-31 13:47:46.279618+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 79, 221, '2026-12-31 13:47:46.320308+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 80, 224, '2026-12-31 13:47:46.344071+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 81, 227, '2026-12-31 13:47:46.370601+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 82, 230, '2026-12-31 13:47:46.398792+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 83, 233, '2026-12-31 13:47:46.42513+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 84, 236, '2026-12-31 13:47:46.45166+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 85, 239, '2026-12-31 13:47:46.505477+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 86, 242, '2026-12-31 13:47:46.533555+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 87, 245, '2026-12-31 13:47:46.57418+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 88, 248, '2026-12-31 13:47:46.616264+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 89, 251, '2026-12-31 13:47:46.659801+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 90, 254, '2026-12-31 13:47:46.695058+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 91, 257, '2026-12-31 13:47:46.813676+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 92, 261, '2026-12-31 13:47:46.921853+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 93, 262, '2026-12-31 13:47:46.945598+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 94, 263, '2026-12-31 13:47:46.963505+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 95, 267, '2026-12-31 13:47:47.081554+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 96, 268, '2026-12-31 13:47:47.107322+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 97, 271, '2026-12-31 13:47:47.110422+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 98, 277, '2026-12-31 13:47:47.147744+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 99, 278, '2026-12-31 13:47:47.207187+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 100, 281, '2026-12-31 13:47:47.26306+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 101, 284, '2026-12-31 13:47:47.394776+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 102, 287, '2026-12-31 13:47:47.450734+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 103, 290, '2026-12-31 13:47:47.495443+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 104, 291, '2026-12-31 13:47:47.516656+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 105, 294, '2026-12-31 13:47:47.58188+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 106, 295, '2026-12-31 13:47:47.605783+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 107, 297, '2026-12-31 13:47:47.75159+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 108, 300, '2026-12-31 13:47:47.782189+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 109, 302, '2026-12-31 13:47:47.963459+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 110, 304, '2026-12-31 13:47:48.0776+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 111, 305, '2026-12-31 13:47:48.125829+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 112, 307, '2026-12-31 13:47:48.295312+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 113, 308, '2026-12-31 13:47:48.329949+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 114, 309, '2026-12-31 13:47:48.401485+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 115, 310, '2026-12-31 13:47:48.431243+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 116, 311, '2026-12-31 13:47:48.488317+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 117, 312, '2026-12-31 13:47:48.569416+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 118, 313, '2026-12-31 13:47:48.638021+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 119, 314, '2026-12-31 13:47:48.696003+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 120, 315, '2026-12-31 13:47:48.753726+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 121, 316, '2026-12-31 13:47:48.800684+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 122, 317, '2026-12-31 13:47:48.846342+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 123, 318, '2026-12-31 13:47:48.870753+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 124, 319, '2026-12-31 13:47:48.913617+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 125, 320, '2026-12-31 13:47:48.970926+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 126, 321, '2026-12-31 13:47:49.050527+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 127, 322, '2026-12-31 13:47:49.106013+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 128, 323, '2026-12-31 13:47:49.17795+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 129, 324, '2026-12-31 13:47:49.25753+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 130, 325, '2026-12-31 13:47:49.366813+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 131, 326, '2026-12-31 13:47:49.474554+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 132, 327, '2026-12-31 13:47:49.584017+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 133, 328, '2026-12-31 13:47:49.657873+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 134, 329, '2026-12-31 13:47:49.732665+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 135, 330, '2026-12-31 13:47:49.804781+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 136, 331, '2026-12-31 13:47:49.883992+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 137, 332, '2026-12-31 13:47:49.95444+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 138, 333, '2026-12-31 13:47:49.994149+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 139, 334, '2026-12-31 13:47:50.02553+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 140, 335, '2026-12-31 13:47:50.050638+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 141, 336, '2026-12-31 13:47:50.080017+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 142, 337, '2026-12-31 13:47:50.113296+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 143, 338, '2026-12-31 13:47:50.14332+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 144, 339, '2026-12-31 13:47:50.164211+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 145, 340, '2026-12-31 13:47:50.182448+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 146, 341, '2026-12-31 13:47:50.205656+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 147, 342, '2026-12-31 13:47:50.228988+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 148, 343, '2026-12-31 13:47:50.295625+00', '[]');
INSERT INTO jobledger.batches VALUES ('9d8f9223-e985-4d82-a620-e3f4f0533f02', 149, 344, '2026-12-31 13:47:50.326408+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 169, 275, '2026-12-31 13:47:47.111784+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 170, 279, '2026-12-31 13:47:47.211692+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 171, 280, '2026-12-31 13:47:47.212857+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 172, 282, '2026-12-31 13:47:47.26403+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 173, 283, '2026-12-31 13:47:47.272541+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 174, 285, '2026-12-31 13:47:47.406213+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 175, 286, '2026-12-31 13:47:47.411124+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 176, 288, '2026-12-31 13:47:47.451642+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 177, 289, '2026-12-31 13:47:47.452956+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 178, 292, '2026-12-31 13:47:47.517632+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 179, 293, '2026-12-31 13:47:47.519122+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 180, 296, '2026-12-31 13:47:47.706997+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 181, 298, '2026-12-31 13:47:47.754861+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 182, 299, '2026-12-31 13:47:47.755955+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 183, 301, '2026-12-31 13:47:47.884931+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 184, 303, '2026-12-31 13:47:47.968971+00', '[]');
INSERT INTO jobledger.batches VALUES ('a38bdd0d-7c95-44fa-a721-dbb218337de1', 185, 306, '2026-12-31 13:47:48.231226+00', '[]');


--
-- Data for Name: blob_holders; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.blob_holders VALUES ('00000000-0000-8000-8000-000000000001', 1);
INSERT INTO jobledger.blob_holders VALUES ('01a2cc5b-54bd-7193-b83f-09ed646b99bc', 8);


--
-- Data for Name: blob_pieces; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.blob_pieces VALUES ('eda7beda6756434a9f804ae470d51b86c9f6c1fc0f88584b0a73f2bc1a693a85', 0, '\x28b52ffd64920655120022615f25208f9b00e4b8a6249fe4b2f0ddb6df6b2929004f01e68580470135c0bc236e882a0120191055a54cc5be76a65265b4e52baa1445a3f1af9569f9cabe76652a5dc81db2a354a34a353a2f2f11950e44bff82300d0f3bd9a49691b63f67cf3a1e791b3160c69db72a6d710921843cb52994a13604381846261923295cec8648f94a93482ccfdb566529cf6b53f1e14f1afe52b97977ed84617269ff8b92a1c14f1af7b5a7e107c9786bc90654716c98e2c920fefc33b2d165fda9e535bf33d3990bbd97aded332c5c2a486d4788d8781735b69cc591d0f9bc996afec6b77cc96d2bbd9dad7dee2b4b02640b3d0c4dd8778dd67c49c3b644772c4851ddfe7c9a46612ef9c6fcb72391a040c040e08106b5e5e9ae2ac8532954a2611c8416b4e0239984c0e1c8da740e2220692471bed0859f2a1089d32fa44db1895c28344c404c30215c060348fa03bc4787b4228162635b39e67fec5b6733ffac354eadc6aa36d792bd5685c6eeb17f035660b8a50fe95cf699f528d4e28c2ee4fa502502050221888ce0c9e64606a63980861c12110066323be77cc971df619998286d0578079193885341524025298dc847bc9909a4cced46d0cbdb97406f46c8b16815673c9088efba3ce77f3a8b0ab86862c1140f49b06261f33e0cd836865a05b3a023b0fbc2ac14accfde910dde50c20bd19f44030242cbf202f1d2e6727e836d28c00b2e98672a32079163aa57c3c869ff8a892bc885f8f4f389396a546b369c0fca36d140755d618447b7564c71a87b2d6374434e778679a5c3b5aad4b72374d2ca4d17a343ad94001142c3c87', true);
INSERT INTO jobledger.blob_pieces VALUES ('1d75eabca0d44780c7e51ec63e43fdc96aa562e3108c0f1de0d76693e0abf34d', 0, '\x28b52ffda440190100ac00006061206c69766520626c6f622001540c0333f1ff07550000000154000f303df9ff0fef65b3e6', true);


--
-- Data for Name: blobs; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.blobs VALUES ('eda7beda6756434a9f804ae470d51b86c9f6c1fc0f88584b0a73f2bc1a693a85', 1, '2026-12-31 13:47:37.10317+00', 1);
INSERT INTO jobledger.blobs VALUES ('1d75eabca0d44780c7e51ec63e43fdc96aa562e3108c0f1de0d76693e0abf34d', 1, '2026-12-31 13:47:47.270535+00', 8);


--
-- Data for Name: channels; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: cold_blobs; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.cold_blobs VALUES ('a61f47aee0491ea363bb58eef1c21d0fb95e6eae79ee0886fb935e6f278ab30a', 260, 9240, 179);
INSERT INTO jobledger.cold_blobs VALUES ('ed589670d1ec5b512be569434ac63c4c053555324fded9c2c10fd15aff16760f', 260, 9419, 129);


--
-- Data for Name: cold_blocks; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.cold_blocks VALUES (260, 97, 5938, 1);
INSERT INTO jobledger.cold_blocks VALUES (260, 6035, 3205, 2);


--
-- Data for Name: cold_files; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.cold_files VALUES (260, '5edada62-e656-43cf-b444-c068502c3f60/00000000000000000259-0d121b0abccc07e74014f74c5b080e2058d54030a1acefb79b5362f102fbb779.jsonl.gz', '0d121b0abccc07e74014f74c5b080e2058d54030a1acefb79b5362f102fbb779', 3, '{queue-PUMP-1,queue-cold,queue-held,queue-kept:order-4711,queue-longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong,queue-order-4711,unit-01a2cc5b-405c-78b2-8f13-acd6bcb897ea}');


--
-- Data for Name: cold_ranges; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.cold_ranges VALUES (0, '{16,17,18,19,21,23,26,27,28,29,30,31}', '{1,1,1,1,1,1,1,1,1,1,1,1}', '{c3603233-8ebc-59ea-c969-dce0811b5c89,5db6eae8-72ac-e36c-29b6-bd7dd1665fdd,8c1b36bc-b319-fa60-a5a9-ea7ae220b1c9,9d486bb1-63c8-d646-ac1e-8c7639d917f9,467398d5-5f40-fab7-d62a-4db125b8baf8,346a9c21-46cb-33f7-8166-a4266b7dd27e,087bae78-9fa1-e026-227f-38a4b248ef38,9f5205d2-c2b6-8a67-c43e-e9eaa3fc0a95,dfefb6ea-3061-4723-2aed-0be8e06a0257,06ae9ead-6e2e-bbff-53d0-97fa47d0b489,a1d29026-6faf-dce1-4d07-570e7fc9c58f,d5a80cdb-32c5-fb14-3c85-75febeb0d570}', '{01a2cc5b-3f8d-750b-b779-5cab505e6aa2,NULL,NULL,01a2cc5b-3f90-771e-89d3-f95fbc5ad77c,NULL,NULL,01a2cc5b-401c-7a55-8d53-b0a5285f7844,NULL,NULL,01a2cc5b-405c-78b2-8f13-acd6bcb897ea,NULL,NULL}');
INSERT INTO jobledger.cold_ranges VALUES (32, '{0,1,2,3,4,5,6,7,11,12,13,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31}', '{1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1}', '{2234b9df-39c8-05e3-ef7b-d1bdaefc225a,2d121fc0-bb93-dd3c-e008-e8e378365bdc,4929ae2c-b771-bb7f-cf9e-794bf8a753f7,2a38595a-b1bd-a6d9-d706-0df8849cd280,96ef8746-9470-b1f8-e10b-4ea5e001eabe,feb3ec6a-cf11-ac07-6a89-0cf6da7677a6,c31ddfd5-2ca1-b4c1-879f-044c7d64bff3,8d1113f9-ce01-df62-4d4e-8ca301262c89,d0080fef-27aa-45b5-806f-b4605422ff43,02960d27-4099-961d-61f6-be89d680c6f2,184e1e68-74ca-4477-e27d-165bc35f062e,7df22506-b5e4-5fa5-7009-f221a952bead,ad9ce9a3-8399-78a5-4047-a2e76178ddbd,7bf56d6e-c7db-ad3d-60ff-c38146bc1bd4,b0479205-3029-4cb4-27c4-57372e90799a,544d95a1-71e0-6363-6045-d0cc73ef1b0d,48bab3a8-f42a-16ac-8bac-646e5c81bc96,acc141d6-0dc0-aa02-a63e-087903f72636,d728fc2c-7d7b-ba9a-6c6e-eb6499d43701,1c7f0a8c-b811-01b0-cf94-92445cdeb425,faf5a903-6be0-e812-be40-69f5713259a5,834ae4c6-0d6d-2af1-2543-25febd8fa10b,b02e84c1-3e3f-57b1-5acc-cbeb47e7e8a5,afc578f3-b570-c841-0e88-44e9bd88c534,85b2365b-b340-0e08-de90-e84f79ab44bd,756769e7-d86c-5985-0fe0-644ba0aa77b1,f1099376-343a-e8db-511a-ae8c7397e3a4}', '{NULL,NULL,01a2cc5b-408a-77ca-9e99-0c14b1c4d391,NULL,NULL,01a2cc5b-40bd-73f5-bf6e-0e2a65f2fa67,NULL,NULL,01a2cc5b-4152-7315-98d7-69cfcdb3eeeb,NULL,NULL,01a2cc5b-41a0-7249-821f-e06aeff2bdbf,NULL,NULL,01a2cc5b-41d4-7496-b2d6-318c171d086e,NULL,NULL,01a2cc5b-424c-7294-bbc6-2419ddcfb34d,NULL,NULL,01a2cc5b-42c9-754b-97f6-964aacd7f021,NULL,NULL,01a2cc5b-4342-748b-9a97-6cfae4744dc9,NULL,NULL,01a2cc5b-43a4-7ab0-b5a5-a115503ed29c}');
INSERT INTO jobledger.cold_ranges VALUES (64, '{0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31}', '{1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1}', '{bd725c5b-0fa5-460e-9ba0-98dc48d3ba4f,03ae453d-5245-0e05-bced-c9228f23464c,20d183b2-be15-9aeb-7cd3-69eb73d2c4c2,5ed0aaac-79ac-82db-9790-f6e08052ee57,d729f582-1314-cf53-8622-c5034978d475,79536a4b-2826-ed22-0353-fc593d7608e7,f841f283-4a91-a6f2-21aa-377e338ea7f0,c81e640b-0e9f-bd09-e4df-031f9cc16937,f4ea96a9-1b76-43f5-2b46-e224db569d56,217394aa-8f12-befd-068b-bf4c22969a88,fb00159e-b1af-6e28-31dc-39fd6fa53bf4,6ef92329-26b2-114d-ec52-20031021d7c1,50c54b0d-53b3-a3a4-2e9a-0d2f93ddf662,1b75cf1a-e961-7472-a642-5b7310d86ff9,bb730be8-3fef-4f9a-a198-9c3782eb5ab5,1f7f48b5-442a-56cc-2996-fd88811c29ea,7ae36dd9-c582-0d2c-0eb2-9dd78b733b17,80e76b52-4c3f-b0e7-01a9-990e18011746,d42a56ed-79c9-afae-7577-e4d50c959579,6598da3d-7099-470a-3914-d5433eff1e6b,abf5bc31-626e-5613-da12-6429f1209391,57d754ea-6c5e-9a18-aeca-05b8a4336495,b78a0f27-1e38-ab39-c397-0466835c0c47,39b3b26b-11aa-e96b-8cec-e6c52771a02f,7a146ffc-cf13-17ea-3184-5f43e6f9eafc,582ad8da-ed45-c309-f092-52256e8415fb,765ed6c8-82ed-1ab3-b169-a2798337a7f7,28c4e650-29d4-19ec-d5a1-76484a967b0f,7d84fab6-8bb1-3112-357d-1241456adfc2,787636df-3478-8f13-130d-1c982efcdb99,0ff1bd8f-2af3-9276-a1a8-3ee420bff832,3b9c4951-1a40-06d5-0ad4-c67d2ac8219d}', '{NULL,NULL,01a2cc5b-43f9-7121-a764-4a8dbc2638bf,NULL,NULL,01a2cc5b-446f-731a-b650-319f22e8895d,NULL,NULL,01a2cc5b-44e5-739d-827f-5356200abd8e,NULL,NULL,01a2cc5b-4547-775f-a498-10e81cb6c43c,NULL,NULL,01a2cc5b-45b9-7677-b9cd-ab65de05286a,NULL,NULL,01a2cc5b-460a-7568-8b92-0abe495895a1,NULL,NULL,01a2cc5b-4669-7b79-b338-6ff621268be4,NULL,NULL,01a2cc5b-4696-7c5c-b7f4-258af503574a,NULL,NULL,01a2cc5b-46cb-7b4e-bf31-d655ef4d7631,NULL,NULL,01a2cc5b-471d-782d-8ebc-99e2f8a4e7ee,NULL,NULL}');
INSERT INTO jobledger.cold_ranges VALUES (96, '{0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31}', '{1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1}', '{04b6a36a-3d94-83cc-9c7e-c4c00cca1d56,2c0f1cfa-1a18-aaf8-9820-94b7442d9e92,024c6b8f-2715-914d-93e1-2be56715fb0a,5bd0e6b7-06fd-a77b-8357-541b37612a79,25a20e61-2249-32e1-a432-e8257cd7df6c,06b51901-0c1f-a856-5a82-51ac98124f11,eec9d2bb-7195-9b55-299a-3a8e5e7f5a71,bd9bee53-6c20-e37f-0b8a-8d4fb2c760c0,0c36c2c6-bd5c-bb7b-ff17-1d35d1beb76c,20e2619c-8cef-8c57-667c-37d51038b470,e8d604ee-a067-90ba-820f-1daf112e9bab,cf0478ff-5516-5bb9-3fd1-453ee0f7e889,1e0667b6-5e59-c187-5787-5ec2f98e0b30,e92e6e69-d105-37e7-24ec-5c76f8d67a7f,420e3efb-1300-c1df-4149-2c567fc83a0e,c91aaa52-b8df-8323-4547-b73c4ade82d2,a38383bd-dcc0-c7b5-bebf-adab26425b94,4030d573-6cc0-f238-d1ee-77f133f9c40f,f94de03a-e323-d46f-6b84-ef033d31dc5b,7700a4c5-8d83-5764-199d-1604486b7bb8,efc4e5f5-7c09-7816-4a7c-5fc5af7442ac,60b1bcff-b132-02a2-8530-0a09b9c42718,1f7a824c-6fdd-5f9d-8b04-bd9e903b60df,6ca74e02-4519-3e75-9742-f6502fa04ada,af6f26db-263a-4804-2db2-dcce338caf0a,466eaf12-4516-83e3-bbd8-9aedf3f404d5,efeece9d-bed6-473d-d3d5-0e99fb05667d,bce5e4cd-6880-c915-2d03-58e9d8529484,c31adef0-f8f7-f799-c702-15eda9477cc2,1dcfb043-fe4d-9446-722d-970f8be86195,72a873d3-3e61-622a-d454-503f27966a90,1c836d1e-cfdf-4d3c-6bad-d2b660cbde0d}', '{01a2cc5b-4768-7173-92f3-e6032fd949b2,NULL,NULL,01a2cc5b-47ad-7b4d-bd66-b20e50edf7d6,NULL,NULL,01a2cc5b-47e9-7834-9f50-55c79fb693cc,NULL,NULL,01a2cc5b-4822-7029-9a95-7fd6882f28f2,NULL,NULL,01a2cc5b-4851-7ab9-aad5-c352d3f4a37f,NULL,NULL,01a2cc5b-48a5-7886-a766-4f5ef2bf49e8,NULL,NULL,01a2cc5b-48dd-7ad4-9bf8-df3e24c323b7,NULL,NULL,01a2cc5b-4935-78a7-9fe0-462ab1586a3e,NULL,NULL,01a2cc5b-49a6-77eb-8e24-e75589caceeb,NULL,NULL,01a2cc5b-49ed-7238-97f9-69859b98af72,NULL,NULL,01a2cc5b-4a23-7c05-bce0-a980699f463e,NULL}');
INSERT INTO jobledger.cold_ranges VALUES (128, '{0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31}', '{1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,2,2,2}', '{5958f916-3258-1bd7-3b03-2a14ba9717fa,0cc48394-a49a-85c6-11cd-1f99c345751c,37b6cf96-8d59-7340-5875-4b951a9a864b,ecc8f6d7-f579-676f-ef69-d88e9e3e87ee,5f925ed8-5766-7d5a-0f24-e911d921fe8a,369e11c8-6c6a-b3c3-caed-449f70fcfba0,8f752d3d-8775-631c-622b-50a7dbed3215,90f67224-86a7-5a6a-4048-aed0d3ffce1f,6ab4b18d-33fb-def3-a476-c89b9ddc9822,bf5b0e89-0a42-0486-59dc-b9b1163527a7,c093b8d9-8047-3647-7c20-6888e112fbd1,9d59b1b7-496a-c91d-90d6-0b2df2542321,e521a5f0-8d59-49ee-edb3-639f39b08335,33a11d69-6983-7c1a-4ee9-2e8aae4ed488,b61ab303-c8c2-b746-a586-682e3dbb5426,1427ef4b-6fc6-2eeb-080a-9705b7e46a86,27ebefeb-4365-ec1b-3930-5ede2988fe15,68a8f55d-9785-3a26-5cb4-01134de05ce4,9682a1d7-70b5-24ba-09cb-ee77975547f8,5e713e3b-95f8-134d-c875-9790cc845492,97b34edb-a581-268f-cebd-4a6f92f4ee43,42a6252c-9295-5da2-5423-90cf8b534bc8,b7fd1627-8eca-49d8-22f7-f1a1a812a9b7,75b4a87a-11a8-5694-b5b3-e8d8920df5e3,ead78c30-1591-3edc-7ea7-88fd7c75141e,3251e47e-e7ef-331e-8a49-cdbecbb73196,d9b5b564-97c5-bd7b-0ab4-de361d747db0,f917ef55-7567-14b4-0be3-1a5804872338,1d49704b-d747-10dd-baaa-3a07528099d0,b7a55e66-24a6-ca04-cbf0-6a3ec3797970,8e9a2bbf-2970-6be7-6dc0-7af4d7b950f3,7124e1bc-7069-c056-d459-9007ed437092}', '{NULL,01a2cc5b-4a5b-7269-b55c-76689959c877,NULL,NULL,01a2cc5b-4a85-7b09-b9ec-b1c766855965,NULL,NULL,01a2cc5b-4ad1-7c62-b9a3-0253597dc949,NULL,NULL,01a2cc5b-4aec-7eaf-b944-3fc95a2da29c,NULL,NULL,01a2cc5b-4b08-7442-b06c-f48e9936d600,NULL,NULL,01a2cc5b-4b22-7c26-b3d6-8b3604204551,NULL,NULL,01a2cc5b-4b40-7db6-a182-8e282a1bf679,NULL,NULL,01a2cc5b-4b59-77a8-b061-0561be5a1596,NULL,NULL,01a2cc5b-4b74-73d7-918f-cf1614354151,NULL,NULL,01a2cc5b-4bbe-7d6c-ad3f-f4e43fee09a7,NULL,NULL,01a2cc5b-4be7-7a90-a725-29910994ee72}');
INSERT INTO jobledger.cold_ranges VALUES (160, '{0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31}', '{2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2}', '{57ab4df6-c72e-854d-550f-87e2cbfbc057,a5b55a37-55c9-5f61-c3cd-4ba32b6aba66,4ff38487-e5b1-e653-6176-8d84c16a4a3d,f7dfd694-77cf-fa0f-b54f-262cb549a0cb,c51ca81a-b9c5-aba8-edf6-105f4750ca2b,3ab1c260-00ab-e355-b322-a80c8d7bf0b0,6ed15664-6793-2ff9-221b-13d2c764c43b,6d9c0c6c-734c-78a6-7103-81093cbef9e6,d36038e0-eb98-ed9a-7450-c37b6ad2d412,daa90ff0-23d2-4bd5-758f-54d8fe6ce3ee,15af6288-05b5-0ce7-8aa0-4e7706d43a80,485b0d35-2305-5d54-134a-b6dd8b13ca73,01298c63-7ac4-7080-1e0d-9fc265430eb7,e62dac18-ef18-bb03-e798-af6616f96b8d,73a2e165-2d89-57af-a3c9-f095b956600c,75b12482-2fd2-d71f-bccf-f2141c5ad93d,cd8f5c5d-73cd-4034-3097-e05e462aa85b,f6c3204c-ec2b-10b6-aa3c-ca3974438384,01b27dfb-2099-dbd4-0c8a-a69bef366005,b1015b71-5fc0-82d8-48c7-8a96010be686,ac13838a-ab0e-45e5-5c12-21669bbd096f,57010dad-10e7-1031-ae93-67a607819938,53c173d8-5e02-bf3b-c8a6-fee9966df3fe,0bbd1bfb-6dca-19e2-fd51-5c6dff90ee6c,01cf6001-9d64-4a3e-523e-87003128a9dc,5db1a4fe-efe7-8189-2fff-f5a11109a53b,35283859-f7b3-6d35-467c-3f7251e5ca0a,f4a9071b-9cd4-d55a-73bc-61aca7f1f437,3c1de513-8cc0-d678-2031-fcc46612e797,89374081-371c-38ad-77b0-70a60a9cc0d5,d60d7ae6-0aaa-8eb6-f0e3-21ed515490cb,6d2043c7-43d2-b673-0687-6744bfe6026b}', '{NULL,NULL,01a2cc5b-4c02-7540-b0dc-109ce8403224,NULL,NULL,01a2cc5b-4c50-767e-a203-0feacc40863e,NULL,NULL,01a2cc5b-4c90-7263-83e1-740bcecfd0a8,NULL,NULL,01a2cc5b-4cc3-7154-8f2f-6cb365eedd3d,NULL,NULL,01a2cc5b-4cfc-726d-b6a6-7bb1bc4d3093,NULL,NULL,01a2cc5b-4d2d-7728-b2f8-15d4c0ada525,NULL,NULL,01a2cc5b-4d72-76eb-a803-658fbcb06352,NULL,NULL,01a2cc5b-4dd0-7320-8f1d-b556ae3b457b,NULL,NULL,01a2cc5b-4e5c-76c5-9275-9e2a17214348,NULL,NULL,01a2cc5b-4ed2-706e-95ae-0de6155bad20,NULL,NULL}');
INSERT INTO jobledger.cold_ranges VALUES (192, '{0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31}', '{2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2}', '{1748520c-9238-fb7a-e0ee-d8c0ffb2bc14,e857dea1-93ec-e681-7782-919a191775ac,052a53eb-61c7-fe57-7b9c-403e6d855189,c08f1281-ef26-edee-b279-9a5b4f844648,c972dd7b-fafc-e19e-dcd8-82468aaabd3e,082888a6-40a8-3361-c757-5f4c52dc719b,5c7a66d2-95f2-8f6a-a241-b2e7a47bc3cf,91d6212f-e266-4b31-9908-dc69e2863ee2,c2986b7e-aea7-6a79-ae5f-2d51343337e3,ae7c2c97-4d84-cdfb-d4eb-24e0ccc12646,9c342e03-5fe6-632d-2a2b-5951afe81da1,3b9bea0c-9c20-0fa1-918f-e06052971982,2fc38274-ac2f-7efe-d74a-7f9cc5cab6c7,efb288fb-0197-0706-3381-2355557dc839,2f992cac-d12e-e924-bc6c-0b00af2348e9,444a1fba-c710-3889-3f3f-808f94a0b938,132e6770-afd8-031c-ead4-e8db0614556f,7f5090ea-370f-8dd5-f0ba-6c7b71e34901,34240e08-c19e-6266-1f8a-8c7520f33ef5,62925070-ede8-75f8-64c5-88b301df1584,3bc5edb7-5e76-d033-56e0-d9f1e40b69fe,1f21435c-0190-c268-2ef9-35eaceceafd0,2aa0853a-772e-f90c-2572-5344f61aeec7,90bfcac1-a08a-0341-753d-223404cbd9a7,25e0540b-f59d-fd00-3bc6-e4267ea64a79,9ba113a3-9e9a-9ac5-bff5-c53b5757b411,cdfa229a-e03d-8961-34d4-09df94b2c101,49a6fc79-bbd3-4072-fcd6-bcd63e15cf1a,ff4bfc3c-7bcc-a2c2-4ed4-64ed4acd0d63,83aa4700-1461-ed62-8660-be66af60089a,ace4c7bb-eb44-a448-bf3b-44a7b4f71dbb,e1a316c9-bd7e-3674-c187-d539e74aa8cf}', '{01a2cc5b-4f22-7ac8-8561-da0fbe62be27,NULL,NULL,01a2cc5b-4f88-78a0-92b8-4a9e19c281c2,NULL,NULL,01a2cc5b-4fa4-7461-a7b7-c697c3dcf55e,NULL,NULL,01a2cc5b-4fd5-7b0f-b8dd-f115def7731c,NULL,NULL,01a2cc5b-4fef-744d-8d0b-366cc0a80e51,NULL,NULL,01a2cc5b-5008-7a83-a81d-27ae2055fb23,NULL,NULL,01a2cc5b-5022-7a54-bfb6-877132ff3a6d,NULL,NULL,01a2cc5b-5061-7081-a80f-b2f9b1be0899,NULL,NULL,01a2cc5b-50a6-7c0a-8e46-6101a978eaeb,NULL,NULL,01a2cc5b-50e7-7416-a51c-2c939c7266fd,NULL,NULL,01a2cc5b-510f-7dfd-a23b-d5f8a3b8f603,NULL}');
INSERT INTO jobledger.cold_ranges VALUES (224, '{0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31}', '{2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2}', '{6dddadeb-96cd-46ce-4be7-c44e9699e8e4,116b20c4-57f5-bbcc-7c39-868a10b10194,4aeceffe-b4c1-01f0-cacc-4ef770f98a67,8c51814f-d6cf-1867-25bb-c16244a3ef93,b4d6c560-1310-d113-5bab-988ffeeb57fe,7010f6a4-e32e-16d4-640f-b064d699a5bf,58427988-7ee8-22e0-b033-ee6eac8141d7,fddb8b9b-e7f0-ceb1-902f-d52a4a9efee7,fcb07424-5a0d-2baa-349b-f700454146eb,6179789c-c38a-845e-475d-3a36d88c362a,456e98f9-6329-790a-867a-2a21b0d57134,d0b51a8e-aa5f-9703-abdb-837a0b1da7da,9da127c1-c30a-ff34-ccfb-22b4b7175298,440d233a-7819-3e12-f5b1-bba96515be7d,bc955c0c-aeb3-44c8-3fed-e124c6134aee,8c8451c1-32c8-6fa1-759e-485f44e46509,0770ceda-6fa1-b30c-514e-73423a68cca5,bf400622-f76a-0dab-b865-fca919cbc028,bff6ac16-ec84-9746-ef4a-1afcbd9232da,4f109825-5a8b-c53a-35bf-c72f1eba587e,e86212f8-3b5f-2cd6-77d3-997a1dcba65e,b030dc44-190c-d1c3-f34a-333707790c5b,69c28c3d-dee9-ab6c-2223-d3efa335ea00,6ac10bd6-f2b9-4356-d678-afbd444cf890,08ba9c02-618e-f3ed-7a48-ea9c6aea361a,c9fc9746-5c67-11a9-4af5-7c8511c8c219,127247f7-6470-e432-a57c-db84980e51d2,964bff66-a55b-3a07-c65e-b5c28f39044d,fbb4475e-75b1-eab6-c306-3fae0a95c88a,fafdd286-ea63-9698-c64f-4bc8d3ba8051,0e3c2dc1-1d47-d802-266d-7101974ebf22,f8af998a-55f7-62f2-762c-a6197cbf405f}', '{NULL,01a2cc5b-5127-7b50-9d80-79693ea09091,NULL,NULL,01a2cc5b-5142-7405-bb88-632ed8dd65a0,NULL,NULL,01a2cc5b-515e-7545-9e73-21295afb2f63,NULL,NULL,01a2cc5b-5178-7ab7-94e8-a329ddc913ed,NULL,NULL,01a2cc5b-5193-7515-ba63-f39cad98e295,NULL,NULL,01a2cc5b-51c9-728c-b92d-fdc3f11b8875,NULL,NULL,01a2cc5b-51e5-73e3-b6a5-8a3ee54d9b5b,NULL,NULL,01a2cc5b-520d-7d47-bb79-3225ccda61ab,NULL,NULL,01a2cc5b-5237-7e3a-92d7-d4b0e267eb0c,NULL,NULL,01a2cc5b-5263-76ca-b0c0-29aefac4eafb,NULL,NULL,01a2cc5b-5286-79c6-88f5-3879f3308498}');
INSERT INTO jobledger.cold_ranges VALUES (256, '{0,1}', '{2,2}', '{44b9f701-6cba-ebc6-722e-6a6dcc51ee5f,bf72290f-8663-1bfd-d211-7533610516d1}', '{NULL,NULL}');


--
-- Data for Name: cold_streams; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.cold_streams VALUES (39, 'queue-PUMP-1', '{34,35,36,37,38,39}');
INSERT INTO jobledger.cold_streams VALUES (28, 'queue-cold', '{26,27,28}');
INSERT INTO jobledger.cold_streams VALUES (45, 'queue-held', '{43,44,45}');
INSERT INTO jobledger.cold_streams VALUES (23, 'queue-kept:order-4711', '{19,21,23}');
INSERT INTO jobledger.cold_streams VALUES (111, 'queue-longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', '{48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111}');
INSERT INTO jobledger.cold_streams VALUES (175, 'queue-longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', '{112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127,128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175}');
INSERT INTO jobledger.cold_streams VALUES (239, 'queue-longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', '{176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239}');
INSERT INTO jobledger.cold_streams VALUES (257, 'queue-longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', '{240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255,256,257}');
INSERT INTO jobledger.cold_streams VALUES (18, 'queue-order-4711', '{16,17,18}');
INSERT INTO jobledger.cold_streams VALUES (33, 'unit-01a2cc5b-405c-78b2-8f13-acd6bcb897ea', '{29,30,31,32,33}');


--
-- Data for Name: commits; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.commits VALUES (1, '2026-12-31 13:47:30.934142+00', 'bdb4b9db-1148-4fe9-b9a8-43cfb8bc26b8', -1, false, 'configuration', '[{"type":"ConfigurationChanged","v":1,"actor":"node:node-1","data":{"version":1,"node":"node-1","settings":{"contentType":"application/json","size":1938,"sha256":"eda7beda6756434a9f804ae470d51b86c9f6c1fc0f88584b0a73f2bc1a693a85","in":"blob"},"account":"root@fixture","file":"/tmp/fixture/jobledger.yaml","fileTime":"2026-12-31T13:47:30.214737089Z"}}]', NULL);
INSERT INTO jobledger.commits VALUES (2, '2026-12-31 13:47:30.937119+00', '24dcd40a-f5d4-4c05-8f59-103375d53556', -1, false, 'configuration', '[{"type":"NodeStarted","v":1,"actor":"node:node-1","data":{"node":"node-1","run":"831590048aa1171c","version":1}}]', NULL);
INSERT INTO jobledger.commits VALUES (3, '2026-12-31 13:47:30.98951+00', '2c9787a8-578c-44ab-a63d-39676fcfe1ff', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":1,"members":[]}}]', NULL);
INSERT INTO jobledger.commits VALUES (4, '2026-12-31 13:47:31.099621+00', '7c62b00f-3876-42ee-8ff9-03bc99ac3563', -1, false, 'configuration', '[{"type":"NodeStarted","v":1,"actor":"node:node-2","data":{"node":"node-2","run":"07f6c36de3a8ff4c","version":1}}]', NULL);
INSERT INTO jobledger.commits VALUES (5, '2026-12-31 13:47:31.149717+00', '01a2cc5b-15cd-72f7-8881-b380eed8abdd', 222, true, 'queue-blacklisted', '[{"type":"JobCreated","v":1,"job":"01a2cc5b-15cd-72f7-8881-b380eed8abdd","actor":"anonymous","data":{"jobType":"echo","queues":["blacklisted"],"payload":{"contentType":"text/plain","size":3,"sha256":"a8d79f40ddb79de569d778f1c0b832f9cc266b32274b702cff4ba2b8a0dd1549","in":"commit","format":2},"source":"payload.txt"}}]', '\x646965');
INSERT INTO jobledger.commits VALUES (6, '2026-12-31 13:47:31.772314+00', '7ab5338c-bda0-41fb-9fba-cce7bff8093a', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":2,"members":[{"node":"node-2","run":"07f6c36de3a8ff4c","slots":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127,128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (7, '2026-12-31 13:47:31.784887+00', 'b10c741a-81de-9b51-0000-000000000001', 222, false, 'queue-blacklisted', '[{"type":"JobQueued","v":1,"job":"01a2cc5b-15cd-72f7-8881-b380eed8abdd","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cc5b-15cd-72f7-8881-b380eed8abdd","actor":"node:node-2","data":{"node":"node-2","epoch":2}},{"type":"JobStarted","v":1,"job":"01a2cc5b-15cd-72f7-8881-b380eed8abdd","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"07f6c36de3a8ff4c","epoch":2}}]', NULL);
INSERT INTO jobledger.commits VALUES (8, '2026-12-31 13:47:31.944703+00', '5c5c5115-8664-4c40-9515-cdca432afea4', -1, false, 'configuration', '[{"type":"NodeStarted","v":1,"actor":"node:node-2","data":{"node":"node-2","run":"74b75555867b8e99","version":1}}]', NULL);
INSERT INTO jobledger.commits VALUES (9, '2026-12-31 13:47:32.610198+00', '8067450e-adcf-4e8e-8ecf-5f50f3b9ef85', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":3,"members":[{"node":"node-2","run":"07f6c36de3a8ff4c","slots":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127]},{"node":"node-2","run":"74b75555867b8e99","slots":[128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (10, '2026-12-31 13:47:36.825874+00', 'ba258cb5-cfe5-4595-bd93-4d9db16e08e4', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":4,"members":[{"node":"node-2","run":"74b75555867b8e99","slots":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127,128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (11, '2026-12-31 13:47:36.856113+00', 'c7d27ffc-4a29-ca94-0000-000000000001', 222, false, 'queue-blacklisted', '[{"type":"JobInterrupted","v":1,"job":"01a2cc5b-15cd-72f7-8881-b380eed8abdd","actor":"node:node-2","data":{"attempt":1,"cause":"node died"}},{"type":"JobDispatched","v":1,"job":"01a2cc5b-15cd-72f7-8881-b380eed8abdd","actor":"node:node-2","data":{"node":"node-2","epoch":4}},{"type":"JobStarted","v":1,"job":"01a2cc5b-15cd-72f7-8881-b380eed8abdd","actor":"node:node-2","data":{"attempt":2,"node":"node-2","run":"74b75555867b8e99","epoch":4,"alone":true}}]', NULL);
INSERT INTO jobledger.commits VALUES (12, '2026-12-31 13:47:37.131652+00', 'bb265db9-418b-42c3-b8f4-9b17e216fe30', -1, false, 'configuration', '[{"type":"NodeStarted","v":1,"actor":"node:node-2","data":{"node":"node-2","run":"20c17ec79fd5d9f7","version":1}}]', NULL);
INSERT INTO jobledger.commits VALUES (13, '2026-12-31 13:47:37.609392+00', '3fceb982-3263-4de4-a2c3-9fc1987edc34', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":5,"members":[{"node":"node-2","run":"20c17ec79fd5d9f7","slots":[128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255]},{"node":"node-2","run":"74b75555867b8e99","slots":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (15, '2026-12-31 13:47:41.807331+00', '3ffb467d-aa26-277c-0000-000000000001', 222, false, 'queue-blacklisted', '[{"type":"JobInterrupted","v":1,"job":"01a2cc5b-15cd-72f7-8881-b380eed8abdd","actor":"node:node-2","data":{"attempt":2,"cause":"node died"}},{"type":"JobBlacklisted","v":1,"job":"01a2cc5b-15cd-72f7-8881-b380eed8abdd","actor":"node:node-2","data":{"error":"the job''s node died 2 times while running it, the last time with no other job beside it"}}]', NULL);
INSERT INTO jobledger.commits VALUES (46, '2026-12-31 13:47:42.336444+00', '257cfd65-9774-45ad-82b6-7989a1e58d27', -1, false, 'holds', '[{"type":"QueueHeld","v":1,"actor":"anonymous","reason":"a case","data":{"queue":"held"}}]', NULL);
INSERT INTO jobledger.commits VALUES (14, '2026-12-31 13:47:41.799487+00', '9d5560c3-dac3-4cc9-ada1-793e96dd34cf', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":6,"members":[{"node":"node-2","run":"20c17ec79fd5d9f7","slots":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127,128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (20, '2026-12-31 13:47:41.903615+00', '01a2cc5b-3f90-771e-89d3-f95fbc5ad77d', 3, true, 'queue-echo:order-4711', '[{"type":"JobCreated","v":1,"job":"01a2cc5b-3f90-771e-89d3-f95fbc5ad77d","actor":"node:node-1","data":{"jobType":"echo","queues":["echo:order-4711"],"payload":{"contentType":"text/plain","size":2169,"sha256":"ef14d6761400abad3f36efc1540314c4d96725a84493d8fc3edf8ed0e30d9adb","in":"commit","format":2},"attributes":{"customer":"Müller","order":"4711","plant":"0001"},"priority":"high","parent":"01a2cc5b-3f8d-750b-b779-5cab505e6aa2","origin":"01a2cc5b-3f8d-750b-b779-5cab505e6aa2","depth":1,"parentType":"routed","parentQueue":"order-4711"}}]', '\x28b52ffd6479078d020064047b22637573746f6d6572223a20224dc3bc6c6c6572222c20226f726434373131222c2022706c616e74223a202230303031222c202274657874223a202261206c696e6520227d020050818a2f1c36f3e0983fdb');
INSERT INTO jobledger.commits VALUES (25, '2026-12-31 13:47:41.95038+00', 'f0258410-f7f5-4d10-a985-a5b98ae76018', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-3f8d-750b-b779-5cab505e6aa2/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-3f8d-750b-b779-5cab505e6aa2"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (43, '2026-12-31 13:47:42.291577+00', '01a2cc5b-4152-7315-98d7-69cfcdb3eeeb', 175, true, 'queue-held', '[{"type":"JobCreated","v":1,"job":"01a2cc5b-4152-7315-98d7-69cfcdb3eeeb","actor":"anonymous","data":{"jobType":"kept","queues":["held"],"payload":{"contentType":"text/plain","size":8,"sha256":"ee8250fb76e094b34b471f13a73dbbe51d1ae142e9df59d7c0d31ec20f0a0a8e","in":"commit","format":2},"source":"payload.txt"}}]', '\x65766964656e6365');
INSERT INTO jobledger.commits VALUES (22, '2026-12-31 13:47:41.908702+00', '3ffb467d-aa26-277c-0000-000000000005', 3, false, 'queue-echo:order-4711', '[{"type":"JobQueued","v":1,"job":"01a2cc5b-3f90-771e-89d3-f95fbc5ad77d","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cc5b-3f90-771e-89d3-f95fbc5ad77d","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cc5b-3f90-771e-89d3-f95fbc5ad77d","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"20c17ec79fd5d9f7","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (24, '2026-12-31 13:47:41.909562+00', '3ffb467d-aa26-277c-0000-000000000007', 3, false, 'queue-echo:order-4711', '[{"type":"JobSucceeded","v":1,"job":"01a2cc5b-3f90-771e-89d3-f95fbc5ad77d","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"text/plain","size":2169,"sha256":"ef14d6761400abad3f36efc1540314c4d96725a84493d8fc3edf8ed0e30d9adb","in":"event","text":"{\"customer\": \"Müller\", \"order\": \"4711\", \"plant\": \"0001\", \"text\": \"a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line \"}"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (47, '2026-12-31 13:47:42.341707+00', '065a6e7b-36be-4964-877d-767ce59e66b6', -1, false, 'purges', '[{"type":"PurgesFenced","v":1,"actor":"anonymous","reason":"a case"}]', NULL);
INSERT INTO jobledger.commits VALUES (44, '2026-12-31 13:47:42.294373+00', '3ffb467d-aa26-277c-0000-000000000014', 175, false, 'queue-held', '[{"type":"JobQueued","v":1,"job":"01a2cc5b-4152-7315-98d7-69cfcdb3eeeb","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cc5b-4152-7315-98d7-69cfcdb3eeeb","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cc5b-4152-7315-98d7-69cfcdb3eeeb","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"20c17ec79fd5d9f7","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (45, '2026-12-31 13:47:42.29563+00', '3ffb467d-aa26-277c-0000-000000000015', 175, false, 'queue-held', '[{"type":"JobSucceeded","v":1,"job":"01a2cc5b-4152-7315-98d7-69cfcdb3eeeb","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"text/plain","size":8,"sha256":"ee8250fb76e094b34b471f13a73dbbe51d1ae142e9df59d7c0d31ec20f0a0a8e","in":"event","text":"evidence"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (329, '2026-12-31 13:47:49.657873+00', '90aa88de-5685-453c-9fee-d61260815cc0', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-56c5-7ada-ad5b-36dbaba2905d/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-56c5-7ada-ad5b-36dbaba2905d"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (330, '2026-12-31 13:47:49.732665+00', 'cc23a305-b86f-4a14-81a9-1c8a03199a13', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-577b-713c-bd44-98d520342018/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-577b-713c-bd44-98d520342018"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (331, '2026-12-31 13:47:49.804781+00', '4521e734-ee48-43e4-a171-59692a2bf221', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-581c-7b39-922b-90938c01160f/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-581c-7b39-922b-90938c01160f"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (332, '2026-12-31 13:47:49.883992+00', '4aaacd4c-572b-4ea3-91b3-fdad7accc830', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-58e8-7d09-9264-2712bd9f8aa9/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-58e8-7d09-9264-2712bd9f8aa9"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (333, '2026-12-31 13:47:49.95444+00', '1db82d94-af6a-40be-8d44-2c8d15707e14', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"result","jobs":["01a2cc5b-5424-7b7d-b2b1-8987380dac85"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (334, '2026-12-31 13:47:49.994149+00', 'df6a486d-2302-447c-a010-f55ae267f17c', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"result","jobs":["01a2cc5b-5486-7653-9a42-1f4139ec4d98"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (335, '2026-12-31 13:47:50.02553+00', 'd26f0fe3-44a0-4043-aa80-6933b76d054c', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"result","jobs":["01a2cc5b-5541-766b-a5f5-1ba43ed1592d"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (336, '2026-12-31 13:47:50.050638+00', 'c962e050-b1e7-4fbf-90aa-91d61b628163', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"error","jobs":["01a2cc5b-557a-7500-b990-ef9da33c9e6f"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (337, '2026-12-31 13:47:50.080017+00', '032e7b74-21be-43c0-b54d-324d56df908b', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"error","jobs":["01a2cc5b-56a7-7293-8b02-301548ece020"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (338, '2026-12-31 13:47:50.113296+00', '814a6def-09ca-421d-a50a-5dfaaa2f0be2', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"result","jobs":["01a2cc5b-3f90-771e-89d3-f95fbc5ad77d"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (339, '2026-12-31 13:47:50.14332+00', '7d016120-b0eb-4105-b7fb-c1067774953e', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"result","jobs":["01a2cc5b-408a-77ca-9e99-0c14b1c4d391","01a2cc5b-40bd-73f5-bf6e-0e2a65f2fa67"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (340, '2026-12-31 13:47:50.164211+00', '97be53a1-a266-4d79-bf27-2118706cc34a', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"result","jobs":["01a2cc5b-4152-7315-98d7-69cfcdb3eeeb"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (341, '2026-12-31 13:47:50.182448+00', '973f4bca-d316-49ce-9c7f-ad9f46a1c0f0', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"result","jobs":["01a2cc5b-5422-7ebe-a963-cfd863fa57bc"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (342, '2026-12-31 13:47:50.205656+00', '4da38d6f-fb5c-4813-b1ad-f0eb3cd135c8', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"result","jobs":["01a2cc5b-5424-7b7d-b2b1-8987380dac86"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (343, '2026-12-31 13:47:50.228988+00', '03496d36-d9fd-4b74-95ce-23bc35f7f998', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"result","jobs":["01a2cc5b-3f8d-750b-b779-5cab505e6aa2"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (344, '2026-12-31 13:47:50.295625+00', 'c7dbf5ef-f0d9-44b8-aeb4-567cf33b1499', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"error","jobs":["01a2cc5b-55bc-739e-b19e-c2d90ee5f895"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (345, '2026-12-31 13:47:50.326408+00', '94b0b66b-1e3c-49a9-ad09-422381e7a974', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"graphql","contents":[{"kind":"result","jobs":["01a2cc5b-3f90-771e-89d3-f95fbc5ad77c"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (259, '2026-12-31 13:47:46.815815+00', '3ffb467d-aa26-277c-0000-0000000000a2', 237, false, 'queue-jobledger.retention', '[{"type":"JobQueued","v":1,"job":"01a2cc5b-52fb-7ab8-b53f-45dcda933103","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cc5b-52fb-7ab8-b53f-45dcda933103","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cc5b-52fb-7ab8-b53f-45dcda933103","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"20c17ec79fd5d9f7","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (260, '2026-12-31 13:47:46.887074+00', '16ec5b5e-9160-41d4-b38d-c3f52c1dc65f', -1, false, 'cold-storage', '[{"type":"JobsColdStored","v":1,"actor":"housekeeping","reason":"run 01a2cc5b-52fb-7ab8-b53f-45dcda933103, asked for by anonymous","data":{"file":"5edada62-e656-43cf-b444-c068502c3f60/00000000000000000259-0d121b0abccc07e74014f74c5b080e2058d54030a1acefb79b5362f102fbb779.jsonl.gz","sha256":"0d121b0abccc07e74014f74c5b080e2058d54030a1acefb79b5362f102fbb779","size":9548,"jobs":77,"commits":233,"first":16,"last":257}}]', NULL);
INSERT INTO jobledger.commits VALUES (261, '2026-12-31 13:47:46.907987+00', '3ffb467d-aa26-277c-0000-0000000000a3', 237, false, 'queue-jobledger.retention', '[{"type":"JobSucceeded","v":1,"job":"01a2cc5b-52fb-7ab8-b53f-45dcda933103","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"application/json","size":48,"sha256":"e52f9369dae20ab4c12f6ff449f88dd39df3e1698f3623a01e788c2e845dd34d","in":"event","text":"{\"jobs\":77,\"commits\":233,\"files\":1,\"bytes\":9548}"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (265, '2026-12-31 13:47:46.964487+00', '3ffb467d-aa26-277c-0000-0000000000a4', 237, false, 'queue-jobledger.retention', '[{"type":"JobQueued","v":1,"job":"01a2cc5b-5392-7be7-98bf-dc7bb2026d63","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cc5b-5392-7be7-98bf-dc7bb2026d63","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cc5b-5392-7be7-98bf-dc7bb2026d63","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"20c17ec79fd5d9f7","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (266, '2026-12-31 13:47:47.049169+00', 'd766df77-455a-4200-896b-1781be8ef087', -1, false, 'purges', '[{"type":"JobsPurged","v":1,"actor":"housekeeping","reason":"run 01a2cc5b-5392-7be7-98bf-dc7bb2026d63, asked for by anonymous","data":{"cuts":[{"stream":"queue-PUMP-1","before":40},{"stream":"queue-cold","before":29},{"stream":"queue-kept:order-4711","before":24},{"stream":"queue-longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong","before":258},{"stream":"queue-order-4711","before":19},{"stream":"unit-01a2cc5b-405c-78b2-8f13-acd6bcb897ea","before":34},{"stream":"queue-forgotten","before":43}],"jobs":77,"commits":233,"digest":"d4ec22e46747fff7566f25eb1c10da776adb8741ee9ef0682199dbcd8c8625de","files":[{"file":"5edada62-e656-43cf-b444-c068502c3f60/00000000000000000259-0d121b0abccc07e74014f74c5b080e2058d54030a1acefb79b5362f102fbb779.jsonl.gz","sha256":"0d121b0abccc07e74014f74c5b080e2058d54030a1acefb79b5362f102fbb779","commits":230}],"forgotten":["01a2cc5b-4116-75b8-9727-90c8cd0e273d"],"forgottenCommits":3,"forgottenDigest":"d359407d882ae0a19af13e1bc2f17c5978a9b950c9aafa7505b022f41eeb319f","signature":"iMrvU7T0JxNyU84V9z/pnG0ad2cGyTnae9lwycBPvVMqbDGkqL1C5iiHR3k2rcpQF526uBx7tE9Uvxb19ImtDg=="}}]', NULL);
INSERT INTO jobledger.commits VALUES (267, '2026-12-31 13:47:47.071143+00', '3ffb467d-aa26-277c-0000-0000000000a5', 237, false, 'queue-jobledger.retention', '[{"type":"JobSucceeded","v":1,"job":"01a2cc5b-5392-7be7-98bf-dc7bb2026d63","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"application/json","size":58,"sha256":"50cefa8a98c0a432a10da224c0278f801a8faf8234f1f8912ed757ebd7078a7b","in":"event","text":"{\"jobs\":77,\"forgotten\":1,\"commits\":233,\"seals\":1,\"held\":1}"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (270, '2026-12-31 13:47:47.108465+00', '3ffb467d-aa26-277c-0000-0000000000a6', 28, false, 'queue-order-4712', '[{"type":"JobQueued","v":1,"job":"01a2cc5b-5422-7ebe-a963-cfd863fa57bc","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cc5b-5422-7ebe-a963-cfd863fa57bc","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cc5b-5422-7ebe-a963-cfd863fa57bc","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"20c17ec79fd5d9f7","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (271, '2026-12-31 13:47:47.108928+00', '3ffb467d-aa26-277c-0000-0000000000a7', 28, false, 'queue-order-4712', '[{"type":"JobSucceeded","v":1,"job":"01a2cc5b-5422-7ebe-a963-cfd863fa57bc","actor":"node:node-2","data":{"attempt":1,"followUps":{"first":"01a2cc5b-5424-7b7d-b2b1-8987380dac85","count":2,"list":{"contentType":"application/json","size":138,"sha256":"9ecc3ec76bc0d95b4693e56a8c093e171abc02f2c399aed5fca031424b828d21","in":"event","text":"{\"createdAt\":269,\"payloadAt\":269,\"jobs\":[{\"jobType\":\"kept\",\"queues\":[\"kept:order-4712\"]},{\"jobType\":\"echo\",\"queues\":[\"echo:order-4712\"]}]}"}}}}]', NULL);
INSERT INTO jobledger.commits VALUES (274, '2026-12-31 13:47:47.111365+00', '3ffb467d-aa26-277c-0000-0000000000a8', 62, false, 'queue-kept:order-4712', '[{"type":"JobQueued","v":1,"job":"01a2cc5b-5424-7b7d-b2b1-8987380dac85","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cc5b-5424-7b7d-b2b1-8987380dac85","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cc5b-5424-7b7d-b2b1-8987380dac85","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"20c17ec79fd5d9f7","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (275, '2026-12-31 13:47:47.111365+00', '3ffb467d-aa26-277c-0000-0000000000a9', 145, false, 'queue-echo:order-4712', '[{"type":"JobQueued","v":1,"job":"01a2cc5b-5424-7b7d-b2b1-8987380dac86","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cc5b-5424-7b7d-b2b1-8987380dac86","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cc5b-5424-7b7d-b2b1-8987380dac86","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"20c17ec79fd5d9f7","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (289, '2026-12-31 13:47:47.451642+00', '3ffb467d-aa26-277c-0000-0000000000b2', 98, false, 'queue-archived', '[{"type":"JobQueued","v":1,"job":"01a2cc5b-557a-7500-b990-ef9da33c9e6f","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cc5b-557a-7500-b990-ef9da33c9e6f","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cc5b-557a-7500-b990-ef9da33c9e6f","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"20c17ec79fd5d9f7","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (290, '2026-12-31 13:47:47.452956+00', '3ffb467d-aa26-277c-0000-0000000000b3', 98, false, 'queue-archived', '[{"type":"JobFailed","v":1,"job":"01a2cc5b-557a-7500-b990-ef9da33c9e6f","actor":"node:node-2","data":{"attempt":1,"error":"the part is missing","summary":"the processor of echo returned an error"}}]', NULL);
INSERT INTO jobledger.commits VALUES (293, '2026-12-31 13:47:47.517632+00', '3ffb467d-aa26-277c-0000-0000000000b4', 55, false, 'queue-failed', '[{"type":"JobQueued","v":1,"job":"01a2cc5b-55bc-739e-b19e-c2d90ee5f895","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cc5b-55bc-739e-b19e-c2d90ee5f895","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cc5b-55bc-739e-b19e-c2d90ee5f895","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"20c17ec79fd5d9f7","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (294, '2026-12-31 13:47:47.519122+00', '3ffb467d-aa26-277c-0000-0000000000b5', 55, false, 'queue-failed', '[{"type":"JobFailed","v":1,"job":"01a2cc5b-55bc-739e-b19e-c2d90ee5f895","actor":"node:node-2","data":{"attempt":1,"error":"the part is missing","summary":"the processor of echo returned an error"}}]', NULL);
INSERT INTO jobledger.commits VALUES (297, '2026-12-31 13:47:47.706997+00', '3ffb467d-aa26-277c-0000-0000000000b6', 55, false, 'queue-failed', '[{"type":"JobQueued","v":1,"job":"01a2cc5b-5615-7554-8b7b-f0813d904215","actor":"node:node-2"}]', NULL);
INSERT INTO jobledger.commits VALUES (298, '2026-12-31 13:47:47.75159+00', '01a2cc5b-56a7-7293-8b02-301548ece020', 211, true, 'queue-retrying', '[{"type":"JobCreated","v":1,"job":"01a2cc5b-56a7-7293-8b02-301548ece020","actor":"anonymous","data":{"jobType":"patient","queues":["retrying"],"payload":{"contentType":"text/plain","size":4,"sha256":"51280dabfbc880cdc5f92cc2f4f22c8032de5aba401c3268250a11eeb2df1f73","in":"commit","format":2},"source":"payload.txt"}}]', '\x6661696c');
INSERT INTO jobledger.commits VALUES (258, '2026-12-31 13:47:46.813676+00', '01a2cc5b-52fb-7ab8-b53f-45dcda933103', 237, true, 'queue-jobledger.retention', '[{"type":"JobCreated","v":1,"job":"01a2cc5b-52fb-7ab8-b53f-45dcda933103","actor":"anonymous","data":{"jobType":"jobledger.archive","queues":["jobledger.retention"],"payload":{"size":0,"sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855","in":"commit","format":2},"source":"schedule jobledger.archive","manual":true}}]', NULL);
INSERT INTO jobledger.commits VALUES (262, '2026-12-31 13:47:46.921853+00', '0ddf6bee-1cd2-4dd6-881f-ddfaa5af71ab', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-52fb-7ab8-b53f-45dcda933103/result"],"contents":[{"kind":"result","jobs":["01a2cc5b-52fb-7ab8-b53f-45dcda933103"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (263, '2026-12-31 13:47:46.945598+00', '8a52f90f-cfdb-46a4-bbe7-902db3ac39b7', -1, false, 'actions', '[{"type":"AuditKeyRotated","v":1,"actor":"anonymous","data":{"publicKey":"jobledger-audit+c9745801+AS0xK3DFQjWedE3LI+b872cPIQINLWRKwS/caxAe2l50"}}]', NULL);
INSERT INTO jobledger.commits VALUES (264, '2026-12-31 13:47:46.963505+00', '01a2cc5b-5392-7be7-98bf-dc7bb2026d63', 237, true, 'queue-jobledger.retention', '[{"type":"JobCreated","v":1,"job":"01a2cc5b-5392-7be7-98bf-dc7bb2026d63","actor":"anonymous","data":{"jobType":"jobledger.delete","queues":["jobledger.retention"],"payload":{"size":0,"sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855","in":"commit","format":2},"source":"schedule jobledger.delete","manual":true}}]', NULL);
INSERT INTO jobledger.commits VALUES (268, '2026-12-31 13:47:47.081554+00', '7e515396-a675-4770-ab9c-d16543a4330c', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-5392-7be7-98bf-dc7bb2026d63/result"],"contents":[{"kind":"result","jobs":["01a2cc5b-5392-7be7-98bf-dc7bb2026d63"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (269, '2026-12-31 13:47:47.107322+00', '01a2cc5b-5422-7ebe-a963-cfd863fa57bc', 28, true, 'queue-order-4712', '[{"type":"JobCreated","v":1,"job":"01a2cc5b-5422-7ebe-a963-cfd863fa57bc","actor":"anonymous","data":{"jobType":"routed","queues":["order-4712"],"payload":{"contentType":"text/plain","size":2169,"sha256":"ece7d173a08cf20f734614c6da38337cf0ba06fa1586e1b23e4d217d1707ebbd","in":"commit","format":2},"attributes":{"customer":"Müller","order":"4712","plant":"0001"},"source":"payload.txt","priority":"high"}}]', '\x28b52ffd6479078d020064047b22637573746f6d6572223a20224dc3bc6c6c6572222c20226f726434373132222c2022706c616e74223a202230303031222c202274657874223a202261206c696e6520227d020050818a2f1c36f33279d7eb');
INSERT INTO jobledger.commits VALUES (272, '2026-12-31 13:47:47.110422+00', '01a2cc5b-5424-7b7d-b2b1-8987380dac85', 62, true, 'queue-kept:order-4712', '[{"type":"JobCreated","v":1,"job":"01a2cc5b-5424-7b7d-b2b1-8987380dac85","actor":"node:node-1","data":{"jobType":"kept","queues":["kept:order-4712"],"payload":{"contentType":"text/plain","size":2169,"sha256":"ece7d173a08cf20f734614c6da38337cf0ba06fa1586e1b23e4d217d1707ebbd","in":"commit","format":2},"attributes":{"customer":"Müller","order":"4712","plant":"0001"},"priority":"high","parent":"01a2cc5b-5422-7ebe-a963-cfd863fa57bc","origin":"01a2cc5b-5422-7ebe-a963-cfd863fa57bc","depth":1,"parentType":"routed","parentQueue":"order-4712"}}]', '\x28b52ffd6479078d020064047b22637573746f6d6572223a20224dc3bc6c6c6572222c20226f726434373132222c2022706c616e74223a202230303031222c202274657874223a202261206c696e6520227d020050818a2f1c36f33279d7eb');
INSERT INTO jobledger.commits VALUES (273, '2026-12-31 13:47:47.110422+00', '01a2cc5b-5424-7b7d-b2b1-8987380dac86', 145, true, 'queue-echo:order-4712', '[{"type":"JobCreated","v":1,"job":"01a2cc5b-5424-7b7d-b2b1-8987380dac86","actor":"node:node-1","data":{"jobType":"echo","queues":["echo:order-4712"],"payload":{"contentType":"text/plain","size":2169,"sha256":"ece7d173a08cf20f734614c6da38337cf0ba06fa1586e1b23e4d217d1707ebbd","in":"commit","format":2},"attributes":{"customer":"Müller","order":"4712","plant":"0001"},"priority":"high","parent":"01a2cc5b-5422-7ebe-a963-cfd863fa57bc","origin":"01a2cc5b-5422-7ebe-a963-cfd863fa57bc","depth":1,"parentType":"routed","parentQueue":"order-4712"}}]', '\x28b52ffd6479078d020064047b22637573746f6d6572223a20224dc3bc6c6c6572222c20226f726434373132222c2022706c616e74223a202230303031222c202274657874223a202261206c696e6520227d020050818a2f1c36f33279d7eb');
INSERT INTO jobledger.commits VALUES (278, '2026-12-31 13:47:47.147744+00', 'b6ac4434-6943-46d9-aac9-88d196f9f4a3', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-5422-7ebe-a963-cfd863fa57bc/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-5422-7ebe-a963-cfd863fa57bc"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (279, '2026-12-31 13:47:47.207187+00', '01a2cc5b-5486-7653-9a42-1f4139ec4d98', 224, true, 'queue-succeeded', '[{"type":"JobCreated","v":1,"job":"01a2cc5b-5486-7653-9a42-1f4139ec4d98","actor":"anonymous","data":{"jobType":"echo","queues":["succeeded"],"payload":{"contentType":"text/plain","size":4,"sha256":"a4c3ed04a95a3da14a9d235c83d868bed7c0f45cf7f3faa751ee8f50598d2211","in":"commit","format":2},"source":"payload.txt"}}]', '\x646f6e65');
INSERT INTO jobledger.commits VALUES (282, '2026-12-31 13:47:47.26306+00', '01a2cc5b-54bd-7193-b83f-09ed646b99bc', 224, true, 'queue-succeeded', '[{"type":"JobCreated","v":1,"job":"01a2cc5b-54bd-7193-b83f-09ed646b99bc","actor":"anonymous","data":{"jobType":"echo","queues":["succeeded"],"payload":{"contentType":"text/plain","size":72000,"sha256":"1d75eabca0d44780c7e51ec63e43fdc96aa562e3108c0f1de0d76693e0abf34d","in":"blob","format":2},"source":"payload.txt"}}]', NULL);
INSERT INTO jobledger.commits VALUES (285, '2026-12-31 13:47:47.394776+00', '01a2cc5b-5541-766b-a5f5-1ba43ed1592d', 101, true, 'queue-PUMP-2', '[{"type":"JobCreated","v":1,"job":"01a2cc5b-5541-766b-a5f5-1ba43ed1592d","actor":"anonymous","data":{"jobType":"SAP-I-01","queues":["PUMP-2"],"payload":{"contentType":"text/plain","size":1006,"sha256":"1a96fbe12e89418d3269f1d970121c1744c4e1aa7d27d054541dc30b716f429f","in":"commit","format":2},"attributes":{"idoc":"3621992213970113","sender":"PRDCLNT200"},"source":"payload.txt"}}]', '\x3c3f786d6c2076657273696f6e3d22312e302220656e636f64696e673d225554462d38223f3e0a3c4d41544d415330353e3c49444f4320424547494e3d2231223e0a3c4544495f44433430205345474d454e543d2231223e3c5441424e414d3e4544495f444334303c2f5441424e414d3e3c4d414e44543e3230303c2f4d414e44543e3c444f434e554d3e333632313939323231333937303131333c2f444f434e554d3e3c4449524543543e313c2f4449524543543e3c49444f435459503e4d41544d415330353c2f49444f435459503e3c4d45535459503e4d41544d41533c2f4d45535459503e3c534e44504f523e5341505052443c2f534e44504f523e3c534e445052543e4c533c2f534e445052543e3c534e4450524e3e505244434c4e543230303c2f534e4450524e3e3c5243565052543e4c533c2f5243565052543e3c52435650524e3e4a4f424c45444745523c2f52435650524e3e3c4352454441543e32303235303330333c2f4352454441543e3c43524554494d3e3036303030313c2f43524554494d3e3c53455249414c3e32303235303330333036303030313c2f53455249414c3e3c2f4544495f444334303e0a3c45314d4152414d205345474d454e543d2231223e3c4d5347464e3e3030393c2f4d5347464e3e3c4d41544e523e50554d502d323c2f4d41544e523e3c4d544152543e464552543c2f4d544152543e3c4d425253483e4d3c2f4d425253483e3c4d41544b4c3e3032333c2f4d41544b4c3e3c4d45494e533e5043453c2f4d45494e533e3c42524745573e32332e3530303c2f42524745573e3c4e544745573e32332e3030303c2f4e544745573e3c47455745493e4b474d3c2f47455745493e0a3c45314d414b544d205345474d454e543d2231223e3c4d5347464e3e3030393c2f4d5347464e3e3c53505241533e443c2f53505241533e3c4d414b54583e4bc3bc686c6d697474656c70756d70652c205374616e6420313c2f4d414b54583e3c53505241535f49534f3e44453c2f53505241535f49534f3e3c2f45314d414b544d3e0a3c45314d414b544d205345474d454e543d2231223e3c4d5347464e3e3030393c2f4d5347464e3e3c53505241533e453c2f53505241533e3c4d414b54583e436f6f6c616e742070756d702c207265766973696f6e20313c2f4d414b54583e3c53505241535f49534f3e454e3c2f53505241535f49534f3e3c2f45314d414b544d3e0a3c45314d4152434d205345474d454e543d2231223e3c4d5347464e3e3030393c2f4d5347464e3e3c5745524b533e323130303c2f5745524b533e3c4449534d4d3e50443c2f4449534d4d3e3c2f45314d4152434d3e0a3c2f45314d4152414d3e0a3c2f49444f433e3c2f4d41544d415330353e0a');
INSERT INTO jobledger.commits VALUES (288, '2026-12-31 13:47:47.450734+00', '01a2cc5b-557a-7500-b990-ef9da33c9e6f', 98, true, 'queue-archived', '[{"type":"JobCreated","v":1,"job":"01a2cc5b-557a-7500-b990-ef9da33c9e6f","actor":"anonymous","data":{"jobType":"echo","queues":["archived"],"payload":{"contentType":"text/plain","size":4,"sha256":"51280dabfbc880cdc5f92cc2f4f22c8032de5aba401c3268250a11eeb2df1f73","in":"commit","format":2},"source":"payload.txt"}}]', '\x6661696c');
INSERT INTO jobledger.commits VALUES (291, '2026-12-31 13:47:47.495443+00', 'd14e676a-e854-46a2-8601-7e3657dcf392', 98, false, 'queue-archived', '[{"type":"JobArchived","v":1,"job":"01a2cc5b-557a-7500-b990-ef9da33c9e6f","actor":"anonymous","reason":"sent by mistake"}]', NULL);
INSERT INTO jobledger.commits VALUES (292, '2026-12-31 13:47:47.516656+00', '01a2cc5b-55bc-739e-b19e-c2d90ee5f895', 55, true, 'queue-failed', '[{"type":"JobCreated","v":1,"job":"01a2cc5b-55bc-739e-b19e-c2d90ee5f895","actor":"anonymous","data":{"jobType":"echo","queues":["failed"],"payload":{"contentType":"text/plain","size":4,"sha256":"51280dabfbc880cdc5f92cc2f4f22c8032de5aba401c3268250a11eeb2df1f73","in":"commit","format":2},"source":"payload.txt"}}]', '\x6661696c');
INSERT INTO jobledger.commits VALUES (295, '2026-12-31 13:47:47.58188+00', '1fd99026-a785-457b-b5fb-b69e44f4dd2d', 55, false, 'queue-failed', '[{"type":"JobEdited","v":1,"job":"01a2cc5b-55bc-739e-b19e-c2d90ee5f895","actor":"anonymous","reason":"wrong unit","data":{"version":2,"payload":{"contentType":"text/plain","size":6,"sha256":"2481edd3b03fb258be1d053d556298e7cc5d7e3c2c9c6a04776b20505335d8b3","in":"commit","format":2},"index":{}}}]', '\x6d656e646564');
INSERT INTO jobledger.commits VALUES (296, '2026-12-31 13:47:47.605783+00', '01a2cc5b-5615-7554-8b7b-f0813d904215', 55, true, 'queue-failed', '[{"type":"JobCreated","v":1,"job":"01a2cc5b-5615-7554-8b7b-f0813d904215","actor":"anonymous","data":{"jobType":"echo","queues":["failed"],"payload":{"contentType":"text/plain","size":16,"sha256":"d2f16a3908145051b1698bbf5aeae28016d9737bd319c6c06e7dd7b5c43acf04","in":"commit","format":2},"source":"payload.txt"}}]', '\x626568696e642061206661696c757265');
INSERT INTO jobledger.commits VALUES (276, '2026-12-31 13:47:47.111784+00', '3ffb467d-aa26-277c-0000-0000000000aa', 62, false, 'queue-kept:order-4712', '[{"type":"JobSucceeded","v":1,"job":"01a2cc5b-5424-7b7d-b2b1-8987380dac85","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"text/plain","size":2169,"sha256":"ece7d173a08cf20f734614c6da38337cf0ba06fa1586e1b23e4d217d1707ebbd","in":"event","text":"{\"customer\": \"Müller\", \"order\": \"4712\", \"plant\": \"0001\", \"text\": \"a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line \"}"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (277, '2026-12-31 13:47:47.111784+00', '3ffb467d-aa26-277c-0000-0000000000ab', 145, false, 'queue-echo:order-4712', '[{"type":"JobSucceeded","v":1,"job":"01a2cc5b-5424-7b7d-b2b1-8987380dac86","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"text/plain","size":2169,"sha256":"ece7d173a08cf20f734614c6da38337cf0ba06fa1586e1b23e4d217d1707ebbd","in":"event","text":"{\"customer\": \"Müller\", \"order\": \"4712\", \"plant\": \"0001\", \"text\": \"a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line a line \"}"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (280, '2026-12-31 13:47:47.211692+00', '3ffb467d-aa26-277c-0000-0000000000ac', 224, false, 'queue-succeeded', '[{"type":"JobQueued","v":1,"job":"01a2cc5b-5486-7653-9a42-1f4139ec4d98","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cc5b-5486-7653-9a42-1f4139ec4d98","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cc5b-5486-7653-9a42-1f4139ec4d98","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"20c17ec79fd5d9f7","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (281, '2026-12-31 13:47:47.212857+00', '3ffb467d-aa26-277c-0000-0000000000ad', 224, false, 'queue-succeeded', '[{"type":"JobSucceeded","v":1,"job":"01a2cc5b-5486-7653-9a42-1f4139ec4d98","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"text/plain","size":4,"sha256":"a4c3ed04a95a3da14a9d235c83d868bed7c0f45cf7f3faa751ee8f50598d2211","in":"event","text":"done"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (283, '2026-12-31 13:47:47.26403+00', '3ffb467d-aa26-277c-0000-0000000000ae', 224, false, 'queue-succeeded', '[{"type":"JobQueued","v":1,"job":"01a2cc5b-54bd-7193-b83f-09ed646b99bc","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cc5b-54bd-7193-b83f-09ed646b99bc","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cc5b-54bd-7193-b83f-09ed646b99bc","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"20c17ec79fd5d9f7","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (284, '2026-12-31 13:47:47.272541+00', '3ffb467d-aa26-277c-0000-0000000000af', 224, false, 'queue-succeeded', '[{"type":"JobSucceeded","v":1,"job":"01a2cc5b-54bd-7193-b83f-09ed646b99bc","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"text/plain","size":72000,"sha256":"1d75eabca0d44780c7e51ec63e43fdc96aa562e3108c0f1de0d76693e0abf34d","in":"blob"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (286, '2026-12-31 13:47:47.406213+00', '3ffb467d-aa26-277c-0000-0000000000b0', 101, false, 'queue-PUMP-2', '[{"type":"JobQueued","v":1,"job":"01a2cc5b-5541-766b-a5f5-1ba43ed1592d","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cc5b-5541-766b-a5f5-1ba43ed1592d","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cc5b-5541-766b-a5f5-1ba43ed1592d","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"20c17ec79fd5d9f7","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (287, '2026-12-31 13:47:47.411124+00', '3ffb467d-aa26-277c-0000-0000000000b1', 101, false, 'queue-PUMP-2', '[{"type":"JobSucceeded","v":1,"job":"01a2cc5b-5541-766b-a5f5-1ba43ed1592d","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"application/json","size":287,"sha256":"43a6fa0409ed4646dc395d17cc158e9ab37c0c0055469c85391bf7784f49dab7","in":"event","text":"{\"material\":\"PUMP-2\",\"revision\":1,\"type\":\"FERT\",\"baseUnit\":\"PCE\",\"markedForDeletion\":false,\"descriptions\":[{\"language\":\"DE\",\"text\":\"Kühlmittelpumpe, Stand 1\"},{\"language\":\"EN\",\"text\":\"Coolant pump, revision 1\"}],\"idoc\":\"3621992213970113\",\"sender\":\"PRDCLNT200\",\"serial\":\"20250303060001\"}"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (299, '2026-12-31 13:47:47.754861+00', '3ffb467d-aa26-277c-0000-0000000000b7', 211, false, 'queue-retrying', '[{"type":"JobQueued","v":1,"job":"01a2cc5b-56a7-7293-8b02-301548ece020","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cc5b-56a7-7293-8b02-301548ece020","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cc5b-56a7-7293-8b02-301548ece020","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"20c17ec79fd5d9f7","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (300, '2026-12-31 13:47:47.755955+00', '3ffb467d-aa26-277c-0000-0000000000b8', 211, false, 'queue-retrying', '[{"type":"JobFailed","v":1,"job":"01a2cc5b-56a7-7293-8b02-301548ece020","actor":"node:node-2","data":{"attempt":1,"error":"the part is missing","summary":"the processor of patient returned an error","retryAt":"2027-01-30T13:47:47.755427Z"}}]', NULL);
INSERT INTO jobledger.commits VALUES (302, '2026-12-31 13:47:47.884931+00', '3ffb467d-aa26-277c-0000-0000000000b9', -1, false, 'unit-01a2cc5b-56c5-7ada-ad5b-36dbaba2905d', '[{"type":"JobQueued","v":1,"job":"01a2cc5b-56c5-7ada-ad5b-36dbaba2905d","actor":"node:node-2"}]', NULL);
INSERT INTO jobledger.commits VALUES (304, '2026-12-31 13:47:47.968971+00', '3ffb467d-aa26-277c-0000-0000000000ba', 145, false, 'queue-running', '[{"type":"JobQueued","v":1,"job":"01a2cc5b-577b-713c-bd44-98d520342018","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cc5b-577b-713c-bd44-98d520342018","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2cc5b-577b-713c-bd44-98d520342018","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"20c17ec79fd5d9f7","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (307, '2026-12-31 13:47:48.231226+00', '3ffb467d-aa26-277c-0000-0000000000bb', 176, false, 'queue-dispatched', '[{"type":"JobQueued","v":1,"job":"01a2cc5b-581c-7b39-922b-90938c01160f","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2cc5b-581c-7b39-922b-90938c01160f","actor":"node:node-2","data":{"node":"node-2","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (301, '2026-12-31 13:47:47.782189+00', '01a2cc5b-56c5-7ada-ad5b-36dbaba2905d', -1, true, 'unit-01a2cc5b-56c5-7ada-ad5b-36dbaba2905d', '[{"type":"JobCreated","v":1,"job":"01a2cc5b-56c5-7ada-ad5b-36dbaba2905d","actor":"anonymous","data":{"jobType":"echo","queues":["failed","retrying"],"payload":{"contentType":"text/plain","size":6,"sha256":"148a6cee2cb250530325eea58330e14ef3b9aa0bc2c9afde89a6944f1ac450d8","in":"commit","format":2},"source":"payload.txt"}}]', '\x6120756e6974');
INSERT INTO jobledger.commits VALUES (303, '2026-12-31 13:47:47.963459+00', '01a2cc5b-577b-713c-bd44-98d520342018', 145, true, 'queue-running', '[{"type":"JobCreated","v":1,"job":"01a2cc5b-577b-713c-bd44-98d520342018","actor":"anonymous","data":{"jobType":"echo","queues":["running"],"payload":{"contentType":"text/plain","size":4,"sha256":"e3ccbe1f95156325c612c031c18c66e0acae229edafa3e27aabb202486614043","in":"commit","format":2},"source":"payload.txt"}}]', '\x68616e67');
INSERT INTO jobledger.commits VALUES (305, '2026-12-31 13:47:48.0776+00', '176f5912-bb0c-4f5a-b641-bb9fbff14ef6', -1, false, 'control', '[{"type":"Paused","v":1,"actor":"anonymous","reason":"before the backup","data":{"what":"EXECUTOR"}}]', NULL);
INSERT INTO jobledger.commits VALUES (306, '2026-12-31 13:47:48.125829+00', '01a2cc5b-581c-7b39-922b-90938c01160f', 176, true, 'queue-dispatched', '[{"type":"JobCreated","v":1,"job":"01a2cc5b-581c-7b39-922b-90938c01160f","actor":"anonymous","data":{"jobType":"echo","queues":["dispatched"],"payload":{"contentType":"text/plain","size":11,"sha256":"058e976492d47aab16c98232d93c17e00deced02a92a265f0f6430377f9694a0","in":"commit","format":2},"source":"payload.txt"}}]', '\x68616e646564206f766572');
INSERT INTO jobledger.commits VALUES (308, '2026-12-31 13:47:48.295312+00', 'dbe0303c-291b-4c41-af09-8fbc3eabb0f1', -1, false, 'control', '[{"type":"Paused","v":1,"actor":"anonymous","reason":"before the backup","data":{"what":"ORCHESTRATOR"}}]', NULL);
INSERT INTO jobledger.commits VALUES (309, '2026-12-31 13:47:48.329949+00', '01a2cc5b-58e8-7d09-9264-2712bd9f8aa9', 19, true, 'queue-created', '[{"type":"JobCreated","v":1,"job":"01a2cc5b-58e8-7d09-9264-2712bd9f8aa9","actor":"anonymous","data":{"jobType":"echo","queues":["created"],"payload":{"contentType":"text/plain","size":7,"sha256":"d538d02cc90062934b661d1373650d56a850597c68343340a7e9a742ddbe1dc0","in":"commit","format":2},"source":"payload.txt"}}]', '\x6a75737420696e');
INSERT INTO jobledger.commits VALUES (310, '2026-12-31 13:47:48.401485+00', '314672de-ba3e-4718-912b-7a17b173f6e4', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-15cd-72f7-8881-b380eed8abdd/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-15cd-72f7-8881-b380eed8abdd"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (311, '2026-12-31 13:47:48.431243+00', '0d45297b-68a9-4021-a33f-ef113b6e89ee', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-3f8d-750b-b779-5cab505e6aa2/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-3f8d-750b-b779-5cab505e6aa2"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (312, '2026-12-31 13:47:48.488317+00', '8336b844-d6ea-4a80-84e1-611cf0e4a6d9', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-3f90-771e-89d3-f95fbc5ad77c/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-3f90-771e-89d3-f95fbc5ad77c"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (313, '2026-12-31 13:47:48.569416+00', '9a83f920-0356-4a80-ac77-59db49782a3e', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-3f90-771e-89d3-f95fbc5ad77d/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-3f90-771e-89d3-f95fbc5ad77d"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (314, '2026-12-31 13:47:48.638021+00', '961f9015-69df-4a5f-9656-9c0968b4a429', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-401c-7a55-8d53-b0a5285f7844/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-401c-7a55-8d53-b0a5285f7844"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (315, '2026-12-31 13:47:48.696003+00', '44c72db7-1e21-4b24-9660-d00b351f2d4b', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-405c-78b2-8f13-acd6bcb897ea/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-405c-78b2-8f13-acd6bcb897ea"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (316, '2026-12-31 13:47:48.753726+00', '6d3cb19a-f702-45b1-843c-8a16b21e7c1e', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-408a-77ca-9e99-0c14b1c4d391/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-408a-77ca-9e99-0c14b1c4d391"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (317, '2026-12-31 13:47:48.800684+00', 'dfa1b798-3d46-46e5-9626-075b7e844961', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-40bd-73f5-bf6e-0e2a65f2fa67/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-40bd-73f5-bf6e-0e2a65f2fa67"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (318, '2026-12-31 13:47:48.846342+00', 'd394b85c-874d-4be1-8b87-f5e82e852b6d', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-4152-7315-98d7-69cfcdb3eeeb/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-4152-7315-98d7-69cfcdb3eeeb"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (319, '2026-12-31 13:47:48.870753+00', '8ace8976-2304-4d2b-830f-ea9e7b6cf90a', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-5422-7ebe-a963-cfd863fa57bc/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-5422-7ebe-a963-cfd863fa57bc"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (320, '2026-12-31 13:47:48.913617+00', 'df02ffce-9c7e-42e3-bc2e-5df1fe5bc5c7', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-5424-7b7d-b2b1-8987380dac85/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-5424-7b7d-b2b1-8987380dac85"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (321, '2026-12-31 13:47:48.970926+00', 'a40f4a9a-e004-44a9-8d5f-d52ffdebaec9', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-5424-7b7d-b2b1-8987380dac86/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-5424-7b7d-b2b1-8987380dac86"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (322, '2026-12-31 13:47:49.050527+00', 'ba2d31f7-f2e4-4124-97df-6fb828e49be4', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-5486-7653-9a42-1f4139ec4d98/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-5486-7653-9a42-1f4139ec4d98"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (323, '2026-12-31 13:47:49.106013+00', '4074952c-cffc-4c61-abb2-af2398c08cc7', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-54bd-7193-b83f-09ed646b99bc/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-54bd-7193-b83f-09ed646b99bc"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (324, '2026-12-31 13:47:49.17795+00', 'fbb73067-fa62-4781-a843-3f3b09bfba63', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-5541-766b-a5f5-1ba43ed1592d/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-5541-766b-a5f5-1ba43ed1592d"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (325, '2026-12-31 13:47:49.25753+00', 'de8c5deb-ee5c-4362-a674-c358b4219368', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-557a-7500-b990-ef9da33c9e6f/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-557a-7500-b990-ef9da33c9e6f"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (326, '2026-12-31 13:47:49.366813+00', '829ff74f-1137-47c6-a888-59a06481347f', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-55bc-739e-b19e-c2d90ee5f895/payload"],"contents":[{"kind":"payload","version":2,"jobs":["01a2cc5b-55bc-739e-b19e-c2d90ee5f895"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (327, '2026-12-31 13:47:49.474554+00', 'e5566ed2-557b-4425-9904-e6715c5a2f96', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-5615-7554-8b7b-f0813d904215/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-5615-7554-8b7b-f0813d904215"]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (328, '2026-12-31 13:47:49.584017+00', '6f0ffa38-c193-47cb-bd77-f23f73beee7e', -1, true, 'reads', '[{"type":"ContentRead","v":1,"actor":"anonymous","data":{"route":"http","asked":["GET /api/jobs/01a2cc5b-56a7-7293-8b02-301548ece020/payload"],"contents":[{"kind":"payload","version":1,"jobs":["01a2cc5b-56a7-7293-8b02-301548ece020"]}]}}]', NULL);


--
-- Data for Name: damaged_generations; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: dropped_packets; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: election; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.election VALUES (true, '831590048aa1171c', 1, '2026-12-31 13:47:50.143943+00');


--
-- Data for Name: eras; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.eras VALUES (1798724850096856, 1, 0, '00000001', '2026-12-31 13:47:30.363584+00');


--
-- Data for Name: expectations; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: forgotten_commits; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.forgotten_commits VALUES (40, 266, '01a2cc5b-4116-75b8-9727-90c8cd0e273d', '\xcf839e07eb81858ac001213e12a8fe0338af67a450a6b913f4d3552ebd64752f', 'queue-forgotten');
INSERT INTO jobledger.forgotten_commits VALUES (41, 266, NULL, '\x07da11cfbcf8980d85cf467abaa4c7a3fe66c0733dc1684ba514a5f1669f1a45', 'queue-forgotten');
INSERT INTO jobledger.forgotten_commits VALUES (42, 266, NULL, '\x084ac7f6760c4420f9ac36cf8b93acb1a56ab7d475bf08aaf4a1f044b325e72a', 'queue-forgotten');


--
-- Data for Name: generations; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.generations VALUES ('jobs', 1, 3, 'live', 345, '', false, false, '{job_origins,jobs_finished,jobs_unfinished,job_places,job_terms,job_counts,queues,job_links,awaited_follow_ups,flow_counts,all_terms,job_states,jobs,job_activity,job_delays,operator_actions,content_reads,content_read_jobs,content_read_scopes}', '{17020,17025,17032,17044,17052,17058,17065,17075,17086,17092,17103,17107,17112,17117,17124,17130,17139,17147,17152}', false);


--
-- Data for Name: idempotency_keys; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.idempotency_keys VALUES ('\x1672b8d515a5c4136e324013f369d9', '55a0868d-636d-4762-b0b4-926272a29cb3', '01a2cc5b-3f90-771e-89d3-f95fbc5ad77c', 19, '2026-12-31 13:47:41.903615+00');
INSERT INTO jobledger.idempotency_keys VALUES ('\x68da1e5cbdf68e40e7696319726c6a', '', '01a2cc5b-408a-77ca-9e99-0c14b1c4d391', 34, '2026-12-31 13:47:42.09557+00');
INSERT INTO jobledger.idempotency_keys VALUES ('\x77ae55aa50772a1fbe6dfade5dc3c3', '', '01a2cc5b-40bd-73f5-bf6e-0e2a65f2fa67', 37, '2026-12-31 13:47:42.141647+00');
INSERT INTO jobledger.idempotency_keys VALUES ('\x253d76da4e9703a2451ec903a2fc68', '55a0868d-636d-4762-b0b4-926272a29cb3', '01a2cc5b-5424-7b7d-b2b1-8987380dac85', 272, '2026-12-31 13:47:47.110422+00');
INSERT INTO jobledger.idempotency_keys VALUES ('\x7e1b88ae977b360298d89ac15cfe65', '', '01a2cc5b-5541-766b-a5f5-1ba43ed1592d', 285, '2026-12-31 13:47:47.394776+00');


--
-- Data for Name: identity; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.identity VALUES (true, '5edada62-e656-43cf-b444-c068502c3f60', 'PostgreSQL', 266, 1798724850096856, 0, NULL, 0);


--
-- Data for Name: leases; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.leases VALUES ('831590048aa1171c', '{"run": "831590048aa1171c", "node": "node-1", "roles": ["orchestrator", "api"], "types": ["SAP-I-01", "brief", "echo", "jobledger-export", "jobledger.archive", "jobledger.delete", "jobledger.recover", "jobledger.restart", "kept", "patient", "routed"], "format": 2, "leaving": false, "running": 0, "capacity": 72, "settings": "d769f38eaf768e04bfcda642"}', true, '00:00:05', '2026-12-31 13:47:30.954283+00', '2026-12-31 13:47:50.143943+00', '2026-12-31 13:47:55.143943+00');
INSERT INTO jobledger.leases VALUES ('20c17ec79fd5d9f7', '{"run": "20c17ec79fd5d9f7", "node": "node-2", "roles": ["orchestrator", "executor", "api"], "types": ["SAP-I-01", "brief", "echo", "jobledger-export", "jobledger.archive", "jobledger.delete", "jobledger.recover", "jobledger.restart", "kept", "patient", "routed"], "format": 2, "leaving": false, "running": 1, "capacity": 72, "settings": "d769f38eaf768e04bfcda642", "workload": {"types": {"echo": {"workers": 1}}}}', true, '00:00:05', '2026-12-31 13:47:37.14142+00', '2026-12-31 13:47:49.647736+00', '2026-12-31 13:47:54.647736+00');


--
-- Data for Name: losses; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: markers; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.markers VALUES ('queue-blacklisted', 11, '01a2cc5b-15cd-72f7-8881-b380eed8abdd', false, NULL);
INSERT INTO jobledger.markers VALUES ('queue-PUMP-2', 286, '01a2cc5b-5541-766b-a5f5-1ba43ed1592d', true, '{"textOf":"application/json"}{"material":"PUMP-2","revision":1,"type":"FERT","baseUnit":"PCE","markedForDeletion":false,"descriptions":[{"language":"DE","text":"Kühlmittelpumpe, Stand 1"},{"language":"EN","text":"Coolant pump, revision 1"}],"idoc":"3621992213970113","sender":"PRDCLNT200","serial":"20250303060001"}');


--
-- Data for Name: material_messages; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.material_messages VALUES (1, false, true, true, true, 'PUMP-1', 'PRDCLNT200', '20250303060001', '["DE", "EN"]', '[]', 0, ',["20250303060002"]');
INSERT INTO jobledger.material_messages VALUES (1, false, true, true, true, 'PUMP-2', 'PRDCLNT200', '20250303060001', '["DE", "EN"]', '[]', 0, '');


--
-- Data for Name: materials; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.materials VALUES ('PUMP-1', 'HALB', 'PCE', false, '{"DE": "Getriebegehäuse, Stand 2", "EN": "Gear housing, revision 2"}', '{DE,EN}', DEFAULT, 2, '{"PRDCLNT200": "20250303060002"}');
INSERT INTO jobledger.materials VALUES ('PUMP-2', 'FERT', 'PCE', false, '{"DE": "Kühlmittelpumpe, Stand 1", "EN": "Coolant pump, revision 1"}', '{DE,EN}', DEFAULT, 1, '{"PRDCLNT200": "20250303060001"}');


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.migrations VALUES ('jobledger', 1, false, '2026-12-31 13:47:30.270054+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 2, false, '2026-12-31 13:47:30.309636+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 3, false, '2026-12-31 13:47:30.324049+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 4, false, '2026-12-31 13:47:30.339391+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 5, false, '2026-12-31 13:47:30.350002+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 6, true, '2026-12-31 13:47:30.359482+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 7, true, '2026-12-31 13:47:30.373236+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 8, false, '2026-12-31 13:47:30.37812+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 9, true, '2026-12-31 13:47:30.391814+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 10, true, '2026-12-31 13:47:30.402429+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 11, false, '2026-12-31 13:47:30.431261+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 12, false, '2026-12-31 13:47:30.440129+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 13, true, '2026-12-31 13:47:30.442121+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 14, false, '2026-12-31 13:47:30.45879+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 15, false, '2026-12-31 13:47:30.460245+00');
INSERT INTO jobledger.migrations VALUES ('outbox', 1, false, '2026-12-31 13:47:30.461075+00');
INSERT INTO jobledger.migrations VALUES ('outbox', 2, false, '2026-12-31 13:47:30.474+00');
INSERT INTO jobledger.migrations VALUES ('outbox', 3, false, '2026-12-31 13:47:30.476598+00');
INSERT INTO jobledger.migrations VALUES ('jobledger history', 1, false, '2026-12-31 13:47:30.493339+00');
INSERT INTO jobledger.migrations VALUES ('jobledger history', 2, false, '2026-12-31 13:47:30.507102+00');
INSERT INTO jobledger.migrations VALUES ('jobledger history', 3, true, '2026-12-31 13:47:30.515217+00');
INSERT INTO jobledger.migrations VALUES ('jobledger history', 4, false, '2026-12-31 13:47:30.529211+00');
INSERT INTO jobledger.migrations VALUES ('channels', 1, false, '2026-12-31 13:47:30.537091+00');
INSERT INTO jobledger.migrations VALUES ('channels', 2, false, '2026-12-31 13:47:30.541865+00');
INSERT INTO jobledger.migrations VALUES ('refused', 1, false, '2026-12-31 13:47:30.54474+00');
INSERT INTO jobledger.migrations VALUES ('refused', 2, false, '2026-12-31 13:47:30.550639+00');
INSERT INTO jobledger.migrations VALUES ('refused', 3, false, '2026-12-31 13:47:30.555086+00');
INSERT INTO jobledger.migrations VALUES ('refused', 4, false, '2026-12-31 13:47:30.556583+00');
INSERT INTO jobledger.migrations VALUES ('refused', 5, false, '2026-12-31 13:47:30.558692+00');
INSERT INTO jobledger.migrations VALUES ('settings', 1, false, '2026-12-31 13:47:30.559952+00');
INSERT INTO jobledger.migrations VALUES ('jobledger audit', 1, false, '2026-12-31 13:47:30.566211+00');
INSERT INTO jobledger.migrations VALUES ('jobledger audit', 2, true, '2026-12-31 13:47:30.573586+00');
INSERT INTO jobledger.migrations VALUES ('jobledger audit', 3, true, '2026-12-31 13:47:30.575697+00');
INSERT INTO jobledger.migrations VALUES ('intake', 1, false, '2026-12-31 13:47:30.58174+00');
INSERT INTO jobledger.migrations VALUES ('agents', 1, false, '2026-12-31 13:47:30.584522+00');
INSERT INTO jobledger.migrations VALUES ('agents', 2, false, '2026-12-31 13:47:30.587724+00');
INSERT INTO jobledger.migrations VALUES ('agents', 3, false, '2026-12-31 13:47:30.588792+00');
INSERT INTO jobledger.migrations VALUES ('agents', 4, false, '2026-12-31 13:47:30.58949+00');
INSERT INTO jobledger.migrations VALUES ('auth', 1, false, '2026-12-31 13:47:30.590822+00');
INSERT INTO jobledger.migrations VALUES ('auth', 2, false, '2026-12-31 13:47:30.594523+00');
INSERT INTO jobledger.migrations VALUES ('auth', 3, false, '2026-12-31 13:47:30.596881+00');
INSERT INTO jobledger.migrations VALUES ('bridges', 1, false, '2026-12-31 13:47:30.599677+00');
INSERT INTO jobledger.migrations VALUES ('schedules', 1, false, '2026-12-31 13:47:30.602611+00');
INSERT INTO jobledger.migrations VALUES ('jobledger alerts', 1, false, '2026-12-31 13:47:30.605263+00');
INSERT INTO jobledger.migrations VALUES ('jobledger alerts', 2, false, '2026-12-31 13:47:30.608409+00');
INSERT INTO jobledger.migrations VALUES ('jobledger alerts', 3, false, '2026-12-31 13:47:30.61032+00');
INSERT INTO jobledger.migrations VALUES ('aleaud', 1, false, '2026-12-31 13:47:30.615767+00');
INSERT INTO jobledger.migrations VALUES ('jobledger expectations', 1, false, '2026-12-31 13:47:30.653099+00');
INSERT INTO jobledger.migrations VALUES ('jobledger views', 1, false, '2026-12-31 13:47:30.65832+00');
INSERT INTO jobledger.migrations VALUES ('jobledger views', 2, false, '2026-12-31 13:47:30.666505+00');
INSERT INTO jobledger.migrations VALUES ('jobledger projections', 1, false, '2026-12-31 13:47:30.674002+00');
INSERT INTO jobledger.migrations VALUES ('jobledger projections', 2, false, '2026-12-31 13:47:30.680646+00');
INSERT INTO jobledger.migrations VALUES ('jobledger projections', 3, false, '2026-12-31 13:47:30.682108+00');
INSERT INTO jobledger.migrations VALUES ('jobledger projections', 4, false, '2026-12-31 13:47:30.688628+00');
INSERT INTO jobledger.migrations VALUES ('processor matmas', 1, false, '2026-12-31 13:47:30.690386+00');
INSERT INTO jobledger.migrations VALUES ('processor matmas', 2, false, '2026-12-31 13:47:30.692694+00');
INSERT INTO jobledger.migrations VALUES ('processor matmas', 3, true, '2026-12-31 13:47:30.695608+00');


--
-- Data for Name: node_deaths; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.node_deaths VALUES ('node-2', '2026-12-31 13:47:36.051035+00');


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

INSERT INTO jobledger.purge_progress VALUES (true, 266);


--
-- Data for Name: purge_remainders; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: queue_renaming; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.queue_renaming VALUES (true, '2026-12-31 13:47:30.582791+00');


--
-- Data for Name: queue_rules; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.queue_rules VALUES ('SAP-I-01', '', '884b5cc5a85bb7a9', '2026-12-31 13:47:42.090958+00', '2026-12-31 13:47:47.393848+00', '2026-12-31 13:47:42.090958+00');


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
-- Data for Name: retention_pending; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: retention_progress; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.retention_progress VALUES (true, 4, 1, 0, '{"kept": 255, "routed": 16, "SAP-I-01": 37}');


--
-- Data for Name: schedule_cursors; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.schedule_cursors VALUES ('jobledger.archive', '', '2026-12-31 13:47:46.812058+00', NULL, '{01a2cc5b-52fb-7ab8-b53f-45dcda933103}', 0);
INSERT INTO jobledger.schedule_cursors VALUES ('jobledger.delete', '', '2026-12-31 13:47:46.963071+00', NULL, '{01a2cc5b-5392-7be7-98bf-dc7bb2026d63}', 0);


--
-- Data for Name: seal_handovers; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.seal_handovers VALUES (1, 'jobledger handover/5edada62-e656-43cf-b444-c068502c3f60
number 1
from jobledger-audit+58c9cb57+ARcoPM0k5yrjKcH0MnfwNlfbfvI7mDJLF7sFSfGbi890
to jobledger-audit+c9745801+AS0xK3DFQjWedE3LI+b872cPIQINLWRKwS/caxAe2l50
time 2026-12-31T13:47:46Z
by "anonymous"

— jobledger-audit WMnLVxm6QlbPstNSF097ZdfMSD6lCfnO+dBG7Q4rUraSbHrIgUbswTwEJlFagREDb1SudgmXbeyWmc+pvBn9Q3v7LQA=
— jobledger-audit yXRYAfKrLHZ0/7hvsj636uAG56m5XtcUBAiY4Ts6+E8OFQ3NSRes68j+wFh4VSXSmiaK4jflvi8fRzIurBA0swkiaQc=
');


--
-- Data for Name: seal_head; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.seal_head VALUES (true, 'jobledger/5edada62-e656-43cf-b444-c068502c3f60
3
Wm4p8GJgdCRsD5QyJnAiVsBGSN02JHBMXmoVqTT23QI=
position 345
commits 345
time 2026-12-31T13:47:50Z
began 2
key jobledger-audit+c9745801+AS0xK3DFQjWedE3LI+b872cPIQINLWRKwS/caxAe2l50

— jobledger-audit yXRYAY12ER21yHdRLMugiTId2yei4EzW58WlvjwNNHIBF3nfb9HeJzii4y6F5Wo+naO23dvAMS6L3sM4Bo1hm3BAUw4=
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

INSERT INTO jobledger.seals VALUES (1, '\x9066512879f21a6393495d85981be7a101bffc1abc98f791ad828ccde705d09e', 'jobledger seal/5edada62-e656-43cf-b444-c068502c3f60
seal 1
commits 5
positions 258 262
index dWF61mQi77GcxP2M4ZlgA+fdb7E12lMd3Z23m76mbAk=

— jobledger-audit WMnLVwnXAu8HT5q2qjrXqwzZpIFhyQjTHy/pBA3wA5m6aYBlyuRAy4GspaGiwJYe4KGLWEgjmHWEFcH9XTAWSbv/Pwk=
', '\x8202720c1b89eb807cfaa4f3b1d0a7415b744a3377bdb0b378a4962b3bc520c356531971756575652d6a6f626c65646765722e726574656e74696f6e00830202a2adfc7c28f9e7990231ce63541a7af644b745cef8567916a28c2938c1b6161971756575652d6a6f626c65646765722e726574656e74696f6e008402fa26bae848f3bfd4e3c51c6f70bb88a5e3ad6295609b2094ad6fbbc12d7f2d2e0c636f6c642d73746f726167650085024e1addc728ab6fdfe348b3e004372345bc9c259dcb2b720e29ac547ed13466b41971756575652d6a6f626c65646765722e726574656e74696f6e0086024fe64f3a7a75a9157d307f025c0bb37627a89319f46da2a4c2d75b94f5b7f7af05726561647300', NULL, NULL);
INSERT INTO jobledger.seals VALUES (0, '\x59be7cd34bcfb9d7adacda889e512f8c376ead8228a34f1267e81fd4b8464747', 'jobledger seal/5edada62-e656-43cf-b444-c068502c3f60
seal 0
commits 257
positions 1 257
index aKBAmwVXabKUVeGWoETYiyemp5zE7CEnkaWyzd2q7O0=

— jobledger-audit WMnLV6V3oYIiidR0EF44/5KYnJDwOkcIZ//WQ7AD8XkU8atgh7KW8NElf0ibHvgJtoDh5NmT9DY6kHg/aaiJu4H6ow4=
', '\x', '\x6f02ea3918445eacd07fdbc51b5d9d1e520bf36ef526064664b8da465f74c5b5', 53380);
INSERT INTO jobledger.seals VALUES (2, '\xb88edc269e211e0b01be1bab9ef9fc80354e3434409471263850772e2754d697', 'jobledger seal/5edada62-e656-43cf-b444-c068502c3f60
seal 2
commits 83
positions 263 345
index PXNiVmI8VuGBZcqdIyGCI73iEEDFJR8wLI3oHggLKH8=

— jobledger-audit yXRYAY7P9YN2eF1tZYM7oohCAZFvfpebgx576iMmghZHcVmzc3x3zOJfOje6uAZ0aa23OGTuaLUs97vtmCLeFkuVpwg=
', '\x8702cf61036b10b513e258a904350478c735b6170355538660b1a86a3e770b8e000607616374696f6e73008802f7cd4f94b9d9448e3c80b1074b64f60b3841235da531d96944ace0c9c6f336861971756575652d6a6f626c65646765722e726574656e74696f6e0089024086b51c865749b1f863f1c56a218733c6c2272d5113e4c543543f5d4e29c75c1971756575652d6a6f626c65646765722e726574656e74696f6e008a02631f44e86b3e868109c1a660990594269b3d3fdaddfe0e3d3ed26b88fe17b4f406707572676573008b02102fc97e2be138a5cee8880c57ec98d49080daf5cc976d75091acf0c98653b0a1971756575652d6a6f626c65646765722e726574656e74696f6e008c02120849217823aece2c2d7c118123ba2eb9518ddd2f68b395dee6d459beb320e7057265616473008d02dd304e1be7e62581681d4a866a1586e16b1621615eb8997b914fde119dbddebf1071756575652d6f726465722d34373132008e02b83364cc5a6083a08e64aaecf280572f170b10b8e93e058c03079b7f9b2add271071756575652d6f726465722d34373132008f028428bb63d5f1d917033a850fcc1c28d5722415fab94f173238d5af2398a5a35f1071756575652d6f726465722d343731320090028da778642e03a48dee1d43f2233704e98e79369234fe7589736c35c329c3f6341571756575652d6b6570743a6f726465722d343731320091026155d28f2493a2e9276ebc2be7a59871d95c3ece56f1bccf42b7b7dfdd09c40d1571756575652d6563686f3a6f726465722d34373132009202aa9bf67f438cb3ab178cfb70e9ff90c0af950022f2c97ff18f6eb058b68e81621571756575652d6b6570743a6f726465722d34373132009302818204bbd529228c5838cce8a81d8d04e87371d009362609e92fc17d72b82dbe1571756575652d6563686f3a6f726465722d343731320094020e91965def39e382dcbb2955f4fdd243d25a1b05e6a668f514214143ae089e0b1571756575652d6b6570743a6f726465722d34373132009502c4217f22e0408f5558e0134ebb3e5f91c6503e117809cfff921ba4cbad6ee99e1571756575652d6563686f3a6f726465722d343731320096021e81cded9c230c1ce4b03ed2d977ed55c3932b5c6bdc72e30a04fee881f8c429057265616473009702f44bd2d629c187fa43ed4f5dc1f351b9a0f447438550c4a1abed3461d64668050f71756575652d737563636565646564009802aaf0af1d15bb589cdaa30908a67f7430726d6911c79b48e585f09e78ecd6385e0f71756575652d73756363656564656400990294ae1e4b9b063a2529f5d043ca5a93e276ec58b7b248af5e7d72d1a58d5f3e7e0f71756575652d737563636565646564009a021775932671aa8ddad2b71292e0eb45cc3a1a034b452613303d92b2788d4f5bba0f71756575652d737563636565646564009b02c89b1773839ea6b9193c7fe79d63e2155aa14ab7c23a49fd318aee8b6e90c97e0f71756575652d737563636565646564009c0275a359c7fd7ce235e67473e1e08302659bdb3aaeec2041e21f5b613b90cf1caa0f71756575652d737563636565646564009d0279d4198524e76d4aeafd5a9e0c3c1c7ca7548e9465bb66d88e311e571ed1c32e0c71756575652d50554d502d32009e022dc56afb01d2df56abc820438871b89a1c5dffd4a6cd0328a62cac062e6a40b70c71756575652d50554d502d32009f02b95e178e75074e297e6498b8d51a99509134280d3e537b3fac75c3da07fe51c40c71756575652d50554d502d3200a002a8c35d16bffcab3a99468b29fe65e4563eb039b7545aaedd959e7c4b102dc8160e71756575652d617263686976656400a102cf4b11ff62e19518cd1d5690540fd8f52dd21a408a2b824ec2e3da9155eb49480e71756575652d617263686976656400a20257328e79bda54f11226448227a1c624c03c9b0ae09cae6de3a20a28afa47fe070e71756575652d617263686976656400a302a1cfbfac406e16846b9fac5df57693fddb5f77f88162934aff09c584a393cbef0e71756575652d617263686976656400a402bef71c63579a728eb9b2995d910ab6eddfa2387f7242c0c884ced841386be3ac0c71756575652d6661696c656400a5029c8a2b10737714ff1f14fe2c0c3305fa7e4ecf4144e47632d158d3a0a3a4da5d0c71756575652d6661696c656400a60234306e54c09f49b299747275b36fb636aba09b9d1cdfb63d43235dc9e62e66680c71756575652d6661696c656400a702bff6b60c19b2039ff2d0bdb54efe9500300672067bb8858d833bb8dd2840722f0c71756575652d6661696c656400a8029c98b5e20f27a215c79337481d977ecf7914a744e4ea399e1b751e6799a6ef7c0c71756575652d6661696c656400a902dfa84fa91ec902594dc5ee861137fde3ce5bc487e541b9f6353977214415c7970c71756575652d6661696c656400aa0219cf46ad9730174777d61f74ae8b90996338514c2ca326b2d9ab77feb8455cbe0e71756575652d7265747279696e6700ab02044e5f6555b03ecaa896110610c6f25cf84ea89617165b139ece0fa8bb864b9c0e71756575652d7265747279696e6700ac02d2a0eb2c3cc59d4fd0c548257e8dde2b56095ea7a6ac2a34b83cca835fc26e850e71756575652d7265747279696e6700ad02e2a10951c38d0fc2c2b23e05bf9efc28c6c3b01f996501b2c2d63d33d6a1e92229756e69742d30316132636335622d353663352d376164612d616435622d333664626162613239303564020c71756575652d6661696c65640e71756575652d7265747279696e67ae02694365b6d80ca532d9ff075d97625ea624d9898699c5b54f211d319bffb9e9cd29756e69742d30316132636335622d353663352d376164612d616435622d33366462616261323930356400af02b59f0dfbb4b0d46bd89c3fc6250820f80fe33fc4b29dacc1a44e9b96dee30d190d71756575652d72756e6e696e6700b002557809031f3f4d3f12b2f8d471a3f6a15143bf9eac9ac5670fd482fe653e4e410d71756575652d72756e6e696e6700b10203868469d47cde7b178dde6de781b3ab9a687840945b965cb83cd8c611bc093f07636f6e74726f6c00b202938bfb21e7156baaf481f38903cc8dd72fe6a67578d9464356a1a70085dc55041071756575652d6469737061746368656400b3022ef20f3b2ab959be873dc518e8468036205883be196fb0e0b0d020e861b8092b1071756575652d6469737061746368656400b4021b5dc6f91f1c5048d99de28a58da24c758f00c76c58d849c70516246b085736607636f6e74726f6c00b502e4c3e43d9cc0dccecce9ddb88cfbc7010be2db633f8f784ef81d1d45ddcac2390d71756575652d6372656174656400b6029df74dcc878a2fce2df8c19ac8a9db1e9b5f1c39654d154d24ea6f71e6bee19f05726561647300b7024e56cd5b5e538a6323fec60316d70bb0efc69a22c19f1b421eb5380fde34ce6905726561647300b802c8b6fa136d698b9b9d7bc82bb0c07165a1272bf2a114cf80069ea127fb49108505726561647300b90254d170abf079ecd3f3cffd8ec1607be7fa0993bbcded031c37c344ebdbd0652b05726561647300ba02b77a0ee5f544aeb87a7b4c940a8d88418f85e91fed63a26837514d56485d721b05726561647300bb02a06fe2a5e631e8c4ba3f20666fb4dbc4cd0c9d504d80ca8b00452f4e33c3b63305726561647300bc024d7e253f458ddeb98cf37a37590341444000e66638523eb49ea7a36d4571341d05726561647300bd0204b26881ab46274568d3704e7eba1163a48a7d6c788ebb1c5f843864e9a5e78e05726561647300be02483f4bbf3e6790c9e0e3b7cbc5a8a7746652fb990c4c64f92966a55a2cdff6b905726561647300bf02333560c1ac41e82c0e6e29c7e3336cbec73942161b59906a4626ab89bad273df05726561647300c002a6ef0fb39b5f33fd70039aed9d60612881475bba6749e93c375c74e5d06ff8cd05726561647300c1025fa17ef35584356069824dc54edade58453af469418a6a8160c0eaac7ec5352a05726561647300c202743f5f14fd0fb08172127c30084460f2e8336c40c67e5122d655699a21dd869205726561647300c3029666d004b6ef4120c78fcf7ea62a4e61c6ae7b7e3f1f035f9ff21015e9252bc005726561647300c402f69090e3ba01182b23465754da1a924f897f853d9fe69d8d47e7b2683c87241305726561647300c5022ed6727d1de8a539c185f3a8fd47db0c4a458be6196ebb62e34f24dea6ecd2cc05726561647300c6024fde3e1deb782a9f8c990d8ca3a4129fb61afaca32a258d14d62cf610d449c5705726561647300c7022265e6ab5438389d78bc5b79ca1c5f75efb6a953ada0bbdc1d71b4bedf557fc405726561647300c8024d2aa04a4b3a9119d652e9950f54bf27b2b207a062bd0ec87e427291f207e2c005726561647300c902e76c11afbd19b1356c9d86ba32a074923df59a8c09c9911332c140c0cd1ed71805726561647300ca02d856039773e0beea2e6aff5ef46be08b0f3d90ebdb61e801f59962f45c6e458e05726561647300cb02919a8630e7b19b12e1442801dc950f7e9e3a58a07200cd6dd2c8fb331a8f9d3705726561647300cc026bee05432eda916481b39c263edf3cf9e3096b6dad62a3f9bd7864e960a395d405726561647300cd025320297fa7552a9ac9a77f068c5993a731399b3e6e582c31dccc1ed399e5363305726561647300ce02604123cb47eb85d73451688cbc975223aca5962059f44c55bdf25b7b37de0d3b05726561647300cf02fec454f1efe7c85527d27e4bf8699181b4fa49bf4ff4a55e55108c90805f0a1005726561647300d002a78d16158231e800dce0c067e8b3d443c6cb7a2ba122e8cdf6c3f47c41b599be05726561647300d1024806945da7d6b63ddb3fdf9e3002a23e49c59e2a70f9041ababdc63833c2a94b05726561647300d202bd940d7aade584826b081d21414d4fcde1824be566b5eecbeaadcbdb8d1badc605726561647300d30245e49a3a09c294b3425e784a88f0451a82a50786e0a2d9294f535907903f172905726561647300d402df988b609f9059000bdb4912aec4dae189c491ba7dadfd688f9952fde62c2a7105726561647300d5023df4adcffd6d827e20853aefd481f7537dee33f13b9869bce7da4660ac16f23b05726561647300d60296d5c7c238239d29f408d081d042fe134c92072338d5a223b2392785993ea7d105726561647300d70215da19b753b29e517fc2a301a580201f87b5322d1037a6ced08da382b219987805726561647300d802edf495519e5a82a69ae625a17fefbd1a91af96bcfe14ae10a15555f07ac4206505726561647300d90290aa3441cbf049d0558cf313d300255241de45fa2fd1cf1807130f4a7684a87305726561647300', NULL, NULL);


--
-- Data for Name: settings; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.settings VALUES ('d769f38eaf768e04bfcda642', '{"lease": "c067c6ba46deba40695e94cc", "max_payload": "c4990898388f7da28ddf3e28", "job_types.echo": "bfbd789a8516e3711b983502", "job_types.kept": "e256477fe480abaf64dfa120", "job_types.brief": "c8977bd31c00b5ef4cf4afce", "job_types.routed": "0dd7055f8f97006f23eb4fac", "job_types.patient": "130f968722b9b753eb0b8d5d", "job_types.SAP-I-01": "80a81fe261bbc85e11f25c62", "housekeeping.restart": "2ac9005d5c5b4fef52d79c17", "housekeeping.storage": "d675f64d01988936fcc93586", "job_types.brief.archive": "d894c1efd159de9a6d8f978f", "job_types.echo.attempts": "8ae46db84c9dc27de1738d1f", "housekeeping.delete.cron": "35af5c447bc25d6b51270221", "job_types.kept.retention": "1053b666050195307d3b0679", "housekeeping.archive.cron": "47d8d6ab23ef64189a468203", "housekeeping.recover.cron": "7b6d5eef2cc8826b9178c7fe", "housekeeping.restart.cron": "6bfd3564b3069e74feaf3154", "job_types.brief.retention": "2ea9fafd9b8444592772f176", "job_types.patient.backoff": "c24ec503865f161d53f86db8", "job_types.routed.priority": "4234848dbded035416cbfe2d", "job_types.routed.processor": "adf17a3617229cc0c8dd4128", "job_types.routed.retention": "9bd39dc9507fafeaebe57bfa", "job_types.routed.unmatched": "af07ff9bcda776787b073bed", "job_types.SAP-I-01.retention": "3e3c4a518c66a950cc912d24", "job_types.patient.max_backoff": "65efbc13d46f05689808ade3", "job_types.routed.then[1].send": "8684e111381258a07f9edf8f", "job_types.routed.then[1].type": "14b6ffbca4c345038d7a7932", "job_types.routed.then[2].send": "235ea493fbbf136bedd95757", "job_types.routed.then[2].type": "2c60a8439c51a61e139334aa", "housekeeping.restart.max_restart": "459cef02f7940ae21bf12484", "job_types.routed.attributes.order": "a17e0ba0610037b211dc0109", "job_types.routed.attributes.plant": "d6d1a68a32e93361e5b509c3", "job_types.routed.attributes.customer": "a89089e3b69378a316f519b1", "job_types.routed.attributes.order.json": "ee13aa59efad74e58a29b87b", "job_types.routed.attributes.plant.json": "e03e5f00ac9c78671bb57a70", "job_types.routed.attributes.customer.json": "899859c280382f5f21b07948"}', '2026-12-31 13:47:37.083788+00');


--
-- Data for Name: settings_key; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.settings_key VALUES (true, '\x4855454557454d535355444c3452424742334655495632364f4c');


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

INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-3f8d-750b-b779-5cab505e6aa2', 25);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-52fb-7ab8-b53f-45dcda933103', 262);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-5392-7be7-98bf-dc7bb2026d63', 268);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-5422-7ebe-a963-cfd863fa57bc', 278);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-15cd-72f7-8881-b380eed8abdd', 310);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-3f8d-750b-b779-5cab505e6aa2', 311);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-3f90-771e-89d3-f95fbc5ad77c', 312);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-3f90-771e-89d3-f95fbc5ad77d', 313);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-401c-7a55-8d53-b0a5285f7844', 314);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-405c-78b2-8f13-acd6bcb897ea', 315);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-408a-77ca-9e99-0c14b1c4d391', 316);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-40bd-73f5-bf6e-0e2a65f2fa67', 317);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-4152-7315-98d7-69cfcdb3eeeb', 318);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-5422-7ebe-a963-cfd863fa57bc', 319);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-5424-7b7d-b2b1-8987380dac85', 320);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-5424-7b7d-b2b1-8987380dac86', 321);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-5486-7653-9a42-1f4139ec4d98', 322);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-54bd-7193-b83f-09ed646b99bc', 323);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-5541-766b-a5f5-1ba43ed1592d', 324);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-557a-7500-b990-ef9da33c9e6f', 325);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-55bc-739e-b19e-c2d90ee5f895', 326);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-5615-7554-8b7b-f0813d904215', 327);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-56a7-7293-8b02-301548ece020', 328);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-56c5-7ada-ad5b-36dbaba2905d', 329);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-577b-713c-bd44-98d520342018', 330);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-581c-7b39-922b-90938c01160f', 331);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-58e8-7d09-9264-2712bd9f8aa9', 332);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-5424-7b7d-b2b1-8987380dac85', 333);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-5486-7653-9a42-1f4139ec4d98', 334);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-5541-766b-a5f5-1ba43ed1592d', 335);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-557a-7500-b990-ef9da33c9e6f', 336);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-56a7-7293-8b02-301548ece020', 337);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-3f90-771e-89d3-f95fbc5ad77d', 338);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-40bd-73f5-bf6e-0e2a65f2fa67', 339);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-408a-77ca-9e99-0c14b1c4d391', 339);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-4152-7315-98d7-69cfcdb3eeeb', 340);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-5422-7ebe-a963-cfd863fa57bc', 341);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-5424-7b7d-b2b1-8987380dac86', 342);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-3f8d-750b-b779-5cab505e6aa2', 343);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-55bc-739e-b19e-c2d90ee5f895', 344);
INSERT INTO jobledger_jobs_1.content_read_jobs VALUES ('01a2cc5b-3f90-771e-89d3-f95fbc5ad77c', 345);


--
-- Data for Name: content_read_scopes; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--



--
-- Data for Name: content_reads; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.content_reads VALUES (25, '2026-12-31 13:47:41.95038+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (262, '2026-12-31 13:47:46.921853+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (268, '2026-12-31 13:47:47.081554+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (278, '2026-12-31 13:47:47.147744+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (310, '2026-12-31 13:47:48.401485+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (311, '2026-12-31 13:47:48.431243+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (312, '2026-12-31 13:47:48.488317+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (313, '2026-12-31 13:47:48.569416+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (314, '2026-12-31 13:47:48.638021+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (315, '2026-12-31 13:47:48.696003+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (316, '2026-12-31 13:47:48.753726+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (317, '2026-12-31 13:47:48.800684+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (318, '2026-12-31 13:47:48.846342+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (319, '2026-12-31 13:47:48.870753+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (320, '2026-12-31 13:47:48.913617+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (321, '2026-12-31 13:47:48.970926+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (322, '2026-12-31 13:47:49.050527+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (323, '2026-12-31 13:47:49.106013+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (324, '2026-12-31 13:47:49.17795+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (325, '2026-12-31 13:47:49.25753+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (326, '2026-12-31 13:47:49.366813+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (327, '2026-12-31 13:47:49.474554+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (328, '2026-12-31 13:47:49.584017+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (329, '2026-12-31 13:47:49.657873+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (330, '2026-12-31 13:47:49.732665+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (331, '2026-12-31 13:47:49.804781+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (332, '2026-12-31 13:47:49.883992+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (333, '2026-12-31 13:47:49.95444+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (334, '2026-12-31 13:47:49.994149+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (335, '2026-12-31 13:47:50.02553+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (336, '2026-12-31 13:47:50.050638+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (337, '2026-12-31 13:47:50.080017+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (338, '2026-12-31 13:47:50.113296+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (339, '2026-12-31 13:47:50.14332+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (340, '2026-12-31 13:47:50.164211+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (341, '2026-12-31 13:47:50.182448+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (342, '2026-12-31 13:47:50.205656+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (343, '2026-12-31 13:47:50.228988+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (344, '2026-12-31 13:47:50.295625+00', 'anonymous');
INSERT INTO jobledger_jobs_1.content_reads VALUES (345, '2026-12-31 13:47:50.326408+00', 'anonymous');


--
-- Data for Name: flow_counts; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.flow_counts VALUES (1, 1798724861, 1, 'echo', 'follow-up', 'routed');
INSERT INTO jobledger_jobs_1.flow_counts VALUES (1, 1798724861, 1, 'kept', 'follow-up', 'routed');
INSERT INTO jobledger_jobs_1.flow_counts VALUES (3600, 1798722000, 2, 'kept', 'follow-up', 'routed');
INSERT INTO jobledger_jobs_1.flow_counts VALUES (0, 0, 2, 'echo', 'follow-up', 'routed');
INSERT INTO jobledger_jobs_1.flow_counts VALUES (3600, 1798722000, 2, 'echo', 'follow-up', 'routed');
INSERT INTO jobledger_jobs_1.flow_counts VALUES (1, 1798724867, 1, 'kept', 'follow-up', 'routed');
INSERT INTO jobledger_jobs_1.flow_counts VALUES (1, 1798724867, 1, 'echo', 'follow-up', 'routed');
INSERT INTO jobledger_jobs_1.flow_counts VALUES (0, 0, 2, 'kept', 'follow-up', 'routed');


--
-- Data for Name: job_activity; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798724851, 1, 0, 0, 0, 635170, 635170, '{0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798724820, 12, 4, 2, 1, 654071, 635170, '{4,0,1,2,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 13759, 8511, '{2,3,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798724820, 2, 2, 0, 0, 2380, 1237, '{0,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 1938, 1475, '{1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'routed');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798722000, 2, 2, 0, 0, 2380, 1237, '{0,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 1938, 1475, '{1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'routed');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 2, 2, 0, 0, 2380, 1237, '{0,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 1938, 1475, '{1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'routed');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 12, 4, 2, 1, 654071, 635170, '{4,0,1,2,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 13759, 8511, '{2,3,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798722000, 12, 4, 2, 1, 654071, 635170, '{4,0,1,2,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 13759, 8511, '{2,3,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798724861, 1, 1, 0, 0, 1237, 1237, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 1475, 1475, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'routed');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798724820, 75, 75, 0, 0, 212739, 11175, '{4,38,22,10,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 119582, 7222, '{33,29,10,3,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798724861, 1, 1, 0, 0, 5087, 5087, '{0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 860, 860, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798724861, 2, 2, 0, 0, 11702, 6615, '{0,0,0,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 8082, 7222, '{1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 75, 75, 0, 0, 212739, 11175, '{4,38,22,10,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 119582, 7222, '{33,29,10,3,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798724862, 9, 9, 0, 0, 24627, 5552, '{0,4,4,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 17299, 6001, '{4,3,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798722000, 75, 75, 0, 0, 212739, 11175, '{4,38,22,10,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 119582, 7222, '{33,29,10,3,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798724862, 2, 2, 0, 0, 60820, 59573, '{0,1,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 20664, 16183, '{0,0,1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'SAP-I-01');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798724862, 1, 1, 0, 0, 1817, 1817, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 911, 911, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'brief');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798724820, 1, 1, 0, 0, 1817, 1817, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 911, 911, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'brief');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 3, 3, 0, 0, 72257, 59573, '{0,1,0,0,1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 25575, 16183, '{0,0,2,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'SAP-I-01');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798722000, 3, 3, 0, 0, 72257, 59573, '{0,1,0,0,1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 25575, 16183, '{0,0,2,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'SAP-I-01');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798724820, 3, 3, 0, 0, 72257, 59573, '{0,1,0,0,1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 25575, 16183, '{0,0,2,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'SAP-I-01');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 1, 1, 0, 0, 1817, 1817, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 911, 911, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'brief');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798722000, 1, 1, 0, 0, 1817, 1817, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 911, 911, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'brief');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798724865, 14, 14, 0, 0, 45881, 6484, '{0,6,6,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 20626, 2865, '{6,6,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798724864, 18, 18, 0, 0, 60203, 9384, '{1,7,6,4,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 28936, 5635, '{6,9,2,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798724863, 12, 12, 0, 0, 38385, 11175, '{0,7,3,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 22605, 4867, '{3,6,3,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798724866, 19, 19, 0, 0, 30998, 2797, '{2,14,3,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 21615, 3421, '{12,5,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 1, 1, 0, 0, 2139, 2139, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 92172, 92172, '{0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.archive');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798722000, 1, 1, 0, 0, 2139, 2139, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 92172, 92172, '{0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.archive');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798724866, 1, 1, 0, 0, 2139, 2139, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 92172, 92172, '{0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.archive');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798724820, 1, 1, 0, 0, 2139, 2139, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 92172, 92172, '{0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.archive');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798724866, 1, 0, 0, 0, 982, 982, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.delete');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 1, 1, 0, 0, 982, 982, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 106656, 106656, '{0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.delete');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798722000, 1, 1, 0, 0, 982, 982, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 106656, 106656, '{0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.delete');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798724820, 1, 1, 0, 0, 982, 982, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 106656, 106656, '{0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.delete');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798724867, 0, 1, 0, 0, 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 106656, 106656, '{0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.delete');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798724867, 1, 1, 0, 0, 943, 943, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 419, 419, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798724867, 1, 1, 0, 0, 1143, 1143, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 463, 463, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'routed');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 1, 0, 1, 0, 3271, 3271, '{0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 1094, 1094, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'patient');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798722000, 1, 0, 1, 0, 3271, 3271, '{0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 1094, 1094, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'patient');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798724867, 8, 3, 2, 1, 13814, 5512, '{4,0,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 12899, 8511, '{1,3,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798724867, 1, 1, 0, 0, 11437, 11437, '{0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 4911, 4911, '{0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'SAP-I-01');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798724820, 1, 0, 1, 0, 3271, 3271, '{0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 1094, 1094, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'patient');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798724867, 1, 0, 1, 0, 3271, 3271, '{0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 1094, 1094, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'patient');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798724868, 2, 0, 0, 0, 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');


--
-- Data for Name: job_counts; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724862, 2, 'SAP-I-01', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798722000, 1, 'echo', 'BLACKLISTED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724851, 1, 'echo', 'BLACKLISTED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'BLACKLISTED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724861, 1, 'routed', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724861, 1, 'echo', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724861, 2, 'kept', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724862, 9, 'kept', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724866, 19, 'kept', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798722000, 2, 'routed', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 2, 'routed', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724864, 18, 'kept', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798722000, 75, 'kept', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 75, 'kept', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798722000, 4, 'echo', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 4, 'echo', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 3, 'SAP-I-01', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798722000, 3, 'SAP-I-01', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724865, 14, 'kept', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724863, 12, 'kept', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724867, 3, 'echo', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798722000, 1, 'jobledger.archive', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724866, 1, 'jobledger.archive', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'jobledger.archive', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798722000, 1, 'jobledger.delete', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724866, 1, 'jobledger.delete', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'jobledger.delete', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724867, 1, 'routed', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724867, 1, 'kept', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724867, 1, 'SAP-I-01', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798722000, 1, 'echo', 'ARCHIVED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724867, 1, 'echo', 'ARCHIVED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'ARCHIVED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798722000, 1, 'echo', 'FAILED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724867, 1, 'echo', 'FAILED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'FAILED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'patient', 'RETRYING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798722000, 1, 'patient', 'RETRYING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724867, 1, 'patient', 'RETRYING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798722000, 2, 'echo', 'QUEUED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724867, 2, 'echo', 'QUEUED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 2, 'echo', 'QUEUED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798722000, 1, 'echo', 'RUNNING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724867, 1, 'echo', 'RUNNING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'RUNNING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724868, 1, 'echo', 'DISPATCHED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'DISPATCHED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798722000, 1, 'echo', 'DISPATCHED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798722000, 1, 'echo', 'CREATED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798724868, 1, 'echo', 'CREATED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'CREATED', '');


--
-- Data for Name: job_delays; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--



--
-- Data for Name: job_links; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.job_links VALUES (19, 1, '01a2cc5b-3f90-771e-89d3-f95fbc5ad77c', '01a2cc5b-3f8d-750b-b779-5cab505e6aa2', '01a2cc5b-3f8d-750b-b779-5cab505e6aa2', NULL, NULL, 'routed');
INSERT INTO jobledger_jobs_1.job_links VALUES (20, 1, '01a2cc5b-3f90-771e-89d3-f95fbc5ad77d', '01a2cc5b-3f8d-750b-b779-5cab505e6aa2', '01a2cc5b-3f8d-750b-b779-5cab505e6aa2', NULL, NULL, 'routed');
INSERT INTO jobledger_jobs_1.job_links VALUES (272, 1, '01a2cc5b-5424-7b7d-b2b1-8987380dac85', '01a2cc5b-5422-7ebe-a963-cfd863fa57bc', '01a2cc5b-5422-7ebe-a963-cfd863fa57bc', NULL, NULL, 'routed');
INSERT INTO jobledger_jobs_1.job_links VALUES (273, 1, '01a2cc5b-5424-7b7d-b2b1-8987380dac86', '01a2cc5b-5422-7ebe-a963-cfd863fa57bc', '01a2cc5b-5422-7ebe-a963-cfd863fa57bc', NULL, NULL, 'routed');


--
-- Data for Name: job_origins; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.job_origins VALUES (5, '2026-12-31 13:47:31.149717+00', 3, '01a2cc5b-15cd-72f7-8881-b380eed8abdd', 'echo', 'blacklisted', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (16, '2026-12-31 13:47:41.837895+00', 2169, '01a2cc5b-3f8d-750b-b779-5cab505e6aa2', 'routed', 'order-4711', NULL, 'anonymous', 'payload.txt', NULL, '{"plant": "0001"}', NULL, NULL, NULL, 3, 1816639429, -391494537, 'customer', 'müller', 'Müller', 'order', '4711', NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (19, '2026-12-31 13:47:41.903615+00', 2169, '01a2cc5b-3f90-771e-89d3-f95fbc5ad77c', 'kept', 'kept:order-4711', NULL, 'node:node-1', NULL, NULL, '{"plant": "0001"}', NULL, NULL, NULL, 3, 1816639429, -391494537, 'customer', 'müller', 'Müller', 'order', '4711', NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (20, '2026-12-31 13:47:41.903615+00', 2169, '01a2cc5b-3f90-771e-89d3-f95fbc5ad77d', 'echo', 'echo:order-4711', NULL, 'node:node-1', NULL, NULL, '{"plant": "0001"}', NULL, NULL, NULL, 3, 1816639429, -391494537, 'customer', 'müller', 'Müller', 'order', '4711', NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (26, '2026-12-31 13:47:41.980988+00', 10, '01a2cc5b-401c-7a55-8d53-b0a5285f7844', 'kept', 'cold', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (29, '2026-12-31 13:47:42.046839+00', 42000, '01a2cc5b-405c-78b2-8f13-acd6bcb897ea', 'kept', 'cold', '{cold,cold-unit}', 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (34, '2026-12-31 13:47:42.09557+00', 1006, '01a2cc5b-408a-77ca-9e99-0c14b1c4d391', 'SAP-I-01', 'PUMP-1', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, 844111210, -615995562, 'idoc', '3625290748854746', NULL, 'sender', 'prdclnt200', 'PRDCLNT200', 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (37, '2026-12-31 13:47:42.141647+00', 1006, '01a2cc5b-40bd-73f5-bf6e-0e2a65f2fa67', 'SAP-I-01', 'PUMP-1', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, 1163341308, -615995562, 'idoc', '3625290748854747', NULL, 'sender', 'prdclnt200', 'PRDCLNT200', 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (43, '2026-12-31 13:47:42.291577+00', 8, '01a2cc5b-4152-7315-98d7-69cfcdb3eeeb', 'kept', 'held', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (48, '2026-12-31 13:47:42.368421+00', 1, '01a2cc5b-41a0-7249-821f-e06aeff2bdbf', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (51, '2026-12-31 13:47:42.421495+00', 1, '01a2cc5b-41d4-7496-b2d6-318c171d086e', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (54, '2026-12-31 13:47:42.540717+00', 1, '01a2cc5b-424c-7294-bbc6-2419ddcfb34d', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (57, '2026-12-31 13:47:42.666559+00', 1, '01a2cc5b-42c9-754b-97f6-964aacd7f021', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (60, '2026-12-31 13:47:42.787165+00', 1, '01a2cc5b-4342-748b-9a97-6cfae4744dc9', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (63, '2026-12-31 13:47:42.886246+00', 1, '01a2cc5b-43a4-7ab0-b5a5-a115503ed29c', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (66, '2026-12-31 13:47:42.97269+00', 1, '01a2cc5b-43f9-7121-a764-4a8dbc2638bf', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (69, '2026-12-31 13:47:43.088594+00', 1, '01a2cc5b-446f-731a-b650-319f22e8895d', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (72, '2026-12-31 13:47:43.205698+00', 1, '01a2cc5b-44e5-739d-827f-5356200abd8e', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (75, '2026-12-31 13:47:43.305006+00', 1, '01a2cc5b-4547-775f-a498-10e81cb6c43c', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (78, '2026-12-31 13:47:43.417836+00', 1, '01a2cc5b-45b9-7677-b9cd-ab65de05286a', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (81, '2026-12-31 13:47:43.498675+00', 1, '01a2cc5b-460a-7568-8b92-0abe495895a1', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (84, '2026-12-31 13:47:43.595384+00', 1, '01a2cc5b-4669-7b79-b338-6ff621268be4', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (87, '2026-12-31 13:47:43.640596+00', 1, '01a2cc5b-4696-7c5c-b7f4-258af503574a', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (90, '2026-12-31 13:47:43.692638+00', 1, '01a2cc5b-46cb-7b4e-bf31-d655ef4d7631', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (93, '2026-12-31 13:47:43.775015+00', 1, '01a2cc5b-471d-782d-8ebc-99e2f8a4e7ee', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (96, '2026-12-31 13:47:43.848468+00', 1, '01a2cc5b-4768-7173-92f3-e6032fd949b2', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (99, '2026-12-31 13:47:43.91816+00', 1, '01a2cc5b-47ad-7b4d-bd66-b20e50edf7d6', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (102, '2026-12-31 13:47:43.978298+00', 1, '01a2cc5b-47e9-7834-9f50-55c79fb693cc', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (105, '2026-12-31 13:47:44.034985+00', 1, '01a2cc5b-4822-7029-9a95-7fd6882f28f2', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (264, '2026-12-31 13:47:46.963505+00', 0, '01a2cc5b-5392-7be7-98bf-dc7bb2026d63', 'jobledger.delete', 'jobledger.retention', NULL, 'anonymous', 'schedule jobledger.delete', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (269, '2026-12-31 13:47:47.107322+00', 2169, '01a2cc5b-5422-7ebe-a963-cfd863fa57bc', 'routed', 'order-4712', NULL, 'anonymous', 'payload.txt', NULL, '{"plant": "0001"}', NULL, NULL, NULL, 3, 1816639429, 1906513357, 'customer', 'müller', 'Müller', 'order', '4712', NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (108, '2026-12-31 13:47:44.082029+00', 1, '01a2cc5b-4851-7ab9-aad5-c352d3f4a37f', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (111, '2026-12-31 13:47:44.167923+00', 1, '01a2cc5b-48a5-7886-a766-4f5ef2bf49e8', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (114, '2026-12-31 13:47:44.222197+00', 1, '01a2cc5b-48dd-7ad4-9bf8-df3e24c323b7', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (117, '2026-12-31 13:47:44.309892+00', 1, '01a2cc5b-4935-78a7-9fe0-462ab1586a3e', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (120, '2026-12-31 13:47:44.42296+00', 1, '01a2cc5b-49a6-77eb-8e24-e75589caceeb', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (123, '2026-12-31 13:47:44.49397+00', 1, '01a2cc5b-49ed-7238-97f9-69859b98af72', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (126, '2026-12-31 13:47:44.550795+00', 1, '01a2cc5b-4a23-7c05-bce0-a980699f463e', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (129, '2026-12-31 13:47:44.603494+00', 1, '01a2cc5b-4a5b-7269-b55c-76689959c877', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (132, '2026-12-31 13:47:44.647884+00', 1, '01a2cc5b-4a85-7b09-b9ec-b1c766855965', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (135, '2026-12-31 13:47:44.722217+00', 1, '01a2cc5b-4ad1-7c62-b9a3-0253597dc949', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (138, '2026-12-31 13:47:44.749264+00', 1, '01a2cc5b-4aec-7eaf-b944-3fc95a2da29c', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (141, '2026-12-31 13:47:44.776965+00', 1, '01a2cc5b-4b08-7442-b06c-f48e9936d600', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (144, '2026-12-31 13:47:44.80413+00', 1, '01a2cc5b-4b22-7c26-b3d6-8b3604204551', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (147, '2026-12-31 13:47:44.833209+00', 1, '01a2cc5b-4b40-7db6-a182-8e282a1bf679', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (150, '2026-12-31 13:47:44.860516+00', 1, '01a2cc5b-4b59-77a8-b061-0561be5a1596', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (153, '2026-12-31 13:47:44.88463+00', 1, '01a2cc5b-4b74-73d7-918f-cf1614354151', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (156, '2026-12-31 13:47:44.959253+00', 1, '01a2cc5b-4bbe-7d6c-ad3f-f4e43fee09a7', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (159, '2026-12-31 13:47:45.000045+00', 1, '01a2cc5b-4be7-7a90-a725-29910994ee72', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (162, '2026-12-31 13:47:45.02951+00', 1, '01a2cc5b-4c02-7540-b0dc-109ce8403224', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (165, '2026-12-31 13:47:45.104757+00', 1, '01a2cc5b-4c50-767e-a203-0feacc40863e', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (168, '2026-12-31 13:47:45.169597+00', 1, '01a2cc5b-4c90-7263-83e1-740bcecfd0a8', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (171, '2026-12-31 13:47:45.219396+00', 1, '01a2cc5b-4cc3-7154-8f2f-6cb365eedd3d', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (174, '2026-12-31 13:47:45.276429+00', 1, '01a2cc5b-4cfc-726d-b6a6-7bb1bc4d3093', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (177, '2026-12-31 13:47:45.326014+00', 1, '01a2cc5b-4d2d-7728-b2f8-15d4c0ada525', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (180, '2026-12-31 13:47:45.395144+00', 1, '01a2cc5b-4d72-76eb-a803-658fbcb06352', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (272, '2026-12-31 13:47:47.110422+00', 2169, '01a2cc5b-5424-7b7d-b2b1-8987380dac85', 'kept', 'kept:order-4712', NULL, 'node:node-1', NULL, NULL, '{"plant": "0001"}', NULL, NULL, NULL, 3, 1816639429, 1906513357, 'customer', 'müller', 'Müller', 'order', '4712', NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (183, '2026-12-31 13:47:45.488528+00', 1, '01a2cc5b-4dd0-7320-8f1d-b556ae3b457b', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (186, '2026-12-31 13:47:45.631508+00', 1, '01a2cc5b-4e5c-76c5-9275-9e2a17214348', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (189, '2026-12-31 13:47:45.746575+00', 1, '01a2cc5b-4ed2-706e-95ae-0de6155bad20', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (192, '2026-12-31 13:47:45.827435+00', 1, '01a2cc5b-4f22-7ac8-8561-da0fbe62be27', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (195, '2026-12-31 13:47:45.928903+00', 1, '01a2cc5b-4f88-78a0-92b8-4a9e19c281c2', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (198, '2026-12-31 13:47:45.956561+00', 1, '01a2cc5b-4fa4-7461-a7b7-c697c3dcf55e', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (201, '2026-12-31 13:47:46.006191+00', 1, '01a2cc5b-4fd5-7b0f-b8dd-f115def7731c', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (204, '2026-12-31 13:47:46.031562+00', 1, '01a2cc5b-4fef-744d-8d0b-366cc0a80e51', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (207, '2026-12-31 13:47:46.057055+00', 1, '01a2cc5b-5008-7a83-a81d-27ae2055fb23', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (210, '2026-12-31 13:47:46.083038+00', 1, '01a2cc5b-5022-7a54-bfb6-877132ff3a6d', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (213, '2026-12-31 13:47:46.14599+00', 1, '01a2cc5b-5061-7081-a80f-b2f9b1be0899', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (216, '2026-12-31 13:47:46.21507+00', 1, '01a2cc5b-50a6-7c0a-8e46-6101a978eaeb', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (219, '2026-12-31 13:47:46.279618+00', 1, '01a2cc5b-50e7-7416-a51c-2c939c7266fd', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (222, '2026-12-31 13:47:46.320308+00', 1, '01a2cc5b-510f-7dfd-a23b-d5f8a3b8f603', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (225, '2026-12-31 13:47:46.344071+00', 1, '01a2cc5b-5127-7b50-9d80-79693ea09091', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (228, '2026-12-31 13:47:46.370601+00', 1, '01a2cc5b-5142-7405-bb88-632ed8dd65a0', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (231, '2026-12-31 13:47:46.398792+00', 1, '01a2cc5b-515e-7545-9e73-21295afb2f63', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (234, '2026-12-31 13:47:46.42513+00', 1, '01a2cc5b-5178-7ab7-94e8-a329ddc913ed', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (237, '2026-12-31 13:47:46.45166+00', 1, '01a2cc5b-5193-7515-ba63-f39cad98e295', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (240, '2026-12-31 13:47:46.505477+00', 1, '01a2cc5b-51c9-728c-b92d-fdc3f11b8875', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (243, '2026-12-31 13:47:46.533555+00', 1, '01a2cc5b-51e5-73e3-b6a5-8a3ee54d9b5b', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (246, '2026-12-31 13:47:46.57418+00', 1, '01a2cc5b-520d-7d47-bb79-3225ccda61ab', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (249, '2026-12-31 13:47:46.616264+00', 1, '01a2cc5b-5237-7e3a-92d7-d4b0e267eb0c', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (252, '2026-12-31 13:47:46.659801+00', 1, '01a2cc5b-5263-76ca-b0c0-29aefac4eafb', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (255, '2026-12-31 13:47:46.695058+00', 1, '01a2cc5b-5286-79c6-88f5-3879f3308498', 'kept', 'longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (258, '2026-12-31 13:47:46.813676+00', 0, '01a2cc5b-52fb-7ab8-b53f-45dcda933103', 'jobledger.archive', 'jobledger.retention', NULL, 'anonymous', 'schedule jobledger.archive', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (273, '2026-12-31 13:47:47.110422+00', 2169, '01a2cc5b-5424-7b7d-b2b1-8987380dac86', 'echo', 'echo:order-4712', NULL, 'node:node-1', NULL, NULL, '{"plant": "0001"}', NULL, NULL, NULL, 3, 1816639429, 1906513357, 'customer', 'müller', 'Müller', 'order', '4712', NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (279, '2026-12-31 13:47:47.207187+00', 4, '01a2cc5b-5486-7653-9a42-1f4139ec4d98', 'echo', 'succeeded', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (282, '2026-12-31 13:47:47.26306+00', 72000, '01a2cc5b-54bd-7193-b83f-09ed646b99bc', 'echo', 'succeeded', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (285, '2026-12-31 13:47:47.394776+00', 1006, '01a2cc5b-5541-766b-a5f5-1ba43ed1592d', 'SAP-I-01', 'PUMP-2', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, -1332709388, -615995562, 'idoc', '3621992213970113', NULL, 'sender', 'prdclnt200', 'PRDCLNT200', 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (288, '2026-12-31 13:47:47.450734+00', 4, '01a2cc5b-557a-7500-b990-ef9da33c9e6f', 'echo', 'archived', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (292, '2026-12-31 13:47:47.516656+00', 4, '01a2cc5b-55bc-739e-b19e-c2d90ee5f895', 'echo', 'failed', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, 295, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (296, '2026-12-31 13:47:47.605783+00', 16, '01a2cc5b-5615-7554-8b7b-f0813d904215', 'echo', 'failed', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (298, '2026-12-31 13:47:47.75159+00', 4, '01a2cc5b-56a7-7293-8b02-301548ece020', 'patient', 'retrying', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (301, '2026-12-31 13:47:47.782189+00', 6, '01a2cc5b-56c5-7ada-ad5b-36dbaba2905d', 'echo', 'failed', '{failed,retrying}', 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (303, '2026-12-31 13:47:47.963459+00', 4, '01a2cc5b-577b-713c-bd44-98d520342018', 'echo', 'running', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (306, '2026-12-31 13:47:48.125829+00', 11, '01a2cc5b-581c-7b39-922b-90938c01160f', 'echo', 'dispatched', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);
INSERT INTO jobledger_jobs_1.job_origins VALUES (309, '2026-12-31 13:47:48.329949+00', 7, '01a2cc5b-58e8-7d09-9264-2712bd9f8aa9', 'echo', 'created', NULL, 'anonymous', 'payload.txt', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 8);


--
-- Data for Name: job_places; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.job_places VALUES ('cold', 29, false, 33);
INSERT INTO jobledger_jobs_1.job_places VALUES ('cold-unit', 29, true, 33);
INSERT INTO jobledger_jobs_1.job_places VALUES ('failed', 301, false, 9223372036854775807);
INSERT INTO jobledger_jobs_1.job_places VALUES ('retrying', 301, true, 9223372036854775807);


--
-- Data for Name: job_terms; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.job_terms VALUES (16, 2073883876, 'plant', '1');
INSERT INTO jobledger_jobs_1.job_terms VALUES (19, 2073883876, 'plant', '1');
INSERT INTO jobledger_jobs_1.job_terms VALUES (20, 2073883876, 'plant', '1');
INSERT INTO jobledger_jobs_1.job_terms VALUES (269, 2073883876, 'plant', '1');
INSERT INTO jobledger_jobs_1.job_terms VALUES (272, 2073883876, 'plant', '1');
INSERT INTO jobledger_jobs_1.job_terms VALUES (273, 2073883876, 'plant', '1');


--
-- Data for Name: jobs_finished; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.jobs_finished VALUES (16, 17, NULL, 18, NULL, NULL, NULL, '2026-12-31 13:47:41.839132+00', '2026-12-31 13:47:41.840607+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, 2, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (19, 21, NULL, 23, NULL, NULL, NULL, '2026-12-31 13:47:41.908702+00', '2026-12-31 13:47:41.909562+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (20, 22, NULL, 24, NULL, NULL, NULL, '2026-12-31 13:47:41.908702+00', '2026-12-31 13:47:41.909562+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (26, 27, NULL, 28, NULL, NULL, NULL, '2026-12-31 13:47:41.987603+00', '2026-12-31 13:47:41.994825+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (29, NULL, NULL, 33, NULL, NULL, NULL, '2026-12-31 13:47:42.052391+00', '2026-12-31 13:47:42.058392+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, '{29,30,31,32,33}', NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (34, 35, NULL, 36, NULL, NULL, NULL, '2026-12-31 13:47:42.096817+00', '2026-12-31 13:47:42.113+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (37, 38, NULL, 39, NULL, NULL, NULL, '2026-12-31 13:47:42.20122+00', '2026-12-31 13:47:42.205701+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (43, 44, NULL, 45, NULL, NULL, NULL, '2026-12-31 13:47:42.294373+00', '2026-12-31 13:47:42.29563+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (48, 49, NULL, 50, NULL, NULL, NULL, '2026-12-31 13:47:42.369653+00', '2026-12-31 13:47:42.370297+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (51, 52, NULL, 53, NULL, NULL, NULL, '2026-12-31 13:47:42.422974+00', '2026-12-31 13:47:42.423744+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (54, 55, NULL, 56, NULL, NULL, NULL, '2026-12-31 13:47:42.542365+00', '2026-12-31 13:47:42.544949+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (57, 58, NULL, 59, NULL, NULL, NULL, '2026-12-31 13:47:42.669414+00', '2026-12-31 13:47:42.670037+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (60, 61, NULL, 62, NULL, NULL, NULL, '2026-12-31 13:47:42.790031+00', '2026-12-31 13:47:42.792526+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (63, 64, NULL, 65, NULL, NULL, NULL, '2026-12-31 13:47:42.888161+00', '2026-12-31 13:47:42.890193+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (66, 67, NULL, 68, NULL, NULL, NULL, '2026-12-31 13:47:42.976974+00', '2026-12-31 13:47:42.977867+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (69, 70, NULL, 71, NULL, NULL, NULL, '2026-12-31 13:47:43.089709+00', '2026-12-31 13:47:43.092937+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (72, 73, NULL, 74, NULL, NULL, NULL, '2026-12-31 13:47:43.208931+00', '2026-12-31 13:47:43.210306+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (75, 76, NULL, 77, NULL, NULL, NULL, '2026-12-31 13:47:43.306752+00', '2026-12-31 13:47:43.31004+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (78, 79, NULL, 80, NULL, NULL, NULL, '2026-12-31 13:47:43.429011+00', '2026-12-31 13:47:43.430746+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (81, 82, NULL, 83, NULL, NULL, NULL, '2026-12-31 13:47:43.502604+00', '2026-12-31 13:47:43.507471+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (84, 85, NULL, 86, NULL, NULL, NULL, '2026-12-31 13:47:43.596953+00', '2026-12-31 13:47:43.599112+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (87, 88, NULL, 89, NULL, NULL, NULL, '2026-12-31 13:47:43.642692+00', '2026-12-31 13:47:43.643785+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (90, 91, NULL, 92, NULL, NULL, NULL, '2026-12-31 13:47:43.694109+00', '2026-12-31 13:47:43.695848+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (93, 94, NULL, 95, NULL, NULL, NULL, '2026-12-31 13:47:43.777556+00', '2026-12-31 13:47:43.778269+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (96, 97, NULL, 98, NULL, NULL, NULL, '2026-12-31 13:47:43.855153+00', '2026-12-31 13:47:43.855731+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (99, 100, NULL, 101, NULL, NULL, NULL, '2026-12-31 13:47:43.919318+00', '2026-12-31 13:47:43.919783+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (102, 103, NULL, 104, NULL, NULL, NULL, '2026-12-31 13:47:43.979965+00', '2026-12-31 13:47:43.98133+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (105, 106, NULL, 107, NULL, NULL, NULL, '2026-12-31 13:47:44.040954+00', '2026-12-31 13:47:44.042184+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (108, 109, NULL, 110, NULL, NULL, NULL, '2026-12-31 13:47:44.08608+00', '2026-12-31 13:47:44.091715+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (111, 112, NULL, 113, NULL, NULL, NULL, '2026-12-31 13:47:44.17082+00', '2026-12-31 13:47:44.172123+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (114, 115, NULL, 116, NULL, NULL, NULL, '2026-12-31 13:47:44.224894+00', '2026-12-31 13:47:44.228271+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (117, 118, NULL, 119, NULL, NULL, NULL, '2026-12-31 13:47:44.316159+00', '2026-12-31 13:47:44.318347+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (120, 121, NULL, 122, NULL, NULL, NULL, '2026-12-31 13:47:44.432344+00', '2026-12-31 13:47:44.435763+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (123, 124, NULL, 125, NULL, NULL, NULL, '2026-12-31 13:47:44.499065+00', '2026-12-31 13:47:44.499954+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (126, 127, NULL, 128, NULL, NULL, NULL, '2026-12-31 13:47:44.553588+00', '2026-12-31 13:47:44.55493+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (129, 130, NULL, 131, NULL, NULL, NULL, '2026-12-31 13:47:44.607132+00', '2026-12-31 13:47:44.608384+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (132, 133, NULL, 134, NULL, NULL, NULL, '2026-12-31 13:47:44.649138+00', '2026-12-31 13:47:44.651161+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (135, 136, NULL, 137, NULL, NULL, NULL, '2026-12-31 13:47:44.727135+00', '2026-12-31 13:47:44.727572+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (138, 139, NULL, 140, NULL, NULL, NULL, '2026-12-31 13:47:44.751104+00', '2026-12-31 13:47:44.752198+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (141, 142, NULL, 143, NULL, NULL, NULL, '2026-12-31 13:47:44.778069+00', '2026-12-31 13:47:44.77919+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (144, 145, NULL, 146, NULL, NULL, NULL, '2026-12-31 13:47:44.806464+00', '2026-12-31 13:47:44.806936+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (147, 148, NULL, 149, NULL, NULL, NULL, '2026-12-31 13:47:44.835124+00', '2026-12-31 13:47:44.835968+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (150, 151, NULL, 152, NULL, NULL, NULL, '2026-12-31 13:47:44.861523+00', '2026-12-31 13:47:44.86222+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (153, 154, NULL, 155, NULL, NULL, NULL, '2026-12-31 13:47:44.886671+00', '2026-12-31 13:47:44.887216+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (156, 157, NULL, 158, NULL, NULL, NULL, '2026-12-31 13:47:44.960252+00', '2026-12-31 13:47:44.96132+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (159, 160, NULL, 161, NULL, NULL, NULL, '2026-12-31 13:47:45.002044+00', '2026-12-31 13:47:45.002658+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (162, 163, NULL, 164, NULL, NULL, NULL, '2026-12-31 13:47:45.031433+00', '2026-12-31 13:47:45.033677+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (165, 166, NULL, 167, NULL, NULL, NULL, '2026-12-31 13:47:45.107412+00', '2026-12-31 13:47:45.10817+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (168, 169, NULL, 170, NULL, NULL, NULL, '2026-12-31 13:47:45.172909+00', '2026-12-31 13:47:45.173411+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (171, 172, NULL, 173, NULL, NULL, NULL, '2026-12-31 13:47:45.224087+00', '2026-12-31 13:47:45.225153+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (174, 175, NULL, 176, NULL, NULL, NULL, '2026-12-31 13:47:45.278296+00', '2026-12-31 13:47:45.278858+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (177, 178, NULL, 179, NULL, NULL, NULL, '2026-12-31 13:47:45.329549+00', '2026-12-31 13:47:45.331122+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (180, 181, NULL, 182, NULL, NULL, NULL, '2026-12-31 13:47:45.398492+00', '2026-12-31 13:47:45.400482+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (183, 184, NULL, 185, NULL, NULL, NULL, '2026-12-31 13:47:45.494561+00', '2026-12-31 13:47:45.497426+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (186, 187, NULL, 188, NULL, NULL, NULL, '2026-12-31 13:47:45.635313+00', '2026-12-31 13:47:45.636305+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (189, 190, NULL, 191, NULL, NULL, NULL, '2026-12-31 13:47:45.748976+00', '2026-12-31 13:47:45.751639+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (192, 193, NULL, 194, NULL, NULL, NULL, '2026-12-31 13:47:45.833919+00', '2026-12-31 13:47:45.836244+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (195, 196, NULL, 197, NULL, NULL, NULL, '2026-12-31 13:47:45.93061+00', '2026-12-31 13:47:45.9321+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (198, 199, NULL, 200, NULL, NULL, NULL, '2026-12-31 13:47:45.958682+00', '2026-12-31 13:47:45.959664+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (201, 202, NULL, 203, NULL, NULL, NULL, '2026-12-31 13:47:46.007394+00', '2026-12-31 13:47:46.008101+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (204, 205, NULL, 206, NULL, NULL, NULL, '2026-12-31 13:47:46.032686+00', '2026-12-31 13:47:46.03307+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (207, 208, NULL, 209, NULL, NULL, NULL, '2026-12-31 13:47:46.057999+00', '2026-12-31 13:47:46.058389+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (210, 211, NULL, 212, NULL, NULL, NULL, '2026-12-31 13:47:46.084416+00', '2026-12-31 13:47:46.084987+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (213, 214, NULL, 215, NULL, NULL, NULL, '2026-12-31 13:47:46.147819+00', '2026-12-31 13:47:46.15124+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (216, 217, NULL, 218, NULL, NULL, NULL, '2026-12-31 13:47:46.216036+00', '2026-12-31 13:47:46.216531+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (219, 220, NULL, 221, NULL, NULL, NULL, '2026-12-31 13:47:46.281212+00', '2026-12-31 13:47:46.283096+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (222, 223, NULL, 224, NULL, NULL, NULL, '2026-12-31 13:47:46.321373+00', '2026-12-31 13:47:46.323787+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (225, 226, NULL, 227, NULL, NULL, NULL, '2026-12-31 13:47:46.345143+00', '2026-12-31 13:47:46.346308+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (228, 229, NULL, 230, NULL, NULL, NULL, '2026-12-31 13:47:46.373398+00', '2026-12-31 13:47:46.373856+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (231, 232, NULL, 233, NULL, NULL, NULL, '2026-12-31 13:47:46.400842+00', '2026-12-31 13:47:46.40156+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (234, 235, NULL, 236, NULL, NULL, NULL, '2026-12-31 13:47:46.426744+00', '2026-12-31 13:47:46.42747+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (237, 238, NULL, 239, NULL, NULL, NULL, '2026-12-31 13:47:46.453483+00', '2026-12-31 13:47:46.453956+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (240, 241, NULL, 242, NULL, NULL, NULL, '2026-12-31 13:47:46.50785+00', '2026-12-31 13:47:46.508283+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (243, 244, NULL, 245, NULL, NULL, NULL, '2026-12-31 13:47:46.534639+00', '2026-12-31 13:47:46.535091+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (246, 247, NULL, 248, NULL, NULL, NULL, '2026-12-31 13:47:46.57676+00', '2026-12-31 13:47:46.578261+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (249, 250, NULL, 251, NULL, NULL, NULL, '2026-12-31 13:47:46.618922+00', '2026-12-31 13:47:46.620693+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (252, 253, NULL, 254, NULL, NULL, NULL, '2026-12-31 13:47:46.661556+00', '2026-12-31 13:47:46.664581+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (255, 256, NULL, 257, NULL, NULL, NULL, '2026-12-31 13:47:46.696147+00', '2026-12-31 13:47:46.696774+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (258, 259, NULL, 261, NULL, NULL, NULL, '2026-12-31 13:47:46.815815+00', '2026-12-31 13:47:46.907987+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (264, 265, NULL, 267, NULL, NULL, NULL, '2026-12-31 13:47:46.964487+00', '2026-12-31 13:47:47.071143+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (269, 270, NULL, 271, NULL, NULL, NULL, '2026-12-31 13:47:47.108465+00', '2026-12-31 13:47:47.108928+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, 2, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (272, 274, NULL, 276, NULL, NULL, NULL, '2026-12-31 13:47:47.111365+00', '2026-12-31 13:47:47.111784+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (273, 275, NULL, 277, NULL, NULL, NULL, '2026-12-31 13:47:47.111365+00', '2026-12-31 13:47:47.111784+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (279, 280, NULL, 281, NULL, NULL, NULL, '2026-12-31 13:47:47.211692+00', '2026-12-31 13:47:47.212857+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (282, 283, NULL, 284, NULL, NULL, NULL, '2026-12-31 13:47:47.26403+00', '2026-12-31 13:47:47.272541+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (285, 286, NULL, 287, NULL, NULL, NULL, '2026-12-31 13:47:47.406213+00', '2026-12-31 13:47:47.411124+00', 1, NULL, NULL, 'SUCCEEDED', 'node-2', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (288, 289, 290, 291, NULL, NULL, NULL, '2026-12-31 13:47:47.451642+00', '2026-12-31 13:47:47.495443+00', 1, NULL, NULL, 'ARCHIVED', 'node-2', 'the processor of echo returned an error', 'the part is missing', NULL, NULL, NULL, NULL);


--
-- Data for Name: jobs_unfinished; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (5, 15, 0, 0, 3, '2026-12-31 13:47:36.856113+00', 2, 0, 0, 'BLACKLISTED', 'node-2', 'the job''s node died 2 times while running it, the last time with no other job beside it', '{5,7,11,15}', NULL, '2026-12-31 13:47:31.149717+00', '01a2cc5b-15cd-72f7-8881-b380eed8abdd', 222, 'echo', 'blacklisted', NULL, '2026-12-31 13:47:41.807331+00', 'the job''s node died # times while running it, the last time with no other job beside it', '{"node":"node-2","startedAt":11,"attempt":2,"deaths":2,"diedOn":["07f6c36de3a8ff4c","74b75555867b8e99"],"error":"the job''s node died 2 times while running it, the last time with no other job beside it","summary":"the job''s node died 2 times while running it, the last time with no other job beside it"}', 'the job''s node died 2 times while running it, the last time with no other job beside it', false, NULL, false, NULL, NULL, '2026-12-31 13:47:41.807331+00');
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (292, 295, 0, 295, 6, '2026-12-31 13:47:47.517632+00', 1, 0, 1, 'FAILED', 'node-2', 'the processor of echo returned an error', '{292,293,294,295}', NULL, '2026-12-31 13:47:47.516656+00', '01a2cc5b-55bc-739e-b19e-c2d90ee5f895', 55, 'echo', 'failed', NULL, '2026-12-31 13:47:47.519122+00', 'the processor of echo returned an error', '{"edits":1,"editedAt":295,"indexedAt":295,"node":"node-2","startedAt":293,"attempt":1,"failures":1,"error":"the part is missing","summary":"the processor of echo returned an error"}', 'the part is missing', false, NULL, false, NULL, NULL, '2026-12-31 13:47:47.519122+00');
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (296, 297, 0, 0, 16, NULL, 0, 0, 0, 'QUEUED', NULL, NULL, '{296,297}', NULL, '2026-12-31 13:47:47.605783+00', '01a2cc5b-5615-7554-8b7b-f0813d904215', 55, 'echo', 'failed', NULL, NULL, NULL, NULL, NULL, false, NULL, false, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (298, 300, 0, 0, 4, '2026-12-31 13:47:47.754861+00', 1, 0, 0, 'RETRYING', 'node-2', 'the processor of patient returned an error', '{298,299,300}', NULL, '2026-12-31 13:47:47.75159+00', '01a2cc5b-56a7-7293-8b02-301548ece020', 211, 'patient', 'retrying', NULL, '2026-12-31 13:47:47.755955+00', 'the processor of patient returned an error', '{"notBefore":"2027-01-30T13:47:47.755427Z","node":"node-2","startedAt":299,"attempt":1,"failures":1,"error":"the part is missing","summary":"the processor of patient returned an error"}', 'the part is missing', true, NULL, false, NULL, NULL, '2026-12-31 13:47:47.755955+00');
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (301, 302, 0, 0, 6, NULL, 0, 0, 0, 'QUEUED', NULL, NULL, '{301,302}', NULL, '2026-12-31 13:47:47.782189+00', '01a2cc5b-56c5-7ada-ad5b-36dbaba2905d', 55, 'echo', 'failed', '{failed,retrying}', NULL, NULL, '{}', NULL, false, NULL, false, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (303, 304, 0, 0, 4, '2026-12-31 13:47:47.968971+00', 1, 0, 0, 'RUNNING', 'node-2', NULL, '{303,304}', NULL, '2026-12-31 13:47:47.963459+00', '01a2cc5b-577b-713c-bd44-98d520342018', 145, 'echo', 'running', NULL, NULL, NULL, '{"node":"node-2","run":"20c17ec79fd5d9f7","startedAt":304,"attempt":1}', NULL, false, NULL, false, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (306, 307, 0, 0, 11, NULL, 0, 0, 0, 'DISPATCHED', 'node-2', NULL, '{306,307}', NULL, '2026-12-31 13:47:48.125829+00', '01a2cc5b-581c-7b39-922b-90938c01160f', 176, 'echo', 'dispatched', NULL, NULL, NULL, '{"node":"node-2"}', NULL, false, NULL, false, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (309, 309, 0, 0, 7, NULL, 0, 0, 0, 'CREATED', NULL, NULL, '{309}', NULL, '2026-12-31 13:47:48.329949+00', '01a2cc5b-58e8-7d09-9264-2712bd9f8aa9', 19, 'echo', 'created', NULL, NULL, NULL, NULL, NULL, false, NULL, false, NULL, NULL, NULL);


--
-- Data for Name: operator_actions; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.operator_actions VALUES (1, 1, '2026-12-31 13:47:30.934142+00', NULL, 'configuration', 'ConfigurationChanged', 'node:node-1');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (46, 1, '2026-12-31 13:47:42.336444+00', NULL, 'holds', 'QueueHeld', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (258, 1, '2026-12-31 13:47:46.813676+00', '01a2cc5b-52fb-7ab8-b53f-45dcda933103', 'queue-jobledger.retention', 'JobCreated', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (263, 1, '2026-12-31 13:47:46.945598+00', NULL, 'actions', 'AuditKeyRotated', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (264, 1, '2026-12-31 13:47:46.963505+00', '01a2cc5b-5392-7be7-98bf-dc7bb2026d63', 'queue-jobledger.retention', 'JobCreated', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (291, 1, '2026-12-31 13:47:47.495443+00', '01a2cc5b-557a-7500-b990-ef9da33c9e6f', 'queue-archived', 'JobArchived', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (295, 1, '2026-12-31 13:47:47.58188+00', '01a2cc5b-55bc-739e-b19e-c2d90ee5f895', 'queue-failed', 'JobEdited', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (305, 1, '2026-12-31 13:47:48.0776+00', NULL, 'control', 'Paused', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (308, 1, '2026-12-31 13:47:48.295312+00', NULL, 'control', 'Paused', 'anonymous');


--
-- Data for Name: queues; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.queues VALUES ('blacklisted', 1, 1, 'the job''s node died # times while running it, the last time with no other job beside it', '2026-12-31 13:47:41.807331+00', '2026-12-31 13:47:41.807331+00');
INSERT INTO jobledger_jobs_1.queues VALUES ('order-4711', 1, 0, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('echo:order-4711', 1, 0, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('kept:order-4711', 1, 0, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('cold', 2, 0, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('cold-unit', 1, 0, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('PUMP-1', 2, 0, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('held', 1, 0, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('longlonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglonglong', 70, 0, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('jobledger.retention', 2, 0, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('echo:order-4712', 1, 0, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('kept:order-4712', 1, 0, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('order-4712', 1, 0, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('succeeded', 2, 0, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('PUMP-2', 1, 0, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('archived', 1, 0, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('failed', 3, 3, 'the processor of echo returned an error', '2026-12-31 13:47:47.519122+00', '2026-12-31 13:47:47.519122+00');
INSERT INTO jobledger_jobs_1.queues VALUES ('retrying', 2, 2, 'the processor of patient returned an error', '2026-12-31 13:47:47.755955+00', '2026-12-31 13:47:47.755955+00');
INSERT INTO jobledger_jobs_1.queues VALUES ('running', 1, 1, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('dispatched', 1, 1, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('created', 1, 1, NULL, NULL, NULL);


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
    ADD CONSTRAINT commits_pkey PRIMARY KEY ("position") WITH (fillfactor='100');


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
-- Name: retention_pending retention_pending_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.retention_pending
    ADD CONSTRAINT retention_pending_pkey PRIMARY KEY ("position");


--
-- Name: retention_progress retention_progress_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.retention_progress
    ADD CONSTRAINT retention_progress_pkey PRIMARY KEY (one);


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
-- Name: material_messages_by_part; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE UNIQUE INDEX material_messages_by_part ON jobledger.material_messages USING btree (number, part);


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
-- Name: job_origins_indexed_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX job_origins_indexed_idx ON jobledger_jobs_1.job_origins USING btree (indexed_position) WHERE (indexed_position IS NOT NULL);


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
-- Name: job_origins_term1_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE UNIQUE INDEX job_origins_term1_idx ON jobledger_jobs_1.job_origins USING btree (name1, term1, spelling1, "position") WHERE (name1 IS NOT NULL);


--
-- Name: job_origins_term2_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE UNIQUE INDEX job_origins_term2_idx ON jobledger_jobs_1.job_origins USING btree (name2, term2, spelling2, "position") WHERE (name2 IS NOT NULL);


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
-- Name: job_origins_values1; Type: STATISTICS; Schema: jobledger_jobs_1; Owner: -
--

CREATE STATISTICS jobledger_jobs_1.job_origins_values1 (dependencies, mcv) ON spelling1, name1, term1 FROM jobledger_jobs_1.job_origins;


--
-- Name: job_origins_values2; Type: STATISTICS; Schema: jobledger_jobs_1; Owner: -
--

CREATE STATISTICS jobledger_jobs_1.job_origins_values2 (dependencies, mcv) ON spelling2, name2, term2 FROM jobledger_jobs_1.job_origins;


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


