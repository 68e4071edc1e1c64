-- The reason in Jobledger's own words, for those who may not read payloads. Empty if it is not known.
ALTER TABLE jobledger.refused_messages ADD COLUMN summary text NOT NULL DEFAULT '';
