-- Positions only rise, so a page of their index needs no room for later entries.
ALTER INDEX jobledger.commits_pkey SET (fillfactor = 100);
