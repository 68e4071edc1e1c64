package site

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/infra/agent/internal/spool"
	"github.com/jobledger/jobledger/infra/agent/internal/wire"
)

var (
	errTakenBack = errors.New("the job was taken back from this agent")
	errNoNode    = linkError{errors.New("what answers is no Jobledger node")}
)

// cancellation is an operator's, with the error that the attempt ends in.
type cancellation string

func (c cancellation) Error() string { return string(c) }

// sync sends the oldest reports, takes in what the agent now holds, and fetches the payloads that it lacks.
func (s *Site) sync(ctx context.Context) (more bool, _ error) {
	request, keys, err := s.news()
	if err != nil {
		return false, err
	}
	work, err := call[wire.Work](ctx, s.link, wire.CallSync, request, wire.BatchBytes)
	if err != nil {
		return false, err
	}
	if work.Digest == "" {
		return false, errNoNode
	}
	if len(keys) > 0 || work.Digest != request.Digest {
		if err := s.takeIn(work, work.Digest != request.Digest, keys, request.Reports); err != nil {
			return false, err
		}
	}
	fetched, err := s.fetch(ctx)
	return fetched || request.Backlog.Reports > 0, err
}

func (s *Site) news() (request wire.Sync, keys []string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	request = wire.Sync{Caller: s.caller(), Digest: s.work.Digest}
	err = s.spool.Look(func(tx spool.Tx) (err error) {
		keys, request.Reports, err = spool.First[agents.Report](tx, spool.Reports, wire.BatchItems, wire.BatchBytes)
		waiting := tx.Size(spool.Submissions)
		request.Backlog = agents.Backlog{
			Submissions: waiting.Items, Bytes: waiting.Bytes, Limit: s.opts.SpoolLimit, Reports: tx.Size(spool.Reports).Items - int64(len(keys)),
		}
		return err
	})
	for _, j := range s.jobs {
		if j.Started {
			request.Backlog.Running++
		}
	}
	for _, source := range s.sources {
		request.Sources = append(request.Sources, source.Snapshot())
	}
	return request, keys, err
}

func (s *Site) takeIn(work wire.Work, changed bool, keys []string, recorded []agents.Report) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer wake(s.working)
	return s.spool.Change(func(tx spool.Tx) error {
		if err := tx.Delete(spool.Reports, keys...); err != nil {
			return err
		}
		if err := s.jobs.acknowledge(tx, recorded); err != nil || !changed {
			return err
		}
		if work.Refusal != "" && work.Refusal != s.work.Refusal {
			s.opts.Logger.Error("this agent is handed no jobs", "reason", work.Refusal)
		}
		listed := make(map[uuid.UUID]*wire.Job, len(work.Jobs))
		for i := range work.Jobs {
			listed[work.Jobs[i].ID] = &work.Jobs[i]
		}
		if err := s.dropUnlisted(tx, listed, &work); err != nil {
			return err
		}
		for _, told := range work.Jobs {
			if err := s.update(tx, told); err != nil {
				return err
			}
		}
		s.work, s.work.Jobs = work, nil
		return spool.Put(tx, spool.Notes, workNote, s.work)
	})
}

// dropUnlisted forgets the jobs that the agent no longer holds. One that runs is
// stopped first, and goes at a later sync, once its ending has been reported.
// One that has succeeded stays until then too, so that a new hand-over does not run it a second time.
func (s *Site) dropUnlisted(tx spool.Tx, listed map[uuid.UUID]*wire.Job, work *wire.Work) error {
	for id, j := range s.jobs {
		told := listed[id]
		switch {
		case told != nil && told.HandedAt == j.HandedAt, told == nil && work.Through != 0 && j.Position > work.Through:
		case j.Started:
			j.lost = true
			j.stop(errTakenBack)
		case j.Unreported:
			j.lost = true
			work.Digest = "" // so that the next list is taken in
		default:
			delete(s.jobs, id)
			if err := errors.Join(tx.Delete(spool.Jobs, id.String()), tx.Delete(spool.Payloads, id.String())); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Site) update(tx spool.Tx, told wire.Job) error {
	j := s.jobs[told.ID]
	if j == nil {
		j = &job{Job: told}
		s.jobs[j.ID] = j
		if told.Running { // started from a copy of this spool that is gone
			return j.end(tx, j.report(agents.Interrupted))
		}
		// The list may be older than the success of the job before it.
		if before := s.jobs[told.After]; before != nil && before.Succeeded && !before.lost {
			j.follow(before)
		}
		return j.save(tx)
	}
	if j.HandedAt != told.HandedAt {
		return nil
	}
	if told.Cancel != "" && j.Started && told.Attempt == j.Attempt {
		j.stop(cancellation(told.Cancel))
	}
	if ready := j.Ready || told.Ready; ready != j.Ready || told.Paused != j.Paused || told.Recalled != j.Recalled {
		j.Ready, j.Fence, j.Paused, j.Recalled = ready, max(j.Fence, told.Fence), told.Paused, told.Recalled
		return j.save(tx)
	}
	return nil
}

// fetch gets the next payloads, oldest first, while the spool has room for them.
func (s *Site) fetch(ctx context.Context) (some bool, _ error) {
	request := wire.Fetch{Caller: s.caller()}
	var full bool
	err := s.spool.Look(func(tx spool.Tx) error { full = tx.Size(spool.Payloads).Bytes > s.opts.SpoolLimit; return nil })
	s.mu.Lock()
	for _, j := range s.jobs.inOrder() {
		// A job whose turn it is comes even so, or nothing would ever make room.
		if !j.Fetched && !j.Over && (!full || j.Ready) && len(request.Jobs) < wire.BatchItems {
			request.Jobs = append(request.Jobs, j.ID)
		}
	}
	largest := s.work.MaxPayload
	s.mu.Unlock()
	if err != nil || len(request.Jobs) == 0 {
		return false, err
	}
	fetched, err := call[wire.Fetched](ctx, s.link, wire.CallPayloads, request, wire.BatchBytes+largest)
	if err != nil {
		return false, err
	}
	for _, p := range fetched.Payloads {
		if sha256Hex(p.Data) != p.SHA256 {
			return false, linkError{fmt.Errorf("the payload of job %s does not have its SHA-256", p.Job)}
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	defer wake(s.working)
	err = s.spool.Change(func(tx spool.Tx) error {
		for _, p := range fetched.Payloads {
			if j := s.jobs[p.Job]; j != nil && j.HandedAt == p.HandedAt && !j.Over {
				j.Fetched, some = true, true
				if err := errors.Join(spool.Put(tx, spool.Payloads, j.ID.String(), p), j.save(tx)); err != nil {
					return err
				}
			}
		}
		return nil
	})
	return some, err
}

func sha256Hex(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
