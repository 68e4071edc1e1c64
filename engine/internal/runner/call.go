package runner

import (
	"context"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/tracing"
	"github.com/jobledger/jobledger/processors"
)

// call runs the processor and the type's Then for tasks of one type, and hands their outcomes to then, exactly
// once, as attempt.Call does. Several go to it as a batch, under the first one's context,
// and end alike. A shared call is asked to end sooner, but is given up no sooner.
func (r *Runner) call(tasks []*task, tx *lazyTx, shared bool, then func([]attempt.Outcome)) {
	name := tasks[0].Job.Type
	jobType := r.Types[name]
	outcomes, jobs := make([]attempt.Outcome, len(tasks)), make([]*processors.Job, len(tasks))
	for i := range outcomes {
		outcomes[i].Call = attempt.Call{Type: name, Timeout: jobType.Timeout, Record: &attempt.Record{Begin: tx.begin}}
	}
	end := func(o attempt.Outcome) {
		for i := range outcomes {
			outcomes[i].Err, outcomes[i].Cause = o.Err, o.Cause
		}
		then(outcomes)
	}
	for i, t := range tasks {
		job, parent, err := r.job(t)
		t.startSpan(parent.Created)
		if err == nil {
			err = context.Cause(t.scope.Context())
		}
		if err != nil {
			end(attempt.Outcome{Err: err, Cause: context.Cause(t.scope.Context())})
			return
		}
		r.allowFollowUps(t, outcomes[i].Record, parent)
		t.record.Store(outcomes[i].Record)
		jobs[i] = attempt.Bind(&job, outcomes[i].Record)
	}

	processor, followUpTypes := jobType.Processor, jobType.FollowUpTypes
	before, after := jobType.CheckThen, jobType.Then
	process := func(ctx context.Context) (err error) {
		tx.lend(ctx)
		if shared {
			var release context.CancelFunc
			ctx, release = context.WithTimeout(ctx, sharedTimeout)
			defer release()
		}
		if err := r.checkFollowUpTypes(ctx, followUpTypes); err != nil {
			return err
		}
		for i := 0; before != nil && i < len(jobs); i++ {
			if err := before(tasks[i].span.Context(ctx), jobs[i]); err != nil {
				return err
			}
			outcomes[i].Record.FollowUps.Reset()
		}
		if batcher, ok := processor.(processors.Batcher); ok && len(jobs) > 1 {
			batch := tracing.StartBatch(name, len(tasks), func(i int) tracing.Span { return tasks[i].span })
			defer batch.EndBatch()
			err = batcher.ProcessBatch(batch.Context(ctx), jobs)
		} else {
			err = processor.Process(tasks[0].span.Context(ctx), jobs[0])
		}
		for i := 0; err == nil && after != nil && i < len(jobs); i++ {
			err = callThen(tasks[i].span.Context(ctx), after, jobs[i], outcomes[i].Record)
		}
		return err
	}
	r.unreturned.Add(int64(len(tasks)))
	scope := tasks[0].scope
	if shared {
		scope = attempt.NewScope(scope.Context()) // the task may have to run again alone
	}
	outcomes[0].Run(scope, process, func(o attempt.Outcome) {
		if !o.Abandoned() {
			r.unreturned.Add(-int64(len(tasks)))
		}
		end(o)
	})
}

// startSpan begins the attempt's span, unless it has one from a shared transaction that came to nothing.
// Created is nil if the job cannot be read.
func (t *task) startSpan(created *domain.JobCreated) {
	if !t.span.IsZero() {
		return
	}
	a := tracing.Attempt{Job: t.Job.ID, Type: t.Job.Type, Number: t.Job.Attempt}
	if created != nil {
		a.Origin, a.Trace = created.Origin, created.Trace
	}
	t.span = tracing.StartAttempt(a)
}

// await is a shared call, whose caller waits for the outcomes.
func (r *Runner) await(tasks []*task, tx *lazyTx) []attempt.Outcome {
	done := make(chan []attempt.Outcome, 1)
	go r.call(tasks, tx, true, func(outcomes []attempt.Outcome) { done <- outcomes })
	return <-done
}
