-- One row per event in the live log, for people and their tools. The text of payloads,
-- results and logs is left out, as it is for the role viewer.
CREATE VIEW jobledger.events AS
SELECT c.position, e.number::integer AS number, c.at, c.stream,
       CASE WHEN starts_with(c.stream, 'queue-') THEN substr(c.stream, 7) END AS queue,
       e.record ->> 'type' AS type, (e.record ->> 'v')::integer AS version, (e.record ->> 'job')::uuid AS job_id,
       e.record ->> 'actor' AS actor, e.record ->> 'reason' AS reason,
       coalesce(e.record -> 'data', '{}') #- '{payload,text}' #- '{packet,text}' #- '{result,text}' #- '{log,text}' AS data
FROM jobledger.commits c,
     -- PostgreSQL's JSON cannot hold U+0000, which an event can.
     jsonb_array_elements((CASE WHEN strpos(c.events, E'\\u0000') = 0 THEN c.events
                                ELSE regexp_replace(c.events, E'(?<!\\\\)((?:\\\\\\\\)*)\\\\u0000', E'\\1\\\\ufffd', 'g') END)::jsonb)
     WITH ORDINALITY AS e (record, number);
