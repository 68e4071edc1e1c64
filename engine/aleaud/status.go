package aleaud

import (
	"fmt"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// status is one of SAP's statuses of an inbound IDoc.
type status int16

const (
	undecided   status = 0 // nothing is sent
	notPosted   status = 51
	posted      status = 53
	notToBeDone status = 68
)

// messageTypes has the STATYP of each status: error, success and warning.
var messageTypes = map[status]string{notPosted: "E", posted: "S", notToBeDone: "W"}

// standing is what one job means for its IDoc. The highest decides. The numbers are stored.
type standing int16

const (
	done standing = iota
	ignored
	open
	givenUp
	failed
)

// outcome is what has become of an arrival's jobs so far.
type outcome struct {
	jobs, seen int // that were submitted, and of those, read in the ledger
	ignored    int // of the submitted jobs; counted only if worst is ignored

	// The highest standing, and a job that has it.
	worst   standing
	job     uuid.UUID
	jobType string
}

// status returns an IDoc's status, and a text that quotes neither a payload nor an error.
func (o outcome) status(idoc domain.IDoc) (status, string) {
	switch {
	case o.worst == failed:
		return notPosted, fmt.Sprintf("Failed: job %s, %s", o.job, o.jobType)
	case o.worst == givenUp:
		return notToBeDone, fmt.Sprintf("Given up: job %s, %s", o.job, o.jobType)
	case idoc.Test:
		return notToBeDone, "Not processed: the IDoc is a test"
	case o.worst == open || o.seen < o.jobs:
		return undecided, ""
	case o.ignored == o.jobs:
		return notToBeDone, "Not processed: the IDoc was ignored"
	case o.ignored > 0:
		return posted, fmt.Sprintf("Processed, with %d of its %d messages ignored", o.ignored, o.jobs)
	}
	return posted, "Processed"
}
