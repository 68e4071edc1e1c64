-- The agent's sources, as they were at seen_at.
ALTER TABLE jobledger.agents ADD COLUMN channels jsonb;
