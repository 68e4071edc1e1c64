-- breaks older releases
-- A key is known by the first 15 bytes of its SHA-256; see ledger.KeyHash.
ALTER TABLE jobledger.idempotency_keys ALTER hash TYPE bytea USING substr(hash, 1, 15);
