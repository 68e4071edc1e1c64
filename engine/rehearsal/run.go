package rehearsal

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
)

const (
	// batchJobs is how many jobs are read at a time. Their payloads of up to 32 KiB come with them, and larger ones singly.
	batchJobs = 500
	// maxVersions bounds the recorded configurations that are kept compiled.
	maxVersions = 8
)

// run is the state of one request. It is for one goroutine.
type run struct {
	*Rehearser
	caller auth.Principal
	// seesAllFollowUps says that the verdicts stay on the node, so that they may rest on follow-ups which the caller does not see.
	seesAllFollowUps bool

	rehearsed *ruleSet
	running   int // the version of this node
	versions  *domain.Configurations
	compiled  map[int]*ruleSet
	materials materials
}

func (r *Rehearser) begin(ctx context.Context) (_ *run, err error) {
	run := &run{Rehearser: r, caller: auth.PrincipalOf(ctx), compiled: map[int]*ruleSet{}, materials: materials{reads: r.Reads}}
	if run.running, err = r.Configurations.Own(ctx); err != nil {
		return nil, err
	}
	if _, err := r.Reads.CatchUp(ctx); err != nil {
		return nil, err
	}
	run.versions, err = r.Configurations.History(ctx)
	return run, err
}

func (r *run) version(ctx context.Context, number int) (*ruleSet, error) {
	if set := r.compiled[number]; set != nil {
		return set, nil
	}
	version, known := r.versions.Version(number)
	if !known {
		return nil, unknownf("configuration %d is not on record", number)
	}
	recorded, err := r.Configurations.Rules(ctx, version)
	if ledger.IsLost(err) {
		return nil, unknown{err}
	}
	if err != nil {
		return nil, err
	}
	if len(r.compiled) == maxVersions {
		clear(r.compiled)
	}
	r.compiled[number] = newRuleSet(recorded, true)
	return r.compiled[number], nil
}

var errEnough = errors.New("the visitor has had enough")

// each judges the messages that match a filter, oldest first, from a cursor on. Visit gets the cursor
// behind each. It may return errEnough, which each returns too.
func (r *run) each(ctx context.Context, filter domain.JobFilter, after string, visit func(v *verdict, cursor string) error) error {
	for more := true; more; {
		page, err := r.Reads.VisibleTo(r.caller).Jobs(ctx, filter, query.Paging{First: batchJobs, After: after, Reverse: true})
		if err != nil {
			return err
		}
		listed := slices.DeleteFunc(page.Items, func(job *query.Job) bool { return intake.IsReserved(job.Type) })
		latest, cursors, err := r.latestCopies(ctx, filter, listed)
		if err != nil {
			return err
		}
		err = r.judgeAll(ctx, latest, func(i int, v *verdict) error { return visit(v, cursors[i]) })
		if err != nil {
			return err
		}
		more, after = page.More, page.End
	}
	return nil
}

// latestCopies puts the latest copy in each job's place, or its heir if it has been made anew.
// It leaves a job out if the filter brings another that stands for it, or if its heir does not exist.
func (r *run) latestCopies(ctx context.Context, filter domain.JobFilter, jobs []*query.Job) (latest []*query.Job, cursors []string, _ error) {
	chains, err := r.Reads.Chains(ctx, jobs)
	if err != nil {
		return nil, nil, err
	}
	heirs, err := r.heirs(ctx, jobs)
	if err != nil {
		return nil, nil, err
	}
	others := map[uuid.UUID]bool{}
	for i, job := range jobs {
		chains[i] = slices.DeleteFunc(chains[i], func(other *query.Job) bool { return other.Position <= job.Position })
		for _, other := range slices.Concat(chains[i], heirs[job.ID]) {
			others[other.ID] = true
		}
	}
	matches, err := r.matching(ctx, filter, slices.Collect(maps.Keys(others)))
	if err != nil {
		return nil, nil, err
	}
	for i, job := range jobs {
		own, replaced := heirs[job.ID]
		standIns := slices.Concat(chains[i], own)
		if replaced && len(own) == 0 || slices.ContainsFunc(standIns, func(other *query.Job) bool { return matches[other.ID] }) {
			continue
		}
		if areParts(own) {
			standIns = chains[i]
		}
		cursors = append(cursors, query.Mark{Position: job.Position}.String())
		if n := len(standIns); n > 0 {
			job = standIns[n-1]
		}
		latest = append(latest, job)
	}
	return latest, cursors, nil
}

// matching returns those of some jobs that match a filter.
func (r *run) matching(ctx context.Context, filter domain.JobFilter, ids []uuid.UUID) (map[uuid.UUID]bool, error) {
	matches := map[uuid.UUID]bool{}
	if len(ids) == 0 {
		return matches, nil
	}
	head, err := r.Reads.CatchUp(ctx)
	if err != nil {
		return nil, err
	}
	err = r.Reads.Nominate(ctx, domain.Selection{IDs: ids, Filter: filter}, head, func(found []domain.Job, _ domain.Position) error {
		for _, job := range found {
			matches[job.ID] = true
		}
		return nil
	})
	return matches, err
}

// judgeAll visits the verdict on each job. One batch runs at a time on a node, so rehearsals take one core at most.
func (r *run) judgeAll(ctx context.Context, jobs []*query.Job, visit func(int, *verdict) error) error {
	if err := r.turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer r.turn.Release(1)
	attempts, err := loadEach(jobs, func(some []*query.Job) ([]query.Attempt, error) { return r.Reads.LatestAttempts(ctx, some) })
	if err != nil {
		return err
	}
	forgotten, err := r.Reads.ForgottenBehind(ctx, jobs)
	if err != nil {
		return err
	}
	outputs := batchOutputs{materials: &r.materials, jobs: jobs}
	for i, job := range jobs {
		v, err := verdict{}, attempts[i].missing
		if err == nil {
			v, err = r.judgeJob(ctx, &message{Job: job, Attempt: attempts[i].value, blobs: r.Blobs}, &outputs)
		}
		if err == nil && forgotten[i] && v.differs() {
			err = unknownf("it would go differently, but later jobs of its queue have been forgotten. One may have been its copy, or a newer message")
		}
		if isUnknown(err) {
			v, err = verdict{job: job, unknown: err}, nil
		}
		if err == nil {
			err = visit(i, &v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) judgeJob(ctx context.Context, m *message, outputs *batchOutputs) (verdict, error) {
	old, err := r.rulesThen(ctx, m)
	if err != nil {
		return verdict{}, err
	}
	if old.Processor == materialProcessor {
		m.material = func(ctx context.Context) (processors.Payload, error) { return outputs.of(ctx, m.Job) }
	}
	return r.judge(ctx, m, old)
}

// batchOutputs folds the materials for all of a batch's jobs of a type, when the first of them is asked for.
type batchOutputs struct {
	materials *materials
	jobs      []*query.Job
	byType    map[string]map[uuid.UUID]material
}

func (b *batchOutputs) of(ctx context.Context, job *query.Job) (processors.Payload, error) {
	if b.byType[job.Type] == nil {
		alike := slices.DeleteFunc(slices.Clone(b.jobs), func(other *query.Job) bool {
			return other.Type != job.Type || other.State != domain.Succeeded
		})
		found, err := b.materials.after(ctx, alike)
		if err != nil {
			return processors.Payload{}, err
		}
		if b.byType == nil {
			b.byType = map[string]map[uuid.UUID]material{}
		}
		b.byType[job.Type] = found
	}
	return b.byType[job.Type][job.ID].output()
}
