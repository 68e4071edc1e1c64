-- Submissions from callers' transactions, until the relay has made them jobs.
-- The numbers are in the order of insertion, not of commit, so nothing may follow them.
CREATE TABLE jobledger.outbox (
    number       bigint      GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    staged_at    timestamptz NOT NULL DEFAULT clock_timestamp(),
    ids          uuid[]      NOT NULL CHECK (ids[1] IS NOT NULL AND array_position(ids, NULL) IS NULL),
    actor        text        NOT NULL,
    type         text        NOT NULL,
    content_type text        NOT NULL,
    queues       text[]      NOT NULL CHECK (array_position(queues, NULL) IS NULL),
    depends_on   uuid[]      NOT NULL CHECK (array_position(depends_on, NULL) IS NULL),
    run_at       timestamptz          CHECK (isfinite(run_at)),
    key          text        NOT NULL,
    payload      bytea       NOT NULL,
    parts        bytea -- JSON: what a Go client's job type read in the payload
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);

-- Transactions that notify commit one at a time. So of those that commit together only one
-- does, and the relay looks again a few times after each call. Losing a call costs only time.
CREATE FUNCTION jobledger.wake_outbox() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF current_setting('jobledger.notify', true) IS DISTINCT FROM 'off'
       AND pg_try_advisory_xact_lock(hashtext('jobledger'), hashtext('outbox')) THEN
        PERFORM pg_notify('jobledger_outbox', '');
    END IF;
    RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER wake AFTER INSERT ON jobledger.outbox DEFERRABLE INITIALLY DEFERRED
    FOR EACH ROW EXECUTE FUNCTION jobledger.wake_outbox();

-- The one function that a caller needs a grant for. It cannot choose its actor, and sees no row.
CREATE FUNCTION jobledger.stage(
    p_type text, p_payload bytea, p_queues text[], p_key text, p_run_at timestamptz, p_depends_on uuid[], p_content_type text
) RETURNS uuid LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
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
REVOKE ALL ON FUNCTION jobledger.stage FROM PUBLIC;

CREATE FUNCTION jobledger.submit(
    type text, payload bytea, queues text[] DEFAULT NULL, idempotency_key text DEFAULT NULL,
    run_at timestamptz DEFAULT NULL, depends_on uuid[] DEFAULT NULL, content_type text DEFAULT 'application/octet-stream'
) RETURNS uuid LANGUAGE sql
RETURN jobledger.stage(type, payload, queues, idempotency_key, run_at, depends_on, content_type);

CREATE FUNCTION jobledger.submit(
    type text, payload text, queues text[] DEFAULT NULL, idempotency_key text DEFAULT NULL,
    run_at timestamptz DEFAULT NULL, depends_on uuid[] DEFAULT NULL, content_type text DEFAULT 'text/plain; charset=utf-8'
) RETURNS uuid LANGUAGE sql
RETURN jobledger.stage(type, convert_to(payload, 'UTF8'), queues, idempotency_key, run_at, depends_on, content_type);

CREATE FUNCTION jobledger.submit(
    type text, payload jsonb, queues text[] DEFAULT NULL, idempotency_key text DEFAULT NULL,
    run_at timestamptz DEFAULT NULL, depends_on uuid[] DEFAULT NULL, content_type text DEFAULT 'application/json'
) RETURNS uuid LANGUAGE sql
RETURN jobledger.stage(type, convert_to(payload::text, 'UTF8'), queues, idempotency_key, run_at, depends_on, content_type);

CREATE FUNCTION jobledger.submit(
    type text, payload json, queues text[] DEFAULT NULL, idempotency_key text DEFAULT NULL,
    run_at timestamptz DEFAULT NULL, depends_on uuid[] DEFAULT NULL, content_type text DEFAULT 'application/json'
) RETURNS uuid LANGUAGE sql
RETURN jobledger.stage(type, convert_to(payload::text, 'UTF8'), queues, idempotency_key, run_at, depends_on, content_type);
