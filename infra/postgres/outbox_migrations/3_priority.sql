ALTER TABLE jobledger.outbox ADD COLUMN priority text CHECK (priority IN ('high', 'normal', 'low'));

-- A function cannot gain an argument, and a second one of its name would make calls and grants ambiguous.
-- So the old functions step aside, and new ones take over their names, owners and grants.
ALTER FUNCTION jobledger.stage RENAME TO stage_format1;
ALTER FUNCTION jobledger.submit(text, bytea, text[], text, timestamptz, uuid[], text) RENAME TO submit_format1;
ALTER FUNCTION jobledger.submit(text, text, text[], text, timestamptz, uuid[], text) RENAME TO submit_format1;
ALTER FUNCTION jobledger.submit(text, jsonb, text[], text, timestamptz, uuid[], text) RENAME TO submit_format1;
ALTER FUNCTION jobledger.submit(text, json, text[], text, timestamptz, uuid[], text) RENAME TO submit_format1;

-- The one function that a caller needs a grant for. It cannot choose its actor, and sees no row.
CREATE FUNCTION jobledger.stage(
    p_type text, p_payload bytea, p_queues text[], p_key text, p_run_at timestamptz, p_depends_on uuid[], p_content_type text,
    p_priority text DEFAULT NULL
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

CREATE FUNCTION jobledger.submit(
    type text, payload bytea, queues text[] DEFAULT NULL, idempotency_key text DEFAULT NULL,
    run_at timestamptz DEFAULT NULL, depends_on uuid[] DEFAULT NULL, content_type text DEFAULT 'application/octet-stream',
    priority text DEFAULT NULL
) RETURNS uuid LANGUAGE sql
RETURN jobledger.stage(type, payload, queues, idempotency_key, run_at, depends_on, content_type, priority);

CREATE FUNCTION jobledger.submit(
    type text, payload text, queues text[] DEFAULT NULL, idempotency_key text DEFAULT NULL,
    run_at timestamptz DEFAULT NULL, depends_on uuid[] DEFAULT NULL, content_type text DEFAULT 'text/plain; charset=utf-8',
    priority text DEFAULT NULL
) RETURNS uuid LANGUAGE sql
RETURN jobledger.stage(type, convert_to(payload, 'UTF8'), queues, idempotency_key, run_at, depends_on, content_type, priority);

CREATE FUNCTION jobledger.submit(
    type text, payload jsonb, queues text[] DEFAULT NULL, idempotency_key text DEFAULT NULL,
    run_at timestamptz DEFAULT NULL, depends_on uuid[] DEFAULT NULL, content_type text DEFAULT 'application/json',
    priority text DEFAULT NULL
) RETURNS uuid LANGUAGE sql
RETURN jobledger.stage(type, convert_to(payload::text, 'UTF8'), queues, idempotency_key, run_at, depends_on, content_type, priority);

CREATE FUNCTION jobledger.submit(
    type text, payload json, queues text[] DEFAULT NULL, idempotency_key text DEFAULT NULL,
    run_at timestamptz DEFAULT NULL, depends_on uuid[] DEFAULT NULL, content_type text DEFAULT 'application/json',
    priority text DEFAULT NULL
) RETURNS uuid LANGUAGE sql
RETURN jobledger.stage(type, convert_to(payload::text, 'UTF8'), queues, idempotency_key, run_at, depends_on, content_type, priority);

DO $$
DECLARE
    f record;
    g record;
BEGIN
    FOR f IN
        SELECT successor.oid::regprocedure AS name, former.proowner::regrole AS owner,
               coalesce(former.proacl, acldefault('f', former.proowner)) AS grants
        FROM pg_proc former JOIN pg_proc successor
            ON former.proname = successor.proname || '_format1' AND former.pronamespace = successor.pronamespace
           AND former.proargtypes[1] = successor.proargtypes[1]
        WHERE former.pronamespace = 'jobledger'::regnamespace AND successor.proname IN ('stage', 'submit')
    LOOP
        EXECUTE format('ALTER FUNCTION %s OWNER TO %s', f.name, f.owner);
        -- Default privileges may have given the new function grants that the old one lacked.
        FOR g IN SELECT a.grantee FROM pg_proc p, aclexplode(coalesce(p.proacl, acldefault('f', p.proowner))) a WHERE p.oid = f.name LOOP
            EXECUTE format('REVOKE ALL ON FUNCTION %s FROM %s', f.name, CASE g.grantee WHEN 0 THEN 'PUBLIC' ELSE g.grantee::regrole::text END);
        END LOOP;
        FOR g IN SELECT grantee, is_grantable FROM aclexplode(f.grants) LOOP
            EXECUTE format('GRANT EXECUTE ON FUNCTION %s TO %s %s', f.name,
                CASE g.grantee WHEN 0 THEN 'PUBLIC' ELSE g.grantee::regrole::text END, CASE WHEN g.is_grantable THEN 'WITH GRANT OPTION' END);
        END LOOP;
    END LOOP;
END $$;

-- An old function stays if a user's view, rule or function is bound to it. It then has no rights of its own,
-- so that the grant on jobledger.stage remains the only one that counts.
CREATE OR REPLACE FUNCTION jobledger.stage_format1(
    p_type text, p_payload bytea, p_queues text[], p_key text, p_run_at timestamptz, p_depends_on uuid[], p_content_type text
) RETURNS uuid LANGUAGE sql SECURITY INVOKER
RETURN jobledger.stage(p_type, p_payload, p_queues, p_key, p_run_at, p_depends_on, p_content_type);
GRANT EXECUTE ON FUNCTION jobledger.stage_format1 TO PUBLIC;

DO $$
DECLARE
    former regprocedure;
BEGIN
    FOR former IN
        SELECT oid FROM pg_proc WHERE pronamespace = 'jobledger'::regnamespace AND proname IN ('submit_format1', 'stage_format1') ORDER BY proname DESC
    LOOP
        BEGIN
            EXECUTE format('DROP FUNCTION %s', former);
        EXCEPTION WHEN dependent_objects_still_exist THEN
            NULL;
        END;
    END LOOP;
END $$;
