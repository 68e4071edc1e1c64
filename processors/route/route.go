// Package route makes follow-up jobs by rules.
//
// [Rules.Decide] works out a job's follow-ups from its payload, its facts and its output, and has no effect.
// [Rules.Then] makes them after any processor, and [New] returns a processor that does nothing else.
package route

import (
	"context"
	"errors"
	"fmt"

	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/jq"
)

// Options say how to route.
type Options struct {
	Rules Rules
	// IgnoreUnmatched lets a job for which no rule holds succeed as ignored. Otherwise it fails for good.
	IgnoreUnmatched bool
	// Splitter cuts a payload into jobs. By default each IDoc of a packet is a job, and any other payload is one.
	Splitter processors.Splitter
}

// New returns a processor that only makes follow-ups. It passes no test IDoc on.
func New(opts Options) processors.Processor { return &processor{opts} }

type processor struct{ opts Options }

func (p *processor) Split(payload processors.Payload) ([]processors.Part, error) {
	if p.opts.Splitter != nil {
		return p.opts.Splitter.Split(payload)
	}
	return idoc.Reader{}.SplitAny(payload)
}

// Unmatched is what is said of a job for which no rule holds.
const Unmatched = "no entry of then matches this message"

func (p *processor) Process(ctx context.Context, job *processors.Job) error {
	if skip, err := idoc.SkipTest(job); skip {
		return err
	}
	followUps, err := p.opts.Rules.Decide(ctx, jq.InputOf(job))
	switch {
	case err != nil:
		return err
	case len(followUps) > 0:
		return follow(ctx, job, followUps)
	case p.opts.IgnoreUnmatched:
		job.Ignore(Unmatched)
		return nil
	}
	return unmatchedError(job)
}

func unmatchedError(job *processors.Job) error {
	advice := fmt.Sprintf(". Add an entry to job_types.%s.then, restart the nodes and then the job; or archive the job. "+
		"To let all such messages pass, set unmatched: ignore", job.Type)
	whole := errors.New(Unmatched + kindOf(job.Payload) + advice)
	return processors.Permanent(processors.WithSummary(whole, Unmatched+advice))
}

// kindOf names an IDoc's message type, which is what most conditions ask for.
func kindOf(payload processors.Payload) string {
	messages, err := idoc.Reader{}.Read(payload)
	if err != nil {
		return ""
	}
	return fmt.Sprintf(", an IDoc whose MESTYP is %.40q", messages[0].Control().Field("MESTYP"))
}
