ALTER TABLE jobledger.refused_messages
	ADD COLUMN default_queue text   NOT NULL DEFAULT '', -- its source's shared queue
	ADD COLUMN malformed     text[] NOT NULL DEFAULT '{}'; -- the parameters that could not be read

-- Format 1 kept only the first fault, and did not read the parameters that came after it.
UPDATE jobledger.refused_messages SET malformed = CASE
	WHEN reason LIKE 'depends\_on is %' THEN '{depends_on}'
	WHEN reason ~ '^(job [^:]*: )?run_at (is|lies) ' THEN '{run_at}'
	ELSE '{unknown}' END::text[]
WHERE reason ~ '^(depends_on is |(job [^:]*: )?run_at (is|lies) |there is no parameter "(?!sap-)|the URL''s parameters cannot be read)';
