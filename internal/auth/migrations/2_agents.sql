-- The agents that a token with the role agent may speak for. None means the one of its own name.
ALTER TABLE jobledger.tokens ADD COLUMN agents text[];

-- A token that was not bound when it was made keeps its own name, and the agents that last called with it.
DO $$ BEGIN
	IF to_regclass('jobledger.agents') IS NOT NULL THEN
		UPDATE jobledger.tokens t
		SET agents = ARRAY(SELECT t.name UNION SELECT a.name FROM jobledger.agents a WHERE to_jsonb(a) ->> 'token' = t.name ORDER BY 1)
		WHERE role = 'agent';
	END IF;
END $$;
