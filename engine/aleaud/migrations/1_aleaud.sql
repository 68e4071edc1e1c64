-- How far the ledger has been read. Every writer of the other tables locks this row first.
CREATE TABLE jobledger.aleaud_cursor (
	only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
	position bigint  NOT NULL
);

-- An arrival is the jobs that were made of one IDoc, or the one job of a packet that was not split.
CREATE TABLE jobledger.aleaud_arrivals (
	first_job  uuid        PRIMARY KEY,
	jobs       integer     NOT NULL,
	seen       integer     NOT NULL, -- how many of them have been read in the ledger
	changed_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON jobledger.aleaud_arrivals (changed_at);

-- Those jobs, with all their follow-ups and copies.
CREATE TABLE jobledger.aleaud_jobs (
	id        uuid     PRIMARY KEY,
	first_job uuid     NOT NULL REFERENCES jobledger.aleaud_arrivals ON DELETE CASCADE,
	original  uuid     NOT NULL, -- itself, unless it is a copy
	parent    uuid     NOT NULL, -- of the original; zero if it has none
	since     bigint   NOT NULL, -- the position of the commit that first named it
	standing  smallint NOT NULL,
	ignored   boolean  NOT NULL,
	replaced  boolean  NOT NULL,
	already_made text[],         -- of a copy: the types of the follow-ups that it leaves out
	type      text     NOT NULL,
	state     text     NOT NULL,
	detail    text     NOT NULL  -- the job as JSON, while it is unfinished
);
CREATE INDEX ON jobledger.aleaud_jobs (first_job, standing);

-- The latest IDoc of each number, and what SAP has been told about it.
CREATE TABLE jobledger.aleaud_idocs (
	job_type  text     COLLATE "C" NOT NULL,
	identity  text     COLLATE "C" NOT NULL,
	first_job uuid     NOT NULL REFERENCES jobledger.aleaud_arrivals ON DELETE CASCADE,
	idoc      jsonb    NOT NULL,
	told      smallint NOT NULL DEFAULT 0,
	due       boolean  NOT NULL DEFAULT true, -- its status may differ from that
	PRIMARY KEY (job_type, identity)
);
CREATE INDEX ON jobledger.aleaud_idocs (first_job);
CREATE INDEX ON jobledger.aleaud_idocs (job_type, identity) WHERE due;

-- Documents that are not yet known to be jobs.
CREATE TABLE jobledger.aleaud_documents (
	number   bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
	key      uuid   NOT NULL,
	job_type text   NOT NULL, -- whose IDocs it confirms
	sender   text   NOT NULL,
	document bytea  NOT NULL
);
