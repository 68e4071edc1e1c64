CREATE TABLE jobledger.refused_messages (
	id           uuid        PRIMARY KEY,
	number       bigint      GENERATED ALWAYS AS IDENTITY UNIQUE,
	digest       bytea       NOT NULL, -- of all but the reason
	refused_at   timestamptz NOT NULL DEFAULT now(),
	times        bigint      NOT NULL DEFAULT 1,
	type         text        NOT NULL,
	queues       text[]      NOT NULL,
	depends_on   uuid[]      NOT NULL,
	run_at       timestamptz,
	key          text        NOT NULL,
	sender       text        NOT NULL,
	source       text        NOT NULL,
	content_type text        NOT NULL,
	reason       text        NOT NULL,
	size         bigint      NOT NULL,
	payload      bytea       NOT NULL,
	claim        bytea,  -- the digest of the one version that is being, or was, submitted
	submitted    boolean     NOT NULL DEFAULT false
);
CREATE UNIQUE INDEX refused_messages_once ON jobledger.refused_messages (digest) WHERE NOT submitted;

-- One row. Locking it puts all additions in one order.
CREATE TABLE jobledger.refused_totals (
	one     boolean PRIMARY KEY DEFAULT true CHECK (one),
	dropped bigint  NOT NULL DEFAULT 0
);
INSERT INTO jobledger.refused_totals DEFAULT VALUES;
