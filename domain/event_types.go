package domain

// eventTypes lists every type of event, by its stored name. One that is missing here cannot be read back from the ledger.
var eventTypes = map[string]func() Fact{
	// A job's way through its queues.
	"JobCreated":            newFact[JobCreated],
	"JobQueued":             newFact[JobQueued],
	"JobReachedHead":        newFact[JobReachedHead],
	"JobDependencyFinished": newFact[JobDependencyFinished],
	"JobDispatched":         newFact[JobDispatched],
	"JobStarted":            newFact[JobStarted],
	"JobAccompanied":        newFact[JobAccompanied],
	"JobSucceeded":          newFact[JobSucceeded],
	"JobFailed":             newFact[JobFailed],
	"JobInterrupted":        newFact[JobInterrupted],
	"JobCleared":            newFact[JobCleared],
	"JobBlacklisted":        newFact[JobBlacklisted],

	// What operators do to a job.
	"JobRestarted":        newFact[JobRestarted],
	"JobCancelRequested":  newFact[JobCancelRequested],
	"JobArchiveRequested": newFact[JobArchiveRequested],
	"JobArchived":         newFact[JobArchived],
	"JobEdited":           newFact[JobEdited],
	"JobReindexed":        newFact[JobReindexed],

	// Jobs at remote agents.
	"JobHandedOver":   newFact[JobHandedOver],
	"JobReturned":     newFact[JobReturned],
	"JobTakenBack":    newFact[JobTakenBack],
	"JobReportedLate": newFact[JobReportedLate],

	// The cluster.
	"SlotsAssigned":   newFact[SlotsAssigned],
	"Paused":          newFact[Paused],
	"Resumed":         newFact[Resumed],
	"ResourceLimited": newFact[ResourceLimited],

	// The configuration, and operators' actions whose effect lies outside the ledger.
	"ConfigurationChanged":    newFact[ConfigurationChanged],
	"NodeStarted":             newFact[NodeStarted],
	"TokenCreated":            newFact[TokenCreated],
	"TokenRevoked":            newFact[TokenRevoked],
	"RefusedMessageDiscarded": newFact[RefusedMessageDiscarded],
	"RebuildRequested":        newFact[RebuildRequested],
	"AuditKeyRotated":         newFact[AuditKeyRotated],

	// Reading.
	"ContentRead": newFact[ContentRead],

	// Retention.
	"QueueHeld":      newFact[QueueHeld],
	"QueueReleased":  newFact[QueueReleased],
	"JobsColdStored": newFact[JobsColdStored],
	"JobsPurged":     newFact[JobsPurged],
	"PurgesFenced":   newFact[PurgesFenced],
	"LedgerRestored": newFact[LedgerRestored],
}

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
