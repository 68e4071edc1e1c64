package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/tracing"
)

// stagedKeys is the scope of the keys by which a staged submission is written only once.
// It is no job's queue, so it holds even if two nodes would work out different ones.
const stagedKeys = intake.ReservedPrefix + "outbox"

func (c submitter) Stage(ctx context.Context, actor string, submissions []intake.Submission,
	waiting func(context.Context, []uuid.UUID) ([]uuid.UUID, error),
) (staged []intake.Staged, jobs []intake.Submitted, err error) {
	ctx, span := c.startSend(ctx, submissions)
	defer func() { endSend(span, jobs, err) }()
	d := draft{request: domain.Request{Actor: actor}, trace: tracing.Of(ctx)}
	if err := CheckRequest(d.request); err != nil {
		return nil, nil, err
	}
	staged = make([]intake.Staged, len(submissions))
	var dependencies []uuid.UUID
	for i := range submissions {
		first := len(d.jobs)
		if err := c.prepare(ctx, &d, i, &submissions[i]); err != nil {
			return nil, nil, numbered(err, i, len(submissions))
		}
		staged[i] = intake.Staged{Submission: submissions[i], Actor: actor, Parts: d.parts}
		staged[i].Trace = d.trace
		jobType, _ := c.deps.Catalog.Type(submissions[i].Type) // the node that empties the outbox may not know it
		staged[i].Priority = priorityOf(&submissions[i], jobType)
		for _, job := range d.jobs[first:] {
			staged[i].IDs = append(staged[i].IDs, job.ID)
		}
		dependencies = append(dependencies, submissions[i].DependsOn...)
	}
	// The node that empties the outbox asks too, but may not know the type's rule.
	if err := c.admit(ctx, &d); err != nil {
		return nil, nil, err
	}
	if len(dependencies) == 0 {
		return staged, d.jobs, nil
	}
	// The outbox comes first, since a job leaves it only once it is in the ledger.
	found, err := waiting(ctx, dependencies)
	if err != nil {
		return nil, nil, err
	}
	known := make(map[uuid.UUID]bool, len(found))
	for _, id := range found {
		known[id] = true
	}
	return staged, d.jobs, c.checkDependenciesBeyond(ctx, dependencies, known)
}

func (c *Commands) checkDependenciesBeyond(ctx context.Context, ids []uuid.UUID, known map[uuid.UUID]bool) error {
	others := slices.DeleteFunc(slices.Clone(ids), func(id uuid.UUID) bool { return known[id] })
	return c.checkDependencies(ctx, []intake.Submission{{DependsOn: others}})
}

func (c submitter) SubmitStaged(ctx context.Context, staged []intake.Staged, refuse func(int, error) error) ([]int, error) {
	b := stagedBatch{Commands: c.Commands, refuse: refuse, made: map[uuid.UUID]bool{}, waiting: newWaitingLine(), rejected: newWaitingLine()}
	for i := range staged {
		if err := b.take(ctx, i, &staged[i]); err != nil {
			return b.done, err
		}
	}
	err := b.flush(ctx)
	return b.done, cmp.Or(err, b.waiting.cause)
}

// stagedBatch is one call of SubmitStaged.
type stagedBatch struct {
	*Commands
	refuse func(index int, reason error) error

	pending []stagedDraft
	entries int // of the pending drafts
	waiting waitingLine
	// rejected is the part of the line that pending drafts may be behind, although they had passed it when they came.
	rejected waitingLine
	made     map[uuid.UUID]bool
	done     []int
}

type stagedDraft struct {
	*draft
	index int
}

// take adds a submission to the pending ones, lets it wait, or refuses it.
func (b *stagedBatch) take(ctx context.Context, index int, s *intake.Staged) error {
	if len(s.DependsOn) > 0 { // on a job that may yet turn out a duplicate
		if err := b.flush(ctx); err != nil {
			return err
		}
	}
	d, err := b.draft(ctx, s)
	if err == nil && b.waiting.isAheadOf(d, s.DependsOn) {
		b.waiting.add(d, nil)
		return nil
	}
	if err == nil {
		err = b.check(ctx, d, s)
	}
	switch {
	case intake.IsHeldBack(err):
		b.waiting.add(d, fmt.Errorf("job %s waits: %w", s.IDs[0], err))
		return nil
	case isRefusal(err):
		// The time at which it is refused tells later which jobs have superseded it.
		if err := b.flush(ctx); err != nil {
			return err
		}
		return b.refuse(index, err)
	case err == nil && b.entries+len(d.entries) > ledger.MaxCallEntries:
		err = b.flush(ctx)
	}
	if err != nil {
		return err
	}
	b.pending = append(b.pending, stagedDraft{d, index})
	b.entries += len(d.entries)
	return nil
}

func (b *stagedBatch) draft(ctx context.Context, s *intake.Staged) (*draft, error) {
	d := &draft{request: domain.Request{Actor: s.Actor}, ids: s.IDs}
	err := CheckRequest(d.request)
	switch {
	case err != nil:
	case len(s.Parts) == 0:
		err = b.prepare(ctx, d, 0, &s.Submission)
	default:
		jobType, _ := b.deps.Catalog.Type(s.Type) // it need not be known here
		if err = d.add(0, jobType, &s.Submission, inTodaysQueues(jobType, s.Parts)); err == nil {
			d.noteRule(jobType)
			b.noteFormerKeys(d, jobType, &s.Submission)
		}
	}
	return d, err
}

// check is all that takes a look at the ledger. It also gives the draft the keys by which it is written only once.
func (b *stagedBatch) check(ctx context.Context, d *draft, s *intake.Staged) error {
	if err := b.admit(ctx, d); err != nil {
		return err
	}
	if err := b.addFormerKeys(ctx, d); err != nil {
		return err
	}
	for i := range d.entries {
		d.entries[i].Keys = append(d.entries[i].Keys, ledger.Key{Queue: stagedKeys, Name: s.IDs[0].String() + " " + strconv.Itoa(i)})
	}
	return b.checkDependenciesBeyond(ctx, s.DependsOn, b.made)
}

func (b *stagedBatch) flush(ctx context.Context) error {
	pending := b.pending
	b.pending, b.entries = nil, 0
	return b.writeAll(ctx, pending)
}

// writeAll halves a batch that holds a reused key, or that the database rejects, until the culprit stands alone.
func (b *stagedBatch) writeAll(ctx context.Context, drafts []stagedDraft) error {
	drafts = b.passingRejected(drafts)
	var all draft
	for _, d := range drafts {
		all.entries = append(all.entries, d.entries...)
		all.jobs = append(all.jobs, d.jobs...)
		all.blobs = append(all.blobs, d.blobs...)
	}
	if len(all.entries) == 0 {
		return nil
	}
	receipts, err := b.write(ctx, &all)
	reused, isReused := errors.AsType[*ledger.KeyReusedError](err)
	isRejected := errors.Is(err, ledger.ErrRejected)
	switch half := len(drafts) / 2; {
	case (isReused || isRejected) && half > 0:
		if err := b.writeAll(ctx, drafts[:half]); err != nil {
			return err
		}
		return b.writeAll(ctx, drafts[half:])
	case isReused:
		return b.refuse(drafts[0].index, b.giveUp(ctx, &all, reused))
	case isRejected:
		b.holdRejected(drafts[0].draft, fmt.Errorf("job %s waits: %w", all.jobs[0].ID, err))
		return nil
	case err != nil:
		return err
	}
	for i, job := range all.jobs {
		b.made[job.ID] = exists(job.ID, receipts[i])
	}
	for _, d := range drafts {
		b.done = append(b.done, d.index)
	}
	return nil
}

// passingRejected returns the drafts that may pass those which the database has rejected, and lets the others wait.
func (b *stagedBatch) passingRejected(drafts []stagedDraft) []stagedDraft {
	if b.rejected.cause == nil {
		return drafts
	}
	var passing []stagedDraft
	for _, d := range drafts {
		if b.rejected.isAheadOf(d.draft, nil) { // its dependencies were written before it was taken
			b.holdRejected(d.draft, nil)
		} else {
			passing = append(passing, d)
		}
	}
	return passing
}

func (b *stagedBatch) holdRejected(d *draft, cause error) {
	b.rejected.add(d, cause)
	b.waiting.add(d, cause)
}
