-- Stores blobs of one piece each, which come in the order of their hashes. The job p_holders[n] holds the blob
-- number p_held[n]. It commits before it replies, so a frozen client keeps no blob locked.
CREATE PROCEDURE jobledger.put_blobs(p_hashes text[], p_data bytea[], p_compressed boolean[], p_holders uuid[], p_held integer[])
LANGUAGE plpgsql AS $$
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
    INSERT INTO jobledger.blobs (sha256, pieces) SELECT unnest(p_hashes), 1
    ON CONFLICT (sha256) DO UPDATE SET at = now();
    INSERT INTO jobledger.blob_pieces (sha256, piece, data, compressed) SELECT unnest(p_hashes), 0, unnest(p_data), unnest(p_compressed)
    ON CONFLICT DO NOTHING;
    INSERT INTO jobledger.blob_holders (job, sha256) SELECT unnest(p_holders), p_hashes[unnest(p_held)]
    ON CONFLICT DO NOTHING;
    COMMIT;
END $$;
