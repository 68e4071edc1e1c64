-- Each agent that has ever called, and what it last said of itself.
CREATE TABLE jobledger.agents (
    name    text        PRIMARY KEY,
    spool   text,                 -- the one that is handed its jobs; none after they were taken back
    backlog jsonb       NOT NULL,
    seen_at timestamptz NOT NULL
) WITH (fillfactor = 20);
