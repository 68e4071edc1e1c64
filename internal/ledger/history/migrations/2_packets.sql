-- One row per packet that a JobsPurged dropped. The jobs of that type which were created before it have no packet.
CREATE TABLE jobledger.dropped_packets (
    sha256   text   COLLATE "C" NOT NULL,
    job_type text   COLLATE "C" NOT NULL,
    event    bigint NOT NULL, -- the position of the latest such purge
    PRIMARY KEY (sha256, job_type)
);

-- Purges of format 1 dropped no packets. A packet's jobs are created side by side, so where one
-- was forgotten and another stays, one that stays stands next to a forgotten one. The task delete looks at these.
CREATE TABLE jobledger.packet_suspects (position bigint PRIMARY KEY);
INSERT INTO jobledger.packet_suspects
SELECT position + step FROM jobledger.cold_commits, (VALUES (-1), (1)) AS steps (step) WHERE start IS NULL AND job IS NOT NULL
EXCEPT
SELECT position FROM jobledger.cold_commits WHERE start IS NULL;
