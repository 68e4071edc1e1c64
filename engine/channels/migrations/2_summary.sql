-- last_error may quote a message or a reply. This says the same in Jobledger's own words.
ALTER TABLE jobledger.channels ADD COLUMN error_summary text NOT NULL DEFAULT '';
UPDATE jobledger.channels SET error_summary = 'the channel reported an error' WHERE last_error <> '';
