package query

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// A preview stops after this many queries, each for a part of one queue.
const (
	previewQueries = 2000
	previewStep    = 100
)

// A preview is made for at most previewJobs jobs, and lists previewReleased of those that they release.
const (
	previewJobs     = 10_000
	previewReleased = 100
)

var errTooManyJobs = errors.New("too many jobs for a preview")

// Preview is what archiving some jobs would set in motion.
type Preview struct {
	Archived      int64  // the selected jobs that would be archived at once
	Flagged       int64  // those that would keep their places until their turn
	Released      []*Job // the jobs that would then have nothing before them, oldest first
	ReleasedCount int64  // with those that Released leaves out
	Complete      bool   // false if there were too many queues to follow them all
}

// PreviewArchive previews the archiving of a selection. The preview of too many jobs is empty and not complete.
func (v Visible) PreviewArchive(ctx context.Context, selection domain.Selection) (Preview, error) {
	if len(selection.IDs) == 0 && len(selection.Filter.States) == 0 {
		selection.Filter.States = slices.DeleteFunc(domain.States(), domain.State.Finished)
	}
	head, err := v.reads.log.Head(ctx)
	if err != nil {
		return Preview{}, err
	}
	var selected []domain.Job
	err = v.reads.Nominate(ctx, selection, head, func(jobs []domain.Job, _ domain.Position) error {
		jobs = slices.DeleteFunc(jobs, func(j domain.Job) bool { return !v.caller.Sees(j.Type) })
		selected = append(selected, jobs...)
		if len(selected) > previewJobs {
			return errTooManyJobs
		}
		return nil
	})
	if errors.Is(err, errTooManyJobs) {
		return Preview{}, nil
	}
	if err != nil {
		return Preview{}, err
	}
	preview, err := v.reads.PreviewArchive(ctx, selected)
	seen := slices.DeleteFunc(preview.Released, func(j *Job) bool { return !v.sees(j) })
	preview.Released = seen[:min(len(seen), previewReleased)]
	return preview, err
}

// PreviewArchive applies the queue rule to the read model, and changes nothing.
func (r *Reads) PreviewArchive(ctx context.Context, selected []domain.Job) (Preview, error) {
	p := &previewer{reads: r, flagged: map[uuid.UUID]bool{}, gone: map[uuid.UUID]bool{}, lines: map[string]*line{}, released: map[uuid.UUID]*Job{}}
	var queues []string
	for i := range selected {
		if !selected[i].State.Finished() {
			p.flagged[selected[i].ID], queues = true, append(queues, selected[i].Queues[0])
		}
	}
	for len(queues) > 0 {
		archived, err := p.spread(ctx, queues)
		queues = nil
		if err == nil && len(archived) > 0 {
			queues, err = p.dependents(ctx, archived)
		}
		if err != nil {
			return Preview{}, err
		}
	}
	preview := Preview{Complete: !p.cut, ReleasedCount: int64(len(p.released)), Released: slices.SortedFunc(maps.Values(p.released), func(a, b *Job) int {
		return cmp.Compare(a.Position, b.Position)
	})}
	for id := range p.flagged {
		if p.gone[id] {
			preview.Archived++
		} else {
			preview.Flagged++
		}
	}
	return preview, nil
}

type previewer struct {
	reads         *Reads
	flagged, gone map[uuid.UUID]bool
	lines         map[string]*line
	released      map[uuid.UUID]*Job
	queries       int
	cut           bool
}

// line is as much of a queue as has been read.
type line struct {
	jobs  []*Job
	after domain.Position
	ended bool
	moved bool // a job has left its head
}

// spread lets each queue's head go if it can, and looks again at the queues that this moves.
func (p *previewer) spread(ctx context.Context, queues []string) (archived []uuid.UUID, _ error) {
	for ; len(queues) > 0; queues = queues[1:] {
		head, err := p.head(ctx, queues[0])
		if err != nil {
			return nil, err
		}
		if head == nil || head.State == domain.Running {
			continue
		}
		free, moved, err := p.free(ctx, head)
		switch {
		case err != nil:
			return nil, err
		case !free:
		case p.flagged[head.ID] || head.ArchiveRequest != nil:
			p.gone[head.ID], archived = true, append(archived, head.ID)
			queues = append(queues, head.Queues...)
		case moved:
			p.released[head.ID] = head
		}
	}
	return archived, nil
}

// free reports whether nothing is before a job, and whether that is new.
func (p *previewer) free(ctx context.Context, job *Job) (free, moved bool, _ error) {
	for _, queue := range job.Queues {
		if head, err := p.head(ctx, queue); err != nil || head == nil || head.ID != job.ID {
			return false, false, err
		}
		moved = moved || p.lines[queue].moved
	}
	return !slices.ContainsFunc(job.DependsOn, func(id uuid.UUID) bool { return !p.gone[id] }), moved || len(job.DependsOn) > 0, nil
}

func (p *previewer) dependents(ctx context.Context, archived []uuid.UUID) (queues []string, _ error) {
	p.queries += previewStep // no index serves this query, so it counts as many
	if p.queries > previewQueries {
		p.cut = true
		return nil, nil
	}
	jobs, err := p.reads.waitingOn(ctx, archived)
	p.cut = p.cut || len(jobs) == MaxPage
	for _, job := range jobs {
		queues = append(queues, job.Queues[0])
	}
	return queues, err
}

func (p *previewer) head(ctx context.Context, queue string) (_ *Job, err error) {
	l := p.lines[queue]
	if l == nil {
		l = new(line)
		p.lines[queue] = l
	}
	for {
		switch {
		case len(l.jobs) > 0 && p.gone[l.jobs[0].ID]:
			l.jobs, l.moved = l.jobs[1:], true
		case len(l.jobs) > 0:
			return l.jobs[0], nil
		case l.ended:
			return nil, nil
		case p.queries >= previewQueries:
			p.cut = true
			return nil, nil
		default:
			p.queries++
			step := previewStep
			if l.after == 0 {
				step = 2 // most often only the head goes
			}
			if l.jobs, err = p.reads.line(ctx, queue, l.after, step); err != nil {
				return nil, err
			}
			l.ended = len(l.jobs) < step
			if len(l.jobs) > 0 {
				l.after = l.jobs[len(l.jobs)-1].Position
			}
		}
	}
}
