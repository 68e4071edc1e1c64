-- breaks older releases
-- Nodes compress payloads and blobs themselves, so the server need not try. Rows that are there stay as they are.

-- After this position, a payload that begins with zstd's magic number is a frame. Up to it, every payload is plain.
-- A column of commits would lengthen the header of each row that has no payload by 8 bytes.
ALTER TABLE jobledger.identity ADD COLUMN plain_through bigint NOT NULL DEFAULT 0;
ALTER TABLE jobledger.commits ALTER COLUMN payload SET STORAGE EXTERNAL;
UPDATE jobledger.identity SET plain_through = jobledger.head();

ALTER TABLE jobledger.blob_pieces
    ADD COLUMN compressed boolean NOT NULL DEFAULT false, -- data is a zstd frame
    ALTER COLUMN data SET STORAGE EXTERNAL;
