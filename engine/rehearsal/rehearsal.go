// Package rehearsal runs a configuration's conditions and mappings on recorded jobs, and says which would go differently.
//
// It has no effect: it calls no processor and writes nothing. What a job that has succeeded did is taken from its
// events. For any other it is worked out, by the configuration under which the job failed or by the one under
// which it will run. A job for which either side cannot be told is unknown, and never counts as unchanged.
package rehearsal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/semaphore"

	"github.com/jobledger/jobledger/commands/configuration"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/reading"
	"github.com/jobledger/jobledger/projections/query"
)

// A page ends at the first of these limits, or with as many jobs listed as were asked for.
const (
	pageTime  = 10 * time.Second
	pageBytes = 16 << 20
)

// Options is what rehearsals stand on.
type Options struct {
	Reads          *query.Reads
	Blobs          ledger.Blobs
	Types          intake.Types
	Configurations *configuration.Store
	// Read parses a proposal. It must take nothing from this machine's files or environment. Its error is the proposal's fault.
	Read func(Proposal) (_ *configuration.Rules, notes []string, _ error)
}

// Rehearser is a node's rehearsals. Its methods are safe for concurrent use.
type Rehearser struct {
	Options
	turn *semaphore.Weighted
}

// New touches nothing.
func New(opts Options) *Rehearser { return &Rehearser{opts, semaphore.NewWeighted(1)} }

// Proposal is a configuration that a client has sent.
type Proposal struct {
	Name      string // for errors
	Text      string
	Tables    map[string][]byte // the files that it names, by their tables
	Variables map[string]string
}

// Page is a part of a rehearsal.
type Page struct {
	Jobs int64 // how many messages it has judged
	// StillFailing counts those that have failed by their rules, and would again.
	StillFailing int64
	Changed      []Difference
	Unknown      []Unknown
	Notes        []string
	// Next is the cursor of the next page, or empty if this is the last.
	Next string
}

// Difference is a job that would go differently.
type Difference struct {
	ID            uuid.UUID
	Type, Queue   string
	State         domain.State
	Before, After string
	Fails         bool
}

// Unknown is a job that cannot be judged.
type Unknown struct {
	ID                  uuid.UUID
	Type, Queue, Reason string
}

// Rehearse judges the messages that match a filter and that the caller sees, oldest first.
// Paging.First bounds how many it lists as changed or unknown.
func (r *Rehearser) Rehearse(ctx context.Context, proposal Proposal, filter domain.JobFilter, paging query.Paging) (page Page, _ error) {
	proposed, notes, err := r.Read(proposal)
	if err != nil {
		return page, query.BadInput("%v", err)
	}
	run, err := r.begin(ctx)
	if err != nil {
		return page, err
	}
	run.rehearsed = newRuleSet(proposed, false)
	warnings, err := r.Reads.VisibleTo(run.caller).Warnings(ctx, filter)
	if err != nil {
		return page, err
	}
	page.Notes = slices.Concat(notes, warnings, run.notes(filter))
	if paging.After == "" {
		if page.Unknown, err = run.absent(ctx, filter.IDs); err != nil {
			return page, err
		}
	}
	began, size := time.Now(), 0
	err = run.each(ctx, filter, paging.After, func(v *verdict, cursor string) error {
		// Even "unchanged" says something about a payload, by a condition of the caller's choice.
		reading.Of(ctx).Job(domain.ReadRehearsal, reading.Job{ID: v.job.ID, Type: v.job.Type, Position: v.job.Position})
		size += page.add(v)
		if len(page.Changed)+len(page.Unknown) < cmp.Or(paging.First, query.MaxPage) && size < pageBytes && time.Since(began) < pageTime {
			return nil
		}
		page.Next = cursor
		return errEnough
	})
	if errors.Is(err, errEnough) {
		return page, nil
	}
	return page, err
}

// add returns how many bytes of text it has added.
func (p *Page) add(v *verdict) int {
	p.Jobs++
	job := v.job
	switch {
	case v.unknown != nil:
		p.Unknown = append(p.Unknown, Unknown{job.ID, job.Type, job.Queues[0], v.unknown.Error()})
	case v.differs():
		before, after := v.texts()
		p.Changed = append(p.Changed, Difference{job.ID, job.Type, job.Queues[0], job.State, before, after, v.after.failure != nil})
		return len(before) + len(after)
	case v.after.failure != nil:
		p.StillFailing++
	}
	return 0
}

// notes says what the rehearsal cannot see.
func (r *run) notes(filter domain.JobFilter) (notes []string) {
	if r.caller.Limited() {
		notes = append(notes, "the token is limited to job types, so follow-ups of other types are not compared")
	}
	for _, name := range r.Types.Names() {
		t, _ := r.Types.Type(name)
		selected := cmp.Or(filter.Type, name) == name && (len(filter.Types) == 0 || slices.Contains(filter.Types, name))
		if t.Forget && selected && r.caller.Sees(name) && !intake.IsReserved(name) {
			notes = append(notes, fmt.Sprintf("jobs of %s are forgotten after their retention. Those that are gone are unknown, and cannot be listed", name))
		}
	}
	return notes
}

// absent returns the ids that name no job which the caller sees.
func (r *run) absent(ctx context.Context, ids []uuid.UUID) (absent []Unknown, _ error) {
	jobs, err := r.Reads.VisibleTo(r.caller).JobsByID(ctx, ids)
	for i, job := range jobs {
		if job == nil {
			absent = append(absent, Unknown{ID: ids[i], Reason: "there is no such job, or it has been forgotten"})
		}
	}
	return absent, err
}
