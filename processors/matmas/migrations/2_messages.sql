-- Which fields each message of a material named, without their values. It tells what an overtaken IDoc may still set.
CREATE TABLE jobledger.material_messages (
    revision      bigint  NOT NULL,
    -- The row stands for all of a sender's messages up to the revision, which came before this table.
    assumed       boolean NOT NULL DEFAULT false,
    sets_type     boolean NOT NULL,
    sets_unit     boolean NOT NULL,
    sets_deletion boolean NOT NULL,
    number        text    COLLATE "C" NOT NULL,
    sender        text    NOT NULL,
    serial        text    NOT NULL, -- empty unless it is a time
    languages     jsonb   NOT NULL, -- those that it gave a text, in its order. A short array takes twice the room.
    removed       jsonb   NOT NULL  -- those that it removed
);
-- Rows are added under their material's lock and read all together. This index has a quarter of the size of a primary key.
CREATE INDEX material_messages_by_number ON jobledger.material_messages (number);
ALTER TABLE jobledger.material_messages REPLICA IDENTITY FULL;

INSERT INTO jobledger.material_messages
SELECT revision, true, type <> '', base_unit <> '', true, number, s.key, s.value, to_jsonb(languages), '[]'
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
