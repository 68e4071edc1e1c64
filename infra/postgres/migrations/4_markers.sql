-- Per stream, the latest attempt whose transaction was committed or fenced.
CREATE TABLE jobledger.markers (
    stream     text    COLLATE "C" PRIMARY KEY,
    started_at bigint  NOT NULL, -- the position of the attempt's JobStarted
    job        uuid    NOT NULL,
    committed  boolean NOT NULL,
    result     text
) WITH (fillfactor = 80);

-- Runs last in a job's transaction, and aborts it if a marker is already at or past its attempt.
CREATE FUNCTION jobledger.raise_markers(p_streams text[], p_started bigint[], p_jobs uuid[], p_results text[])
RETURNS void LANGUAGE plpgsql AS $$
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
