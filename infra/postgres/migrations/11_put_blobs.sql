-- Stores blobs of one piece each, which come in the order of their hashes. The job p_holders[n] holds the blob
-- at the place p_held[n]. It commits before it replies, so a frozen client keeps no blob locked.
CREATE PROCEDURE jobledger.put_blobs(p_hashes text[], p_data bytea[], p_compressed boolean[], p_holders uuid[], p_held integer[])
LANGUAGE plpgsql AS $$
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
