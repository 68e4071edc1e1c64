-- A generation is damaged once anything but its projection has changed or dropped a part of it.
-- Nothing reads it then, and it is rebuilt.

-- Its tables and views, and the ids that they had when it was last checked. A restore gives them new ids.
ALTER TABLE jobledger.generations ADD COLUMN relations text[], ADD COLUMN relation_ids oid[];

-- This is no column of generations, whose row a projection keeps locked while it writes.
CREATE TABLE jobledger.damaged_generations (
    projection text    NOT NULL,
    number     integer NOT NULL,
    cause      text    NOT NULL,
    PRIMARY KEY (projection, number)
);

-- The trigger on every table of a generation.
CREATE FUNCTION jobledger.note_damage() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    INSERT INTO jobledger.damaged_generations
    SELECT projection, number, format('the role %s ran %s on %s.%s', session_user, TG_OP, TG_TABLE_SCHEMA, TG_TABLE_NAME)
    FROM jobledger.generations WHERE format('jobledger_%s_%s', projection, number) = TG_TABLE_SCHEMA
    ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;

-- The ids of a schema's relations, with a null for each that is missing.
CREATE FUNCTION jobledger.relation_ids(schema text, names text[]) RETURNS oid[] LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    namespace oid := to_regnamespace(schema);
BEGIN
    RETURN ARRAY(
        SELECT (SELECT oid FROM pg_catalog.pg_class WHERE relname = wanted::name AND relnamespace = namespace)
        FROM unnest(names) WITH ORDINALITY AS listed (wanted, n) ORDER BY n);
END $$;

-- Damage is empty if there is none. Checked is false until the tables have been examined after an upgrade or a restore.
CREATE FUNCTION jobledger.generation_health(g jobledger.generations, OUT damage text, OUT checked boolean) LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    schema text  := format('jobledger_%s_%s', g.projection, g.number);
    ids    oid[] := jobledger.relation_ids(schema, g.relations);
BEGIN
    checked := ids IS NOT DISTINCT FROM g.relation_ids;
    SELECT cause INTO damage FROM jobledger.damaged_generations WHERE projection = g.projection AND number = g.number;
    damage := coalesce(damage, schema || '.' || g.relations[array_position(ids, NULL)] || ' is missing');
    IF damage IS NULL AND g.stage = 'live' THEN
        damage := 'the view jobledger.' || g.relations[array_position(jobledger.relation_ids('jobledger', g.relations), NULL)] || ' is missing';
    END IF;
    damage := coalesce(damage, '');
END $$;

-- Readers call this first in their snapshot.
CREATE FUNCTION jobledger.require_intact(name text) RETURNS void LANGUAGE plpgsql STABLE
SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    health record;
BEGIN
    SELECT h.* INTO health FROM jobledger.generations g, jobledger.generation_health(g) h WHERE g.projection = name AND g.stage = 'live';
    IF NOT FOUND THEN
        RAISE 'their row in jobledger.generations is missing' USING ERRCODE = 'JL001';
    ELSIF health.damage <> '' THEN
        RAISE '%', health.damage USING ERRCODE = 'JL001';
    ELSIF NOT health.checked THEN
        RAISE 'their tables have been replaced, and have yet to be checked' USING ERRCODE = 'JL001';
    END IF;
END $$;
