-- breaks older releases
-- The task delete moves old seals' entries to cold storage. Such a seal names its file, and has neither entries nor parts.
ALTER TABLE jobledger.seals ADD COLUMN file_sha256 bytea, ADD COLUMN file_size bigint;
