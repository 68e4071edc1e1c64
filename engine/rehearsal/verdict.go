package rehearsal

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/jobledger/jobledger/commands/configuration"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
)

// verdict compares what a job did with what it would do.
type verdict struct {
	job     *query.Job
	unknown error // if it is set, nothing else is

	before, after effect
	// The follow-ups that both have, that only before has, and that only after has.
	kept, lost, gained []followUp
}

func (v *verdict) sameSending() bool {
	return v.before.ignored || v.after.ignored || v.before.sendsLike(&v.after)
}

// differs takes a job that failed, and would fail again, to be as it was.
func (v *verdict) differs() bool {
	if v.before.failure != nil || v.after.failure != nil {
		return v.before.failure == nil || v.after.failure == nil
	}
	return !v.sameSending() || len(v.lost)+len(v.gained) > 0
}

// judge compares a message under the rules by which it ran, or will run, and under the rehearsed ones.
func (r *run) judge(ctx context.Context, m *message, old *rules) (v verdict, err error) {
	v.job = m.Job
	if m.Succeeded != nil {
		m.ignoredByCode = m.Succeeded.Ignored != "" && old.Processor == configuration.GoProcessor
		v.before, err = m.asItRan().recorded(ctx, old)
	} else {
		v.before, err = old.predict(ctx, m.asItRan())
	}
	if err != nil {
		return v, err
	}
	v.before.followUps = slices.DeleteFunc(v.before.followUps, r.hides)
	rehearsed := r.rehearsed.of(m.Type)
	if rehearsed == nil {
		v.after.failure = redact.Own(fmt.Errorf("the configuration has no job type %s", m.Type))
		return v, nil
	}
	if v.after, err = rehearsed.predict(ctx, m); err != nil {
		return v, err
	}
	v.after.followUps = slices.DeleteFunc(v.after.followUps, r.hides)
	if noOutput := cmp.Or(v.after.noOutput, v.before.noOutput); noOutput != nil {
		v.before.followUps = nil
		v.after.followUps = nil
		v.after.noOutput = noOutput
		if !v.differs() && (m.Succeeded != nil || !rehearsed.endsLike(old)) {
			return v, noOutput
		}
		return v, nil
	}
	r.compareFollowUps(&v)
	return v, nil
}

func (r *run) hides(f followUp) bool { return !r.seesAllFollowUps && !r.caller.Sees(f.jobType) }

func (r *run) compareFollowUps(v *verdict) {
	v.lost = v.before.followUps
	for _, next := range v.after.followUps {
		rest, had, err := r.without(v.lost, next)
		if err != nil {
			v.after.failure = redact.Prefix(fmt.Sprintf("a follow-up of type %s is refused", next.jobType), err)
			v.kept = nil
			v.lost = nil
			v.gained = nil
			return
		}
		if had {
			v.lost = rest
			v.kept = append(v.kept, next)
		} else {
			v.gained = append(v.gained, next)
		}
	}
}

// without takes what a rule makes out of some follow-ups, if that is among them. The error is that of a type which cannot read the payload.
func (r *run) without(made []followUp, next followUp) (rest []followUp, had bool, _ error) {
	at := slices.IndexFunc(made, func(f followUp) bool {
		return f.jobType == next.jobType && (f.sha256 == next.sha256 || f.sha256 == "" && f.output == next.output)
	})
	if at >= 0 {
		return slices.Delete(slices.Clone(made), at, at+1), true, nil
	}
	parts, err := r.split(next)
	if err != nil {
		return nil, false, err
	}
	rest = slices.Clone(made)
	for _, part := range parts {
		sha256 := digest(part.Payload.Data)
		at := slices.IndexFunc(rest, func(f followUp) bool { return f.jobType == next.jobType && f.sha256 == sha256 })
		if at < 0 {
			return nil, false, nil
		}
		rest = slices.Delete(rest, at, at+1)
	}
	return rest, true, nil
}

// split reads a follow-up's payload as its type does on this node. A type that is new here takes it whole.
func (r *run) split(next followUp) ([]processors.Part, error) {
	jobType, known := r.Types.Type(next.jobType)
	if !known {
		return []processors.Part{{Payload: *next.payload}}, nil
	}
	return intake.Split(jobType, *next.payload)
}

// rulesThen returns the rules under which a job has ended, or those under which it will run next.
func (r *run) rulesThen(ctx context.Context, m *message) (*rules, error) {
	version := r.running
	if hasEnded(m.Job) {
		version = r.versions.OfAttempt(m.Started)
	}
	if version == 0 {
		return nil, unknownf("the configuration under which it ran is not on record, as for every job of format 1")
	}
	set, err := r.version(ctx, version)
	if err != nil {
		return nil, err
	}
	if old := set.of(m.Type); old != nil {
		return old, nil
	}
	return nil, unknownf("configuration %d, by which it is judged, has no job type %s", version, m.Type)
}

// hasEnded reports whether a job has run, and will not run again unless an operator acts.
func hasEnded(job *query.Job) bool {
	return job.Attempt > 0 && (job.State.Finished() || job.State == domain.Failed || job.State == domain.Blacklisted)
}
