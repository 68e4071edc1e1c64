-- The name of the token with which the agent's spool last called.
ALTER TABLE jobledger.agents ADD COLUMN token text;
