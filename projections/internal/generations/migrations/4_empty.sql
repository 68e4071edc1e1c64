-- Whether the generation's tables had no row at its checkpoint. Tables that are empty after
-- a restore can then be told from tables whose rows were left out of the dump.
ALTER TABLE jobledger.generations ADD COLUMN known_empty boolean NOT NULL DEFAULT false;

CREATE FUNCTION jobledger.has_rows(schema text) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    relation regclass;
    any_row  boolean;
BEGIN
    FOR relation IN
        SELECT oid FROM pg_catalog.pg_class
        WHERE relnamespace = to_regnamespace(schema) AND (relkind = 'r' OR relkind = 'm' AND relispopulated)
    LOOP
        EXECUTE format('SELECT EXISTS (SELECT FROM %s)', relation) INTO any_row;
        IF any_row THEN
            RETURN true;
        END IF;
    END LOOP;
    RETURN false;
END $$;
