-- When a spool that does not hold the name last called by it.
ALTER TABLE jobledger.agents ADD COLUMN other_seen_at timestamptz;
