-- One row: who holds and who wants the resources. It is replaced whole, on condition of its version.
CREATE TABLE jobledger.permits (
    one     boolean PRIMARY KEY DEFAULT true CHECK (one),
    version bigint  NOT NULL DEFAULT 0,
    book    json    NOT NULL DEFAULT '{}'
) WITH (fillfactor = 20);
INSERT INTO jobledger.permits DEFAULT VALUES;

-- A procedure, so that a client which freezes cannot keep the row's lock.
CREATE PROCEDURE jobledger.save_permits(p_book json, p_version bigint, INOUT o_saved boolean DEFAULT NULL)
LANGUAGE plpgsql AS $$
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
