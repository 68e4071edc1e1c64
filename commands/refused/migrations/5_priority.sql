ALTER TABLE jobledger.refused_messages ADD COLUMN priority smallint NOT NULL DEFAULT 0; -- a domain.Priority
