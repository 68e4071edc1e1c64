package api

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections/query"
)

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Mutation.editJob", auth.Repair, s.editJob)
	exec.Root(r, "Mutation.resubmitJobs", auth.Repair, s.resubmitJobs)
	exec.Get(r, "Job.payloadVersion", func(j job) int { return j.Edits + 1 })
	exec.Field(r, "Job.payloadVersions", s.payloadVersions)
	exec.Batch(r, "Job.copyOf", s.copiesOf)
	exec.Object[payloadVersion](r, "PayloadVersion")
	exec.Batch(r, "PayloadVersion.text", s.versionTexts).Requires(auth.ReadContent)
})

type payloadVersion struct {
	Version             int
	Actor, Reason       string
	At                  time.Time
	ContentType, SHA256 string
	Size                int64
	job                 job
}

func (s *system) editJob(ctx context.Context, args struct {
	ID              string
	Payload         payloadInput
	ExpectedVersion *int
	Reason          string
},
) (none commands.Outcome, err error) {
	edit := commands.Edit{Request: requestOf(ctx, args.Reason)}
	if edit.Job, err = parseID(args.ID); err != nil {
		return none, err
	}
	if edit.Payload, err = args.Payload.payload(); err != nil {
		return none, err
	}
	if args.ExpectedVersion != nil {
		if edit.ExpectedVersion = *args.ExpectedVersion; edit.ExpectedVersion < 1 {
			return none, exec.Errorf(exec.BadInput, "expectedVersion is %d; versions count from 1", edit.ExpectedVersion)
		}
	}
	ctx, cancel := promptly(ctx)
	defer cancel()
	outcome, err := s.Commands.Edit(ctx, edit)
	return outcome, unanswered(ctx, err)
}

func (s *system) resubmitJobs(ctx context.Context, args struct {
	orderArgs
	WithLater, AllowStale bool
},
) (commands.Outcome, error) {
	resubmit := s.ordering(func(c *commands.Commands, ctx context.Context, order commands.Order) (commands.Outcome, error) {
		order.WithLater, order.AllowStale = args.WithLater, args.AllowStale
		return c.Resubmit(ctx, order)
	})
	outcome, err := resubmit(ctx, args.orderArgs)
	if err != nil && outcome.Changed > 0 && !args.DryRun {
		err = exec.Errorf(exec.Unavailable, "the command broke off after copying at least the oldest %d jobs. A repeat would copy them again, so name only the rest", outcome.Changed)
	}
	return outcome, err
}

func (s *system) payloadVersions(ctx context.Context, j job, _ exec.None) (versions []payloadVersion, _ error) {
	var past domain.Job // the fold tells an edit that took effect from one that came too late
	for paging := (query.Paging{}); ; {
		page, err := s.Reads.JobEvents(ctx, j, paging)
		if err != nil {
			return nil, err
		}
		for _, e := range page.Items {
			past.Evolve(e.Event, e.Mark.Position)
			content, brings := ledger.PayloadOf(domain.Commit{Events: []domain.Event{e.Event}})
			if brings && past.Edits == len(versions) {
				versions = append(versions, payloadVersion{
					Version: past.Edits + 1, Actor: e.Actor, Reason: e.Reason, At: e.At,
					ContentType: content.Type, SHA256: content.SHA256, Size: content.Size, job: j,
				})
			}
		}
		if len(versions) > j.Edits || !page.More {
			return versions, nil
		}
		paging = query.Paging{First: query.MaxPage, After: page.End}
	}
}

func (s *system) versionTexts(ctx context.Context, versions []payloadVersion, _ exec.None) ([]*string, error) {
	var size int64
	for _, v := range versions {
		size += v.Size
	}
	texts, err := make([]*string, len(versions)), checkContentSize("payload", size)
	for i := 0; i < len(versions) && err == nil; i++ {
		var content query.Content
		if content, err = s.Reads.Payload(ctx, versions[i].job, versions[i].Version); err == nil {
			texts[i], err = textOf(ctx, &content)
		}
	}
	return texts, err
}

func (s *system) copiesOf(ctx context.Context, jobs []job, _ exec.None) ([]uuid.UUID, error) {
	return s.Reads.CopiedFrom(ctx, jobs)
}
