-- A transaction of one job raises its marker by a plain statement, which costs half as much as raise_markers.
-- That statement calls these two only in the rare cases.

CREATE FUNCTION jobledger.prepare_commit(p_era bigint) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    PERFORM jobledger.require_era(p_era), jobledger.commit_durably();
    RETURN true;
END $$;

CREATE FUNCTION jobledger.refuse_fenced() RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the attempt was fenced: another node has taken its queue' USING ERRCODE = 'JL001';
END $$;
