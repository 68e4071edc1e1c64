-- A domain.Priority, or NULL if none was given. The upgrade from version 1, whose jobs have none, runs this file too.
ALTER TABLE job_origins ADD COLUMN priority smallint;
ALTER TABLE jobs_unfinished ADD COLUMN priority smallint;
