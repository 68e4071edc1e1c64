package api

import (
	"context"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query"
)

func (s *system) addEdit(r *exec.Registry) {
	exec.Root(r, "Mutation.editJob", auth.Repair, timed(s.editJob))
	exec.Root(r, "Mutation.resubmitJobs", auth.Repair, s.resubmitJobs)
	exec.Get(r, "Job.payloadVersion", func(j job) int { return j.Edits + 1 })
	exec.Field(r, "Job.payloadVersions", func(ctx context.Context, j job, _ exec.None) ([]payloadVersion, error) {
		return s.Reads.PayloadVersions(ctx, j)
	})
	exec.Batch(r, "Job.inheritsEdit", func(ctx context.Context, jobs []job, _ exec.None) ([]bool, error) {
		return s.Reads.InheritEdits(ctx, jobs)
	})
	exec.Object[payloadVersion](r, "PayloadVersion")
	exec.Batch(r, "PayloadVersion.text", s.versionTexts).Requires(auth.ReadContent)
}

type payloadVersion = query.PayloadVersion

func (s *system) editJob(ctx context.Context, args struct {
	ID              string
	Payload         payloadInput
	ExpectedVersion *int
	Reason          string
},
) (none commands.Outcome, err error) {
	edit := commands.Edit{Request: requestOf(ctx, args.Reason)}
	if edit.Job, err = s.visible(ctx).JobID(ctx, args.ID); err != nil {
		return none, err
	}
	if edit.Payload, err = args.Payload.payload(); err != nil {
		return none, err
	}
	if args.ExpectedVersion != nil {
		edit.ExpectedVersion = *args.ExpectedVersion
		if edit.ExpectedVersion < 1 {
			return none, exec.Errorf(exec.BadInput, "expectedVersion is %d; versions count from 1", edit.ExpectedVersion)
		}
	}
	return s.Commands.Edit(ctx, edit)
}

func (s *system) resubmitJobs(ctx context.Context, args struct {
	orderArgs
	WithLater, AllowStale, Changed bool
},
) (commands.Outcome, error) {
	if args.Changed && args.IDs == nil && args.Filter.Empty() {
		args.Filter.States = commands.ChangeableStates()
	}
	resubmit := s.ordering(func(c *commands.Commands, ctx context.Context, order commands.Order) (commands.Outcome, error) {
		order.WithLater, order.AllowStale = args.WithLater, args.AllowStale
		order.Changed = args.Changed
		return c.Resubmit(ctx, order)
	})
	outcome, err := resubmit(ctx, args.orderArgs)
	if err != nil && outcome.Changed > 0 && !args.DryRun {
		err = exec.Errorf(exec.Unavailable, "the command broke off after copying at least the oldest %d jobs. A repeat would copy them again, so name only the rest", outcome.Changed)
		if args.Changed {
			err = exec.Errorf(exec.Unavailable, "the command broke off after copying at least the oldest %d jobs, perhaps without their successors. "+
				"Repeat it, and then resubmit the newest message of each queue that got a copy", outcome.Changed)
		}
	}
	return outcome, err
}

func (s *system) versionTexts(ctx context.Context, versions []payloadVersion, _ exec.None) ([]*string, error) {
	var size int64
	for _, v := range versions {
		size += v.Size
	}
	texts, err := make([]*string, len(versions)), checkContentSize("payload", size)
	for i := 0; i < len(versions) && err == nil; i++ {
		var content query.Content
		if content, err = s.Reads.Payload(ctx, versions[i].Job, versions[i].Version); err == nil {
			texts[i], err = textOf(ctx, &content)
		}
	}
	return texts, err
}
