package jobs

import "github.com/jobledger/jobledger/projections/query"

// jobsView has one row per job, for people and their tools. Upgrades run it too, so new columns come last.
var jobsView = `
	CREATE OR REPLACE VIEW jobs AS
	SELECT o.id, position, o.type, o.queue, coalesce(o.queues, ARRAY[o.queue]) COLLATE "C" AS queues, s.state,
	       s.attempt - s.uncounted AS attempts, s.node, s.error, s.cause, o.created_at, s.started_at, s.finished_at,
	       o.actor, o.source, ` + query.ContentTypeSQL() + ` AS content_type,
	       coalesce(s.payload_size, o.payload_size) AS payload_size, s.edits + 1 AS payload_version,
	       ` + query.AttributesColumn + `, l.parent, l.origin, coalesce(l.depth, 0) AS depth, l.copy_of, s.ignored, o.more_values, o.truncated,
	       CASE o.priority WHEN 1 THEN 'low' WHEN 3 THEN 'high' ELSE 'normal' END AS priority
	FROM job_origins o JOIN job_states s USING (position) LEFT JOIN job_links l USING (position);`
