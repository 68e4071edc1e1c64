-- require_era and raise_markers for a transaction of one job. Without arrays and further calls it takes half the time.
CREATE FUNCTION jobledger.raise_marker(p_era bigint, p_stream text, p_started bigint, p_job uuid, p_result text)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF p_era <> jobledger.server() OR current_setting('synchronous_commit') <> 'on' THEN
        PERFORM jobledger.require_era(p_era), jobledger.commit_durably();
    END IF;
    INSERT INTO jobledger.markers AS m (stream, started_at, job, committed, result) VALUES (p_stream, p_started, p_job, true, p_result)
    ON CONFLICT (stream) DO UPDATE
        SET started_at = excluded.started_at, job = excluded.job, committed = true, result = excluded.result
        WHERE m.started_at < excluded.started_at;
    IF NOT FOUND THEN
        RAISE EXCEPTION 'the attempt was fenced: another node has taken its queue' USING ERRCODE = 'JL001';
    END IF;
END $$;
