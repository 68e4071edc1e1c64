-- Jobs that share a transaction often raise all the markers of one page. With room for a second version
-- of each, they stay on that page, which then cleans itself without a vacuum, and the index is not written.
ALTER TABLE jobledger.markers SET (fillfactor = 50);
