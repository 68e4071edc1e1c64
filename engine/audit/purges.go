package audit

import (
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
)

// purges looks up the signed purges that excuse what is gone.
type purges struct {
	Source
	keys  chain
	began domain.Position
	cache map[domain.Position]*domain.JobsPurged // nil where there is no genuine one

	packets     map[string]domain.Position // the latest purge that dropped each, of those through packetsRead
	packetsRead domain.Position
}

func (p *purges) genuine(position domain.Position, purge *domain.JobsPurged) bool {
	return purge.Signature == "" && position <= p.began || p.keys.signed(ledger.PurgeStatement(p.Ledger, purge), purge.Signature)
}

// at returns the genuine purge at a position, or nil.
func (p *purges) at(ctx context.Context, position domain.Position) (*domain.JobsPurged, error) {
	const kept = 16
	if purge, known := p.cache[position]; known {
		return purge, nil
	}
	loaded, err := p.History.Log.Load(ctx, []ledger.Ref{{Stream: domain.PurgeStream, Position: position}})
	if err != nil {
		return nil, err
	}
	if p.cache == nil || len(p.cache) == kept {
		p.cache = map[domain.Position]*domain.JobsPurged{}
	}
	p.cache[position] = nil
	commit, _ := loaded[0].Decode() // what cannot be read excuses nothing
	for _, e := range commit.Events {
		if purge, ok := e.Fact.(*domain.JobsPurged); ok && p.genuine(position, purge) {
			p.cache[position] = purge
		}
	}
	return p.cache[position], nil
}

// forgotJob reports whether a genuine purge has taken a job's contents without a copy.
func (p *purges) forgotJob(ctx context.Context, job uuid.UUID) (bool, error) {
	listed, err := p.History.ForgottenJobs(ctx, []uuid.UUID{job})
	if err != nil || len(listed) == 0 {
		return false, err
	}
	purge, err := p.at(ctx, listed[job])
	return purge != nil && slices.Contains(purge.Forgotten, job), err
}

// droppedPacket reports whether a genuine purge has dropped the packet of a job that was created at a position.
func (p *purges) droppedPacket(ctx context.Context, sha256 string, created domain.Position) (bool, error) {
	if p.packets[sha256] > created {
		return true, nil
	}
	if p.packets == nil {
		p.packets = map[string]domain.Position{}
	}
	read, err := ledger.EachFact(ctx, p.History.Log, domain.PurgeStream, p.packetsRead, func(at domain.Position, purge *domain.JobsPurged) error {
		if len(purge.Packets) > 0 && p.genuine(at, purge) {
			for _, dropped := range purge.Packets {
				p.packets[dropped.SHA256] = at
			}
		}
		return nil
	})
	p.packetsRead = read
	return p.packets[sha256] > created, err
}

// forgotCommit reports whether a genuine purge that forgot commits has dropped this one.
func (p *purges) forgotCommit(ctx context.Context, e *history.Entry) (bool, error) {
	purge, err := p.at(ctx, e.Event)
	return purge != nil && purge.ForgottenCommits > 0 && slices.ContainsFunc(purge.Cuts, func(cut domain.PurgeCut) bool {
		return cut.Stream == e.Stream && e.Position < cut.Before
	}), err
}

// removals is what a walk has found to have left the live log, in memory that grows only with purges and files.
type removals struct {
	forgotten map[domain.Position]*removal // by purge
	cold      map[string]*removal          // by file
}

type removal struct {
	first   Difference
	commits int // less those that are accounted for
	digest  ledger.PurgeDigest
}

func (r *removals) add(e *history.Entry) {
	switch first := (Difference{Position: e.Position, Stream: e.Stream, File: e.File}); e.Place {
	case history.Live:
	case history.Cold:
		if r.cold[e.File] == nil {
			r.cold[e.File] = &removal{first: first}
		}
		r.cold[e.File].commits++
	case history.Forgotten:
		if r.forgotten[e.Event] == nil {
			r.forgotten[e.Event] = &removal{first: first}
		}
		hash := e.Hash()
		r.forgotten[e.Event].digest.Add(hash[:])
		r.forgotten[e.Event].commits++
	}
}

func (r *removals) excuse(file string, commits int) {
	if gone := r.cold[file]; gone != nil {
		gone.commits -= commits
	}
}

// checkPurges comes after the walk and reads to the log's present end, so that it knows the purges that ran meanwhile.
func (v *verifier) checkPurges(ctx context.Context) error {
	var unsigned int64
	_, err := ledger.EachFact(ctx, v.History.Log, domain.PurgeStream, 0, func(at domain.Position, purge *domain.JobsPurged) error {
		if !v.purges.genuine(at, purge) {
			v.differ(Difference{Position: at, Stream: domain.PurgeStream}, "this purge is forged: no audit key has signed it")
			return nil
		}
		v.Purges++
		if purge.Signature == "" {
			unsigned++
		}
		return v.account(ctx, at, purge)
	})
	if err != nil {
		return err
	}
	for _, purge := range slices.Sorted(maps.Keys(v.gone.forgotten)) {
		gone := v.gone.forgotten[purge]
		v.differ(gone.first, "%d commits, from this one on, are said to have been forgotten by a purge at position %d, but no signed purge forgot just those", gone.commits, purge)
	}
	for _, file := range slices.Sorted(maps.Keys(v.gone.cold)) {
		if gone := v.gone.cold[file]; gone.commits > 0 {
			v.differ(gone.first, "%d commits of this file, here or later, have been removed from the live log by no signed purge", gone.commits)
		}
	}
	if unsigned > 0 {
		v.unproved("Who made %s before the ledger had a key.", counted(unsigned, "purge"))
	}
	return nil
}

func (v *verifier) account(ctx context.Context, position domain.Position, purge *domain.JobsPurged) error {
	for _, file := range purge.Files {
		v.gone.excuse(file.File, file.Commits)
	}
	gone := v.gone.forgotten[position]
	if gone == nil {
		return nil
	}
	agrees := gone.digest.String() == purge.ForgottenDigest
	if !agrees && gone.commits < purge.ForgottenCommits {
		// The purge may have been under way, so that the walk found some of its commits still live.
		var digest ledger.PurgeDigest
		rows, _ := v.Pool.Query(ctx, `SELECT hash FROM jobledger.forgotten_commits WHERE event = $1 ORDER BY position`, int64(position))
		var hash []byte
		_, err := pgx.ForEachRow(rows, []any{&hash}, func() error {
			digest.Add(hash)
			return nil
		})
		if err != nil {
			return err
		}
		agrees = digest.String() == purge.ForgottenDigest
	}
	if agrees {
		delete(v.gone.forgotten, position)
	}
	return nil
}
