-- Who made and revoked a token, and why. The row keeps that until the ledger has it, and unrecorded says that it does not yet.
-- The tokens that exist already have no maker, and so get no TokenCreated.
ALTER TABLE jobledger.tokens
	ADD COLUMN created_by    text,
	ADD COLUMN create_reason text    NOT NULL DEFAULT '',
	ADD COLUMN revoked_by    text,
	ADD COLUMN revoke_reason text    NOT NULL DEFAULT '',
	ADD COLUMN unrecorded    boolean NOT NULL DEFAULT false;
ALTER TABLE jobledger.tokens
	ALTER COLUMN created_by SET DEFAULT 'sql:' || session_user,
	ALTER COLUMN unrecorded SET DEFAULT true;
