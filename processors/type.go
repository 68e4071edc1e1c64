package processors

import (
	"context"
	"time"

	"github.com/jobledger/jobledger/domain"
)

// Type is a kind of job: a name, its processor and the rules for running it.
// Only Name is required. A program that only submits the type may leave out its Processor.
type Type struct {
	Name      string
	Processor Processor
	// Then is called for each job that the processor has done and not ignored, before the job's transaction
	// commits. It is the place to call [Job.FollowUp] for a processor that somebody else wrote. An error fails the
	// job for good, so that its work is not repeated, unless it is [Unavailable]. A type with an Agent cannot have one.
	Then func(ctx context.Context, job *Job) error
	// CheckThen is called before the processor, so that what Then would refuse fails a job before its work is done.
	// The follow-ups that it asks for are checked, and then dropped. An error counts as the processor's would.
	CheckThen func(ctx context.Context, job *Job) error
	// Routes names the types of which this one may make follow-ups, so that the account of flows
	// shows those routes before any job has taken them. It neither makes nor limits follow-ups.
	Routes []string
	// FollowUpTypes names job types that its jobs may ask for. While one is held back, or only other nodes know
	// it, the jobs wait before their processor runs. Otherwise they find that out late, and repeat their work with each try.
	FollowUpTypes []string

	// Split, if set, cuts a payload into those of several jobs, such as a file into its rows. It must give each
	// of them back unchanged. Queue, Attributes and a processor that is a [Splitter] then see one at a time.
	Split func(Payload) ([]Payload, error)
	// Queue works out a job's queue, once, when it is submitted. An error refuses
	// the payload. A job for which nobody names a queue gets one of its own.
	Queue func(Payload) (string, error)
	// FormerQueue, if set, works out the queue that format 1 of the ledger gave a payload. Keys are
	// scoped by queue, so it lets one from before the upgrade make a duplicate. Its errors are ignored.
	FormerQueue func(Payload) (string, error)
	// Attributes extracts what a job can be searched by, when it is submitted.
	Attributes func(Payload) (map[string]string, error)
	// AttributeValues is Attributes for those that may have several values. Where both give a name, this one counts.
	// Each value is recorded once, up to 1,000 values or 8 KiB for a name.
	AttributeValues func(Payload) (map[string][]string, error)

	Attempts   int           // before the job is FAILED; 3 by default
	Backoff    time.Duration // the first delay, which doubles, with jitter; 1s by default
	MaxBackoff time.Duration // 10m by default, or Backoff if that is longer
	Timeout    time.Duration // of one attempt; 10m by default

	// BlacklistAbove is a payload size in bytes above which a job is BLACKLISTED
	// instead of run, until an operator restarts it. Zero means no such limit.
	BlacklistAbove int64

	// Priority is that of the jobs whose submission gives none. Without it, a follow-up has its parent's.
	Priority domain.Priority

	// Resources names the cluster-wide limits of which each running job holds one permit.
	Resources []string
	// Concurrency bounds how many jobs of the type run at once in the whole cluster,
	// and NodeConcurrency how many on one node. Zero means no bound of its own.
	Concurrency, NodeConcurrency int
	// Agent names the remote agent that runs the type's jobs in place of the nodes.
	// There a job has no Tx, reports no progress, and keeps a result of up to 4 MiB. Jobs that find
	// a system Unavailable each wait by themselves, and attempts may share a Fence.
	Agent string

	// Retention is the least time for which a finished job stays in the database. Zero means for ever.
	Retention time.Duration
	// Forget lets housekeeping delete jobs past their retention without a copy in cold
	// storage. Jobs that were edited, or archived by an operator, are copied all the same.
	Forget bool

	// Acknowledge, if set, tells SAP what has become of each IDoc that is submitted as this type.
	Acknowledge *Acknowledge
}
