package intake

// TickAttribute says for which time a schedule made a job. It comes from no payload, so a reindexing leaves it alone.
const TickAttribute = "tick"
