-- A job's first two attributes lie in its row of job_origins, and are indexed there. They are then neither in the
-- column attributes nor in job_terms, whose rows would be mostly headers. The upgrade from version 2 runs this file too.
-- Jobs from before that upgrade, and those whose attributes have been replaced, do not use these columns.
ALTER TABLE job_origins
    ADD COLUMN spelling1 integer,
    ADD COLUMN spelling2 integer,
    ADD COLUMN name1     text COLLATE "C",
    ADD COLUMN term1     text COLLATE "C",
    ADD COLUMN value1    text COLLATE "C", -- unless it is the same as the term
    ADD COLUMN name2     text COLLATE "C",
    ADD COLUMN term2     text COLLATE "C",
    ADD COLUMN value2    text COLLATE "C";
CREATE STATISTICS job_origins_values1 (dependencies, mcv) ON name1, term1, spelling1 FROM job_origins;
CREATE STATISTICS job_origins_values2 (dependencies, mcv) ON name2, term2, spelling2 FROM job_origins;

-- Unused columns show here as rows without a name. A WHERE would keep the planner from looking a job up in the indexes.
CREATE VIEW all_terms AS
SELECT position, spelling1 AS spelling, name1 AS name, term1 AS term FROM job_origins
UNION ALL
SELECT position, spelling2, name2, term2 FROM job_origins
UNION ALL
SELECT position, spelling, name, term FROM job_terms;

-- Stands for content_type; see query.UsualType.
ALTER TABLE job_origins ADD COLUMN usual_type smallint;
