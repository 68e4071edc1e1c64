package domain

// eventTypes lists every type of event. One that is missing here cannot be read back from the ledger.
var eventTypes = byName(
	// A job's way through its queues.
	newFact[JobCreated],
	newFact[JobQueued],
	newFact[JobReachedHead],
	newFact[JobDependencyFinished],
	newFact[JobDispatched],
	newFact[JobStarted],
	newFact[JobAccompanied],
	newFact[JobSucceeded],
	newFact[JobFailed],
	newFact[JobInterrupted],
	newFact[JobCleared],
	newFact[JobBlacklisted],

	// What operators do to a job.
	newFact[JobRestarted],
	newFact[JobCancelRequested],
	newFact[JobArchiveRequested],
	newFact[JobArchived],
	newFact[JobEdited],

	// Jobs at remote agents.
	newFact[JobHandedOver],
	newFact[JobReturned],
	newFact[JobTakenBack],
	newFact[JobReportedLate],

	// The cluster.
	newFact[SlotsAssigned],
	newFact[Paused],
	newFact[Resumed],
	newFact[ResourceLimited],

	// Retention.
	newFact[QueueHeld],
	newFact[QueueReleased],
	newFact[JobsColdStored],
	newFact[JobsPurged],
	newFact[PurgesFenced],
	newFact[LedgerRestored],
)

// NewFact returns an empty fact of the named type, to decode a stored one into.
func NewFact(eventType string) (fact Fact, known bool) {
	if create, ok := eventTypes[eventType]; ok {
		return create(), true
	}
	return nil, false
}

func newFact[F any, Pointer interface {
	*F
	Fact
}]() Fact {
	return Pointer(new(F))
}

func byName(constructors ...func() Fact) map[string]func() Fact {
	named := map[string]func() Fact{}
	for _, create := range constructors {
		named[create().EventType()] = create
	}
	return named
}
