-- breaks older releases
-- A material's messages mostly differ only in their SERIAL, so a row now holds those of up to 16 revisions.
-- The old columns are its first message. The column later has a comma and a JSON array for each further one:
-- [serial] if that is all in which it differs from the first, and otherwise
-- [serial, sender, sets_type, sets_unit, sets_deletion, languages, removed].
ALTER TABLE jobledger.material_messages
    ADD COLUMN part  integer, -- revision / 16; NULL in older rows, which take no further messages
    ADD COLUMN later text NOT NULL DEFAULT '';
CREATE UNIQUE INDEX material_messages_by_part ON jobledger.material_messages (number, part);
DROP INDEX jobledger.material_messages_by_number;
