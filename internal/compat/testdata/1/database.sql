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
-- Name: append(uuid, bigint, bigint, integer[], uuid[], text[], smallint[], boolean[], bigint[], text[], bytea[], integer[], integer[], bytea[], text[], uuid[], bigint, timestamp with time zone, jsonb); Type: PROCEDURE; Schema: jobledger; Owner: -
--

CREATE PROCEDURE jobledger.append(IN p_appender uuid, IN p_number bigint, IN p_known bigint, IN p_calls integer[], IN p_ids uuid[], IN p_streams text[], IN p_slots smallint[], IN p_submissions boolean[], IN p_afters bigint[], IN p_events text[], IN p_payloads bytea[], IN k_calls integer[], IN k_entries integer[], IN k_hashes bytea[], IN k_digests text[], IN k_jobs uuid[], INOUT o_head bigint DEFAULT NULL::bigint, INOUT o_at timestamp with time zone DEFAULT NULL::timestamp with time zone, INOUT o_refused jsonb DEFAULT NULL::jsonb)
    LANGUAGE plpgsql
    AS $$
BEGIN
    -- Only at this level does a statement see what was committed while it waited for the lock.
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    PERFORM jobledger.commit_durably();
    SELECT * INTO o_head, o_at, o_refused FROM jobledger.append_batch(
        p_appender, p_number, p_known, p_calls, p_ids, p_streams, p_slots, p_submissions, p_afters, p_events, p_payloads,
        k_calls, k_entries, k_hashes, k_digests, k_jobs);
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
    v_latest    bigint;
    v_skipped   boolean[];
    v_conflicts jsonb;
    v_entry     integer;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('jobledger'), hashtext('log'));

    SELECT number INTO v_latest FROM jobledger.batches WHERE appender = p_appender ORDER BY number DESC LIMIT 1;
    IF v_latest >= p_number THEN
        -- A retry, or a first try that a retry has overtaken. The update makes this a
        -- fresh write, which waits for the standby even if the first try did not.
        UPDATE jobledger.batches SET head = head WHERE appender = p_appender AND number = p_number
        RETURNING head, at, refused INTO o_head, o_at, o_refused;
        RETURN;
    END IF;

    SELECT position, at INTO o_head, o_at FROM jobledger.commits ORDER BY position DESC LIMIT 1;
    o_head := greatest(o_head, (SELECT purged_at FROM jobledger.identity WHERE one));
    o_at := greatest(o_at, clock_timestamp());
    o_refused := '[]';
    IF o_head < p_known THEN
        RETURN; -- the log was rewound, which the appender sees from o_head
    END IF;

    IF cardinality(k_hashes) > 0 THEN
        o_refused := jobledger.claim_keys(k_calls, k_entries, k_hashes, k_digests, k_jobs, o_head, o_at);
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

    WITH entries AS MATERIALIZED (
        SELECT e.*, CASE WHEN e.after < o_head THEN (
            SELECT c.position FROM jobledger.commits c
            -- Written as a range so that only commits_by_stream can serve it.
            WHERE (c.stream, c.position) > (e.stream COLLATE "C", e.after) AND c.stream <= e.stream COLLATE "C"
              AND NOT c.submission
            ORDER BY c.stream, c.position LIMIT 1
        ) END AS conflict
        FROM unnest(p_ids, p_streams, p_slots, p_submissions, p_afters, p_events, p_payloads, v_skipped)
             WITH ORDINALITY AS e (id, stream, slot, submission, after, events, payload, skipped, entry)
    ), written AS (
        INSERT INTO jobledger.commits (position, at, id, slot, submission, stream, events, payload)
        SELECT o_head + entry, o_at, id, slot, submission, stream, events, payload
        FROM entries WHERE conflict IS NULL AND skipped IS NOT TRUE
    )
    SELECT jsonb_agg(jsonb_build_object('entry', entry, 'position', conflict))
    INTO v_conflicts FROM entries WHERE conflict IS NOT NULL;
    o_refused := o_refused || coalesce(v_conflicts, '[]');

    INSERT INTO jobledger.batches VALUES (p_appender, p_number, o_head, o_at, o_refused);
    PERFORM pg_notify('jobledger', p_appender::text);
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
    SET jit TO 'off'
    AS $$
BEGIN
    RETURN greatest((SELECT max(position) FROM jobledger.commits), (SELECT purged_at FROM jobledger.identity WHERE one));
END $$;


--
-- Name: lease_view(); Type: FUNCTION; Schema: jobledger; Owner: -
--

CREATE FUNCTION jobledger.lease_view() RETURNS jsonb
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    RETURN (
        SELECT jsonb_build_object('Now', clock_timestamp(), 'Leader', leader, 'Term', term, 'Leases', (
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
BEGIN
    IF current_setting('transaction_isolation') <> 'read committed' THEN
        COMMIT;
        SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    END IF;
    SELECT leader, renewed_at INTO v_leader, v_last FROM jobledger.election FOR UPDATE;
    v_now := clock_timestamp();

    -- If nobody could renew for half a lease, the database was away, and nobody is to blame.
    UPDATE jobledger.leases SET expires_at = v_now + length WHERE alive AND v_now - v_last > length / 2;
    UPDATE jobledger.leases SET alive = false WHERE alive AND expires_at <= v_now;

    UPDATE jobledger.leases SET holder = p_holder, length = p_length, renewed_at = v_now, expires_at = v_now + p_length
    WHERE run = v_run AND alive;
    v_alive := FOUND;
    IF p_first AND NOT v_alive THEN
        INSERT INTO jobledger.leases VALUES (v_run, p_holder, true, p_length, v_now, v_now, v_now + p_length)
        ON CONFLICT DO NOTHING;
        v_alive := FOUND;
    END IF;
    DELETE FROM jobledger.leases dead WHERE NOT alive AND (renewed_at < v_now - interval '1 day' OR EXISTS (
        SELECT FROM jobledger.leases later
        WHERE later.holder ->> 'node' = dead.holder ->> 'node' AND later.started_at > dead.started_at));

    IF NOT EXISTS (SELECT FROM jobledger.leases WHERE run = v_leader AND alive) THEN
        v_leader := CASE WHEN v_alive AND p_holder -> 'roles' ? 'orchestrator' AND p_holder -> 'leaving' = 'false' THEN v_run END;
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
    seen_at timestamp with time zone NOT NULL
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

INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 1, 0, '2026-12-25 11:16:09.120052+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 2, 1, '2026-12-25 11:16:09.882735+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 3, 2, '2026-12-25 11:16:10.576106+00', '[]');
INSERT INTO jobledger.batches VALUES ('5de1537c-8d3f-4b13-a513-ad0ae958bdee', 1, 3, '2026-12-25 11:16:10.678429+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 4, 4, '2026-12-25 11:16:11.404639+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 5, 5, '2026-12-25 11:16:15.627288+00', '[]');
INSERT INTO jobledger.batches VALUES ('a9d94e2b-6d5e-488a-883e-5e41a7dedfc2', 1, 6, '2026-12-25 11:16:15.749602+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 6, 7, '2026-12-25 11:16:17.304796+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 7, 8, '2026-12-25 11:16:20.68027+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 1, 9, '2026-12-25 11:16:20.794545+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 8, 10, '2026-12-25 11:16:21.08785+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 2, 11, '2026-12-25 11:16:21.109383+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 3, 12, '2026-12-25 11:16:21.170782+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 9, 13, '2026-12-25 11:16:21.581854+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 4, 14, '2026-12-25 11:16:21.59621+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 5, 16, '2026-12-25 11:16:21.609786+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 6, 17, '2026-12-25 11:16:21.639798+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 10, 18, '2026-12-25 11:16:21.945022+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 7, 19, '2026-12-25 11:16:21.991197+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 8, 20, '2026-12-25 11:16:22.118532+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 11, 21, '2026-12-25 11:16:22.545004+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 9, 22, '2026-12-25 11:16:22.549255+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 10, 23, '2026-12-25 11:16:22.562245+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 12, 24, '2026-12-25 11:16:22.949369+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 11, 25, '2026-12-25 11:16:22.964517+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 12, 26, '2026-12-25 11:16:22.97698+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 13, 27, '2026-12-25 11:16:23.271541+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 13, 28, '2026-12-25 11:16:23.280637+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 14, 29, '2026-12-25 11:16:23.288526+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 14, 30, '2026-12-25 11:16:23.471081+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 15, 31, '2026-12-25 11:16:23.479002+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 16, 32, '2026-12-25 11:16:23.692792+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 15, 33, '2026-12-25 11:16:23.703996+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 16, 34, '2026-12-25 11:16:24.097222+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 17, 35, '2026-12-25 11:16:24.204694+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 17, 36, '2026-12-25 11:16:25.36241+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 18, 37, '2026-12-25 11:16:25.391777+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 19, 38, '2026-12-25 11:16:25.971135+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 20, 39, '2026-12-25 11:16:26.226462+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 18, 40, '2026-12-25 11:16:26.776253+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 21, 41, '2026-12-25 11:16:26.791109+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 22, 42, '2026-12-25 11:16:26.797193+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 19, 43, '2026-12-25 11:16:27.308346+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 23, 44, '2026-12-25 11:16:27.31293+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 24, 45, '2026-12-25 11:16:27.319499+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 20, 46, '2026-12-25 11:16:27.78848+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 21, 47, '2026-12-25 11:16:28.192281+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 25, 48, '2026-12-25 11:16:28.209236+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 26, 49, '2026-12-25 11:16:28.225215+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 22, 50, '2026-12-25 11:16:28.55838+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 23, 51, '2026-12-25 11:16:28.797623+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 27, 52, '2026-12-25 11:16:28.928308+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 24, 53, '2026-12-25 11:16:29.424682+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 28, 54, '2026-12-25 11:16:29.49035+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 29, 55, '2026-12-25 11:16:29.518105+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 25, 56, '2026-12-25 11:16:29.913885+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 30, 57, '2026-12-25 11:16:30.053377+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 26, 58, '2026-12-25 11:16:30.625979+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 31, 59, '2026-12-25 11:16:30.640194+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 27, 60, '2026-12-25 11:16:31.137392+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 28, 61, '2026-12-25 11:16:31.685035+00', '[]');
INSERT INTO jobledger.batches VALUES ('1c8d2725-b338-49ab-9015-020b804184db', 32, 62, '2026-12-25 11:16:31.831803+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 29, 63, '2026-12-25 11:16:32.185403+00', '[]');
INSERT INTO jobledger.batches VALUES ('37a764da-7d1f-4a5f-8827-c37831adbd64', 30, 64, '2026-12-25 11:16:32.633615+00', '[]');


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

INSERT INTO jobledger.cold_blobs VALUES ('a61f47aee0491ea363bb58eef1c21d0fb95e6eae79ee0886fb935e6f278ab30a', 35, 2147, 179);
INSERT INTO jobledger.cold_blobs VALUES ('ed589670d1ec5b512be569434ac63c4c053555324fded9c2c10fd15aff16760f', 35, 2326, 129);


--
-- Data for Name: cold_commits; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.cold_commits VALUES (11, 35, 96, 2051, '01a2acea-87dc-7695-9f05-69afde956a31', '\x23dff705f855669fd4fcbef661f3e8b7dc0b03c568ca59707fa35d6827f086f6', 'queue-cold');
INSERT INTO jobledger.cold_commits VALUES (12, 35, 96, 2051, NULL, '\x9b0d5de68332f02907d5f0ec7d8cda0d65faa76884b2dec6bcb8063ca3b8d11c', 'queue-cold');
INSERT INTO jobledger.cold_commits VALUES (13, 35, 96, 2051, NULL, '\x1a170656f3ce4eada8d3139366a5236c5d5b6a9eb0b5a1a5c9f1a0f09c0238a7', 'queue-cold');
INSERT INTO jobledger.cold_commits VALUES (14, 35, 96, 2051, '01a2acea-899a-7c5e-ba7f-d2ee8cb712c8', '\x884943b31ce2cc11015a4606187f7e0a15290763ff6b43877b1b2a8430ebf1c5', 'unit-01a2acea-899a-7c5e-ba7f-d2ee8cb712c8');
INSERT INTO jobledger.cold_commits VALUES (15, 35, 96, 2051, NULL, '\xeac143aaf4f7ebc75e2f5c98402d4f94e075c636734da7ff5da388a5fb15b47d', 'unit-01a2acea-899a-7c5e-ba7f-d2ee8cb712c8');
INSERT INTO jobledger.cold_commits VALUES (16, 35, 96, 2051, NULL, '\xa6173cddd7932963c6099fdd946b796c720910405a0cf0103a1aaa04a81dc09e', 'unit-01a2acea-899a-7c5e-ba7f-d2ee8cb712c8');
INSERT INTO jobledger.cold_commits VALUES (17, 35, 96, 2051, NULL, '\xe0f92535853fb860242ab9278da6d8efa077db806956abc09746a6636f5d2e87', 'unit-01a2acea-899a-7c5e-ba7f-d2ee8cb712c8');
INSERT INTO jobledger.cold_commits VALUES (18, 35, 96, 2051, NULL, '\x24ae874756478eea225ec2ce308d085e5851db1f2fc1ac959c762787abb45e87', 'unit-01a2acea-899a-7c5e-ba7f-d2ee8cb712c8');
INSERT INTO jobledger.cold_commits VALUES (19, 35, 96, 2051, '01a2acea-8b32-78dc-adb5-d1a650a34dd7', '\x624144e84fd4f25d22f67c12adedb22b1b8f8e8fe18525656da977962a9ea238', 'queue-PUMP-1');
INSERT INTO jobledger.cold_commits VALUES (20, 35, 96, 2051, NULL, '\xe99bee096dfa82b9915e0c34894c111cdbd5bc64774200b8a47a8f1a5ea2b594', 'queue-PUMP-1');
INSERT INTO jobledger.cold_commits VALUES (21, 35, 96, 2051, NULL, '\x4de9468f193d2fb7f3c919aa115ccad95b0746c82e7410db8d2e8ae3dc2cf22f', 'queue-PUMP-1');
INSERT INTO jobledger.cold_commits VALUES (22, 35, 96, 2051, '01a2acea-8d90-76ec-af72-bd14afc45a3e', '\x19156c0d3586e773276c83872dd0290f824fac2969f09bf42b438e2623b4079f', 'queue-PUMP-1');
INSERT INTO jobledger.cold_commits VALUES (23, 35, 96, 2051, NULL, '\x2863224f3e3c6e21804a710bacbc7ea83a37c2138dabfd69f1dbad5074a7b9a6', 'queue-PUMP-1');
INSERT INTO jobledger.cold_commits VALUES (24, 35, 96, 2051, NULL, '\x1226ccf25fd933f902baa22f5fd8014fe5d223829e7652004ec59b98b7b1e2c1', 'queue-PUMP-1');
INSERT INTO jobledger.cold_commits VALUES (28, 35, 96, 2051, '01a2acea-9066-7e47-8498-63984104e356', '\xe8580464341e506051f453ca52cd4a308dbe61baab36f9d969c307b4fa0008f9', 'queue-held');
INSERT INTO jobledger.cold_commits VALUES (29, 35, 96, 2051, NULL, '\xcb6c1c947a8c232a36cd9d4d7b66950ca0a07fe53a5363f5cc24072a266d893d', 'queue-held');
INSERT INTO jobledger.cold_commits VALUES (30, 35, 96, 2051, NULL, '\x7fc1985cb376bf2aa2017a30cce6e708962f218139ed14dbfb18f3f7f27675f0', 'queue-held');
INSERT INTO jobledger.cold_commits VALUES (25, 39, NULL, NULL, '01a2acea-8f24-7700-8262-12f47d0e36ba', '\x5f3cee253fd2569d48adf9219bc57b2998be9a24aad0ea71dec734ca430a514b', 'queue-forgotten');
INSERT INTO jobledger.cold_commits VALUES (26, 39, NULL, NULL, NULL, '\x8f7965edb1f2056642041321a194034c10422ae0891d1dbc92596125f8f49ffd', 'queue-forgotten');
INSERT INTO jobledger.cold_commits VALUES (27, 39, NULL, NULL, NULL, '\x10614ed6a3ca6e41b8eed2f5e3ae7079a7c1bc7ea897b80c086438652ab078fa', 'queue-forgotten');


--
-- Data for Name: cold_files; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.cold_files VALUES (35, '3b9cbda6-c4fa-49aa-8b41-cf28232fbbe3/00000000000000000034-e075b450be71522e49da637f53183cc88ee6ce849ce59fe830ec61aae418ba5b.jsonl.gz', 'e075b450be71522e49da637f53183cc88ee6ce849ce59fe830ec61aae418ba5b', 3, '{queue-PUMP-1,queue-cold,queue-held,unit-01a2acea-899a-7c5e-ba7f-d2ee8cb712c8}');


--
-- Data for Name: commits; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.commits VALUES (1, '2026-12-25 11:16:09.120052+00', '23f9d021-d687-47a1-a355-6413f6a70e49', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":1,"members":[]}}]', NULL);
INSERT INTO jobledger.commits VALUES (2, '2026-12-25 11:16:09.882735+00', '01a2acea-5c18-7eca-bdad-ac8ac24c672c', 222, true, 'queue-blacklisted', '[{"type":"JobCreated","v":1,"job":"01a2acea-5c18-7eca-bdad-ac8ac24c672c","actor":"anonymous","data":{"jobType":"echo","queues":["blacklisted"],"payload":{"contentType":"text/plain","size":3,"sha256":"a8d79f40ddb79de569d778f1c0b832f9cc266b32274b702cff4ba2b8a0dd1549","in":"commit"}}}]', '\x646965');
INSERT INTO jobledger.commits VALUES (3, '2026-12-25 11:16:10.576106+00', 'cb087ccd-4e2c-4704-bfd6-fc340283d11d', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":2,"members":[{"node":"node-2","run":"4f7ccaa1158bf943","slots":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127,128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (4, '2026-12-25 11:16:10.678429+00', '91453173-771b-2dfe-0000-000000000001', 222, false, 'queue-blacklisted', '[{"type":"JobQueued","v":1,"job":"01a2acea-5c18-7eca-bdad-ac8ac24c672c","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2acea-5c18-7eca-bdad-ac8ac24c672c","actor":"node:node-2","data":{"node":"node-2","epoch":2}},{"type":"JobStarted","v":1,"job":"01a2acea-5c18-7eca-bdad-ac8ac24c672c","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"4f7ccaa1158bf943","epoch":2}}]', NULL);
INSERT INTO jobledger.commits VALUES (5, '2026-12-25 11:16:11.404639+00', '7fb3b2ef-50a8-4a0a-94be-4887fcda2d57', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":3,"members":[{"node":"node-2","run":"4c8f3e3de1e81d78","slots":[128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255]},{"node":"node-2","run":"4f7ccaa1158bf943","slots":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (6, '2026-12-25 11:16:15.627288+00', '4394cf27-d11a-49e6-a8a9-95c74a410c1d', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":4,"members":[{"node":"node-2","run":"4c8f3e3de1e81d78","slots":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127,128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (7, '2026-12-25 11:16:15.749602+00', '8f1db156-193c-25e4-0000-000000000001', 222, false, 'queue-blacklisted', '[{"type":"JobInterrupted","v":1,"job":"01a2acea-5c18-7eca-bdad-ac8ac24c672c","actor":"node:node-2","data":{"attempt":1,"cause":"node died"}},{"type":"JobDispatched","v":1,"job":"01a2acea-5c18-7eca-bdad-ac8ac24c672c","actor":"node:node-2","data":{"node":"node-2","epoch":4}},{"type":"JobStarted","v":1,"job":"01a2acea-5c18-7eca-bdad-ac8ac24c672c","actor":"node:node-2","data":{"attempt":2,"node":"node-2","run":"4c8f3e3de1e81d78","epoch":4,"alone":true}}]', NULL);
INSERT INTO jobledger.commits VALUES (8, '2026-12-25 11:16:17.304796+00', 'b83b496b-1837-4d75-90f4-6c6855511198', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":5,"members":[{"node":"node-2","run":"4c8f3e3de1e81d78","slots":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127]},{"node":"node-2","run":"93fe9ebcade35d8a","slots":[128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (9, '2026-12-25 11:16:20.68027+00', 'c1a30580-003e-4cbf-bccb-abbdc9da5914', -1, false, 'cluster', '[{"type":"SlotsAssigned","v":1,"actor":"node:node-1","data":{"term":1,"epoch":6,"members":[{"node":"node-2","run":"93fe9ebcade35d8a","slots":[0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,73,74,75,76,77,78,79,80,81,82,83,84,85,86,87,88,89,90,91,92,93,94,95,96,97,98,99,100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127,128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,156,157,158,159,160,161,162,163,164,165,166,167,168,169,170,171,172,173,174,175,176,177,178,179,180,181,182,183,184,185,186,187,188,189,190,191,192,193,194,195,196,197,198,199,200,201,202,203,204,205,206,207,208,209,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,254,255]}]}}]', NULL);
INSERT INTO jobledger.commits VALUES (10, '2026-12-25 11:16:20.794545+00', '7ff8c4b4-364d-04a9-0000-000000000001', 222, false, 'queue-blacklisted', '[{"type":"JobInterrupted","v":1,"job":"01a2acea-5c18-7eca-bdad-ac8ac24c672c","actor":"node:node-2","data":{"attempt":2,"cause":"node died"}},{"type":"JobBlacklisted","v":1,"job":"01a2acea-5c18-7eca-bdad-ac8ac24c672c","actor":"node:node-2","data":{"error":"the job''s node died 2 times while running it, the last time with no other job beside it"}}]', NULL);
INSERT INTO jobledger.commits VALUES (28, '2026-12-25 11:16:23.271541+00', '01a2acea-9066-7e47-8498-63984104e356', 175, true, 'queue-held', '[{"type":"JobCreated","v":1,"job":"01a2acea-9066-7e47-8498-63984104e356","actor":"anonymous","data":{"jobType":"kept","queues":["held"],"payload":{"contentType":"text/plain","size":8,"sha256":"ee8250fb76e094b34b471f13a73dbbe51d1ae142e9df59d7c0d31ec20f0a0a8e","in":"commit"}}}]', '\x65766964656e6365');
INSERT INTO jobledger.commits VALUES (31, '2026-12-25 11:16:23.471081+00', '0fa8ff76-02c6-4a2e-a58c-3b5a5f7fe500', -1, false, 'holds', '[{"type":"QueueHeld","v":1,"actor":"anonymous","reason":"a case","data":{"queue":"held"}}]', NULL);
INSERT INTO jobledger.commits VALUES (32, '2026-12-25 11:16:23.479002+00', 'fae6d187-b8d9-4f1a-a714-c64b6eab9dc2', -1, false, 'purges', '[{"type":"PurgesFenced","v":1,"actor":"anonymous","reason":"a case"}]', NULL);
INSERT INTO jobledger.commits VALUES (33, '2026-12-25 11:16:23.692792+00', '01a2acea-9206-7209-9016-82321e8044cb', 237, true, 'queue-jobledger.retention', '[{"type":"JobCreated","v":1,"job":"01a2acea-9206-7209-9016-82321e8044cb","actor":"anonymous","data":{"jobType":"jobledger.archive","queues":["jobledger.retention"],"payload":{"size":0,"sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855","in":"commit"},"source":"schedule jobledger.archive"}}]', NULL);
INSERT INTO jobledger.commits VALUES (37, '2026-12-25 11:16:25.36241+00', '01a2acea-9871-7c3c-b94d-628ce4a67693', 237, true, 'queue-jobledger.retention', '[{"type":"JobCreated","v":1,"job":"01a2acea-9871-7c3c-b94d-628ce4a67693","actor":"anonymous","data":{"jobType":"jobledger.delete","queues":["jobledger.retention"],"payload":{"size":0,"sha256":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855","in":"commit"},"source":"schedule jobledger.delete"}}]', NULL);
INSERT INTO jobledger.commits VALUES (41, '2026-12-25 11:16:26.776253+00', '01a2acea-9e13-720c-8943-5771c0f9fc50', 224, true, 'queue-succeeded', '[{"type":"JobCreated","v":1,"job":"01a2acea-9e13-720c-8943-5771c0f9fc50","actor":"anonymous","data":{"jobType":"echo","queues":["succeeded"],"payload":{"contentType":"text/plain","size":4,"sha256":"a4c3ed04a95a3da14a9d235c83d868bed7c0f45cf7f3faa751ee8f50598d2211","in":"commit"}}}]', '\x646f6e65');
INSERT INTO jobledger.commits VALUES (44, '2026-12-25 11:16:27.308346+00', '01a2acea-a029-7d62-815d-f3521818dbe5', 98, true, 'queue-archived', '[{"type":"JobCreated","v":1,"job":"01a2acea-a029-7d62-815d-f3521818dbe5","actor":"anonymous","data":{"jobType":"echo","queues":["archived"],"payload":{"contentType":"text/plain","size":4,"sha256":"51280dabfbc880cdc5f92cc2f4f22c8032de5aba401c3268250a11eeb2df1f73","in":"commit"}}}]', '\x6661696c');
INSERT INTO jobledger.commits VALUES (47, '2026-12-25 11:16:27.78848+00', '215350bc-8efd-4daf-9f34-668a1bc46088', 98, false, 'queue-archived', '[{"type":"JobArchived","v":1,"job":"01a2acea-a029-7d62-815d-f3521818dbe5","actor":"anonymous","reason":"sent by mistake"}]', NULL);
INSERT INTO jobledger.commits VALUES (48, '2026-12-25 11:16:28.192281+00', '01a2acea-a399-7964-bcef-5ae000bb64ae', 55, true, 'queue-failed', '[{"type":"JobCreated","v":1,"job":"01a2acea-a399-7964-bcef-5ae000bb64ae","actor":"anonymous","data":{"jobType":"echo","queues":["failed"],"payload":{"contentType":"text/plain","size":4,"sha256":"51280dabfbc880cdc5f92cc2f4f22c8032de5aba401c3268250a11eeb2df1f73","in":"commit"}}}]', '\x6661696c');
INSERT INTO jobledger.commits VALUES (51, '2026-12-25 11:16:28.55838+00', '0f7a7bab-97b4-41a1-a01a-a6e9756c5cef', 55, false, 'queue-failed', '[{"type":"JobEdited","v":1,"job":"01a2acea-a399-7964-bcef-5ae000bb64ae","actor":"anonymous","reason":"wrong unit","data":{"version":2,"payload":{"contentType":"text/plain","size":6,"sha256":"2481edd3b03fb258be1d053d556298e7cc5d7e3c2c9c6a04776b20505335d8b3","in":"commit"}}}]', '\x6d656e646564');
INSERT INTO jobledger.commits VALUES (52, '2026-12-25 11:16:28.797623+00', '01a2acea-a5fd-715d-8c37-1cae8ee42359', 55, true, 'queue-failed', '[{"type":"JobCreated","v":1,"job":"01a2acea-a5fd-715d-8c37-1cae8ee42359","actor":"anonymous","data":{"jobType":"echo","queues":["failed"],"payload":{"contentType":"text/plain","size":16,"sha256":"d2f16a3908145051b1698bbf5aeae28016d9737bd319c6c06e7dd7b5c43acf04","in":"commit"}}}]', '\x626568696e642061206661696c757265');
INSERT INTO jobledger.commits VALUES (54, '2026-12-25 11:16:29.424682+00', '01a2acea-a868-76b7-9cfa-17bbe33246f5', 211, true, 'queue-retrying', '[{"type":"JobCreated","v":1,"job":"01a2acea-a868-76b7-9cfa-17bbe33246f5","actor":"anonymous","data":{"jobType":"patient","queues":["retrying"],"payload":{"contentType":"text/plain","size":4,"sha256":"51280dabfbc880cdc5f92cc2f4f22c8032de5aba401c3268250a11eeb2df1f73","in":"commit"}}}]', '\x6661696c');
INSERT INTO jobledger.commits VALUES (57, '2026-12-25 11:16:29.913885+00', '01a2acea-aa53-71e7-8157-11f8cb27f0d4', -1, true, 'unit-01a2acea-aa53-71e7-8157-11f8cb27f0d4', '[{"type":"JobCreated","v":1,"job":"01a2acea-aa53-71e7-8157-11f8cb27f0d4","actor":"anonymous","data":{"jobType":"echo","queues":["failed","retrying"],"payload":{"contentType":"text/plain","size":6,"sha256":"148a6cee2cb250530325eea58330e14ef3b9aa0bc2c9afde89a6944f1ac450d8","in":"commit"}}}]', '\x6120756e6974');
INSERT INTO jobledger.commits VALUES (59, '2026-12-25 11:16:30.625979+00', '01a2acea-ad1f-73a1-b0d4-a7f648a10499', 145, true, 'queue-running', '[{"type":"JobCreated","v":1,"job":"01a2acea-ad1f-73a1-b0d4-a7f648a10499","actor":"anonymous","data":{"jobType":"echo","queues":["running"],"payload":{"contentType":"text/plain","size":4,"sha256":"e3ccbe1f95156325c612c031c18c66e0acae229edafa3e27aabb202486614043","in":"commit"}}}]', '\x68616e67');
INSERT INTO jobledger.commits VALUES (61, '2026-12-25 11:16:31.137392+00', 'c9769964-2b56-4ae8-901d-1ea402acca3f', -1, false, 'control', '[{"type":"Paused","v":1,"actor":"anonymous","reason":"before the backup","data":{"what":"EXECUTOR"}}]', NULL);
INSERT INTO jobledger.commits VALUES (62, '2026-12-25 11:16:31.685035+00', '01a2acea-b13e-7ec3-bc77-89911fe0608f', 176, true, 'queue-dispatched', '[{"type":"JobCreated","v":1,"job":"01a2acea-b13e-7ec3-bc77-89911fe0608f","actor":"anonymous","data":{"jobType":"echo","queues":["dispatched"],"payload":{"contentType":"text/plain","size":11,"sha256":"058e976492d47aab16c98232d93c17e00deced02a92a265f0f6430377f9694a0","in":"commit"}}}]', '\x68616e646564206f766572');
INSERT INTO jobledger.commits VALUES (64, '2026-12-25 11:16:32.185403+00', '9f5060f0-4d95-491e-96bb-cbc9dc3ca180', -1, false, 'control', '[{"type":"Paused","v":1,"actor":"anonymous","reason":"before the backup","data":{"what":"ORCHESTRATOR"}}]', NULL);
INSERT INTO jobledger.commits VALUES (65, '2026-12-25 11:16:32.633615+00', '01a2acea-b4f8-7af1-a5ff-204c02785150', 19, true, 'queue-created', '[{"type":"JobCreated","v":1,"job":"01a2acea-b4f8-7af1-a5ff-204c02785150","actor":"anonymous","data":{"jobType":"echo","queues":["created"],"payload":{"contentType":"text/plain","size":7,"sha256":"d538d02cc90062934b661d1373650d56a850597c68343340a7e9a742ddbe1dc0","in":"commit"}}}]', '\x6a75737420696e');
INSERT INTO jobledger.commits VALUES (29, '2026-12-25 11:16:23.280637+00', '7ff8c4b4-364d-04a9-0000-00000000000e', 175, false, 'queue-held', '[{"type":"JobQueued","v":1,"job":"01a2acea-9066-7e47-8498-63984104e356","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2acea-9066-7e47-8498-63984104e356","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2acea-9066-7e47-8498-63984104e356","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"93fe9ebcade35d8a","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (30, '2026-12-25 11:16:23.288526+00', '7ff8c4b4-364d-04a9-0000-00000000000f', 175, false, 'queue-held', '[{"type":"JobSucceeded","v":1,"job":"01a2acea-9066-7e47-8498-63984104e356","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"text/plain","size":8,"sha256":"ee8250fb76e094b34b471f13a73dbbe51d1ae142e9df59d7c0d31ec20f0a0a8e","in":"event","text":"evidence"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (34, '2026-12-25 11:16:23.703996+00', '7ff8c4b4-364d-04a9-0000-000000000010', 237, false, 'queue-jobledger.retention', '[{"type":"JobQueued","v":1,"job":"01a2acea-9206-7209-9016-82321e8044cb","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2acea-9206-7209-9016-82321e8044cb","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2acea-9206-7209-9016-82321e8044cb","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"93fe9ebcade35d8a","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (35, '2026-12-25 11:16:24.097222+00', '54959e38-d4bf-4941-9281-04da97e95bdc', -1, false, 'cold-storage', '[{"type":"JobsColdStored","v":1,"actor":"housekeeping","reason":"run 01a2acea-9206-7209-9016-82321e8044cb, asked for by anonymous","data":{"file":"3b9cbda6-c4fa-49aa-8b41-cf28232fbbe3/00000000000000000034-e075b450be71522e49da637f53183cc88ee6ce849ce59fe830ec61aae418ba5b.jsonl.gz","sha256":"e075b450be71522e49da637f53183cc88ee6ce849ce59fe830ec61aae418ba5b","size":2455,"jobs":5,"commits":17,"first":11,"last":30}}]', NULL);
INSERT INTO jobledger.commits VALUES (36, '2026-12-25 11:16:24.204694+00', '7ff8c4b4-364d-04a9-0000-000000000011', 237, false, 'queue-jobledger.retention', '[{"type":"JobSucceeded","v":1,"job":"01a2acea-9206-7209-9016-82321e8044cb","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"application/json","size":46,"sha256":"7870299763ed4cf6624b8e602dbafb4c26fddb00f589490af58a3a7add1a32bd","in":"event","text":"{\"jobs\":5,\"commits\":17,\"files\":1,\"bytes\":2455}"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (38, '2026-12-25 11:16:25.391777+00', '7ff8c4b4-364d-04a9-0000-000000000012', 237, false, 'queue-jobledger.retention', '[{"type":"JobQueued","v":1,"job":"01a2acea-9871-7c3c-b94d-628ce4a67693","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2acea-9871-7c3c-b94d-628ce4a67693","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2acea-9871-7c3c-b94d-628ce4a67693","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"93fe9ebcade35d8a","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (39, '2026-12-25 11:16:25.971135+00', 'bc52f6a6-1027-4e12-a98d-c4f65ef79cf9', -1, false, 'purges', '[{"type":"JobsPurged","v":1,"actor":"housekeeping","reason":"run 01a2acea-9871-7c3c-b94d-628ce4a67693, asked for by anonymous","data":{"cuts":[{"stream":"queue-PUMP-1","before":25},{"stream":"queue-cold","before":14},{"stream":"unit-01a2acea-899a-7c5e-ba7f-d2ee8cb712c8","before":19},{"stream":"queue-forgotten","before":28}],"jobs":5,"commits":17,"digest":"8ea3533f53254419ee9adcc5ce135f96207e9cae134352f4186b7a7aeb1427e9","files":[{"file":"3b9cbda6-c4fa-49aa-8b41-cf28232fbbe3/00000000000000000034-e075b450be71522e49da637f53183cc88ee6ce849ce59fe830ec61aae418ba5b.jsonl.gz","sha256":"e075b450be71522e49da637f53183cc88ee6ce849ce59fe830ec61aae418ba5b","commits":14}],"forgotten":["01a2acea-8f24-7700-8262-12f47d0e36ba"],"forgottenCommits":3,"forgottenDigest":"9c8d4ad629228fa16d16b3a38a82dfc2d1e28b5f9d5aa97fe12a17868decf436","signature":"W76RoQQGlHW3ZZBpXxtdh1esU+6rlfRv2755aYyvWCKBEIuVgflNz8RYBeU9nEgHIMq6dBV2s77P+vSPxoAHAQ=="}}]', NULL);
INSERT INTO jobledger.commits VALUES (40, '2026-12-25 11:16:26.226462+00', '7ff8c4b4-364d-04a9-0000-000000000013', 237, false, 'queue-jobledger.retention', '[{"type":"JobSucceeded","v":1,"job":"01a2acea-9871-7c3c-b94d-628ce4a67693","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"application/json","size":46,"sha256":"476ee6146ba8e6e013e733a96eadeeeed670ec01a503642fc5de435c7ac6ef47","in":"event","text":"{\"jobs\":5,\"forgotten\":1,\"commits\":17,\"held\":1}"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (42, '2026-12-25 11:16:26.791109+00', '7ff8c4b4-364d-04a9-0000-000000000014', 224, false, 'queue-succeeded', '[{"type":"JobQueued","v":1,"job":"01a2acea-9e13-720c-8943-5771c0f9fc50","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2acea-9e13-720c-8943-5771c0f9fc50","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2acea-9e13-720c-8943-5771c0f9fc50","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"93fe9ebcade35d8a","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (43, '2026-12-25 11:16:26.797193+00', '7ff8c4b4-364d-04a9-0000-000000000015', 224, false, 'queue-succeeded', '[{"type":"JobSucceeded","v":1,"job":"01a2acea-9e13-720c-8943-5771c0f9fc50","actor":"node:node-2","data":{"attempt":1,"result":{"contentType":"text/plain","size":4,"sha256":"a4c3ed04a95a3da14a9d235c83d868bed7c0f45cf7f3faa751ee8f50598d2211","in":"event","text":"done"}}}]', NULL);
INSERT INTO jobledger.commits VALUES (45, '2026-12-25 11:16:27.31293+00', '7ff8c4b4-364d-04a9-0000-000000000016', 98, false, 'queue-archived', '[{"type":"JobQueued","v":1,"job":"01a2acea-a029-7d62-815d-f3521818dbe5","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2acea-a029-7d62-815d-f3521818dbe5","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2acea-a029-7d62-815d-f3521818dbe5","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"93fe9ebcade35d8a","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (46, '2026-12-25 11:16:27.319499+00', '7ff8c4b4-364d-04a9-0000-000000000017', 98, false, 'queue-archived', '[{"type":"JobFailed","v":1,"job":"01a2acea-a029-7d62-815d-f3521818dbe5","actor":"node:node-2","data":{"attempt":1,"error":"the part is missing"}}]', NULL);
INSERT INTO jobledger.commits VALUES (49, '2026-12-25 11:16:28.209236+00', '7ff8c4b4-364d-04a9-0000-000000000018', 55, false, 'queue-failed', '[{"type":"JobQueued","v":1,"job":"01a2acea-a399-7964-bcef-5ae000bb64ae","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2acea-a399-7964-bcef-5ae000bb64ae","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2acea-a399-7964-bcef-5ae000bb64ae","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"93fe9ebcade35d8a","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (50, '2026-12-25 11:16:28.225215+00', '7ff8c4b4-364d-04a9-0000-000000000019', 55, false, 'queue-failed', '[{"type":"JobFailed","v":1,"job":"01a2acea-a399-7964-bcef-5ae000bb64ae","actor":"node:node-2","data":{"attempt":1,"error":"the part is missing"}}]', NULL);
INSERT INTO jobledger.commits VALUES (53, '2026-12-25 11:16:28.928308+00', '7ff8c4b4-364d-04a9-0000-00000000001a', 55, false, 'queue-failed', '[{"type":"JobQueued","v":1,"job":"01a2acea-a5fd-715d-8c37-1cae8ee42359","actor":"node:node-2"}]', NULL);
INSERT INTO jobledger.commits VALUES (55, '2026-12-25 11:16:29.49035+00', '7ff8c4b4-364d-04a9-0000-00000000001b', 211, false, 'queue-retrying', '[{"type":"JobQueued","v":1,"job":"01a2acea-a868-76b7-9cfa-17bbe33246f5","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2acea-a868-76b7-9cfa-17bbe33246f5","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2acea-a868-76b7-9cfa-17bbe33246f5","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"93fe9ebcade35d8a","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (56, '2026-12-25 11:16:29.518105+00', '7ff8c4b4-364d-04a9-0000-00000000001c', 211, false, 'queue-retrying', '[{"type":"JobFailed","v":1,"job":"01a2acea-a868-76b7-9cfa-17bbe33246f5","actor":"node:node-2","data":{"attempt":1,"error":"the part is missing","retryAt":"2027-01-24T11:16:29.505342Z"}}]', NULL);
INSERT INTO jobledger.commits VALUES (58, '2026-12-25 11:16:30.053377+00', '7ff8c4b4-364d-04a9-0000-00000000001d', -1, false, 'unit-01a2acea-aa53-71e7-8157-11f8cb27f0d4', '[{"type":"JobQueued","v":1,"job":"01a2acea-aa53-71e7-8157-11f8cb27f0d4","actor":"node:node-2"}]', NULL);
INSERT INTO jobledger.commits VALUES (60, '2026-12-25 11:16:30.640194+00', '7ff8c4b4-364d-04a9-0000-00000000001e', 145, false, 'queue-running', '[{"type":"JobQueued","v":1,"job":"01a2acea-ad1f-73a1-b0d4-a7f648a10499","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2acea-ad1f-73a1-b0d4-a7f648a10499","actor":"node:node-2","data":{"node":"node-2","epoch":6}},{"type":"JobStarted","v":1,"job":"01a2acea-ad1f-73a1-b0d4-a7f648a10499","actor":"node:node-2","data":{"attempt":1,"node":"node-2","run":"93fe9ebcade35d8a","epoch":6}}]', NULL);
INSERT INTO jobledger.commits VALUES (63, '2026-12-25 11:16:31.831803+00', '7ff8c4b4-364d-04a9-0000-00000000001f', 176, false, 'queue-dispatched', '[{"type":"JobQueued","v":1,"job":"01a2acea-b13e-7ec3-bc77-89911fe0608f","actor":"node:node-2"},{"type":"JobDispatched","v":1,"job":"01a2acea-b13e-7ec3-bc77-89911fe0608f","actor":"node:node-2","data":{"node":"node-2","epoch":6}}]', NULL);


--
-- Data for Name: election; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.election VALUES (true, 'eccf0c78dd6a6b6f', 1, '2026-12-25 11:16:41.62415+00');


--
-- Data for Name: generations; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.generations VALUES ('jobs', 1, 1, 'live', 65, '', false);


--
-- Data for Name: idempotency_keys; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.idempotency_keys VALUES ('\x68da1e5cbdf68e40e7696319726c6ac9fd133ea48f65d3b4a37431cd05f26bd9', '', '01a2acea-8b32-78dc-adb5-d1a650a34dd7', 19, '2026-12-25 11:16:21.945022+00');
INSERT INTO jobledger.idempotency_keys VALUES ('\x77ae55aa50772a1fbe6dfade5dc3c3f74c4a7a39f5aa1797d72ceaebed1ad41b', '', '01a2acea-8d90-76ec-af72-bd14afc45a3e', 22, '2026-12-25 11:16:22.545004+00');


--
-- Data for Name: identity; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.identity VALUES (true, '3b9cbda6-c4fa-49aa-8b41-cf28232fbbe3', 'PostgreSQL', 39);


--
-- Data for Name: leases; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.leases VALUES ('eccf0c78dd6a6b6f', '{"run": "eccf0c78dd6a6b6f", "node": "node-1", "roles": ["orchestrator", "api"], "types": ["SAP-I-01", "brief", "echo", "jobledger-export", "jobledger.archive", "jobledger.delete", "jobledger.recover", "jobledger.restart", "kept", "patient"], "leaving": false, "running": 0, "capacity": 64, "settings": "d0aa2d6e563d859b"}', true, '00:00:05', '2026-12-25 11:16:08.916785+00', '2026-12-25 11:16:41.62415+00', '2026-12-25 11:16:46.62415+00');
INSERT INTO jobledger.leases VALUES ('93fe9ebcade35d8a', '{"run": "93fe9ebcade35d8a", "node": "node-2", "roles": ["orchestrator", "executor", "api"], "types": ["SAP-I-01", "brief", "echo", "jobledger-export", "jobledger.archive", "jobledger.delete", "jobledger.recover", "jobledger.restart", "kept", "patient"], "leaving": false, "running": 1, "capacity": 64, "settings": "d0aa2d6e563d859b"}', true, '00:00:05', '2026-12-25 11:16:16.762069+00', '2026-12-25 11:16:41.115986+00', '2026-12-25 11:16:46.115986+00');


--
-- Data for Name: markers; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.markers VALUES ('queue-blacklisted', 7, '01a2acea-5c18-7eca-bdad-ac8ac24c672c', false, NULL);


--
-- Data for Name: materials; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.materials VALUES ('PUMP-1', 'HALB', 'PCE', false, '{"DE": "Getriebegehäuse, Stand 2", "EN": "Gear housing, revision 2"}', '{DE,EN}', DEFAULT, 2, '{"PRDCLNT200": "20250303060002"}');


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.migrations VALUES ('jobledger', 1, false, '2026-12-25 11:16:08.179925+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 2, false, '2026-12-25 11:16:08.243966+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 3, false, '2026-12-25 11:16:08.272313+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 4, false, '2026-12-25 11:16:08.285601+00');
INSERT INTO jobledger.migrations VALUES ('jobledger', 5, false, '2026-12-25 11:16:08.310777+00');
INSERT INTO jobledger.migrations VALUES ('jobledger history', 1, false, '2026-12-25 11:16:08.355482+00');
INSERT INTO jobledger.migrations VALUES ('jobledger audit', 1, false, '2026-12-25 11:16:08.390957+00');
INSERT INTO jobledger.migrations VALUES ('channels', 1, false, '2026-12-25 11:16:08.417085+00');
INSERT INTO jobledger.migrations VALUES ('refused', 1, false, '2026-12-25 11:16:08.426975+00');
INSERT INTO jobledger.migrations VALUES ('processor matmas', 1, false, '2026-12-25 11:16:08.464609+00');
INSERT INTO jobledger.migrations VALUES ('jobledger views', 1, false, '2026-12-25 11:16:08.483905+00');
INSERT INTO jobledger.migrations VALUES ('jobledger projections', 1, false, '2026-12-25 11:16:08.517952+00');
INSERT INTO jobledger.migrations VALUES ('agents', 1, false, '2026-12-25 11:16:08.775928+00');
INSERT INTO jobledger.migrations VALUES ('outbox', 1, false, '2026-12-25 11:16:08.788626+00');
INSERT INTO jobledger.migrations VALUES ('bridges', 1, false, '2026-12-25 11:16:08.80607+00');
INSERT INTO jobledger.migrations VALUES ('schedules', 1, false, '2026-12-25 11:16:08.812463+00');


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

INSERT INTO jobledger.schedule_cursors VALUES ('jobledger.archive', '', '2026-12-25 11:16:23.686599+00', NULL, '{01a2acea-9206-7209-9016-82321e8044cb}', 0);
INSERT INTO jobledger.schedule_cursors VALUES ('jobledger.delete', '', '2026-12-25 11:16:25.353601+00', NULL, '{01a2acea-9871-7c3c-b94d-628ce4a67693}', 0);


--
-- Data for Name: seal_handovers; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.seal_handovers VALUES (1, 'jobledger handover/3b9cbda6-c4fa-49aa-8b41-cf28232fbbe3
number 1
from jobledger-audit+ba5505e5+AXJdYZihU5XrWA30AKr8rfJlpo9L4OsFfNzrnifmb+TO
to jobledger-audit+a39ffd83+AS/e7v9nZET2vhXocqZuVnHflzA5vWXqG5heENU9EPDm
time 2026-12-25T11:16:25Z
by "anonymous"

— jobledger-audit ulUF5Q3PojbCGndYFNKMafJ9HhX+EB7VhXPn70oCAqq6f1WIzL1kYGKMBcmRKnaCS8Mb132XBy9UIFu/pYwYgVzELAg=
— jobledger-audit o5/9g804TJhTuT2unDVMgCGnlMnlSTSpb3GB+pUpUoFtsWMgB8Qo3uJaXt85FAWfINi9D3bI6/J0zJ/2Renea3xydQo=
');


--
-- Data for Name: seal_head; Type: TABLE DATA; Schema: jobledger; Owner: -
--

INSERT INTO jobledger.seal_head VALUES (true, 'jobledger/3b9cbda6-c4fa-49aa-8b41-cf28232fbbe3
2
WX66SeN506lyZGnL+18sjwMfjQEHLIwHwqYFo7r6VpI=
position 65
commits 65
time 2026-12-25T11:16:40Z
began 2
key jobledger-audit+a39ffd83+AS/e7v9nZET2vhXocqZuVnHflzA5vWXqG5heENU9EPDm

— jobledger-audit o5/9g7USC/fLHuJL7Ba/WAgXn17vDQDz4Az1B8GUpngwMVpndbOEmqUVRSVVJf1J+LS7BLrtlK5zw73hhBJkNIsVEQI=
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

INSERT INTO jobledger.seals VALUES (0, '\x8264f3616b7088db21078f21d365b53cd00a23aa824cd0e603549afe4a7aee28', 'jobledger seal/3b9cbda6-c4fa-49aa-8b41-cf28232fbbe3
seal 0
commits 36
positions 1 36
index w29wuJqGuGwbiD4i7a/30iLDugDBLujp3S4MsuMmrTE=

— jobledger-audit ulUF5Xi+HWaNyT1ycQa81bYz1dSezB1Lzaj8pv956F8wphwU9Feh19rN0JYL1G0LrUCCYMdXdVmiePYE9zGHrQMIzgU=
', '\x01ded70b1c716719611d680ee9d2326cfba7f06a78a1e5f6b0df117dfc0b11625f07636c75737465720002171a3bb5bafb6b485c27d2a45ea33969f6073a27f0e6fcb37dea8ff69bcbb4ba1171756575652d626c61636b6c697374656400031576c452dbb783b1e481d98748c7b7cd54697d86e43b9c7175e5c088385a66aa07636c75737465720004e2a46a5daf409d918df89d2ff583fc1f0896cd5470e17fcf2758616d3bcd9a891171756575652d626c61636b6c69737465640005db11636b68640ffd2b3a7bfcce7b2191753ec0110d442000a68eb2c3ffd5c0e407636c7573746572000644fe7d58a0174a86598c91e9932c129ca3bed5ac40a7814e0f5219ec07564f9e07636c7573746572000708fbceeb2fe211c0b2e39aede4e713f56dd01f209ecbdf50830b1c1f7395205c1171756575652d626c61636b6c6973746564000806ed933d2df945393e67ce609503efdbf213d5b5d595dde8bb49f17b2029601907636c757374657200092e720f7801fa2bfe3759c014ba4d6b43927042fee7a8d42ca256368605b9e9c107636c7573746572000a908aa41e7bc505b91cf82c302506db1815aad68ce1f2fc1ac2c8cef431f6f1bb1171756575652d626c61636b6c6973746564000b23dff705f855669fd4fcbef661f3e8b7dc0b03c568ca59707fa35d6827f086f60a71756575652d636f6c64000c9b0d5de68332f02907d5f0ec7d8cda0d65faa76884b2dec6bcb8063ca3b8d11c0a71756575652d636f6c64000d1a170656f3ce4eada8d3139366a5236c5d5b6a9eb0b5a1a5c9f1a0f09c0238a70a71756575652d636f6c64000e884943b31ce2cc11015a4606187f7e0a15290763ff6b43877b1b2a8430ebf1c529756e69742d30316132616365612d383939612d376335652d626137662d643265653863623731326338020a71756575652d636f6c640f71756575652d636f6c642d756e69740feac143aaf4f7ebc75e2f5c98402d4f94e075c636734da7ff5da388a5fb15b47d29756e69742d30316132616365612d383939612d376335652d626137662d6432656538636237313263380010a6173cddd7932963c6099fdd946b796c720910405a0cf0103a1aaa04a81dc09e29756e69742d30316132616365612d383939612d376335652d626137662d6432656538636237313263380011e0f92535853fb860242ab9278da6d8efa077db806956abc09746a6636f5d2e8729756e69742d30316132616365612d383939612d376335652d626137662d643265653863623731326338001224ae874756478eea225ec2ce308d085e5851db1f2fc1ac959c762787abb45e8729756e69742d30316132616365612d383939612d376335652d626137662d6432656538636237313263380013624144e84fd4f25d22f67c12adedb22b1b8f8e8fe18525656da977962a9ea2380c71756575652d50554d502d310014e99bee096dfa82b9915e0c34894c111cdbd5bc64774200b8a47a8f1a5ea2b5940c71756575652d50554d502d3100154de9468f193d2fb7f3c919aa115ccad95b0746c82e7410db8d2e8ae3dc2cf22f0c71756575652d50554d502d31001619156c0d3586e773276c83872dd0290f824fac2969f09bf42b438e2623b4079f0c71756575652d50554d502d3100172863224f3e3c6e21804a710bacbc7ea83a37c2138dabfd69f1dbad5074a7b9a60c71756575652d50554d502d3100181226ccf25fd933f902baa22f5fd8014fe5d223829e7652004ec59b98b7b1e2c10c71756575652d50554d502d3100195f3cee253fd2569d48adf9219bc57b2998be9a24aad0ea71dec734ca430a514b0f71756575652d666f72676f7474656e001a8f7965edb1f2056642041321a194034c10422ae0891d1dbc92596125f8f49ffd0f71756575652d666f72676f7474656e001b10614ed6a3ca6e41b8eed2f5e3ae7079a7c1bc7ea897b80c086438652ab078fa0f71756575652d666f72676f7474656e001ce8580464341e506051f453ca52cd4a308dbe61baab36f9d969c307b4fa0008f90a71756575652d68656c64001dcb6c1c947a8c232a36cd9d4d7b66950ca0a07fe53a5363f5cc24072a266d893d0a71756575652d68656c64001e7fc1985cb376bf2aa2017a30cce6e708962f218139ed14dbfb18f3f7f27675f00a71756575652d68656c64001ff43e4892550963af53fbdd108c4b08a83b2b9cf237325116494c4df0ffed73e305686f6c6473010a71756575652d68656c6420f114b7dac5cb69095d6f8931e0a992a3a8a0bbfdc29696bab1e67bd1b4ec90950670757267657300213f3ae05ff418848792d84c9e92197c0e6780a97ff99f9fd84557848fe15f038f1971756575652d6a6f626c65646765722e726574656e74696f6e00223318d87715084f362a94fceb7af9deab7aeea27f5165ff4a0eab6d5639a68df21971756575652d6a6f626c65646765722e726574656e74696f6e00235a038283f044a2abcbedf3812d64b6a3f05b06816293b71e3cd6487ca818e5b90c636f6c642d73746f72616765002419fa8f092b9792f5166d11000abacd6e70922ce83d152a0cdb4a7074ffc97b831971756575652d6a6f626c65646765722e726574656e74696f6e00');
INSERT INTO jobledger.seals VALUES (1, '\x8b38a4f926eac99ade8ebe81dc9d51a84ab53b7d739a8c00e5736d3fc2041768', 'jobledger seal/3b9cbda6-c4fa-49aa-8b41-cf28232fbbe3
seal 1
commits 29
positions 37 65
index nwAP8oVROpEAP4yHSjvm7maKsh1USFnYPWXuUrilt0A=

— jobledger-audit o5/9gxg5GP0+y5FjDa0eoAOOLQGKPD22gXTAh4Bxf8AesEOAdA1uQZHxVKZAmgM+d1cvOIdgDTsqq0pZZM7J8a9JzQU=
', '\x253acd237ba1b100132324ca287008258ede1447df21287685dbcf09afb1da3c601971756575652d6a6f626c65646765722e726574656e74696f6e002672c68c37a2fbfbc5904c43352eed324d057cb9e411ac497943504d8134a6cd971971756575652d6a6f626c65646765722e726574656e74696f6e00277034d576a7c494ba69d086051b1d3bc1610ba90e82c7736e25c98cf06b9a99b9067075726765730028cc291e8c5997d2aba5f44d62b86e40627e5d569646c9b50a31b0179d112eb0741971756575652d6a6f626c65646765722e726574656e74696f6e0029eae4cd91df988c4a1d98c742de12f5614c341a97cba9aebf9e974707cafceb970f71756575652d737563636565646564002a1bf9a0be7b257123e0d0f3f59593dcf4f260241161c0b78a7d3768ea744d57d50f71756575652d737563636565646564002be9ae3bdbc487c91adffc5c645fdd6cac00f8829e242e5ae0d62a3a9c8c79a9100f71756575652d737563636565646564002c22d054aba4cc136ce857118ed5486403e5203ec1c79042e3bd8a80f977564bbb0e71756575652d6172636869766564002de7e74cd428c2086db1d061278f480d4680c22e8f7600e32b9c2b8c6cb7e7759b0e71756575652d6172636869766564002e81093d8b8fed5ae6b68163881fba10f617c02f45dbac306ab78acf025f1689b30e71756575652d6172636869766564002f73dd815c4dd4296b331285e1f69cea20ebac23c4254fcdb01f66e22f504306470e71756575652d617263686976656400308abbdaca4ee3d0351f988894b18df2bdda6c6bd7093fbeb05ac3fc29584112f10c71756575652d6661696c65640031d55cc82e78780b80cf68414a1c67de168c6aed5163e6a3172261ec12e16b09bf0c71756575652d6661696c6564003251da718bf9194fefb05950669559be36b9372de49bb79d3d75b97da6453bd4030c71756575652d6661696c656400339580acd4a47081360f0f01077cc59582978c0f356a46956961dbe81ebd5cd9600c71756575652d6661696c65640034a9d61345553f65863a828bdbf87d014f2d0799cfe9ebf90c5a4bbdef557eea2c0c71756575652d6661696c656400355313e677a4ae50944fc83cf6b3d3931c5be3e3ebdf8b581d3e6c49d888c59ead0c71756575652d6661696c65640036744ec06b15ed1b028ed97fc8d299aaa4979ff2c2e37a3734071b78f2208c686a0e71756575652d7265747279696e670037c338ff03bea86d81c9f9b5ce23fad6964cf6536c739151e8e5a4a353e0e18eaf0e71756575652d7265747279696e67003890ee79d145abd46e2a8458935f240b952d334b682506d5d2649535f1fd43bbcb0e71756575652d7265747279696e670039721f78427bad39546b57c680f794240cda4468c881b1c91f5c72e696bee6ec7d29756e69742d30316132616365612d616135332d373165372d383135372d313166386362323766306434020c71756575652d6661696c65640e71756575652d7265747279696e673ad7e50ec3c86ea662a8b4ab568cbcb373617dc8213ba7103ad01baa265931226929756e69742d30316132616365612d616135332d373165372d383135372d313166386362323766306434003bdb90ccd1581f88cdecc3d3a64b7615d837f34c6b584d11116ad4b180453a20c90d71756575652d72756e6e696e67003c5bfdb998a8bbdfe9419a4dee6b8c35af4b46d963fbb9ff070032da491800a5550d71756575652d72756e6e696e67003d8c568812f2dfd4bab18910ec6f8bf2ccb88d157eeb910d95f5bc5b50c5baa45707636f6e74726f6c003e22bbc647f6596281f7180e7f360cc15afa924242cc5f225274f46623248aa43c1071756575652d64697370617463686564003f9084b134a0b350b8d71be193d13cfa9be06074bdd36ba73893102dea1188e1c01071756575652d646973706174636865640040ce81b2133fc2f3bd7ea06e3eb4b6a8e8e3f7aa97bf37147e7ac09d6d1daa1c5907636f6e74726f6c0041ce243e88bb547375380a99d863bd8fa16b27fa1a8a67f7f7193da779e3a7ff660d71756575652d6372656174656400');


--
-- Data for Name: job_activity; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798197369, 1, 0, 0, 0, 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798197387, 1, 0, 1, 1, 4584, 4584, '{0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 6569, 6569, '{0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798197370, 0, 0, 0, 0, 795694, 795694, '{0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798197381, 2, 2, 0, 0, 49465, 27932, '{0,0,0,0,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 91411, 61399, '{0,0,0,0,0,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 3, 3, 0, 0, 58561, 27932, '{0,0,0,1,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 99300, 61399, '{0,0,0,1,0,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798196400, 3, 3, 0, 0, 58561, 27932, '{0,0,0,1,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 99300, 61399, '{0,0,0,1,0,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 9, 1, 2, 1, 846304, 795694, '{0,0,1,0,3,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 28632, 15979, '{0,0,0,2,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798196400, 9, 1, 2, 1, 846304, 795694, '{0,0,1,0,3,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 28632, 15979, '{0,0,0,2,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798197360, 9, 1, 2, 1, 846304, 795694, '{0,0,1,0,3,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 28632, 15979, '{0,0,0,2,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798197381, 1, 0, 0, 0, 46175, 46175, '{0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'SAP-I-01');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 2, 2, 0, 0, 50426, 46175, '{0,0,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 140325, 127335, '{0,0,0,0,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'SAP-I-01');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798197360, 3, 3, 0, 0, 58561, 27932, '{0,0,0,1,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 99300, 61399, '{0,0,0,1,0,1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798196400, 2, 2, 0, 0, 50426, 46175, '{0,0,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 140325, 127335, '{0,0,0,0,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'SAP-I-01');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798197360, 2, 2, 0, 0, 50426, 46175, '{0,0,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 140325, 127335, '{0,0,0,0,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'SAP-I-01');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 1, 1, 0, 0, 15148, 15148, '{0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 12463, 12463, '{0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'brief');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798196400, 1, 1, 0, 0, 15148, 15148, '{0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 12463, 12463, '{0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'brief');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798196400, 1, 1, 0, 0, 11204, 11204, '{0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 500698, 500698, '{0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.archive');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 1, 1, 0, 0, 11204, 11204, '{0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 500698, 500698, '{0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.archive');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798197382, 1, 2, 0, 0, 4251, 4251, '{0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 140325, 127335, '{0,0,0,0,1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'SAP-I-01');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798197383, 1, 1, 0, 0, 9096, 9096, '{0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 7889, 7889, '{0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'kept');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798197384, 0, 1, 0, 0, 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 500698, 500698, '{0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.archive');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 1, 1, 0, 0, 29367, 29367, '{0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 834685, 834685, '{0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.delete');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798196400, 1, 1, 0, 0, 29367, 29367, '{0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 834685, 834685, '{0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.delete');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798197360, 1, 1, 0, 0, 29367, 29367, '{0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 834685, 834685, '{0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.delete');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798197360, 1, 1, 0, 0, 15148, 15148, '{0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 12463, 12463, '{0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'brief');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798197382, 1, 1, 0, 0, 15148, 15148, '{0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 12463, 12463, '{0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'brief');
INSERT INTO jobledger_jobs_1.job_activity VALUES (0, 0, 1, 0, 1, 0, 65668, 65668, '{0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 27755, 27755, '{0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'patient');
INSERT INTO jobledger_jobs_1.job_activity VALUES (3600, 1798196400, 1, 0, 1, 0, 65668, 65668, '{0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 27755, 27755, '{0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'patient');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798197360, 1, 0, 1, 0, 65668, 65668, '{0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 27755, 27755, '{0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'patient');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798197389, 1, 0, 1, 0, 65668, 65668, '{0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 27755, 27755, '{0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'patient');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798197391, 1, 0, 0, 0, 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798197383, 1, 0, 0, 0, 11204, 11204, '{0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.archive');
INSERT INTO jobledger_jobs_1.job_activity VALUES (60, 1798197360, 1, 1, 0, 0, 11204, 11204, '{0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 500698, 500698, '{0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.archive');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798197388, 2, 0, 1, 0, 16955, 16955, '{0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 15979, 15979, '{0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798197385, 1, 0, 0, 0, 29367, 29367, '{0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.delete');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798197386, 0, 1, 0, 0, 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 834685, 834685, '{0,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0}', 'jobledger.delete');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798197386, 1, 1, 0, 0, 14856, 14856, '{0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 6084, 6084, '{0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798197389, 1, 0, 0, 0, 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798197390, 1, 0, 0, 0, 14215, 14215, '{0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');
INSERT INTO jobledger_jobs_1.job_activity VALUES (1, 1798197392, 1, 0, 0, 0, 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 0, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}', 'echo');


--
-- Data for Name: job_counts; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798196400, 3, 'kept', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798197383, 1, 'kept', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 3, 'kept', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798196400, 1, 'echo', 'BLACKLISTED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798197369, 1, 'echo', 'BLACKLISTED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'BLACKLISTED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798196400, 1, 'echo', 'DISPATCHED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798197391, 1, 'echo', 'DISPATCHED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798197381, 2, 'kept', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798196400, 1, 'jobledger.archive', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798197383, 1, 'jobledger.archive', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'jobledger.archive', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'DISPATCHED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798197381, 1, 'SAP-I-01', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798196400, 2, 'SAP-I-01', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798197382, 1, 'SAP-I-01', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 2, 'SAP-I-01', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798196400, 1, 'echo', 'FAILED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798197388, 1, 'echo', 'FAILED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'FAILED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798196400, 1, 'jobledger.delete', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798197385, 1, 'jobledger.delete', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'jobledger.delete', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798197388, 1, 'echo', 'QUEUED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798196400, 1, 'echo', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798197386, 1, 'echo', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'SUCCEEDED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'patient', 'RETRYING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798196400, 1, 'patient', 'RETRYING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798197389, 1, 'patient', 'RETRYING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798196400, 2, 'echo', 'QUEUED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798197389, 1, 'echo', 'QUEUED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 2, 'echo', 'QUEUED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798196400, 1, 'echo', 'ARCHIVED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798197387, 1, 'echo', 'ARCHIVED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'ARCHIVED', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798196400, 1, 'echo', 'RUNNING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798197390, 1, 'echo', 'RUNNING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'RUNNING', 'node-2');
INSERT INTO jobledger_jobs_1.job_counts VALUES (3600, 1798196400, 1, 'echo', 'CREATED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (1, 1798197392, 1, 'echo', 'CREATED', '');
INSERT INTO jobledger_jobs_1.job_counts VALUES (0, 0, 1, 'echo', 'CREATED', '');


--
-- Data for Name: job_delays; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--



--
-- Data for Name: job_origins; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.job_origins VALUES (2, '2026-12-25 11:16:09.882735+00', 3, '01a2acea-5c18-7eca-bdad-ac8ac24c672c', 'echo', 'blacklisted', NULL, 'anonymous', NULL, 'text/plain', 'a8d79f40ddb79de569d778f1c0b832f9cc266b32274b702cff4ba2b8a0dd1549', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (11, '2026-12-25 11:16:21.08785+00', 10, '01a2acea-87dc-7695-9f05-69afde956a31', 'kept', 'cold', NULL, 'anonymous', NULL, 'text/plain', 'ed589670d1ec5b512be569434ac63c4c053555324fded9c2c10fd15aff16760f', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (14, '2026-12-25 11:16:21.581854+00', 42000, '01a2acea-899a-7c5e-ba7f-d2ee8cb712c8', 'kept', 'cold', '{cold,cold-unit}', 'anonymous', NULL, 'text/plain', 'a61f47aee0491ea363bb58eef1c21d0fb95e6eae79ee0886fb935e6f278ab30a', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (19, '2026-12-25 11:16:21.945022+00', 1006, '01a2acea-8b32-78dc-adb5-d1a650a34dd7', 'SAP-I-01', 'PUMP-1', NULL, 'anonymous', NULL, 'text/plain', '63735da298c8971f05ee96c27f65d5d86354135a4a7577bcc890ab6e46189aee', '{"idoc": "3625290748854746", "sender": "PRDCLNT200"}');
INSERT INTO jobledger_jobs_1.job_origins VALUES (22, '2026-12-25 11:16:22.545004+00', 1006, '01a2acea-8d90-76ec-af72-bd14afc45a3e', 'SAP-I-01', 'PUMP-1', NULL, 'anonymous', NULL, 'text/plain', '969162374b9852246dfbc8a79734b6e4283d0945f36ec545b3cf806f6306f38e', '{"idoc": "3625290748854747", "sender": "PRDCLNT200"}');
INSERT INTO jobledger_jobs_1.job_origins VALUES (28, '2026-12-25 11:16:23.271541+00', 8, '01a2acea-9066-7e47-8498-63984104e356', 'kept', 'held', NULL, 'anonymous', NULL, 'text/plain', 'ee8250fb76e094b34b471f13a73dbbe51d1ae142e9df59d7c0d31ec20f0a0a8e', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (33, '2026-12-25 11:16:23.692792+00', 0, '01a2acea-9206-7209-9016-82321e8044cb', 'jobledger.archive', 'jobledger.retention', NULL, 'anonymous', 'schedule jobledger.archive', NULL, 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (37, '2026-12-25 11:16:25.36241+00', 0, '01a2acea-9871-7c3c-b94d-628ce4a67693', 'jobledger.delete', 'jobledger.retention', NULL, 'anonymous', 'schedule jobledger.delete', NULL, 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (41, '2026-12-25 11:16:26.776253+00', 4, '01a2acea-9e13-720c-8943-5771c0f9fc50', 'echo', 'succeeded', NULL, 'anonymous', NULL, 'text/plain', 'a4c3ed04a95a3da14a9d235c83d868bed7c0f45cf7f3faa751ee8f50598d2211', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (44, '2026-12-25 11:16:27.308346+00', 4, '01a2acea-a029-7d62-815d-f3521818dbe5', 'echo', 'archived', NULL, 'anonymous', NULL, 'text/plain', '51280dabfbc880cdc5f92cc2f4f22c8032de5aba401c3268250a11eeb2df1f73', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (48, '2026-12-25 11:16:28.192281+00', 4, '01a2acea-a399-7964-bcef-5ae000bb64ae', 'echo', 'failed', NULL, 'anonymous', NULL, 'text/plain', '51280dabfbc880cdc5f92cc2f4f22c8032de5aba401c3268250a11eeb2df1f73', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (52, '2026-12-25 11:16:28.797623+00', 16, '01a2acea-a5fd-715d-8c37-1cae8ee42359', 'echo', 'failed', NULL, 'anonymous', NULL, 'text/plain', 'd2f16a3908145051b1698bbf5aeae28016d9737bd319c6c06e7dd7b5c43acf04', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (54, '2026-12-25 11:16:29.424682+00', 4, '01a2acea-a868-76b7-9cfa-17bbe33246f5', 'patient', 'retrying', NULL, 'anonymous', NULL, 'text/plain', '51280dabfbc880cdc5f92cc2f4f22c8032de5aba401c3268250a11eeb2df1f73', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (57, '2026-12-25 11:16:29.913885+00', 6, '01a2acea-aa53-71e7-8157-11f8cb27f0d4', 'echo', 'failed', '{failed,retrying}', 'anonymous', NULL, 'text/plain', '148a6cee2cb250530325eea58330e14ef3b9aa0bc2c9afde89a6944f1ac450d8', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (59, '2026-12-25 11:16:30.625979+00', 4, '01a2acea-ad1f-73a1-b0d4-a7f648a10499', 'echo', 'running', NULL, 'anonymous', NULL, 'text/plain', 'e3ccbe1f95156325c612c031c18c66e0acae229edafa3e27aabb202486614043', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (62, '2026-12-25 11:16:31.685035+00', 11, '01a2acea-b13e-7ec3-bc77-89911fe0608f', 'echo', 'dispatched', NULL, 'anonymous', NULL, 'text/plain', '058e976492d47aab16c98232d93c17e00deced02a92a265f0f6430377f9694a0', NULL);
INSERT INTO jobledger_jobs_1.job_origins VALUES (65, '2026-12-25 11:16:32.633615+00', 7, '01a2acea-b4f8-7af1-a5ff-204c02785150', 'echo', 'created', NULL, 'anonymous', NULL, 'text/plain', 'd538d02cc90062934b661d1373650d56a850597c68343340a7e9a742ddbe1dc0', NULL);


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

INSERT INTO jobledger_jobs_1.job_terms VALUES ('3625290748854746', 19);
INSERT INTO jobledger_jobs_1.job_terms VALUES ('prdclnt200', 19);
INSERT INTO jobledger_jobs_1.job_terms VALUES ('prdclnt200', 22);
INSERT INTO jobledger_jobs_1.job_terms VALUES ('3625290748854747', 22);


--
-- Data for Name: jobs_finished; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.jobs_finished VALUES (11, 13, 0, 0, 10, '2026-12-25 11:16:21.109383+00', 1, 0, 0, 'SUCCEEDED', 'node-2', NULL, '{11,12,13}', '2026-12-25 11:16:21.170782+00');
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (14, 18, 0, 0, 42000, '2026-12-25 11:16:21.609786+00', 1, 0, 0, 'SUCCEEDED', 'node-2', NULL, '{14,15,16,17,18}', '2026-12-25 11:16:21.639798+00');
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (19, 21, 0, 0, 1006, '2026-12-25 11:16:21.991197+00', 1, 0, 0, 'SUCCEEDED', 'node-2', NULL, '{19,20,21}', '2026-12-25 11:16:22.118532+00');
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (22, 24, 0, 0, 1006, '2026-12-25 11:16:22.549255+00', 1, 0, 0, 'SUCCEEDED', 'node-2', NULL, '{22,23,24}', '2026-12-25 11:16:22.562245+00');
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (28, 30, 0, 0, 8, '2026-12-25 11:16:23.280637+00', 1, 0, 0, 'SUCCEEDED', 'node-2', NULL, '{28,29,30}', '2026-12-25 11:16:23.288526+00');
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (33, 36, 0, 0, 0, '2026-12-25 11:16:23.703996+00', 1, 0, 0, 'SUCCEEDED', 'node-2', NULL, '{33,34,36}', '2026-12-25 11:16:24.204694+00');
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (37, 40, 0, 0, 0, '2026-12-25 11:16:25.391777+00', 1, 0, 0, 'SUCCEEDED', 'node-2', NULL, '{37,38,40}', '2026-12-25 11:16:26.226462+00');
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (41, 43, 0, 0, 4, '2026-12-25 11:16:26.791109+00', 1, 0, 0, 'SUCCEEDED', 'node-2', NULL, '{41,42,43}', '2026-12-25 11:16:26.797193+00');
INSERT INTO jobledger_jobs_1.jobs_finished VALUES (44, 47, 0, 0, 4, '2026-12-25 11:16:27.31293+00', 1, 0, 0, 'ARCHIVED', 'node-2', 'the part is missing', '{44,45,46,47}', '2026-12-25 11:16:27.78848+00');


--
-- Data for Name: jobs_unfinished; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (2, 10, 0, 0, 3, '2026-12-25 11:16:15.749602+00', 2, 0, 0, 'BLACKLISTED', 'node-2', 'the job''s node died 2 times while running it, the last time with no other job beside it', '{2,4,7,10}', NULL, '01a2acea-5c18-7eca-bdad-ac8ac24c672c', 222, 'echo', 'blacklisted', NULL, '2026-12-25 11:16:20.794545+00', 'the job''s node died # times while running it, the last time with no other job beside it', '{"node":"node-2","startedAt":7,"attempt":2,"deaths":2,"error":"the job''s node died 2 times while running it, the last time with no other job beside it"}');
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (48, 51, 0, 51, 6, '2026-12-25 11:16:28.209236+00', 1, 0, 1, 'FAILED', 'node-2', 'the part is missing', '{48,49,50,51}', NULL, '01a2acea-a399-7964-bcef-5ae000bb64ae', 55, 'echo', 'failed', NULL, '2026-12-25 11:16:28.225215+00', 'the part is missing', '{"edits":1,"editedAt":51,"node":"node-2","startedAt":49,"attempt":1,"failures":1,"error":"the part is missing"}');
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (52, 53, 0, 0, 16, NULL, 0, 0, 0, 'QUEUED', NULL, NULL, '{52,53}', NULL, '01a2acea-a5fd-715d-8c37-1cae8ee42359', 55, 'echo', 'failed', NULL, NULL, NULL, NULL);
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (54, 56, 0, 0, 4, '2026-12-25 11:16:29.49035+00', 1, 0, 0, 'RETRYING', 'node-2', 'the part is missing', '{54,55,56}', NULL, '01a2acea-a868-76b7-9cfa-17bbe33246f5', 211, 'patient', 'retrying', NULL, '2026-12-25 11:16:29.518105+00', 'the part is missing', '{"notBefore":"2027-01-24T11:16:29.505342Z","node":"node-2","startedAt":55,"attempt":1,"failures":1,"error":"the part is missing"}');
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (57, 58, 0, 0, 6, NULL, 0, 0, 0, 'QUEUED', NULL, NULL, '{57,58}', NULL, '01a2acea-aa53-71e7-8157-11f8cb27f0d4', 55, 'echo', 'failed', '{failed,retrying}', NULL, NULL, '{}');
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (59, 60, 0, 0, 4, '2026-12-25 11:16:30.640194+00', 1, 0, 0, 'RUNNING', 'node-2', NULL, '{59,60}', NULL, '01a2acea-ad1f-73a1-b0d4-a7f648a10499', 145, 'echo', 'running', NULL, NULL, NULL, '{"node":"node-2","run":"93fe9ebcade35d8a","startedAt":60,"attempt":1}');
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (62, 63, 0, 0, 11, NULL, 0, 0, 0, 'DISPATCHED', 'node-2', NULL, '{62,63}', NULL, '01a2acea-b13e-7ec3-bc77-89911fe0608f', 176, 'echo', 'dispatched', NULL, NULL, NULL, '{"node":"node-2"}');
INSERT INTO jobledger_jobs_1.jobs_unfinished VALUES (65, 65, 0, 0, 7, NULL, 0, 0, 0, 'CREATED', NULL, NULL, '{65}', NULL, '01a2acea-b4f8-7af1-a5ff-204c02785150', 19, 'echo', 'created', NULL, NULL, NULL, NULL);


--
-- Data for Name: operator_actions; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.operator_actions VALUES (31, 1, '2026-12-25 11:16:23.471081+00', NULL, 'holds', 'QueueHeld', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (32, 1, '2026-12-25 11:16:23.479002+00', NULL, 'purges', 'PurgesFenced', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (47, 1, '2026-12-25 11:16:27.78848+00', '01a2acea-a029-7d62-815d-f3521818dbe5', 'queue-archived', 'JobArchived', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (51, 1, '2026-12-25 11:16:28.55838+00', '01a2acea-a399-7964-bcef-5ae000bb64ae', 'queue-failed', 'JobEdited', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (61, 1, '2026-12-25 11:16:31.137392+00', NULL, 'control', 'Paused', 'anonymous');
INSERT INTO jobledger_jobs_1.operator_actions VALUES (64, 1, '2026-12-25 11:16:32.185403+00', NULL, 'control', 'Paused', 'anonymous');


--
-- Data for Name: queues; Type: TABLE DATA; Schema: jobledger_jobs_1; Owner: -
--

INSERT INTO jobledger_jobs_1.queues VALUES ('blacklisted', 1, 1, 'the job''s node died # times while running it, the last time with no other job beside it', '2026-12-25 11:16:20.794545+00');
INSERT INTO jobledger_jobs_1.queues VALUES ('cold', 2, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('cold-unit', 1, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('PUMP-1', 2, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('held', 1, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('jobledger.retention', 2, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('succeeded', 1, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('archived', 1, 0, NULL, NULL);
INSERT INTO jobledger_jobs_1.queues VALUES ('failed', 3, 3, 'the part is missing', '2026-12-25 11:16:28.225215+00');
INSERT INTO jobledger_jobs_1.queues VALUES ('retrying', 2, 2, 'the part is missing', '2026-12-25 11:16:29.518105+00');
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
-- Name: job_origins job_origins_pkey; Type: CONSTRAINT; Schema: jobledger_jobs_1; Owner: -
--

ALTER TABLE ONLY jobledger_jobs_1.job_origins
    ADD CONSTRAINT job_origins_pkey PRIMARY KEY ("position");


--
-- Name: job_places job_places_pkey; Type: CONSTRAINT; Schema: jobledger_jobs_1; Owner: -
--

ALTER TABLE ONLY jobledger_jobs_1.job_places
    ADD CONSTRAINT job_places_pkey PRIMARY KEY (queue, "position");


--
-- Name: job_terms job_terms_pkey; Type: CONSTRAINT; Schema: jobledger_jobs_1; Owner: -
--

ALTER TABLE ONLY jobledger_jobs_1.job_terms
    ADD CONSTRAINT job_terms_pkey PRIMARY KEY (term, "position");


--
-- Name: jobs_finished jobs_finished_pkey; Type: CONSTRAINT; Schema: jobledger_jobs_1; Owner: -
--

ALTER TABLE ONLY jobledger_jobs_1.jobs_finished
    ADD CONSTRAINT jobs_finished_pkey PRIMARY KEY ("position");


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
-- Name: job_origins_created_at_position_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX job_origins_created_at_position_idx ON jobledger_jobs_1.job_origins USING btree (created_at, "position");


--
-- Name: job_origins_id_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX job_origins_id_idx ON jobledger_jobs_1.job_origins USING btree (id);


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
-- Name: jobs_finished_node_position_idx; Type: INDEX; Schema: jobledger_jobs_1; Owner: -
--

CREATE INDEX jobs_finished_node_position_idx ON jobledger_jobs_1.jobs_finished USING btree (node, "position");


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


