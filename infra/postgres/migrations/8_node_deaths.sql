-- Each node's latest death. Its lease is deleted once the node is back, and operators should still learn of the crash.
CREATE TABLE jobledger.node_deaths (
    node    text        PRIMARY KEY,
    seen_at timestamptz NOT NULL -- its last renewal
);

CREATE FUNCTION jobledger.note_death() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM jobledger.node_deaths WHERE seen_at < now() - interval '1 day';
    INSERT INTO jobledger.node_deaths AS d VALUES (NEW.holder ->> 'node', NEW.renewed_at)
    ON CONFLICT (node) DO UPDATE SET seen_at = greatest(d.seen_at, excluded.seen_at);
    RETURN NULL;
END $$;

CREATE TRIGGER note_death AFTER UPDATE OF alive ON jobledger.leases
    FOR EACH ROW WHEN (OLD.alive AND NOT NEW.alive) EXECUTE FUNCTION jobledger.note_death();
