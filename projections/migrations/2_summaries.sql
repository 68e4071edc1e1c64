-- As in the first version, but an attempt's error is given as its summary, since its whole text is content.
CREATE OR REPLACE VIEW jobledger.events AS
SELECT c.position, e.number::integer AS number, c.at, c.stream,
       CASE WHEN starts_with(c.stream, 'queue-') THEN substr(c.stream, 7) END AS queue,
       e.record ->> 'type' AS type, (e.record ->> 'v')::integer AS version, (e.record ->> 'job')::uuid AS job_id,
       e.record ->> 'actor' AS actor, e.record ->> 'reason' AS reason,
       (coalesce(e.record -> 'data', '{}') #- '{payload,text}' #- '{packet,text}' #- '{result,text}' #- '{log,text}') ||
       CASE WHEN e.record ->> 'type' IN ('JobFailed', 'JobReportedLate') AND e.record #>> '{data,error}' <> ''
            THEN jsonb_build_object('error', coalesce(e.record #>> '{data,summary}', 'the attempt failed'))
            ELSE '{}' END AS data
FROM jobledger.commits c,
     -- PostgreSQL's JSON cannot hold U+0000, which an event can.
     jsonb_array_elements((CASE WHEN strpos(c.events, E'\\u0000') = 0 THEN c.events
                                ELSE regexp_replace(c.events, E'(?<!\\\\)((?:\\\\\\\\)*)\\\\u0000', E'\\1\\\\ufffd', 'g') END)::jsonb)
     WITH ORDINALITY AS e (record, number);
