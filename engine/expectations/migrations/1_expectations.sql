-- The job types whose messages are expected, and what is known of their arrivals.
CREATE TABLE jobledger.expectations (
    type          text        COLLATE "C" PRIMARY KEY,
    cron          text        NOT NULL,
    zone          text        NOT NULL,
    every         interval    NOT NULL,
    configured_at timestamptz NOT NULL DEFAULT now(),
    last_arrival  timestamptz, -- kept here, since retention may forget the job
    checked_at    timestamptz, -- last_arrival is true of all jobs that came before this
    excused_until timestamptz  -- of a deadline that passed while no node was looking
);
