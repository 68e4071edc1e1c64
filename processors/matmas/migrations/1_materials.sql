CREATE TABLE jobledger.materials (
    number              text COLLATE "C" PRIMARY KEY,
    type                text    NOT NULL,
    base_unit           text    NOT NULL,
    marked_for_deletion boolean NOT NULL,
    descriptions        jsonb   NOT NULL, -- text by language
    languages           text[]  NOT NULL, -- those of descriptions, in the order received
    description         text GENERATED ALWAYS AS (coalesce(descriptions ->> 'EN', descriptions ->> languages[1], '')) STORED,
    revision            bigint  NOT NULL, -- how many messages have been applied
    serials             jsonb   NOT NULL  -- the highest SERIAL by sender
) WITH (fillfactor = 80);
