-- Which fields each message of a material named, without their values. It tells what an overtaken IDoc may still set.
CREATE TABLE jobledger.material_messages (
    number    text COLLATE "C" NOT NULL,
    revision  bigint  NOT NULL,
    sender    text    NOT NULL,
    serial    text    NOT NULL, -- empty unless it is a time
    fields    text[]  NOT NULL, -- of type, baseUnit and markedForDeletion
    languages text[]  NOT NULL, -- those that it gave a text, in its order
    removed   text[]  NOT NULL, -- those that it removed
    -- The row stands for all of a sender's messages up to the revision, which came before this table.
    assumed   boolean NOT NULL DEFAULT false,
    PRIMARY KEY (number, revision, sender)
);

INSERT INTO jobledger.material_messages
SELECT number, revision, s.key, s.value,
       array_remove(ARRAY[CASE WHEN type <> '' THEN 'type' END, CASE WHEN base_unit <> '' THEN 'baseUnit' END, 'markedForDeletion'], NULL),
       languages, '{}', true
FROM jobledger.materials, jsonb_each_text(serials) s;

-- A material that is deleted by hand begins anew. A foreign key would cost every message a look-up.
CREATE FUNCTION jobledger.forget_material_messages() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'TRUNCATE' THEN
        TRUNCATE jobledger.material_messages;
    ELSE
        DELETE FROM jobledger.material_messages WHERE number = OLD.number;
    END IF;
    RETURN NULL;
END $$;
CREATE TRIGGER forget_messages AFTER DELETE ON jobledger.materials FOR EACH ROW EXECUTE FUNCTION jobledger.forget_material_messages();
CREATE TRIGGER forget_all_messages AFTER TRUNCATE ON jobledger.materials EXECUTE FUNCTION jobledger.forget_material_messages();
