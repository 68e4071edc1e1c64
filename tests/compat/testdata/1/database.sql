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
-- Name: append(uuid, bigint, bigint, integer[], uuid[], text[], smallint[], boolean[], bigint[], text[], bytea[], integer[], integer[], bytea[], text[], uuid[], boolean, bigint, timestamp with time zone, jsonb); Type: PROCEDURE; Schema: jobledger; Owner: -
--

CREATE PROCEDURE jobledger.append(IN p_appender uuid, IN p_number bigint, IN p_known bigint, IN p_calls integer[], IN p_ids uuid[], IN p_streams text[], IN p_slots smallint[], IN p_submissions boolean[], IN p_afters bigint[], IN p_events text[], IN p_payloads bytea[], IN k_calls integer[], IN k_entries integer[], IN k_hashes bytea[], IN k_digests text[], IN k_jobs uuid[], IN p_hint boolean, INOUT o_head bigint DEFAULT NULL::bigint, INOUT o_at timestamp with time zone DEFAULT NULL::timestamp with time zone, INOUT o_refused jsonb DEFAULT NULL::jsonb)
    LANGUAGE plpgsql
    AS $$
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
        SELECT jsonb_build_object('Now', clock_timestamp(), 'Leader', leader, 'Term', term, 'Head', jobledger.head(), 'Leases', (
            SELECT jsonb_agg(holder || jsonb_build_object(
                'Alive', alive AND expires_at > now(), 'StartedAt', started_at, 'RenewedAt', renewed_at)
                ORDER BY holder ->> 'node', started_at)
            FROM jobledger.leases))
        FROM jobledger.election);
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
-- Name: stage(text, bytea, text[], text, timestamp with time zone, uuid[], text); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.stage(p_type text, p_payload bytea, p_queues text[], p_key text, p_run_at timestamp with time zone, p_depends_on uuid[], p_content_type text) RETURNS uuid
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
    END;
BEGIN
    IF v_fault IS NOT NULL THEN
        RAISE invalid_parameter_value USING MESSAGE = 'jobledger.submit: ' || v_fault;
    END IF;
    INSERT INTO jobledger.outbox (ids, actor, type, content_type, queues, depends_on, run_at, key, payload)
    VALUES (ARRAY[v_id], 'sql:' || session_user, p_type, coalesce(p_content_type, ''), v_queues, v_depends_on,
            p_run_at, coalesce(p_key, ''), p_payload);
    RETURN v_id;
END $$;


--
-- Name: submit(text, bytea, text[], text, timestamp with time zone, uuid[], text); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.submit(type text, payload bytea, queues text[] DEFAULT NULL::text[], idempotency_key text DEFAULT NULL::text, run_at timestamp with time zone DEFAULT NULL::timestamp with time zone, depends_on uuid[] DEFAULT NULL::uuid[], content_type text DEFAULT 'application/octet-stream'::text) RETURNS uuid
    LANGUAGE sql
    RETURN jobledger.stage(type, payload, queues, idempotency_key, run_at, depends_on, content_type);


--
-- Name: submit(text, json, text[], text, timestamp with time zone, uuid[], text); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.submit(type text, payload json, queues text[] DEFAULT NULL::text[], idempotency_key text DEFAULT NULL::text, run_at timestamp with time zone DEFAULT NULL::timestamp with time zone, depends_on uuid[] DEFAULT NULL::uuid[], content_type text DEFAULT 'application/json'::text) RETURNS uuid
    LANGUAGE sql
    RETURN jobledger.stage(type, convert_to((payload)::text, 'UTF8'::name), queues, idempotency_key, run_at, depends_on, content_type);


--
-- Name: submit(text, jsonb, text[], text, timestamp with time zone, uuid[], text); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.submit(type text, payload jsonb, queues text[] DEFAULT NULL::text[], idempotency_key text DEFAULT NULL::text, run_at timestamp with time zone DEFAULT NULL::timestamp with time zone, depends_on uuid[] DEFAULT NULL::uuid[], content_type text DEFAULT 'application/json'::text) RETURNS uuid
    LANGUAGE sql
    RETURN jobledger.stage(type, convert_to((payload)::text, 'UTF8'::name), queues, idempotency_key, run_at, depends_on, content_type);


--
-- Name: submit(text, text, text[], text, timestamp with time zone, uuid[], text); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.submit(type text, payload text, queues text[] DEFAULT NULL::text[], idempotency_key text DEFAULT NULL::text, run_at timestamp with time zone DEFAULT NULL::timestamp with time zone, depends_on uuid[] DEFAULT NULL::uuid[], content_type text DEFAULT 'text/plain; charset=utf-8'::text) RETURNS uuid
    LANGUAGE sql
    RETURN jobledger.stage(type, convert_to(payload, 'UTF8'::name), queues, idempotency_key, run_at, depends_on, content_type);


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


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: agents; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.agents (
    name text NOT NULL,
    spool text,
    backlog jsonb NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    token text
)
WITH (fillfactor='20');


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
    sha256 text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: blob_pieces; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.blob_pieces (
    sha256 text NOT NULL COLLATE pg_catalog."C",
    piece integer NOT NULL,
    data bytea NOT NULL
);


--
-- Name: blobs; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.blobs (
    sha256 text NOT NULL COLLATE pg_catalog."C",
    pieces integer DEFAULT 0 NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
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
    reported_at timestamp with time zone DEFAULT now() NOT NULL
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
-- Name: cold_commits; Type: TABLE; Schema: jobledger; Owner: -
--

CREATE TABLE jobledger.cold_commits (
    "position" bigint NOT NULL,
    event bigint NOT NULL,
    start bigint,
    length integer,
    job uuid,
    hash bytea NOT NULL,
    stream text NOT NULL COLLATE pg_catalog."C"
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
    ((((COALESCE((e.record -> 'data'::text), '{}'::jsonb) #- '{payload,text}'::text[]) #- '{packet,text}'::text[]) #- '{result,text}'::text[]) #- '{log,text}'::text[]) AS data
   FROM jobledger.commits c,
    LATERAL jsonb_array_elements((
        CASE
            WHEN (strpos(c.events, '\u0000'::text) = 0) THEN c.events
            ELSE regexp_replace(c.events, '(?<!\\)((?:\\\\)*)\\u0000'::text, '\1\\ufffd'::text, 'g'::text)
        END)::jsonb) WITH ORDINALITY e(record, number);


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
    CONSTRAINT generations_stage_check CHECK ((stage = ANY (ARRAY['building'::text, 'live'::text, 'retired'::text])))
)
WITH (fillfactor='20');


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
    payload_sha256 text NOT NULL,
    attributes jsonb
);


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
    job_origins.payload_sha256,
    job_origins.attributes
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
    finished_at timestamp with time zone
);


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
    detail text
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
    jobs_unfinished.detail
   FROM jobledger_jobs_1.jobs_unfinished
UNION ALL
 SELECT jobs_finished."position",
    jobs_finished.last_position,
    jobs_finished.log_position,
    jobs_finished.edited_position,
    jobs_finished.payload_size,
    jobs_finished.started_at,
    jobs_finished.attempt,
    jobs_finished.uncounted,
    jobs_finished.edits,
    jobs_finished.state,
    jobs_finished.node,
    jobs_finished.error,
    jobs_finished.trail,
    jobs_finished.finished_at,
    (NULL::text COLLATE "C") AS cause,
    NULL::text AS detail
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
    job_states.detail
   FROM jobledger_jobs_1.job_states;


--
-- Name: job_terms; Type: TABLE; Schema: jobledger_jobs_1; Owner: -
--

CREATE TABLE jobledger_jobs_1.job_terms (
    term text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL
);


--
-- Name: job_terms; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.job_terms AS
 SELECT job_terms.term,
    job_terms."position"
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
    s.payload_size,
    (s.edits + 1) AS payload_version,
    o.attributes
   FROM (jobledger_jobs_1.job_origins o
     JOIN jobledger_jobs_1.job_states s USING ("position"));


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
    jobs.attributes
   FROM jobledger_jobs_1.jobs;


--
-- Name: jobs_finished; Type: VIEW; Schema: jobledger; Owner: -
--

CREATE VIEW jobledger.jobs_finished AS
 SELECT jobs_finished."position",
    jobs_finished.last_position,
    jobs_finished.log_position,
    jobs_finished.edited_position,
    jobs_finished.payload_size,
    jobs_finished.started_at,
    jobs_finished.attempt,
    jobs_finished.uncounted,
    jobs_finished.edits,
    jobs_finished.state,
    jobs_finished.node,
    jobs_finished.error,
    jobs_finished.trail,
    jobs_finished.finished_at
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
    jobs_unfinished.detail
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
    expires_at timestamp with time zone NOT NULL
)
WITH (fillfactor='20');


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
WITH (fillfactor='80');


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
    CONSTRAINT outbox_depends_on_check CHECK ((array_position(depends_on, NULL::uuid) IS NULL)),
    CONSTRAINT outbox_ids_check CHECK (((ids[1] IS NOT NULL) AND (array_position(ids, NULL::uuid) IS NULL))),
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
    submitted boolean DEFAULT false NOT NULL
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
    entries bytea NOT NULL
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
-- Data for Name: agents; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: batches; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 1, 0, '2026-12-26 16:33:01.675586+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 2, 1, '2026-12-26 16:33:01.756588+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 3, 2, '2026-12-26 16:33:02.46763+00', '[]');
INSERT INTO jobledger.batches VALUES ('e5bbcfac-e721-4d84-9971-d3569257a368', 1, 3, '2026-12-26 16:33:02.491385+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 4, 4, '2026-12-26 16:33:03.297685+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 5, 5, '2026-12-26 16:33:07.465749+00', '[]');
INSERT INTO jobledger.batches VALUES ('60a36000-8f3e-40f3-9ae7-5129397083f6', 1, 6, '2026-12-26 16:33:07.48387+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 6, 7, '2026-12-26 16:33:08.30004+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 7, 8, '2026-12-26 16:33:12.470799+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 1, 9, '2026-12-26 16:33:12.489517+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 8, 10, '2026-12-26 16:33:12.512473+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 2, 11, '2026-12-26 16:33:12.514975+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 3, 12, '2026-12-26 16:33:12.522261+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 9, 13, '2026-12-26 16:33:12.547384+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 4, 14, '2026-12-26 16:33:12.550863+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 5, 16, '2026-12-26 16:33:12.5522+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 6, 17, '2026-12-26 16:33:12.555183+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 10, 18, '2026-12-26 16:33:12.608517+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 7, 19, '2026-12-26 16:33:12.612457+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 8, 20, '2026-12-26 16:33:12.62678+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 11, 21, '2026-12-26 16:33:12.673321+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 9, 22, '2026-12-26 16:33:12.67545+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 10, 23, '2026-12-26 16:33:12.677747+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 12, 24, '2026-12-26 16:33:12.733939+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 11, 25, '2026-12-26 16:33:12.73582+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 12, 26, '2026-12-26 16:33:12.736882+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 13, 27, '2026-12-26 16:33:12.81104+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 13, 28, '2026-12-26 16:33:12.812982+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 14, 29, '2026-12-26 16:33:12.813676+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 14, 30, '2026-12-26 16:33:12.839409+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 15, 31, '2026-12-26 16:33:12.84113+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 16, 32, '2026-12-26 16:33:12.863742+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 15, 33, '2026-12-26 16:33:12.865513+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 16, 34, '2026-12-26 16:33:12.930754+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 17, 35, '2026-12-26 16:33:12.937062+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 17, 36, '2026-12-26 16:33:13.017717+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 18, 37, '2026-12-26 16:33:13.019231+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 19, 38, '2026-12-26 16:33:13.088276+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 20, 39, '2026-12-26 16:33:13.100052+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 18, 40, '2026-12-26 16:33:13.144065+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 21, 41, '2026-12-26 16:33:13.149521+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 22, 42, '2026-12-26 16:33:13.150955+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 19, 43, '2026-12-26 16:33:13.204386+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 23, 44, '2026-12-26 16:33:13.208272+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 24, 45, '2026-12-26 16:33:13.208735+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 20, 46, '2026-12-26 16:33:13.262337+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 21, 47, '2026-12-26 16:33:13.283161+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 25, 48, '2026-12-26 16:33:13.287187+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 26, 49, '2026-12-26 16:33:13.287896+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 22, 50, '2026-12-26 16:33:13.350857+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 23, 51, '2026-12-26 16:33:13.377718+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 27, 52, '2026-12-26 16:33:13.483153+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 24, 53, '2026-12-26 16:33:13.518098+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 28, 54, '2026-12-26 16:33:13.52033+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 29, 55, '2026-12-26 16:33:13.520962+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 25, 56, '2026-12-26 16:33:13.572633+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 30, 57, '2026-12-26 16:33:13.67452+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 26, 58, '2026-12-26 16:33:13.708092+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 31, 59, '2026-12-26 16:33:13.71006+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 27, 60, '2026-12-26 16:33:13.734049+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 28, 61, '2026-12-26 16:33:13.757158+00', '[]');
INSERT INTO jobledger.batches VALUES ('a8f35f5a-f0e1-4206-8178-812d6269d65d', 32, 62, '2026-12-26 16:33:13.859352+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 29, 63, '2026-12-26 16:33:13.90082+00', '[]');
INSERT INTO jobledger.batches VALUES ('ff231163-b62f-4421-8073-2b6e4d121dd8', 30, 64, '2026-12-26 16:33:13.920573+00', '[]');


--
-- Data for Name: blob_holders; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: blob_pieces; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: blobs; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: channels; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: cold_blobs; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.cold_blobs VALUES ('a61f47aee0491ea363bb58eef1c21d0fb95e6eae79ee0886fb935e6f278ab30a', 35, 2123, 179);
INSERT INTO jobledger.cold_blobs VALUES ('ed589670d1ec5b512be569434ac63c4c053555324fded9c2c10fd15aff16760f', 35, 2302, 129);


--
-- Data for Name: cold_commits; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.cold_commits VALUES (11, 35, 96, 2027, '01a2b332-fb40-70ce-bdb7-7e693cffb43f', '\x473e3f051f62e20d8728696037afd6f70156ab02338c531e628def491a114cd8', 'queue-cold');
INSERT INTO jobledger.cold_commits VALUES (12, 35, 96, 2027, NULL, '\x247d863a0e0ec062d3565e37c1c86365de09b5e7985bff77e6fb235fa21b39c4', 'queue-cold');
INSERT INTO jobledger.cold_commits VALUES (13, 35, 96, 2027, NULL, '\xb724a888a4488af8327c4c07315aea8e8830df21814256c8addca049661004d3', 'queue-cold');
INSERT INTO jobledger.cold_commits VALUES (14, 35, 96, 2027, '01a2b332-fb5f-73f9-9a11-509215c80891', '\x32f1afb80f05b6990eb1a22a9560e7367ce5694707d550dd3d0d81bb327185e9', 'unit-01a2b332-fb5f-73f9-9a11-509215c80891');
INSERT INTO jobledger.cold_commits VALUES (15, 35, 96, 2027, NULL, '\xf90efeee400d067fc3ce6f5978ab26932c9634f3576bec6547d153bd6da48fb7', 'unit-01a2b332-fb5f-73f9-9a11-509215c80891');
INSERT INTO jobledger.cold_commits VALUES (16, 35, 96, 2027, NULL, '\xe1694a78b532862685b7a7e4d725f7e2542962de2582c6bb7f669e58f6e2f380', 'unit-01a2b332-fb5f-73f9-9a11-509215c80891');
INSERT INTO jobledger.cold_commits VALUES (17, 35, 96, 2027, NULL, '\x892ef20696b690764ce45a0fef4b0763667fcfec3edb901d7a927860c5952459', 'unit-01a2b332-fb5f-73f9-9a11-509215c80891');
INSERT INTO jobledger.cold_commits VALUES (18, 35, 96, 2027, NULL, '\x37fdfb0337b75c08b9983f8703181fa3f61eafb8e6670ef359101a3000a2376a', 'unit-01a2b332-fb5f-73f9-9a11-509215c80891');
INSERT INTO jobledger.cold_commits VALUES (19, 35, 96, 2027, '01a2b332-fba0-7054-bb97-0d3d31ddc337', '\xe6f941084d793c3d9740273db30a767403388945b1308806aea5c20b82d8e9b3', 'queue-PUMP-1');
INSERT INTO jobledger.cold_commits VALUES (20, 35, 96, 2027, NULL, '\xf7b9d5ce3307e41f31d25a1b9ae94e0b964d3fa30c16a8cc1314735a6a2eb74b', 'queue-PUMP-1');
INSERT INTO jobledger.cold_commits VALUES (21, 35, 96, 2027, NULL, '\xf52e4c78d36930c9e1c6e7e676bea92a8d0fdeda95bf626abe172f59f448c01f', 'queue-PUMP-1');
INSERT INTO jobledger.cold_commits VALUES (22, 35, 96, 2027, '01a2b332-fbe0-7be4-b6ff-1074a21bcbe4', '\x7e9b676d2065d43350a839d1f9104d387606c418b51cf8561e06d4ecaa0deeae', 'queue-PUMP-1');
INSERT INTO jobledger.cold_commits VALUES (23, 35, 96, 2027, NULL, '\x3e33184d50cd71ad0dc79071444a676a3b64848d0f8265addc971d71f2ff00a6', 'queue-PUMP-1');
INSERT INTO jobledger.cold_commits VALUES (24, 35, 96, 2027, NULL, '\xfab0670438ac4a9d45700a12f42462076ada7a896f29eab7a9c06a3ac04d15b6', 'queue-PUMP-1');
INSERT INTO jobledger.cold_commits VALUES (28, 35, 96, 2027, '01a2b332-fc6a-789d-971b-b753098478e2', '\x5e2f727fd35bf0356f3d42a214ee1c3926a74eb13b645e2170e1261d51802a55', 'queue-held');
INSERT INTO jobledger.cold_commits VALUES (29, 35, 96, 2027, NULL, '\x23cda4672a0a46b6458521f09356d34dc82b224494a816559db99ad23f0e1862', 'queue-held');
INSERT INTO jobledger.cold_commits VALUES (30, 35, 96, 2027, NULL, '\x526981565f1f387ae01691a234aa8835e032bad2b9fbec2c8a940d2e2b83a1b7', 'queue-held');
INSERT INTO jobledger.cold_commits VALUES (25, 39, NULL, NULL, '01a2b332-fc1d-778f-95d5-f46cbe76fedb', '\x0fad04ec9233ee5b419b282c01005cab9c099baa9c88e108f42ad414ce8d35fa', 'queue-forgotten');
INSERT INTO jobledger.cold_commits VALUES (26, 39, NULL, NULL, NULL, '\xf66d97624be75aa98b2f20474ba5a4805acad5c2f5ea432ac1f9e9025eab4fb7', 'queue-forgotten');
INSERT INTO jobledger.cold_commits VALUES (27, 39, NULL, NULL, NULL, '\x6870ccf4ffb171782e540a236ab043afc2d5f14e2e139532cc3fa6923996dbfa', 'queue-forgotten');


--
-- Data for Name: cold_files; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.cold_files VALUES (35, '3ddc8a3d-ef19-4833-9097-3960ebf195d4/00000000000000000034-4589486cd04cf6336d041efc9a6e24daaefc02ba956a27a08503368ef423e860.jsonl.gz', '4589486cd04cf6336d041efc9a6e24daaefc02ba956a27a08503368ef423e860', 3, '{queue-PUMP-1,queue-cold,queue-held,unit-01a2b332-fb5f-73f9-9a11-509215c80891}');


--
-- Data for Name: commits; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.commits VALUES (1, '2026-12-26 16:33:01.675586+00', 'f6adebe4-4590-4693-b77b-5797bd7bf6f7', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":1,"members":[]}}]', NULL);
INSERT INTO jobledger.commits VALUES (2, '2026-12-26 16:33:01.756588+00', '01a2b332-d13c-7140-b4b2-c19fe90d75ac', 222, true, 'queue-blacklisted', '[{"type":"JobCreated","v":1,"job":"01a2b332-d13c-7140-b4b2-c19fe90d75ac","actor":"anonymous","data":{"jobType":"echo","queues":["blacklisted"],"payload":{"contentType":"text/plain","size":3,"sha256":"a8d79f40ddb79de569d778f1c0b832f9cc266b32274b702cff4ba2b8a0dd1549","in":"commit"}}}]', '\x646965');
INSERT INTO jobledger.commits VALUES (3, '2026-12-26 16:33:02.46763+00', '6f595035-459b-49d8-979e-76fc1cadae63', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":2,"members":[{"node":"node-2","run":"0681f0a25cf8404f","slots":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127,128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (4, '2026-12-26 16:33:02.491385+00', 'cab54e9e-c956-aa92-0000-000000000001', 222, false, 'queue-blacklisted', '[{"type":"JobQueued","v":1,"job":"01a2b332-d13c-7140-b4b2-c19fe90d75ac","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2b332-d13c-7140-b4b2-c19fe90d75ac","actor":"node:node-2","data":{"node":"node-2","epoch":2}},{"type":"JobStarted","v":1,"job":"01a2b332-d13c-7140-b4b2-c19fe90d75ac","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"0681f0a25cf8404f","epoch":2}}]', NULL);
INSERT INTO jobledger.commits VALUES (5, '2026-12-26 16:33:03.297685+00', 'e2262a78-deac-4faf-bd74-b2b4b4ef00ca', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":3,"members":[{"node":"node-2","run":"0681f0a25cf8404f","slots":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127]},{"node":"node-2","run":"4f743fdb85aabd23","slots":[128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (6, '2026-12-26 16:33:07.465749+00', '036a1d12-4652-44e8-943c-42deb44ebe2b', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":4,"members":[{"node":"node-2","run":"4f743fdb85aabd23","slots":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127,128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (7, '2026-12-26 16:33:07.48387+00', 'c865b050-0f81-fbe5-0000-000000000001', 222, false, 'queue-blacklisted', '[{"type":"JobInterrupted","v":1,"job":"01a2b332-d13c-7140-b4b2-c19fe90d75ac","actor":"node:node-2","data":{"attempt":1,"cause":"node died"}},{"type":"JobDispatched","v":1,"job":"01a2b332-d13c-7140-b4b2-c19fe90d75ac","actor":"node:node-2","data":{"node":"node-2","epoch":4}},{"type":"JobStarted","v":1,"job":"01a2b332-d13c-7140-b4b2-c19fe90d75ac","actor":"node:node-2","data":{"attempt":2,"node":"node-2","run":"4f743fdb85aabd23","epoch":4,"alone":true}}]', NULL);
INSERT INTO jobledger.commits VALUES (8, '2026-12-26 16:33:08.30004+00', 'd4cef73a-e46a-4a71-a4bc-42018e843150', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":5,"members":[{"node":"node-2","run":"4f743fdb85aabd23","slots":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127]},{"node":"node-2","run":"d1ea0f5151fbaca2","slots":[128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (9, '2026-12-26 16:33:12.470799+00', 'f7bc7152-9d94-4e2a-b15f-fb05cb08dfdf', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":6,"members":[{"node":"node-2","run":"d1ea0f5151fbaca2","slots":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127,128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (10, '2026-12-26 16:33:12.489517+00', 'a06727a8-5fd9-4726-0000-000000000001', 222, false, 'queue-blacklisted', '[{"type":"JobInterrupted","v":1,"job":"01a2b332-d13c-7140-b4b2-c19fe90d75ac","actor":"node:node-2","data":{"attempt":2,"cause":"node died"}},{"type":"JobBlacklisted","v":1,"job":"01a2b332-d13c-7140-b4b2-c19fe90d75ac","actor":"node:node-2","data":{"error":"the job''s node died 2 times while running it, the last time with no other job beside it"}}]', NULL);
INSERT INTO jobledger.commits VALUES (28, '2026-12-26 16:33:12.81104+00', '01a2b332-fc6a-789d-971b-b753098478e2', 175, true, 'queue-held', '[{"type":"JobCreated","v":1,"job":"01a2b332-fc6a-789d-971b-b753098478e2","actor":"anonymous","data":{"jobType":"kept","queues":["held"],"payload":{"contentType":"text/plain","size":8,"sha256":"ee8250fb76e094b34b471f13a73dbbe51d1ae142e9df59d7c0d31ec20f0a0a8e","in":"commit"}}}]', '\x65766964656e6365');
INSERT INTO jobledger.commits VALUES (31, '2026-12-26 16:33:12.839409+00', '471d6c94-b2fb-4bab-98b8-9248cfb2a58f', -1, false, 'holds', '[{"type":"QueueHeld","v":1,"actor":"anonymous","reason":"a case","data":{"queue":"held"}}]', NULL);
INSERT INTO jobledger.commits VALUES (32, '2026-12-26 16:33:12.84113+00', 'b5bb6839-0798-43f4-9bb0-e2fdf53b3c57', -1, false, 'purges', '[{"type":"PurgesFenced","v":1,"actor":"anonymous","reason":"a case"}]', NULL);
INSERT INTO jobledger.commits VALUES (33, '2026-12-26 16:33:12.863742+00', '01a2b332-fc9e-75da-8c58-0f32ee6713a7', 237, true, 'queue-jobledger.retention', '[{"type":"JobCreated","v":1,"job":"01a2b332-fc9e-75da-8c58-0f32ee6713a7","actor":"anonymous","data":{"jobType":"jobledger.archive","queues":["jobledger.retention"],"payload":{"size":0,"sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855","in":"commit"},"source":"schedule jobledger.archive"}}]', NULL);
INSERT INTO jobledger.commits VALUES (37, '2026-12-26 16:33:13.017717+00', '01a2b332-fd39-730c-8d22-042125552349', 237, true, 'queue-jobledger.retention', '[{"type":"JobCreated","v":1,"job":"01a2b332-fd39-730c-8d22-042125552349","actor":"anonymous","data":{"jobType":"jobledger.delete","queues":["jobledger.retention"],"payload":{"size":0,"sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855","in":"commit"},"source":"schedule jobledger.delete"}}]', NULL);
INSERT INTO jobledger.commits VALUES (41, '2026-12-26 16:33:13.144065+00', '01a2b332-fdb7-799e-9471-c235edf59db7', 224, true, 'queue-succeeded', '[{"type":"JobCreated","v":1,"job":"01a2b332-fdb7-799e-9471-c235edf59db7","actor":"anonymous","data":{"jobType":"echo","queues":["succeeded"],"payload":{"contentType":"text/plain","size":4,"sha256":"a4c3ed04a95a3da14a9d235c83d868bed7c0f45cf7f3faa751ee8f50598d2211","in":"commit"}}}]', '\x646f6e65');
INSERT INTO jobledger.commits VALUES (44, '2026-12-26 16:33:13.204386+00', '01a2b332-fdf3-766f-8e73-1e814c8438ee', 98, true, 'queue-archived', '[{"type":"JobCreated","v":1,"job":"01a2b332-fdf3-766f-8e73-1e814c8438ee","actor":"anonymous","data":{"jobType":"echo","queues":["archived"],"payload":{"contentType":"text/plain","size":4,"sha256":"51280dabfbc880cdc5f92cc2f4f22c8032de5aba401c3268250a11eeb2df1f73","in":"commit"}}}]', '\x6661696c');
INSERT INTO jobledger.commits VALUES (47, '2026-12-26 16:33:13.262337+00', '7ecc9f1c-45cc-4087-aaf9-11b4850083fc', 98, false, 'queue-archived', '[{"type":"JobArchived","v":1,"job":"01a2b332-fdf3-766f-8e73-1e814c8438ee","actor":"anonymous","reason":"sent by mistake"}]', NULL);
INSERT INTO jobledger.commits VALUES (48, '2026-12-26 16:33:13.283161+00', '01a2b332-fe42-7c90-85b5-784169eb7cf2', 55, true, 'queue-failed', '[{"type":"JobCreated","v":1,"job":"01a2b332-fe42-7c90-85b5-784169eb7cf2","actor":"anonymous","data":{"jobType":"echo","queues":["failed"],"payload":{"contentType":"text/plain","size":4,"sha256":"51280dabfbc880cdc5f92cc2f4f22c8032de5aba401c3268250a11eeb2df1f73","in":"commit"}}}]', '\x6661696c');
INSERT INTO jobledger.commits VALUES (51, '2026-12-26 16:33:13.350857+00', '6d71c5ea-d7a9-48bb-89af-66b4bd772bab', 55, false, 'queue-failed', '[{"type":"JobEdited","v":1,"job":"01a2b332-fe42-7c90-85b5-784169eb7cf2","actor":"anonymous","reason":"wrong unit","data":{"version":2,"payload":{"contentType":"text/plain","size":6,"sha256":"2481edd3b03fb258be1d053d556298e7cc5d7e3c2c9c6a04776b20505335d8b3","in":"commit"}}}]', '\x6d656e646564');
INSERT INTO jobledger.commits VALUES (52, '2026-12-26 16:33:13.377718+00', '01a2b332-fea0-7eff-84ca-005e6ae0d9c9', 55, true, 'queue-failed', '[{"type":"JobCreated","v":1,"job":"01a2b332-fea0-7eff-84ca-005e6ae0d9c9","actor":"anonymous","data":{"jobType":"echo","queues":["failed"],"payload":{"contentType":"text/plain","size":16,"sha256":"d2f16a3908145051b1698bbf5aeae28016d9737bd319c6c06e7dd7b5c43acf04","in":"commit"}}}]', '\x626568696e642061206661696c757265');
INSERT INTO jobledger.commits VALUES (54, '2026-12-26 16:33:13.518098+00', '01a2b332-ff2d-7a60-a9f0-eabd39fb0859', 211, true, 'queue-retrying', '[{"type":"JobCreated","v":1,"job":"01a2b332-ff2d-7a60-a9f0-eabd39fb0859","actor":"anonymous","data":{"jobType":"patient","queues":["retrying"],"payload":{"contentType":"text/plain","size":4,"sha256":"51280dabfbc880cdc5f92cc2f4f22c8032de5aba401c3268250a11eeb2df1f73","in":"commit"}}}]', '\x6661696c');
INSERT INTO jobledger.commits VALUES (57, '2026-12-26 16:33:13.572633+00', '01a2b332-ff64-7482-9b82-f7d0401f49bd', -1, true, 'unit-01a2b332-ff64-7482-9b82-f7d0401f49bd', '[{"type":"JobCreated","v":1,"job":"01a2b332-ff64-7482-9b82-f7d0401f49bd","actor":"anonymous","data":{"jobType":"echo","queues":["failed","retrying"],"payload":{"contentType":"text/plain","size":6,"sha256":"148a6cee2cb250530325eea58330e14ef3b9aa0bc2c9afde89a6944f1ac450d8","in":"commit"}}}]', '\x6120756e6974');
INSERT INTO jobledger.commits VALUES (59, '2026-12-26 16:33:13.708092+00', '01a2b332-ffeb-7945-b097-348574572ef4', 145, true, 'queue-running', '[{"type":"JobCreated","v":1,"job":"01a2b332-ffeb-7945-b097-348574572ef4","actor":"anonymous","data":{"jobType":"echo","queues":["running"],"payload":{"contentType":"text/plain","size":4,"sha256":"e3ccbe1f95156325c612c031c18c66e0acae229edafa3e27aabb202486614043","in":"commit"}}}]', '\x68616e67');
INSERT INTO jobledger.commits VALUES (61, '2026-12-26 16:33:13.734049+00', 'b0a2dda3-8c63-42eb-a9a9-b92f0ff41c19', -1, false, 'control', '[{"type":"Paused","v":1,"actor":"anonymous","reason":"before the backup","data":{"what":"EXECUTOR"}}]', NULL);
INSERT INTO jobledger.commits VALUES (62, '2026-12-26 16:33:13.757158+00', '01a2b333-001c-7b3e-93dd-d66260b4d7d7', 176, true, 'queue-dispatched', '[{"type":"JobCreated","v":1,"job":"01a2b333-001c-7b3e-93dd-d66260b4d7d7","actor":"anonymous","data":{"jobType":"echo","queues":["dispatched"],"payload":{"contentType":"text/plain","size":11,"sha256":"058e976492d47aab16c98232d93c17e00deced02a92a265f0f6430377f9694a0","in":"commit"}}}]', '\x68616e646564206f766572');
INSERT INTO jobledger.commits VALUES (64, '2026-12-26 16:33:13.90082+00', '312b18cb-6566-4f1f-b936-f3338e3d02f5', -1, false, 'control', '[{"type":"Paused","v":1,"actor":"anonymous","reason":"before the backup","data":{"what":"ORCHESTRATOR"}}]', NULL);
INSERT INTO jobledger.commits VALUES (65, '2026-12-26 16:33:13.920573+00', '01a2b333-00c0-7200-b3eb-c1e4a818d398', 19, true, 'queue-created', '[{"type":"JobCreated","v":1,"job":"01a2b333-00c0-7200-b3eb-c1e4a818d398","actor":"anonymous","data":{"jobType":"echo","queues":["created"],"payload":{"contentType":"text/plain","size":7,"sha256":"d538d02cc90062934b661d1373650d56a850597c68343340a7e9a742ddbe1dc0","in":"commit"}}}]', '\x6a75737420696e');
INSERT INTO jobledger.commits VALUES (29, '2026-12-26 16:33:12.812982+00', 'a06727a8-5fd9-4726-0000-00000000000e', 175, false, 'queue-held', '[{"type":"JobQueued","v":1,"job":"01a2b332-fc6a-789d-971b-b753098478e2","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2b332-fc6a-789d-971b-b753098478e2","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2b332-fc6a-789d-971b-b753098478e2","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"d1ea0f5151fbaca2","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (30, '2026-12-26 16:33:12.813676+00', 'a06727a8-5fd9-4726-0000-00000000000f', 175, false, 'queue-held', '[{"type":"JobSucceeded","v":1,"job":"01a2b332-fc6a-789d-971b-b753098478e2","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"text/plain","size":8,"sha256":"ee8250fb76e094b34b471f13a73dbbe51d1ae142e9df59d7c0d31ec20f0a0a8e","in":"event","text":"evidence"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (34, '2026-12-26 16:33:12.865513+00', 'a06727a8-5fd9-4726-0000-000000000010', 237, false, 'queue-jobledger.retention', '[{"type":"JobQueued","v":1,"job":"01a2b332-fc9e-75da-8c58-0f32ee6713a7","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2b332-fc9e-75da-8c58-0f32ee6713a7","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2b332-fc9e-75da-8c58-0f32ee6713a7","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"d1ea0f5151fbaca2","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (35, '2026-12-26 16:33:12.930754+00', '32514bc4-e48e-4b97-b9b6-6e84448c6b56', -1, false, 'cold-storage', '[{"type":"JobsColdStored","v":1,"actor":"housekeeping","reason":"run 01a2b332-fc9e-75da-8c58-0f32ee6713a7, asked for by anonymous","data":{"file":"3ddc8a3d-ef19-4833-9097-3960ebf195d4/00000000000000000034-4589486cd04cf6336d041efc9a6e24daaefc02ba956a27a08503368ef423e860.jsonl.gz","sha256":"4589486cd04cf6336d041efc9a6e24daaefc02ba956a27a08503368ef423e860","size":2431,"jobs":5,"commits":17,"first":11,"last":30}}]', NULL);
INSERT INTO jobledger.commits VALUES (36, '2026-12-26 16:33:12.937062+00', 'a06727a8-5fd9-4726-0000-000000000011', 237, false, 'queue-jobledger.retention', '[{"type":"JobSucceeded","v":1,"job":"01a2b332-fc9e-75da-8c58-0f32ee6713a7","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"application/json","size":46,"sha256":"18ffadbd2844ca67f86fb271275907a8a60061477756b8e085c1dfd3ffe88c98","in":"event","text":"{\"jobs\":5,\"commits\":17,\"files\":1,\"bytes\":2431}"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (38, '2026-12-26 16:33:13.019231+00', 'a06727a8-5fd9-4726-0000-000000000012', 237, false, 'queue-jobledger.retention', '[{"type":"JobQueued","v":1,"job":"01a2b332-fd39-730c-8d22-042125552349","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2b332-fd39-730c-8d22-042125552349","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2b332-fd39-730c-8d22-042125552349","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"d1ea0f5151fbaca2","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (39, '2026-12-26 16:33:13.088276+00', '650f09bb-cf2d-41d4-98e3-442fcc8369fd', -1, false, 'purges', '[{"type":"JobsPurged","v":1,"actor":"housekeeping","reason":"run 01a2b332-fd39-730c-8d22-042125552349, asked for by anonymous","data":{"cuts":[{"stream":"queue-PUMP-1","before":25},{"stream":"queue-cold","before":14},{"stream":"unit-01a2b332-fb5f-73f9-9a11-509215c80891","before":19},{"stream":"queue-forgotten","before":28}],"jobs":5,"commits":17,"digest":"beb0dbdf941464cc3d343df26599f13bced6b3a6d6f406306e2d05458297df9e","files":[{"file":"3ddc8a3d-ef19-4833-9097-3960ebf195d4/00000000000000000034-4589486cd04cf6336d041efc9a6e24daaefc02ba956a27a08503368ef423e860.jsonl.gz","sha256":"4589486cd04cf6336d041efc9a6e24daaefc02ba956a27a08503368ef423e860","commits":14}],"forgotten":["01a2b332-fc1d-778f-95d5-f46cbe76fedb"],"forgottenCommits":3,"forgottenDigest":"81c3020d9e693e6912502a0a973dee43c05dabc697096d83c117c21be3850764","signature":"lpxYu7c7EOPGI7gpIOfDVoTjzfMX60mDvQ2nuyqghbIK0m4zzOg3QtYkyXOv0nNoKCS7xDsfZZImJf4pUWcNCg=="}}]', NULL);
INSERT INTO jobledger.commits VALUES (40, '2026-12-26 16:33:13.100052+00', 'a06727a8-5fd9-4726-0000-000000000013', 237, false, 'queue-jobledger.retention', '[{"type":"JobSucceeded","v":1,"job":"01a2b332-fd39-730c-8d22-042125552349","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"application/json","size":46,"sha256":"476ee6146ba8e6e013e733a96eadeeeed670ec01a503642fc5de435c7ac6ef47","in":"event","text":"{\"jobs\":5,\"forgotten\":1,\"commits\":17,\"held\":1}"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (42, '2026-12-26 16:33:13.149521+00', 'a06727a8-5fd9-4726-0000-000000000014', 224, false, 'queue-succeeded', '[{"type":"JobQueued","v":1,"job":"01a2b332-fdb7-799e-9471-c235edf59db7","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2b332-fdb7-799e-9471-c235edf59db7","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2b332-fdb7-799e-9471-c235edf59db7","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"d1ea0f5151fbaca2","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (43, '2026-12-26 16:33:13.150955+00', 'a06727a8-5fd9-4726-0000-000000000015', 224, false, 'queue-succeeded', '[{"type":"JobSucceeded","v":1,"job":"01a2b332-fdb7-799e-9471-c235edf59db7","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"text/plain","size":4,"sha256":"a4c3ed04a95a3da14a9d235c83d868bed7c0f45cf7f3faa751ee8f50598d2211","in":"event","text":"done"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (45, '2026-12-26 16:33:13.208272+00', 'a06727a8-5fd9-4726-0000-000000000016', 98, false, 'queue-archived', '[{"type":"JobQueued","v":1,"job":"01a2b332-fdf3-766f-8e73-1e814c8438ee","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2b332-fdf3-766f-8e73-1e814c8438ee","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2b332-fdf3-766f-8e73-1e814c8438ee","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"d1ea0f5151fbaca2","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (46, '2026-12-26 16:33:13.208735+00', 'a06727a8-5fd9-4726-0000-000000000017', 98, false, 'queue-archived', '[{"type":"JobFailed","v":1,"job":"01a2b332-fdf3-766f-8e73-1e814c8438ee","actor":"node:node-2","data":{"attempt":1,"error":"the part is missing"}}]', NULL);
INSERT INTO jobledger.commits VALUES (49, '2026-12-26 16:33:13.287187+00', 'a06727a8-5fd9-4726-0000-000000000018', 55, false, 'queue-failed', '[{"type":"JobQueued","v":1,"job":"01a2b332-fe42-7c90-85b5-784169eb7cf2","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2b332-fe42-7c90-85b5-784169eb7cf2","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2b332-fe42-7c90-85b5-784169eb7cf2","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"d1ea0f5151fbaca2","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (50, '2026-12-26 16:33:13.287896+00', 'a06727a8-5fd9-4726-0000-000000000019', 55, false, 'queue-failed', '[{"type":"JobFailed","v":1,"job":"01a2b332-fe42-7c90-85b5-784169eb7cf2","actor":"node:node-2","data":{"attempt":1,"error":"the part is missing"}}]', NULL);
INSERT INTO jobledger.commits VALUES (53, '2026-12-26 16:33:13.483153+00', 'a06727a8-5fd9-4726-0000-00000000001a', 55, false, 'queue-failed', '[{"type":"JobQueued","v":1,"job":"01a2b332-fea0-7eff-84ca-005e6ae0d9c9","actor":"node:node-2"}]', NULL);
INSERT INTO jobledger.commits VALUES (55, '2026-12-26 16:33:13.52033+00', 'a06727a8-5fd9-4726-0000-00000000001b', 211, false, 'queue-retrying', '[{"type":"JobQueued","v":1,"job":"01a2b332-ff2d-7a60-a9f0-eabd39fb0859","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2b332-ff2d-7a60-a9f0-eabd39fb0859","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2b332-ff2d-7a60-a9f0-eabd39fb0859","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"d1ea0f5151fbaca2","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (56, '2026-12-26 16:33:13.520962+00', 'a06727a8-5fd9-4726-0000-00000000001c', 211, false, 'queue-retrying', '[{"type":"JobFailed","v":1,"job":"01a2b332-ff2d-7a60-a9f0-eabd39fb0859","actor":"node:node-2","data":{"attempt":1,"error":"the part is missing","retryAt":"2027-01-25T16:33:13.520546Z"}}]', NULL);
INSERT INTO jobledger.commits VALUES (58, '2026-12-26 16:33:13.67452+00', 'a06727a8-5fd9-4726-0000-00000000001d', -1, false, 'unit-01a2b332-ff64-7482-9b82-f7d0401f49bd', '[{"type":"JobQueued","v":1,"job":"01a2b332-ff64-7482-9b82-f7d0401f49bd","actor":"node:node-2"}]', NULL);
INSERT INTO jobledger.commits VALUES (60, '2026-12-26 16:33:13.71006+00', 'a06727a8-5fd9-4726-0000-00000000001e', 145, false, 'queue-running', '[{"type":"JobQueued","v":1,"job":"01a2b332-ffeb-7945-b097-348574572ef4","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2b332-ffeb-7945-b097-348574572ef4","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2b332-ffeb-7945-b097-348574572ef4","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"d1ea0f5151fbaca2","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (63, '2026-12-26 16:33:13.859352+00', 'a06727a8-5fd9-4726-0000-00000000001f', 176, false, 'queue-dispatched', '[{"type":"JobQueued","v":1,"job":"01a2b333-001c-7b3e-93dd-d66260b4d7d7","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2b333-001c-7b3e-93dd-d66260b4d7d7","actor":"node:node-2","data":{"node":"node-2","epoch":6}}]', NULL);


--
-- Data for Name: election; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.election VALUES (true, 'dd67d2af60c1a004', 1, '2026-12-26 16:33:14.218675+00');


--
-- Data for Name: generations; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.generations VALUES ('jobs', 1, 1, 'live', 65, '', false, false);


--
-- Data for Name: idempotency_keys; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.idempotency_keys VALUES ('\x68da1e5cbdf68e40e7696319726c6ac9fd133ea48f65d3b4a37431cd05f26bd9', '', '01a2b332-fba0-7054-bb97-0d3d31ddc337', 19, '2026-12-26 16:33:12.608517+00');
INSERT INTO jobledger.idempotency_keys VALUES ('\x77ae55aa50772a1fbe6dfade5dc3c3f74c4a7a39f5aa1797d72ceaebed1ad41b', '', '01a2b332-fbe0-7be4-b6ff-1074a21bcbe4', 22, '2026-12-26 16:33:12.673321+00');


--
-- Data for Name: identity; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.identity VALUES (true, '3ddc8a3d-ef19-4833-9097-3960ebf195d4', 'PostgreSQL', 39);


--
-- Data for Name: leases; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.leases VALUES ('dd67d2af60c1a004', '{"run": "dd67d2af60c1a004", "node": "node-1", "roles": ["orchestrator", "api"], "types": ["SAP-I-01", "brief", "echo", "jobledger-export", "jobledger.archive", "jobledger.delete", "jobledger.recover", "jobledger.restart", "kept", "patient"], "leaving": false, "running": 0, "capacity": 64, "settings": "d0aa2d6e563d859b"}', true, '00:00:05', '2026-12-26 16:33:01.63555+00', '2026-12-26 16:33:14.136515+00', '2026-12-26 16:33:19.136515+00');
INSERT INTO jobledger.leases VALUES ('d1ea0f5151fbaca2', '{"run": "d1ea0f5151fbaca2", "node": "node-2", "roles": ["orchestrator", "executor", "api"], "types": ["SAP-I-01", "brief", "echo", "jobledger-export", "jobledger.archive", "jobledger.delete", "jobledger.recover", "jobledger.restart", "kept", "patient"], "leaving": false, "running": 1, "capacity": 64, "settings": "d0aa2d6e563d859b"}', true, '00:00:05', '2026-12-26 16:33:07.55485+00', '2026-12-26 16:33:14.218675+00', '2026-12-26 16:33:19.218675+00');


--
-- Data for Name: markers; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.markers VALUES ('queue-blacklisted', 7, '01a2b332-d13c-7140-b4b2-c19fe90d75ac', false, NULL);


--
-- Data for Name: materials; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.materials VALUES ('PUMP-1', 'HALB', 'PCE', false, '{"DE": "Getriebegehäuse, Stand 2", "EN": "Gear housing, revision 2"}', '{DE,EN}', DEFAULT, 2, '{"PRDCLNT200": "20250303060002"}');


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.migrations VALUES ('jobledger', 1, false, '2026-12-26 16:33:01.502733+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 2, false, '2026-12-26 16:33:01.518635+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 3, false, '2026-12-26 16:33:01.522375+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 4, false, '2026-12-26 16:33:01.525517+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 5, false, '2026-12-26 16:33:01.52725+00');
INSERT INTO jobledger.migrations VALUES ('jobledger history', 1, false, '2026-12-26 16:33:01.531301+00');
INSERT INTO jobledger.migrations VALUES ('channels', 1, false, '2026-12-26 16:33:01.541007+00');
INSERT INTO jobledger.migrations VALUES ('refused', 1, false, '2026-12-26 16:33:01.543407+00');
INSERT INTO jobledger.migrations VALUES ('jobledger audit', 1, false, '2026-12-26 16:33:01.547973+00');
INSERT INTO jobledger.migrations VALUES ('processor matmas', 1, false, '2026-12-26 16:33:01.554694+00');
INSERT INTO jobledger.migrations VALUES ('jobledger views', 1, false, '2026-12-26 16:33:01.557689+00');
INSERT INTO jobledger.migrations VALUES ('jobledger projections', 1, false, '2026-12-26 16:33:01.560267+00');
INSERT INTO jobledger.migrations VALUES ('jobledger projections', 2, false, '2026-12-26 16:33:01.563212+00');
INSERT INTO jobledger.migrations VALUES ('agents', 1, false, '2026-12-26 16:33:01.600617+00');
INSERT INTO jobledger.migrations VALUES ('agents', 2, false, '2026-12-26 16:33:01.603064+00');
INSERT INTO jobledger.migrations VALUES ('outbox', 1, false, '2026-12-26 16:33:01.604338+00');
INSERT INTO jobledger.migrations VALUES ('bridges', 1, false, '2026-12-26 16:33:01.609073+00');
INSERT INTO jobledger.migrations VALUES ('schedules', 1, false, '2026-12-26 16:33:01.611838+00');


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: jobledger; Owner: -
--



--
-- Data for Name: permits; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.permits VALUES (true, 0, '{}');


--
-- Data for Name: purge_progress; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.purge_progress VALUES (true, 39);


--
-- Data for Name: purge_remainders; Type: TABLE DATA; Schema: jobledger; Owner: -
--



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

INSERT INTO jobledger.schedule_cursors VALUES ('jobledger.archive', '', '2026-12-26 16:33:12.862915+00', NULL, '{01a2b332-fc9e-75da-8c58-0f32ee6713a7}', 0);
INSERT INTO jobledger.schedule_cursors VALUES ('jobledger.delete', '', '2026-12-26 16:33:13.017233+00', NULL, '{01a2b332-fd39-730c-8d22-042125552349}', 0);


--
-- Data for Name: seal_handovers; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.seal_handovers VALUES (1, 'jobledger handover/3ddc8a3d-ef19-4833-9097-3960ebf195d4
number 1
from jobledger-audit+f7e49f22+AXgCp/LWqwPCk8217ZnhY+YyOBNlfAr6YlXG0y2Bk1DT
to jobledger-audit+8e053f50+ARdVLgK8bheRVdrHmSmOnxpc/H5xOVF8OocUp9zphjop
time 2026-12-26T16:33:12Z
by "anonymous"

— jobledger-audit 9+SfIjs02niDy+a837W8W6SYlyRb8LE7gCrwHGRgoYoC5HihD1OBQ/KqFcZ0sZSUgf4bHObDmPfcMFEuNvKir1SaTwk=
— jobledger-audit jgU/UFykBJP5pb9jZllt8btLlRteU+/z0jhhRlU8Pla/iihbm+t1wqjpX2ETPIGfKqXcKpTlfVjMY4sYTYeI1xOtkAk=
');


--
-- Data for Name: seal_head; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.seal_head VALUES (true, 'jobledger/3ddc8a3d-ef19-4833-9097-3960ebf195d4
2
lZhDYiHG9fSIrDs4yyrUm3TBmueEoUc1ItLAPGCvEoQ=
position 65
commits 65
time 2026-12-26T16:33:14Z
began 4
key jobledger-audit+8e053f50+ARdVLgK8bheRVdrHmSmOnxpc/H5xOVF8OocUp9zphjop

— jobledger-audit jgU/UKcp5MttVcjqf4Nd541hDaw+X3GTAXAohHVfN5xaot41d7Cb7E2GPuO33OdFD9HlHZr9WJz4jCQCilGmNiyjcgo=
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

INSERT INTO jobledger.seals VALUES (0, '\xd67336145e759e0344df709c8a21497aa6a934ea2b185f2773574bc1e70b8839', 'jobledger seal/3ddc8a3d-ef19-4833-9097-3960ebf195d4
seal 0
commits 36
positions 1 36
index NgS22K7KJ6pmu3E1GFBsWFPYkR7yCzxrB7tuuzhQTuk=

— jobledger-audit 9+SfIror9r+1bsjOB7De5X0koE1wDrJMiO0+bHthGBIiRWt1utFSem5wtkNYlpRJbYZMdkI8Gq9pju9u2SxGKDFxLww=
', '\x013d06f0df4cf4d378428c6284f04984460eebcaefbaed1702ce9242a59b8039be07636c75737465720002ef44af2c5cfb15dd01840f595d9cad295e0f05cc39c19384dfbffc9cd147b0e11171756575652d626c61636b6c697374656400038e7430a522480a09b231dae08ca4e4c94d0c0681f99731a19d553d47b0545cca07636c7573746572000476265f50387cd37ae20f23172dd3c49cd1b42938966312cf95069ef2849ae08d1171756575652d626c61636b6c69737465640005602126f173022447357a563ff9153db3ab1e18a45f3606463e2187d6295b4f3507636c75737465720006d70e2d6c753be14de80436f127274a626d948af37f1635fe5cabc8585583764007636c757374657200075b6687cce2c8c0d09303fca774786f154143170c61bb8580395f29710b481a791171756575652d626c61636b6c69737465640008dc8625d6743699bb55855438c18138e467b9fcb016fdb81489f4c4ba6fa8ee5b07636c75737465720009cdc4e6f3fcc5709615dfca79a9753c07921eb5eda3a02701d4239f5a9c6e1f1e07636c7573746572000a529b4b3855168ca44334db5f59a8001304c6bc778ede32f93ec1238bb14712e11171756575652d626c61636b6c6973746564000b473e3f051f62e20d8728696037afd6f70156ab02338c531e628def491a114cd80a71756575652d636f6c64000c247d863a0e0ec062d3565e37c1c86365de09b5e7985bff77e6fb235fa21b39c40a71756575652d636f6c64000db724a888a4488af8327c4c07315aea8e8830df21814256c8addca049661004d30a71756575652d636f6c64000e32f1afb80f05b6990eb1a22a9560e7367ce5694707d550dd3d0d81bb327185e929756e69742d30316132623333322d666235662d373366392d396131312d353039323135633830383931020a71756575652d636f6c640f71756575652d636f6c642d756e69740ff90efeee400d067fc3ce6f5978ab26932c9634f3576bec6547d153bd6da48fb729756e69742d30316132623333322d666235662d373366392d396131312d3530393231356338303839310010e1694a78b532862685b7a7e4d725f7e2542962de2582c6bb7f669e58f6e2f38029756e69742d30316132623333322d666235662d373366392d396131312d3530393231356338303839310011892ef20696b690764ce45a0fef4b0763667fcfec3edb901d7a927860c595245929756e69742d30316132623333322d666235662d373366392d396131312d353039323135633830383931001237fdfb0337b75c08b9983f8703181fa3f61eafb8e6670ef359101a3000a2376a29756e69742d30316132623333322d666235662d373366392d396131312d3530393231356338303839310013e6f941084d793c3d9740273db30a767403388945b1308806aea5c20b82d8e9b30c71756575652d50554d502d310014f7b9d5ce3307e41f31d25a1b9ae94e0b964d3fa30c16a8cc1314735a6a2eb74b0c71756575652d50554d502d310015f52e4c78d36930c9e1c6e7e676bea92a8d0fdeda95bf626abe172f59f448c01f0c71756575652d50554d502d3100167e9b676d2065d43350a839d1f9104d387606c418b51cf8561e06d4ecaa0deeae0c71756575652d50554d502d3100173e33184d50cd71ad0dc79071444a676a3b64848d0f8265addc971d71f2ff00a60c71756575652d50554d502d310018fab0670438ac4a9d45700a12f42462076ada7a896f29eab7a9c06a3ac04d15b60c71756575652d50554d502d3100190fad04ec9233ee5b419b282c01005cab9c099baa9c88e108f42ad414ce8d35fa0f71756575652d666f72676f7474656e001af66d97624be75aa98b2f20474ba5a4805acad5c2f5ea432ac1f9e9025eab4fb70f71756575652d666f72676f7474656e001b6870ccf4ffb171782e540a236ab043afc2d5f14e2e139532cc3fa6923996dbfa0f71756575652d666f72676f7474656e001c5e2f727fd35bf0356f3d42a214ee1c3926a74eb13b645e2170e1261d51802a550a71756575652d68656c64001d23cda4672a0a46b6458521f09356d34dc82b224494a816559db99ad23f0e18620a71756575652d68656c64001e526981565f1f387ae01691a234aa8835e032bad2b9fbec2c8a940d2e2b83a1b70a71756575652d68656c64001f4691ce73c96b19fe8619824f036d22fe0086faff1b81766fea8271608c2eac4305686f6c6473010a71756575652d68656c6420628433a317ff231bbe36ce9b9ca7175b8fd610fa313987c4e6b62ae0cecac4e50670757267657300210d7d3dafdc2fb7d55538131c1fd5ba52eb778d6a8d3fe3b4095e1de9f2f67b901971756575652d6a6f626c65646765722e726574656e74696f6e002214c07b783e957c3beb1a466314444660656552ae7cc7bbbdbc358de8f5a9c4011971756575652d6a6f626c65646765722e726574656e74696f6e002334be8e0b79f1b19a79e6bc5d7c3113e628b02aacf3bccf3981655d412d9b47a90c636f6c642d73746f7261676500243e6784bd411e51d42c56e1fc4158e58c4bccd107753e6fbd29509fbec5bcde6e1971756575652d6a6f626c65646765722e726574656e74696f6e00');
INSERT INTO jobledger.seals VALUES (1, '\xb5a9874e922aae0c11394be3ba2f48a8e2ea6cbd36e176aad6bc8286282ced68', 'jobledger seal/3ddc8a3d-ef19-4833-9097-3960ebf195d4
seal 1
commits 29
positions 37 65
index wWrjxQyisc4SVkCOKrAtH5x/5dVEpFxBPvuv1LNisME=

— jobledger-audit jgU/UMP8ryf30aGrzPyqIXWMDma1u8++6+g56qil1fx4Le1s+05dGYL8JDw4wgDDKL4HyHzAsQHMzK+4fJudPjwy+AY=
', '\x250f48b737f533f9dc80982b7041ca1a3ec1d53604d5dd2e27757f9e9b132149841971756575652d6a6f626c65646765722e726574656e74696f6e002671b9c953805d154754cfc1e6f1891a8556579e3fa0696a0978673f4a283ca5371971756575652d6a6f626c65646765722e726574656e74696f6e0027824f6cdd91519def1192b597ff92747661c0bdb76cc27d5512a5168b7cabc43a067075726765730028de57f8f307710c9eab21a8a61e6299c5db2982d771e1676f80db2d3ef609f3631971756575652d6a6f626c65646765722e726574656e74696f6e00294dd030250b39920c2f7fe94750088b90d42470f675dd7ee8a468d2a3f73fd8e90f71756575652d737563636565646564002a13155034016818dedf66cecb06560379a5efde03ebaeb7b0e7ed73fedf14eafd0f71756575652d737563636565646564002b72568949a1df014ceac88ceec37e7dc53bb1e5b53b1464b456b7e06717641b7f0f71756575652d737563636565646564002c2bca4c5e071c4fdc465f3cdf867b811c616e2cb007e98b127483ab3b5cf6fa660e71756575652d6172636869766564002d4ba761c0e56a7aa963db55085eff4d6a71d453e70be87c4076b9bf69ffbcfdb60e71756575652d6172636869766564002e41f85f8f38c94f75b0c0d195da45414d7d2a2e058eee927d366cb322698005970e71756575652d6172636869766564002f3f2cd17aed5a5ee683cbb6626e1b9deb29707028ea3b1846523beeeec5674a490e71756575652d617263686976656400307801835323d87c0cf16ba191f6807e518d32a9cb55d58fdf2a0d729dbc85c1f50c71756575652d6661696c65640031cf755b8d88a146c03760c0532fb7bc402d209657be6ea5769ee316e8c2f9915f0c71756575652d6661696c65640032cffdf66a49102f23ea029fc9a4df89187137ff318af29d3655498260442712130c71756575652d6661696c65640033831656e0b400937d6c1d6829150d5cd6a20b1e290bc5563825bc5d285c14ed0b0c71756575652d6661696c656400346dbc2fa53b104f3dfd1e8677bf137b69b76131931595e7597ba24ccafebc0c4d0c71756575652d6661696c65640035692d42f163016cf825db9527a1b74ed9467b9b465af5e1e6799fb03eb182441b0c71756575652d6661696c656400365c3e3680f0a04ad5718acab5bced1810ab1ed372bd2cea6ecfc060260b143f930e71756575652d7265747279696e670037fe37e60340a0962f203ef3c4240ec16b1c9430d0088d5ddd74be561b506168da0e71756575652d7265747279696e67003811687ae7788b57bc40038c9b7991e61e1f3d6cdcca6c222c07c05e1869eb1ec30e71756575652d7265747279696e670039c431746de2021508aaa209aaa78474d41e0bd491a35944f2dd109202f734dbcb29756e69742d30316132623333322d666636342d373438322d396238322d663764303430316634396264020c71756575652d6661696c65640e71756575652d7265747279696e673a935bca616304e5cf2224858c6531b999c2287a8c225bed2fe8435bfcc7fbd15c29756e69742d30316132623333322d666636342d373438322d396238322d663764303430316634396264003b914e38e513f9029747f7ba92582536e7985e7cc8eef0533d7e8ce15876136cb40d71756575652d72756e6e696e67003c2d9429ec726f509ed31a581ef1626b843682d51d1850ccb7ad8afe14de198d3f0d71756575652d72756e6e696e67003dffe96939583dc9713e9411f4a43fba310710e717f7272ff6e126551f08e3d4ef07636f6e74726f6c003e71366809f3aa7e706ddcead3da35032996564b9eb18377cfa761874cebc517f61071756575652d64697370617463686564003f7181dcd466d46d3ff514449854a3f6d79ac2d5371e9ef5887fc28f333142b3f41071756575652d6469737061746368656400407205a2c391c0f224b32345569ad7358f9c9dbd0fb54cf83f63d6182a2e9c729607636f6e74726f6c004117054f21983c00595ef6dea1a70b3545b4f180f9e4db451107f601d99e7bb9050d71756575652d6372656174656400');


--
-- Data for Name: job_activity; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798302781, 1, 0, 0, 0, 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798302793, 8, 1, 2, 1, 15336, 5456, '{0,1,2,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 2606, 1434, '{2,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 9, 1, 2, 1, 750133, 734797, '{0,1,2,1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 2606, 1434, '{2,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798300800, 9, 1, 2, 1, 750133, 734797, '{0,1,2,1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 2606, 1434, '{2,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798302782, 0, 0, 0, 0, 734797, 734797, '{0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798302780, 3, 3, 0, 0, 9260, 4816, '{0,1,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 10963, 7286, '{1,0,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798302792, 3, 3, 0, 0, 9260, 4816, '{0,1,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 10963, 7286, '{1,0,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 3, 3, 0, 0, 9260, 4816, '{0,1,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 10963, 7286, '{1,0,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798302780, 9, 1, 2, 1, 750133, 734797, '{0,1,2,1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 2606, 1434, '{2,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798300800, 3, 3, 0, 0, 9260, 4816, '{0,1,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 10963, 7286, '{1,0,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 1, 1, 0, 0, 1881, 1881, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 1062, 1062, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'brief');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798300800, 1, 1, 0, 0, 1881, 1881, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 1062, 1062, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'brief');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798302780, 1, 1, 0, 0, 1881, 1881, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 1062, 1062, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'brief');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798302792, 1, 1, 0, 0, 1881, 1881, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 1062, 1062, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'brief');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798302780, 1, 1, 0, 0, 1771, 1771, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 71549, 71549, '{0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.archive');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 1, 1, 0, 0, 1771, 1771, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 71549, 71549, '{0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.archive');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798300800, 1, 1, 0, 0, 1771, 1771, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 71549, 71549, '{0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.archive');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798302780, 2, 2, 0, 0, 6069, 3940, '{0,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 16620, 14323, '{0,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'SAP-I-01');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798302792, 2, 2, 0, 0, 6069, 3940, '{0,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 16620, 14323, '{0,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'SAP-I-01');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 2, 2, 0, 0, 6069, 3940, '{0,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 16620, 14323, '{0,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'SAP-I-01');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798300800, 2, 2, 0, 0, 6069, 3940, '{0,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 16620, 14323, '{0,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'SAP-I-01');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798302780, 1, 1, 0, 0, 1514, 1514, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 80821, 80821, '{0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.delete');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798302792, 1, 1, 0, 0, 1771, 1771, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 71549, 71549, '{0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.archive');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798302793, 1, 1, 0, 0, 1514, 1514, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 80821, 80821, '{0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.delete');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 1, 1, 0, 0, 1514, 1514, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 80821, 80821, '{0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.delete');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798300800, 1, 1, 0, 0, 1514, 1514, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 80821, 80821, '{0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.delete');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 1, 0, 1, 0, 2232, 2232, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 632, 632, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'patient');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798300800, 1, 0, 1, 0, 2232, 2232, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 632, 632, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'patient');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798302780, 1, 0, 1, 0, 2232, 2232, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 632, 632, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'patient');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798302793, 1, 0, 1, 0, 2232, 2232, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 632, 632, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'patient');


--
-- Data for Name: job_counts; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798300800, 1, 'echo', 'ARCHIVED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798300800, 1, 'jobledger.archive', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798302792, 1, 'jobledger.archive', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'jobledger.archive', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798300800, 1, 'echo', 'BLACKLISTED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798302781, 1, 'echo', 'BLACKLISTED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'BLACKLISTED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798302793, 1, 'echo', 'ARCHIVED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798300800, 1, 'echo', 'FAILED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798302793, 1, 'echo', 'FAILED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'FAILED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798300800, 1, 'jobledger.delete', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798300800, 2, 'SAP-I-01', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798302792, 2, 'SAP-I-01', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 2, 'SAP-I-01', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798302793, 1, 'jobledger.delete', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'jobledger.delete', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798300800, 3, 'kept', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798302792, 3, 'kept', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 3, 'kept', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798300800, 1, 'echo', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798302793, 1, 'echo', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'ARCHIVED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798302793, 1, 'patient', 'RETRYING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'patient', 'RETRYING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798300800, 1, 'patient', 'RETRYING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798300800, 2, 'echo', 'QUEUED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798302793, 2, 'echo', 'QUEUED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 2, 'echo', 'QUEUED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798302793, 1, 'echo', 'RUNNING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'RUNNING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798300800, 1, 'echo', 'RUNNING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798300800, 1, 'echo', 'DISPATCHED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798302793, 1, 'echo', 'DISPATCHED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'DISPATCHED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798300800, 1, 'echo', 'CREATED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798302793, 1, 'echo', 'CREATED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'CREATED', '');


--
-- Data for Name: job_delays; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--



--
-- Data for Name: job_origins; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.job_origins VALUES (2, '2026-12-26 16:33:01.756588+00', 3, '01a2b332-d13c-7140-b4b2-c19fe90d75ac', 'echo', 'blacklisted', NULL, 'anonymous', NULL, 'text/plain', 'a8d79f40ddb79de569d778f1c0b832f9cc266b32274b702cff4ba2b8a0dd1549', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (11, '2026-12-26 16:33:12.512473+00', 10, '01a2b332-fb40-70ce-bdb7-7e693cffb43f', 'kept', 'cold', NULL, 'anonymous', NULL, 'text/plain', 'ed589670d1ec5b512be569434ac63c4c053555324fded9c2c10fd15aff16760f', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (14, '2026-12-26 16:33:12.547384+00', 42000, '01a2b332-fb5f-73f9-9a11-509215c80891', 'kept', 'cold', '{cold,cold-unit}', 'anonymous', NULL, 'text/plain', 'a61f47aee0491ea363bb58eef1c21d0fb95e6eae79ee0886fb935e6f278ab30a', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (19, '2026-12-26 16:33:12.608517+00', 1006, '01a2b332-fba0-7054-bb97-0d3d31ddc337', 'SAP-I-01', 'PUMP-1', NULL, 'anonymous', NULL, 'text/plain', '63735da298c8971f05ee96c27f65d5d86354135a4a7577bcc890ab6e46189aee', '{"idoc": "3625290748854746", "sender": "PRDCLNT200"}');
INSERT INTO jobledger_jobs_1.job_origins VALUES (22, '2026-12-26 16:33:12.673321+00', 1006, '01a2b332-fbe0-7be4-b6ff-1074a21bcbe4', 'SAP-I-01', 'PUMP-1', NULL, 'anonymous', NULL, 'text/plain', '969162374b9852246dfbc8a79734b6e4283d0945f36ec545b3cf806f6306f38e', '{"idoc": "3625290748854747", "sender": "PRDCLNT200"}');
INSERT INTO jobledger_jobs_1.job_origins VALUES (28, '2026-12-26 16:33:12.81104+00', 8, '01a2b332-fc6a-789d-971b-b753098478e2', 'kept', 'held', NULL, 'anonymous', NULL, 'text/plain', 'ee8250fb76e094b34b471f13a73dbbe51d1ae142e9df59d7c0d31ec20f0a0a8e', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (33, '2026-12-26 16:33:12.863742+00', 0, '01a2b332-fc9e-75da-8c58-0f32ee6713a7', 'jobledger.archive', 'jobledger.retention', NULL, 'anonymous', 'schedule jobledger.archive', NULL, 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (37, '2026-12-26 16:33:13.017717+00', 0, '01a2b332-fd39-730c-8d22-042125552349', 'jobledger.delete', 'jobledger.retention', NULL, 'anonymous', 'schedule jobledger.delete', NULL, 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (41, '2026-12-26 16:33:13.144065+00', 4, '01a2b332-fdb7-799e-9471-c235edf59db7', 'echo', 'succeeded', NULL, 'anonymous', NULL, 'text/plain', 'a4c3ed04a95a3da14a9d235c83d868bed7c0f45cf7f3faa751ee8f50598d2211', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (44, '2026-12-26 16:33:13.204386+00', 4, '01a2b332-fdf3-766f-8e73-1e814c8438ee', 'echo', 'archived', NULL, 'anonymous', NULL, 'text/plain', '51280dabfbc880cdc5f92cc2f4f22c8032de5aba401c3268250a11eeb2df1f73', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (48, '2026-12-26 16:33:13.283161+00', 4, '01a2b332-fe42-7c90-85b5-784169eb7cf2', 'echo', 'failed', NULL, 'anonymous', NULL, 'text/plain', '51280dabfbc880cdc5f92cc2f4f22c8032de5aba401c3268250a11eeb2df1f73', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (52, '2026-12-26 16:33:13.377718+00', 16, '01a2b332-fea0-7eff-84ca-005e6ae0d9c9', 'echo', 'failed', NULL, 'anonymous', NULL, 'text/plain', 'd2f16a3908145051b1698bbf5aeae28016d9737bd319c6c06e7dd7b5c43acf04', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (54, '2026-12-26 16:33:13.518098+00', 4, '01a2b332-ff2d-7a60-a9f0-eabd39fb0859', 'patient', 'retrying', NULL, 'anonymous', NULL, 'text/plain', '51280dabfbc880cdc5f92cc2f4f22c8032de5aba401c3268250a11eeb2df1f73', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (57, '2026-12-26 16:33:13.572633+00', 6, '01a2b332-ff64-7482-9b82-f7d0401f49bd', 'echo', 'failed', '{failed,retrying}', 'anonymous', NULL, 'text/plain', '148a6cee2cb250530325eea58330e14ef3b9aa0bc2c9afde89a6944f1ac450d8', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (59, '2026-12-26 16:33:13.708092+00', 4, '01a2b332-ffeb-7945-b097-348574572ef4', 'echo', 'running', NULL, 'anonymous', NULL, 'text/plain', 'e3ccbe1f95156325c612c031c18c66e0acae229edafa3e27aabb202486614043', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (62, '2026-12-26 16:33:13.757158+00', 11, '01a2b333-001c-7b3e-93dd-d66260b4d7d7', 'echo', 'dispatched', NULL, 'anonymous', NULL, 'text/plain', '058e976492d47aab16c98232d93c17e00deced02a92a265f0f6430377f9694a0', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (65, '2026-12-26 16:33:13.920573+00', 7, '01a2b333-00c0-7200-b3eb-c1e4a818d398', 'echo', 'created', NULL, 'anonymous', NULL, 'text/plain', 'd538d02cc90062934b661d1373650d56a850597c68343340a7e9a742ddbe1dc0', NULL);


--
-- Data for Name: job_places; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.job_places VALUES ('cold', 14, false, 18);
INSERT INTO jobledger_jobs_1.job_places VALUES ('cold-unit', 14, true, 18);
INSERT INTO jobledger_jobs_1.job_places VALUES ('failed', 57, false, 9223372036854775807);
INSERT INTO jobledger_jobs_1.job_places VALUES ('retrying', 57, true, 9223372036854775807);


--
-- Data for Name: job_terms; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.job_terms VALUES ('prdclnt200', 19);
INSERT INTO jobledger_jobs_1.job_terms VALUES ('3625290748854746', 19);
INSERT INTO jobledger_jobs_1.job_terms VALUES ('prdclnt200', 22);
INSERT INTO jobledger_jobs_1.job_terms VALUES ('3625290748854747', 22);


--
-- Data for Name: jobs_finished; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.jobs_finished VALUES (11, 13, 0, 0, 10, '2026-12-26 16:33:12.514975+00', 1, 0, 0, 'SUCCEEDED', 'node-2', NULL, '{11,12,13}', '2026-12-26 16:33:12.522261+00');
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (14, 18, 0, 0, 42000, '2026-12-26 16:33:12.5522+00', 1, 0, 0, 'SUCCEEDED', 'node-2', NULL, '{14,15,16,17,18}', '2026-12-26 16:33:12.555183+00');
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (19, 21, 0, 0, 1006, '2026-12-26 16:33:12.612457+00', 1, 0, 0, 'SUCCEEDED', 'node-2', NULL, '{19,20,21}', '2026-12-26 16:33:12.62678+00');
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (22, 24, 0, 0, 1006, '2026-12-26 16:33:12.67545+00', 1, 0, 0, 'SUCCEEDED', 'node-2', NULL, '{22,23,24}', '2026-12-26 16:33:12.677747+00');
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (28, 30, 0, 0, 8, '2026-12-26 16:33:12.812982+00', 1, 0, 0, 'SUCCEEDED', 'node-2', NULL, '{28,29,30}', '2026-12-26 16:33:12.813676+00');
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (33, 36, 0, 0, 0, '2026-12-26 16:33:12.865513+00', 1, 0, 0, 'SUCCEEDED', 'node-2', NULL, '{33,34,36}', '2026-12-26 16:33:12.937062+00');
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (37, 40, 0, 0, 0, '2026-12-26 16:33:13.019231+00', 1, 0, 0, 'SUCCEEDED', 'node-2', NULL, '{37,38,40}', '2026-12-26 16:33:13.100052+00');
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (41, 43, 0, 0, 4, '2026-12-26 16:33:13.149521+00', 1, 0, 0, 'SUCCEEDED', 'node-2', NULL, '{41,42,43}', '2026-12-26 16:33:13.150955+00');
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (44, 47, 0, 0, 4, '2026-12-26 16:33:13.208272+00', 1, 0, 0, 'ARCHIVED', 'node-2', 'the part is missing', '{44,45,46,47}', '2026-12-26 16:33:13.262337+00');


--
-- Data for Name: jobs_unfinished; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (2, 10, 0, 0, 3, '2026-12-26 16:33:07.48387+00', 2, 0, 0, 'BLACKLISTED', 'node-2', 'the job''s node died 2 times while running it, the last time with no other job beside it', '{2,4,7,10}', NULL, '2026-12-26 16:33:01.756588+00', '01a2b332-d13c-7140-b4b2-c19fe90d75ac', 222, 'echo', 'blacklisted', NULL, '2026-12-26 16:33:12.489517+00', 'the job''s node died # times while running it, the last time with no other job beside it', '{"node":"node-2","startedAt":7,"attempt":2,"deaths":2,"error":"the job''s node died 2 times while running it, the last time with no other job beside it"}');
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (48, 51, 0, 51, 6, '2026-12-26 16:33:13.287187+00', 1, 0, 1, 'FAILED', 'node-2', 'the part is missing', '{48,49,50,51}', NULL, '2026-12-26 16:33:13.283161+00', '01a2b332-fe42-7c90-85b5-784169eb7cf2', 55, 'echo', 'failed', NULL, '2026-12-26 16:33:13.287896+00', 'the part is missing', '{"edits":1,"editedAt":51,"node":"node-2","startedAt":49,"attempt":1,"failures":1,"error":"the part is missing"}');
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (52, 53, 0, 0, 16, NULL, 0, 0, 0, 'QUEUED', NULL, NULL, '{52,53}', NULL, '2026-12-26 16:33:13.377718+00', '01a2b332-fea0-7eff-84ca-005e6ae0d9c9', 55, 'echo', 'failed', NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (54, 56, 0, 0, 4, '2026-12-26 16:33:13.52033+00', 1, 0, 0, 'RETRYING', 'node-2', 'the part is missing', '{54,55,56}', NULL, '2026-12-26 16:33:13.518098+00', '01a2b332-ff2d-7a60-a9f0-eabd39fb0859', 211, 'patient', 'retrying', NULL, '2026-12-26 16:33:13.520962+00', 'the part is missing', '{"notBefore":"2027-01-25T16:33:13.520546Z","node":"node-2","startedAt":55,"attempt":1,"failures":1,"error":"the part is missing"}');
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (57, 58, 0, 0, 6, NULL, 0, 0, 0, 'QUEUED', NULL, NULL, '{57,58}', NULL, '2026-12-26 16:33:13.572633+00', '01a2b332-ff64-7482-9b82-f7d0401f49bd', 55, 'echo', 'failed', '{failed,retrying}', NULL, NULL, '{}');
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (59, 60, 0, 0, 4, '2026-12-26 16:33:13.71006+00', 1, 0, 0, 'RUNNING', 'node-2', NULL, '{59,60}', NULL, '2026-12-26 16:33:13.708092+00', '01a2b332-ffeb-7945-b097-348574572ef4', 145, 'echo', 'running', NULL, NULL, NULL, '{"node":"node-2","run":"d1ea0f5151fbaca2","startedAt":60,"attempt":1}');
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (62, 63, 0, 0, 11, NULL, 0, 0, 0, 'DISPATCHED', 'node-2', NULL, '{62,63}', NULL, '2026-12-26 16:33:13.757158+00', '01a2b333-001c-7b3e-93dd-d66260b4d7d7', 176, 'echo', 'dispatched', NULL, NULL, NULL, '{"node":"node-2"}');
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (65, 65, 0, 0, 7, NULL, 0, 0, 0, 'CREATED', NULL, NULL, '{65}', NULL, '2026-12-26 16:33:13.920573+00', '01a2b333-00c0-7200-b3eb-c1e4a818d398', 19, 'echo', 'created', NULL, NULL, NULL, NULL);


--
-- Data for Name: operator_actions; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.operator_actions VALUES (31, 1, '2026-12-26 16:33:12.839409+00', NULL, 'holds', 'QueueHeld', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (47, 1, '2026-12-26 16:33:13.262337+00', '01a2b332-fdf3-766f-8e73-1e814c8438ee', 'queue-archived', 'JobArchived', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (51, 1, '2026-12-26 16:33:13.350857+00', '01a2b332-fe42-7c90-85b5-784169eb7cf2', 'queue-failed', 'JobEdited', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (61, 1, '2026-12-26 16:33:13.734049+00', NULL, 'control', 'Paused', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (64, 1, '2026-12-26 16:33:13.90082+00', NULL, 'control', 'Paused', 'anonymous');


--
-- Data for Name: queues; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.queues VALUES ('blacklisted', 1, 1, 'the job''s node died # times while running it, the last time with no other job beside it', '2026-12-26 16:33:12.489517+00');
INSERT INTO jobledger_jobs_1.queues VALUES ('cold', 2, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('cold-unit', 1, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('PUMP-1', 2, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('held', 1, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('jobledger.retention', 2, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('succeeded', 1, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('archived', 1, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('failed', 3, 3, 'the part is missing', '2026-12-26 16:33:13.287896+00');
INSERT INTO jobledger_jobs_1.queues VALUES ('retrying', 2, 2, 'the part is missing', '2026-12-26 16:33:13.520962+00');
INSERT INTO jobledger_jobs_1.queues VALUES ('running', 1, 1, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('dispatched', 1, 1, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('created', 1, 1, NULL, NULL);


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
-- Name: batches batches_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (appender, number);


--
-- Name: blob_holders blob_holders_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.blob_holders
    ADD CONSTRAINT blob_holders_pkey PRIMARY KEY (job, sha256);


--
-- Name: blob_pieces blob_pieces_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.blob_pieces
    ADD CONSTRAINT blob_pieces_pkey PRIMARY KEY (sha256, piece);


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
-- Name: cold_commits cold_commits_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.cold_commits
    ADD CONSTRAINT cold_commits_pkey PRIMARY KEY ("position");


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
-- Name: commits commits_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.commits
    ADD CONSTRAINT commits_pkey PRIMARY KEY ("position");


--
-- Name: election election_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.election
    ADD CONSTRAINT election_pkey PRIMARY KEY (one);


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
-- Name: outbox outbox_pkey; Type: CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (number);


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
    ADD CONSTRAINT seal_parts_pkey PRIMARY KEY (start);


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
-- Name: blob_holders_by_blob; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE INDEX blob_holders_by_blob ON jobledger.blob_holders USING btree (sha256);


--
-- Name: cold_commits_by_stream; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE INDEX cold_commits_by_stream ON jobledger.cold_commits USING btree (stream, "position");


--
-- Name: commits_by_stream; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE INDEX commits_by_stream ON jobledger.commits USING btree (stream, "position");


--
-- Name: forgotten_jobs; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE INDEX forgotten_jobs ON jobledger.cold_commits USING btree (job) WHERE ((start IS NULL) AND (job IS NOT NULL));


--
-- Name: generations_by_stage; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE UNIQUE INDEX generations_by_stage ON jobledger.generations USING btree (projection, stage) WHERE (stage <> 'retired'::text);


--
-- Name: idempotency_keys_by_age; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE INDEX idempotency_keys_by_age ON jobledger.idempotency_keys USING btree (at);


--
-- Name: refused_messages_once; Type: INDEX; Schema: jobledger; Owner: -
--

CREATE UNIQUE INDEX refused_messages_once ON jobledger.refused_messages USING btree (digest) WHERE (NOT submitted);


--
-- Name: job_delays_run_at_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX job_delays_run_at_idx ON jobledger_jobs_1.job_delays USING btree (run_at);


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

CREATE UNIQUE INDEX job_terms_pkey ON jobledger_jobs_1.job_terms USING btree (term, "position");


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
-- Name: jobs_unfinished_cause_position_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX jobs_unfinished_cause_position_idx ON jobledger_jobs_1.jobs_unfinished USING btree (cause, "position") WHERE (cause IS NOT NULL);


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

CREATE INDEX jobs_unfinished_position_idx1 ON jobledger_jobs_1.jobs_unfinished USING btree ("position") WHERE ((queues IS NOT NULL) OR (detail ~~ '%"dependsOn":[%'::text));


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
-- Name: commits append_only; Type: TRIGGER; Schema: jobledger; Owner: -
--

CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON jobledger.commits FOR EACH STATEMENT EXECUTE FUNCTION jobledger.refuse_change();


--
-- Name: outbox wake; Type: TRIGGER; Schema: jobledger; Owner: -
--

CREATE CONSTRAINT TRIGGER wake AFTER INSERT ON jobledger.outbox DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION jobledger.wake_outbox();


--
-- Name: blob_holders blob_holders_sha256_fkey; Type: FK CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.blob_holders
    ADD CONSTRAINT blob_holders_sha256_fkey FOREIGN KEY (sha256) REFERENCES jobledger.blobs(sha256);


--
-- Name: blob_pieces blob_pieces_sha256_fkey; Type: FK CONSTRAINT; Schema: jobledger; Owner: -
--

ALTER TABLE ONLY jobledger.blob_pieces
    ADD CONSTRAINT blob_pieces_sha256_fkey FOREIGN KEY (sha256) REFERENCES jobledger.blobs(sha256) ON DELETE CASCADE;


--
-- Name: FUNCTION stage(p_type text, p_payload bytea, p_queues text[], p_key text, p_run_at timestamp with time zone, p_depends_on uuid[], p_content_type text); Type: ACL; Schema: jobledger; Owner: -
--

REVOKE ALL ON FUNCTION jobledger.stage(p_type text, p_payload bytea, p_queues text[], p_key text, p_run_at timestamp with time zone, p_depends_on uuid[], p_content_type text) FROM PUBLIC;


--
-- PostgreSQL database dump complete
--


