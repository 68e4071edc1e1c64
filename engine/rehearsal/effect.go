package rehearsal

import (
	"bytes"
	"context"
	"errors"

	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/jq"
	"github.com/jobledger/jobledger/processors/route"
)

// effect is what a job did, or would do, as far as the configuration decides that.
type effect struct {
	processor string
	request   request             // of http
	name      string              // of file
	sent      *processors.Payload // what map made; nil for the payload as it came
	followUps []followUp
	ignored   bool
	failure   error
	// noOutput says that the rest depends on an output which is not on record.
	noOutput error
}

// followUp is one job that follows, or for a rule all the jobs into which the follow-up's type splits a payload.
type followUp struct {
	jobType string
	output  bool                // it has other bytes than its parent's payload
	payload *processors.Payload // nil if it is not at hand
	sha256  string              // empty for one that an earlier copy made
}

var errUnmatched = redact.Own(errors.New(route.Unmatched))

// predict runs the rules on a job, in the order in which an attempt does. Its error is never the job's own.
func (r *rules) predict(ctx context.Context, m *message) (effect, error) {
	e := effect{processor: r.Processor}
	if r.missing != nil {
		return e, unknown{r.missing}
	}
	if r.decidesNothing() {
		return e, nil
	}
	job, err := m.job(ctx)
	if err != nil {
		return e, err
	}
	if idoc.OnlyTests(job.Payload) {
		e.ignored = true
		return e, nil
	}
	in := m.input(job)
	e.failure = r.send(ctx, job, in, &e)
	if e.failure == nil && !m.ignoredByCode {
		e.failure = r.conclude(ctx, m, in, &e)
	}
	if e.failure != nil && m.outputErr != nil && errors.Is(e.failure, m.outputErr) {
		if !isUnknown(m.outputErr) {
			return e, m.outputErr
		}
		e.failure, e.noOutput = nil, m.outputErr
	}
	return e, ctx.Err()
}

func (r *rules) send(ctx context.Context, job *processors.Job, in *jq.Input, e *effect) (err error) {
	if r.address != nil {
		if e.request, err = r.address.of(job); err != nil {
			return err
		}
	}
	contents := job.Payload
	if r.mapping != nil {
		if contents, err = r.mapping.Map(ctx, in, r.csv); err != nil {
			return err
		}
		e.sent = &contents
	}
	if r.name != nil {
		e.name, err = r.name(job, contents)
	}
	return err
}

var errNoSuccess = redact.Own(errors.New("succeeds is false for the reply that it got"))

func (r *rules) conclude(ctx context.Context, m *message, in *jq.Input, e *effect) error {
	if r.succeeds != nil {
		holds, err := r.succeeds.Holds(ctx, in)
		if err != nil {
			return err
		}
		if !holds {
			return errNoSuccess
		}
	}
	decided, err := r.then.Decide(ctx, in)
	if err != nil {
		return err
	}
	for _, next := range decided {
		f := followUp{jobType: next.Type, payload: &next.Payload, sha256: m.Payload.SHA256}
		if !bytes.Equal(next.Payload.Data, in.Payload.Data) {
			f.output, f.sha256 = true, digest(next.Payload.Data)
		}
		e.followUps = append(e.followUps, f)
	}
	if r.Processor != routeProcessor || len(decided) > 0 {
		return nil
	}
	if r.Unmatched != "ignore" {
		return errUnmatched
	}
	e.ignored = true
	return nil
}

// sendsLike reports whether two effects give the receiver the same thing in the same way.
func (e *effect) sendsLike(other *effect) bool {
	if e.processor != other.processor || e.name != other.name || !e.request.same(other.request) {
		return false
	}
	if e.sent == nil || other.sent == nil {
		return e.sent == other.sent
	}
	return bytes.Equal(e.sent.Data, other.sent.Data)
}
