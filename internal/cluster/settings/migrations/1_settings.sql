-- One row: the key of the fingerprints. It is in no event, so no bundle, cold file or relay lets anyone test a guess at a secret.
CREATE TABLE jobledger.settings_key (
    one boolean PRIMARY KEY DEFAULT true CHECK (one),
    key bytea   NOT NULL
);

-- One row per set of settings that a node has started with. Its lease names the digest.
CREATE TABLE jobledger.settings (
    digest       text        PRIMARY KEY,
    fingerprints jsonb       NOT NULL, -- by the setting's name
    recorded_at  timestamptz NOT NULL DEFAULT now()
);
