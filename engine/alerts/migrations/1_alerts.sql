-- The causes that have been announced and have not recovered.
CREATE TABLE jobledger.alerts (
    kind    text        NOT NULL,
    cause   text        NOT NULL,
    id      uuid        NOT NULL,
    since   timestamptz NOT NULL,
    seen_at timestamptz NOT NULL,
    PRIMARY KEY (kind, cause)
);

-- The messages that the webhook has yet to accept.
CREATE TABLE jobledger.alert_messages (
    number bigint      GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at     timestamptz NOT NULL DEFAULT now(),
    key    text        NOT NULL,
    body   text        NOT NULL
);
