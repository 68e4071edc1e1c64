-- A revoked token keeps its row, so that its name is never given to another holder.
CREATE TABLE jobledger.tokens (
	name       text        PRIMARY KEY,
	hash       bytea       NOT NULL UNIQUE,
	role       text        NOT NULL,
	types      text[]      NOT NULL,
	created_at timestamptz NOT NULL DEFAULT now(),
	revoked_at timestamptz
);
CREATE UNIQUE INDEX tokens_name_in_any_case ON jobledger.tokens (lower(name));
