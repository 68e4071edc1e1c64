-- breaks older releases

-- Names this run of this server, and this copy of the tables. A restart, a failover and a restore each change it.
CREATE FUNCTION jobledger.server() RETURNS bigint LANGUAGE sql STABLE AS $$
    SELECT (date_part('epoch', pg_postmaster_start_time()) * 1000000)::bigint + 'jobledger.identity'::regclass::oid::bigint
$$;

-- The server's timeline, which rises when a standby is promoted. Null if the server does not tell.
CREATE FUNCTION jobledger.timeline() RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    RETURN left(pg_walfile_name(pg_current_wal_lsn()), 8);
EXCEPTION WHEN feature_not_supported OR syntax_error_or_access_rule_violation OR object_not_in_prerequisite_state THEN
    RETURN NULL;
END $$;

-- An era is the stretch of the log that one server wrote. Within it the log only grows, so an
-- era and a position name one history, however the log has forked and grown since.
CREATE TABLE jobledger.eras (
    id       bigint      PRIMARY KEY, -- jobledger.server() of its server
    number   integer     NOT NULL UNIQUE,
    since    bigint      NOT NULL,    -- the head when it began, and so the end of the era before
    timeline text,
    began_at timestamptz NOT NULL DEFAULT clock_timestamp()
);

ALTER TABLE jobledger.identity
    ADD COLUMN era          bigint NOT NULL DEFAULT 0, -- the latest
    ADD COLUMN era_since    bigint NOT NULL DEFAULT 0,
    ADD COLUMN recovered_at timestamptz;               -- whatever was lost before this has been recorded
-- Nobody knows which servers wrote a ledger that is already there, so that is era 0.
UPDATE jobledger.identity SET era = jobledger.server() WHERE kind IS NULL;
INSERT INTO jobledger.eras (id, number, since, timeline) SELECT era, 1, 0, jobledger.timeline() FROM jobledger.identity;

-- Commits that some process had seen and the log no longer has. Work stops while there is a row.
CREATE TABLE jobledger.losses (
    era          bigint PRIMARY KEY,
    lost_after   bigint NOT NULL,
    lost_through bigint NOT NULL,
    last_at      timestamptz -- the time of the last lost commit
);

-- The end of the log. As in jobledger.head(), the plan must suit a full table.
CREATE FUNCTION jobledger.tip(OUT era bigint, OUT since bigint, OUT head bigint, OUT at timestamptz, OUT stopped boolean)
LANGUAGE plpgsql STABLE SET enable_seqscan = off SET enable_sort = off SET jit = off AS $$
BEGIN
    SELECT i.era, i.era_since, greatest(last.position, i.purged_at), last.at, EXISTS (SELECT FROM jobledger.losses)
    INTO era, since, head, at, stopped
    FROM jobledger.identity i LEFT JOIN (SELECT c.position, c.at FROM jobledger.commits c ORDER BY c.position DESC LIMIT 1) last ON true
    WHERE i.one;
END $$;

CREATE OR REPLACE FUNCTION jobledger.lease_view() RETURNS jsonb LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (
        SELECT jsonb_build_object('Now', clock_timestamp(), 'Leader', leader, 'Term', term, 'Head', tip.head, 'Tip', to_jsonb(tip), 'Leases', (
            SELECT jsonb_agg(holder || jsonb_build_object(
                'Alive', alive AND expires_at > now(), 'StartedAt', started_at, 'RenewedAt', renewed_at)
                ORDER BY holder ->> 'node', started_at)
            FROM jobledger.leases))
        FROM jobledger.election, jobledger.tip() tip);
END $$;

-- Refuses a write by a process that has yet to compare what it knows with this server. Null passes.
CREATE FUNCTION jobledger.require_era(p_era bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF p_era <> jobledger.server() THEN
        RAISE EXCEPTION 'the server has changed since this process last looked at the ledger' USING ERRCODE = 'JL002';
    END IF;
END $$;

-- Begins this server's era, unless that has been done. After a promotion it leaves a gap, since
-- the old primary may have given out positions that the standby never heard of.
CREATE FUNCTION jobledger.begin_era(p_gap bigint) RETURNS void LANGUAGE plpgsql AS $$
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

-- Compares what a process knows with this server, and notes a loss in the same transaction.
-- p_known is a row of jobledger.tip() that the process has seen, and p_writes its latest writes outside the log.
-- With p_gap the process is about to write, so this server's era begins if nothing is missing.
CREATE PROCEDURE jobledger.reconcile(p_known jsonb, p_writes jsonb, p_gap bigint, INOUT o_verdict jsonb DEFAULT NULL)
LANGUAGE plpgsql AS $$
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

-- Leaves the positions up to p_position unused, for a loss that is being recorded.
CREATE PROCEDURE jobledger.skip_to(p_position bigint) LANGUAGE plpgsql AS $$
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

DROP PROCEDURE jobledger.append;

-- A procedure, because it can commit before it replies: the lock is never held
-- while the server waits for a client. With a hint, other processes are told now.
CREATE PROCEDURE jobledger.append(
    p_era bigint, p_appender uuid, p_number bigint, p_known bigint,
    p_calls integer[], p_ids uuid[], p_streams text[], p_slots smallint[], p_submissions boolean[],
    p_afters bigint[], p_events text[], p_payloads bytea[],
    k_calls integer[], k_entries integer[], k_hashes bytea[], k_digests text[], k_jobs uuid[],
    p_hint text,
    INOUT o_head bigint DEFAULT NULL, INOUT o_at timestamptz DEFAULT NULL, INOUT o_refused jsonb DEFAULT NULL
) LANGUAGE plpgsql AS $$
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

-- Tries to write a megabyte to each tablespace of the schema, and takes it back.
CREATE FUNCTION jobledger.has_room() RETURNS boolean LANGUAGE plpgsql
SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET default_tablespace = '' AS $$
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
