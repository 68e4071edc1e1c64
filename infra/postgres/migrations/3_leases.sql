CREATE TABLE jobledger.leases (
    run        text        PRIMARY KEY,
    holder     jsonb       NOT NULL,
    alive      boolean     NOT NULL DEFAULT true,
    length     interval    NOT NULL,
    started_at timestamptz NOT NULL,
    renewed_at timestamptz NOT NULL,
    expires_at timestamptz NOT NULL
) WITH (fillfactor = 20);

-- One row. Locking it puts all renewals in one order.
CREATE TABLE jobledger.election (
    one        boolean     PRIMARY KEY DEFAULT true CHECK (one),
    leader     text,
    term       bigint      NOT NULL DEFAULT 0,
    renewed_at timestamptz NOT NULL DEFAULT now() -- by anyone
) WITH (fillfactor = 20);
INSERT INTO jobledger.election DEFAULT VALUES;

CREATE FUNCTION jobledger.lease_view() RETURNS jsonb LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (
        SELECT jsonb_build_object('Now', clock_timestamp(), 'Leader', leader, 'Term', term, 'Head', jobledger.head(), 'Leases', (
            SELECT jsonb_agg(holder || jsonb_build_object(
                'Alive', alive AND expires_at > now(), 'StartedAt', started_at, 'RenewedAt', renewed_at)
                ORDER BY holder ->> 'node', started_at)
            FROM jobledger.leases))
        FROM jobledger.election);
END $$;

-- Renewals are most of what an idle cluster does, so the usual one skips the statements that would find nothing.
-- A procedure, so that a client which freezes cannot keep the election's lock.
CREATE PROCEDURE jobledger.renew_lease(p_holder jsonb, p_length interval, p_first boolean, INOUT o_view jsonb DEFAULT NULL)
LANGUAGE plpgsql AS $$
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
