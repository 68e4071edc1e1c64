package route

import (
	"context"
	"errors"
	"fmt"

	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/jq"
)

// Rule makes one follow-up.
type Rule struct {
	Type string
	When *jq.Expression // nil always holds
	// SendOutput gives the follow-up the job's output in place of its payload.
	SendOutput bool
}

// Rules are a job type's follow-ups. Each rule that holds makes one, in this order.
type Rules []Rule

// Decide returns the follow-ups of a job. It has no effect, so it can be asked about a recorded job too.
// It asks for the output only if a rule needs it.
func (rules Rules) Decide(ctx context.Context, in *jq.Input) (followUps []processors.FollowUp, _ error) {
	for _, rule := range rules {
		holds, err := rule.holds(ctx, in)
		if err != nil {
			return nil, err
		}
		if !holds {
			continue
		}
		payload, err := rule.payload(ctx, in)
		if err != nil {
			return nil, err
		}
		followUps = append(followUps, processors.FollowUp{Type: rule.Type, Payload: payload})
	}
	return followUps, nil
}

func (r Rule) holds(ctx context.Context, in *jq.Input) (bool, error) {
	if r.When == nil {
		return true, nil
	}
	return r.When.Holds(ctx, in)
}

func (r Rule) payload(ctx context.Context, in *jq.Input) (processors.Payload, error) {
	if !r.SendOutput {
		return in.Payload, nil
	}
	if in.Output == nil {
		return processors.Payload{}, redact.Own(errors.New("the job's output is not known"))
	}
	output, err := in.Output(ctx)
	if err == nil && len(output.Data) == 0 {
		err = processors.Permanent(redact.Own(fmt.Errorf("it has no output to send to %s. "+
			"If that can happen, give that entry of then the condition '$output != null'", r.Type)))
	}
	return output, err
}

// Then makes a job's follow-ups, as a [processors.Type.Then]. A test IDoc has none.
func (rules Rules) Then(ctx context.Context, job *processors.Job) error {
	if idoc.OnlyTests(job.Payload) { // a program's own processor need not have noticed
		return nil
	}
	followUps, err := rules.Decide(ctx, jq.InputOf(job))
	if err != nil {
		return err
	}
	return follow(ctx, job, followUps)
}

// CheckThen tries each rule as far as that needs no output, as a [processors.Type.CheckThen].
func (rules Rules) CheckThen(ctx context.Context, job *processors.Job) error {
	if idoc.OnlyTests(job.Payload) {
		return nil
	}
	var needsOutput bool
	in := jq.InputOf(job)
	in.Output = func(context.Context) (processors.Payload, error) {
		needsOutput = true
		return processors.Payload{}, errors.New("the processor has yet to run")
	}
	for i := range rules {
		needsOutput = false
		followUps, err := rules[i:i+1].Decide(ctx, in)
		if needsOutput {
			continue
		}
		if err == nil {
			err = follow(ctx, job, followUps)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func follow(ctx context.Context, job *processors.Job, followUps []processors.FollowUp) error {
	for _, next := range followUps {
		if err := job.FollowUp(ctx, next); err != nil {
			return err
		}
	}
	return nil
}
