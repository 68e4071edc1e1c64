-- Recovery counts from the first look that missed a cause. Time in which nobody looked proves nothing.
ALTER TABLE jobledger.alerts DROP COLUMN seen_at, ADD COLUMN gone_at timestamptz;
