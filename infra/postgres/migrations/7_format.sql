-- breaks older releases
-- Nodes of format 1 name queues differently, and do not notice a log that has forked. No lease is live when this
-- runs. The constraint keeps out a node that was frozen or cut off meanwhile, and would join afresh without a restart.
UPDATE jobledger.leases SET alive = false;
ALTER TABLE jobledger.leases ADD CONSTRAINT this_node_is_too_old_for_the_database CHECK (NOT alive OR holder ? 'format');
