-- Nothing here is trusted: whoever reads it checks it against signatures made outside the database.

-- One row: the latest signed state.
CREATE TABLE jobledger.seal_head (
    one  boolean PRIMARY KEY DEFAULT true CHECK (one),
    note text    NOT NULL
) WITH (fillfactor = 10);

-- The closed seals, each over a run of commits.
CREATE TABLE jobledger.seals (
    number  bigint PRIMARY KEY, -- from 0
    root    bytea  NOT NULL,
    note    text   NOT NULL,    -- signs this seal alone, so that a difference can be placed
    entries bytea  NOT NULL     -- position, fingerprint and stream of each commit
);
ALTER TABLE jobledger.seals ALTER entries SET STORAGE EXTERNAL; -- hashes do not compress

-- The entries of the seal that is still open, in the pieces in which they came.
CREATE TABLE jobledger.seal_parts (
    start   integer PRIMARY KEY, -- in bytes
    entries bytea   NOT NULL
);
ALTER TABLE jobledger.seal_parts ALTER entries SET STORAGE EXTERNAL;

-- Each key's handover to the next.
CREATE TABLE jobledger.seal_handovers (
    number integer PRIMARY KEY, -- from 1
    note   text    NOT NULL
);

-- Why nodes do not seal.
CREATE TABLE jobledger.seal_refusals (
    node   text PRIMARY KEY,
    reason text NOT NULL
);
