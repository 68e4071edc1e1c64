-- breaks older releases
-- Large parts stay where they are when their seal closes, so that their bytes are written once. A closed seal's
-- entries are its parts in order, and then seals.entries. The parts of the open seal have the number -1.
ALTER TABLE jobledger.seal_parts
    ADD COLUMN seal bigint NOT NULL DEFAULT -1,
    DROP CONSTRAINT seal_parts_pkey,
    ADD PRIMARY KEY (seal, start);
