-- Payloads, results and logs that are too large for a commit, in pieces so that they stream.
CREATE TABLE jobledger.blobs (
    sha256 text        COLLATE "C" PRIMARY KEY,
    pieces integer     NOT NULL DEFAULT 0,
    at     timestamptz NOT NULL DEFAULT now() -- when it last gained a holder
);

CREATE TABLE jobledger.blob_pieces (
    sha256 text    COLLATE "C" NOT NULL REFERENCES jobledger.blobs ON DELETE CASCADE,
    piece  integer NOT NULL,
    data   bytea   NOT NULL,
    PRIMARY KEY (sha256, piece)
);

CREATE TABLE jobledger.blob_holders (
    job    uuid NOT NULL,
    sha256 text COLLATE "C" NOT NULL REFERENCES jobledger.blobs,
    PRIMARY KEY (job, sha256)
);
CREATE INDEX blob_holders_by_blob ON jobledger.blob_holders (sha256);
