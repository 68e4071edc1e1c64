-- Whether a building generation still lacks what only its readers need.
ALTER TABLE jobledger.generations ADD COLUMN sketch boolean NOT NULL DEFAULT false;
