-- What each node last said of each of its channels. It holds only while the run's lease does.
CREATE TABLE jobledger.channels (
	kind             text        NOT NULL,
	name             text        NOT NULL,
	node             text        NOT NULL,
	run              text        NOT NULL DEFAULT '',
	address          text        NOT NULL,
	job_type         text        NOT NULL,
	health           text        NOT NULL,
	last_error       text        NOT NULL DEFAULT '',
	last_error_at    timestamptz,
	last_activity_at timestamptz,
	reported_at      timestamptz NOT NULL DEFAULT now(),
	PRIMARY KEY (kind, name, node)
);
