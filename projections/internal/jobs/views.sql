-- The upgrade from version 1 runs this file too, so new columns come last.

-- payload_size is NULL for a finished job that was never edited, whose size is in job_origins.
CREATE OR REPLACE VIEW job_states AS
SELECT position, last_position, log_position, edited_position, payload_size, started_at, attempt, uncounted, edits,
       state, node, error, trail, finished_at, cause, detail, error_text, sent_position, NULL::integer AS follow_ups, NULL::text AS ignored
FROM jobs_unfinished
UNION ALL
SELECT position, last_position, coalesce(log_position, 0), coalesce(edited_position, 0), payload_size, started_at,
       attempt, coalesce(uncounted, 0), coalesce(edits, 0), state, node, error,
       coalesce(trail, array_remove(ARRAY[position, second_position, third_position, nullif(last_position, position)], NULL)),
       finished_at, NULL::text COLLATE "C", NULL::text, error_text, sent_position, follow_ups, ignored
FROM jobs_finished;
