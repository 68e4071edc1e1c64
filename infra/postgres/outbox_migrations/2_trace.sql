-- The W3C trace context of a submission. A caller of jobledger.submit gives it with SET LOCAL. The relay checks it.
ALTER TABLE jobledger.outbox
    ADD COLUMN traceparent text DEFAULT left(nullif(current_setting('jobledger.traceparent', true), ''), 512),
    ADD COLUMN tracestate  text DEFAULT left(nullif(current_setting('jobledger.tracestate', true), ''), 16384);
