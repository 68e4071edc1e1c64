-- In format 1 a stall's cause was an error's whole text, which may quote a payload. Alerts that are
-- open keep their ids, and are resolved under words that say nothing. Messages that wait lose the text too.
UPDATE jobledger.alerts SET cause = 'a cause from before the upgrade (' || id || ')' WHERE kind = 'queues_stalled';
UPDATE jobledger.alert_messages
SET body = (body::jsonb || jsonb_build_object(
    'cause', 'a cause from before the upgrade',
    'text', 'Jobledger: an alert about stalled queues from before the upgrade is ' || (body::jsonb ->> 'status')))::text
WHERE body::jsonb ->> 'kind' = 'queues_stalled';
