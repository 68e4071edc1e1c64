ALTER TABLE jobledger.refused_messages
	ADD COLUMN acknowledged boolean NOT NULL DEFAULT false, -- its sender takes it for delivered, so no limit may drop it
	ADD COLUMN original     text    NOT NULL DEFAULT '',    -- where its source has left it
	ADD COLUMN unread       boolean NOT NULL DEFAULT false; -- the payload is only there

-- Only these two ways in answer a sender with the refusal. A broker's topic may have any name.
UPDATE jobledger.refused_messages SET acknowledged = true WHERE source NOT IN ('http', 'graphql') OR sender LIKE 'source:%';

CREATE INDEX refused_messages_droppable ON jobledger.refused_messages (number) WHERE submitted OR NOT acknowledged;

-- An agent sends a large message in parts. They are deleted once it is a job, and stay as its payload if it is refused.
CREATE TABLE jobledger.upload_parts (
	upload  uuid        NOT NULL,
	start   bigint      NOT NULL,
	data    bytea       NOT NULL,
	sent_at timestamptz NOT NULL DEFAULT now(),
	PRIMARY KEY (upload, start)
);
ALTER TABLE jobledger.refused_messages ADD COLUMN upload uuid;
CREATE INDEX refused_messages_upload ON jobledger.refused_messages (upload) WHERE upload IS NOT NULL;

CREATE FUNCTION jobledger.delete_upload_parts() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
	DELETE FROM jobledger.upload_parts
	WHERE upload = OLD.upload AND NOT EXISTS (SELECT FROM jobledger.refused_messages WHERE upload = OLD.upload);
	RETURN NULL;
END $$;
CREATE TRIGGER delete_upload_parts AFTER DELETE ON jobledger.refused_messages
	FOR EACH ROW WHEN (OLD.upload IS NOT NULL) EXECUTE FUNCTION jobledger.delete_upload_parts();
