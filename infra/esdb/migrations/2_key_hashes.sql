-- breaks older releases
-- A key is known by the first 15 bytes of its SHA-256; see ledger.KeyHash.
ALTER TABLE jobledger.esdb_keys ALTER hash TYPE bytea USING substr(hash, 1, 15);
