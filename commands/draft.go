package commands

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/followup"
	"github.com/jobledger/jobledger/processors"
)

// The limits of a submission.
const (
	maxQueues       = 32
	maxDependencies = 1000
	maxCallBytes    = 256 << 20 // of the payloads that travel inside one call's commits
)

// draft is the commits and blobs that one call of Submit will write.
type draft struct {
	request domain.Request
	trace   *domain.Trace // of the submissions that bring none
	entries []ledger.Entry
	jobs    []intake.Submitted // one per entry
	blobs   []ledger.Blob
	size    int

	ids   []uuid.UUID // of the first jobs, where they were given out beforehand
	fresh []int       // the entries whose ids were made for this draft, so that no earlier write can have used them
	alone []int       // the entries whose jobs have a queue of their own

	queueRules []processors.Type // the types whose rule has worked out a queue

	former       []formerKeys
	formerQueues map[uuid.UUID]string // of the jobs that hold some of those

	// Of the submission that was added last:
	parts  []processors.Part
	sha256 string
}

func checkSubmission(s *intake.Submission) error {
	if len(s.DependsOn) > maxDependencies {
		return fmt.Errorf("the job depends on %d others; the limit is %d", len(s.DependsOn), maxDependencies)
	}
	if year := s.RunAt.UTC().Year(); year < 1 || year > 9999 {
		return fmt.Errorf("run_at lies in the year %d; it must lie between 1 and 9999", year)
	}
	if err := s.Priority.Check(); err != nil {
		return err
	}
	if s.Payload.ContentType != "" {
		if err := domain.CheckName("content type", s.Payload.ContentType); err != nil {
			return err
		}
	}
	if s.Key != "" {
		return domain.CheckName("idempotency key", s.Key)
	}
	return nil
}

func (d *draft) add(input int, t processors.Type, s *intake.Submission, parts []processors.Part) error {
	whole := ledger.DescribePayload(s.Payload.ContentType, s.Payload.Data)
	packet := ledger.Blob{SHA256: whole.SHA256, Data: s.Payload.Data}
	maker := keyMaker{submission: s, sha256: whole.SHA256}
	d.sha256 = whole.SHA256
	d.parts = parts
	acknowledged, err := acknowledgements(t, s, parts)
	if err != nil {
		return err
	}
	d.entries = slices.Grow(d.entries, len(parts))
	d.jobs = slices.Grow(d.jobs, len(parts))
	for i, part := range parts {
		id := partID(s, i)
		if n := len(d.jobs); n < len(d.ids) {
			id = d.ids[n]
		} else if s.ID == uuid.Nil {
			d.fresh = append(d.fresh, n)
		}
		created, err := creation(s, id, part)
		if err != nil {
			return &Error{Invalid, err}
		}
		if a := acknowledged[i]; a != nil {
			a.First = cmp.Or(a.First, id)
			created.Acknowledgement = a
		}
		created.Priority = priorityOf(s, t)
		created.Trace = cmp.Or(s.Trace, d.trace)
		created.Payload = whole
		if !bytes.Equal(part.Payload.Data, s.Payload.Data) {
			created.Payload = ledger.DescribePayload(part.Payload.ContentType, part.Payload.Data)
			created.Packet = &domain.Content{Type: whole.Type, Size: whole.Size, SHA256: whole.SHA256, In: domain.InBlob}
			packet.Holders = append(packet.Holders, id)
		}
		if part.Payload.Format1 { // a copy, or a part from the outbox, keeps the reading under which it was accepted
			created.Payload.Format = 0
		}
		keys := maker.keys(keyScope(s, part), part)
		if t.Queue != nil {
			if key, keyed := maker.repeat(i, part, created.Payload.SHA256); keyed {
				keys = append(keys, key)
			}
		}
		if len(created.Queues) == 1 && created.Queues[0] == id.String() {
			d.alone = append(d.alone, len(d.entries))
		}
		if err := d.create(input, id, created, part.Payload.Data, keys); err != nil {
			return err
		}
		d.jobs[len(d.jobs)-1].Acknowledger = part.Acknowledger
	}
	if len(packet.Holders) > 0 {
		d.blobs = append(d.blobs, packet)
	}
	return nil
}

// priorityOf returns the priority of a submission's jobs. A copy keeps its original's, even if that has none.
func priorityOf(s *intake.Submission, t processors.Type) domain.Priority {
	if s.IsCopy() && s.Inherited != nil {
		return s.Inherited.Priority
	}
	return cmp.Or(s.Priority, t.Priority)
}

// partID returns the id of a submission's job. With an ID, all follow from it, so that whoever chose it knows them.
func partID(s *intake.Submission, part int) uuid.UUID {
	if s.ID == uuid.Nil {
		return uuid.Must(uuid.NewV7())
	}
	id := s.ID
	binary.BigEndian.PutUint32(id[12:], binary.BigEndian.Uint32(id[12:])+uint32(part))
	return id
}

// creation makes a part's event, but for the payload.
func creation(s *intake.Submission, id uuid.UUID, part processors.Part) (*domain.JobCreated, error) {
	created := &domain.JobCreated{
		Type: s.Type, RunAt: s.RunAt.UTC().Truncate(time.Microsecond), Key: s.Key, Source: domain.CleanText(s.Source), CopyOf: s.CopyOf,
		Manual: s.Manual,
	}
	if s.IsCopy() && s.Inherited != nil { // a copy stays in its original's flow
		created.Parent, created.Depth = s.Inherited.Parent, s.Inherited.Depth
		created.ParentType, created.ParentQueue = s.Inherited.ParentType, s.Inherited.ParentQueue
		created.Origin = cmp.Or(s.Inherited.Origin, s.CopyOf)
		created.AlreadyMade = s.AlreadyMade
	}
	named := s.Queues
	if part.Queue != "" {
		named = append([]string{part.Queue}, named...)
	}
	if len(named) == 0 && s.DefaultQueue != "" {
		named = []string{s.DefaultQueue}
	}
	for _, queue := range named {
		if err := domain.CheckName("queue name", queue); err != nil {
			return nil, err
		}
		if !slices.Contains(created.Queues, queue) {
			created.Queues = append(created.Queues, queue)
		}
		if len(created.Queues) > maxQueues {
			return nil, fmt.Errorf("the job would stand in %d queues; the limit is %d", len(slices.Compact(slices.Sorted(slices.Values(named)))), maxQueues)
		}
	}
	if len(created.Queues) == 0 {
		created.Queues = []string{id.String()}
	}
	for _, dependency := range s.DependsOn {
		if !slices.Contains(created.DependsOn, dependency) {
			created.DependsOn = append(created.DependsOn, dependency)
		}
	}
	index, err := indexOf(intake.WithAttributes(part, s.Attributes))
	if err != nil {
		return nil, err
	}
	if s.Inherited != nil {
		index = index.With(s.Inherited.Index())
	}
	created.SetIndex(index)
	return created, checkIndex(index)
}

// indexOf returns a part's attributes as they are recorded.
func indexOf(part processors.Part) (index domain.Index, _ error) {
	for name, first := range part.Attributes {
		if err := index.Add(name, append([]string{first}, part.MoreValues[name]...)); err != nil {
			return index, err
		}
	}
	return index, nil
}

func checkIndex(index domain.Index) error {
	if len(index.Attributes) > followup.MaxAttributes {
		return fmt.Errorf("the job has %d attributes; the limit is %d", len(index.Attributes), followup.MaxAttributes)
	}
	return nil
}

func (d *draft) create(input int, id uuid.UUID, created *domain.JobCreated, payload []byte, keys []ledger.Key) error {
	job := domain.Job{ID: id, Queues: created.Queues}
	entry := ledger.Entry{
		ID: id, Stream: job.Stream(), Kind: ledger.Submission, Keys: keys, Events: []domain.Event{d.request.Event(id, created)},
	}
	if created.Payload.In == domain.InCommit {
		entry.Payload = payload
		d.size += len(payload)
	} else {
		d.blobs = append(d.blobs, ledger.Blob{SHA256: created.Payload.SHA256, Data: payload, Holders: []uuid.UUID{id}})
	}
	d.entries = append(d.entries, entry)
	d.jobs = append(d.jobs, intake.Submitted{Input: input, ID: id, Queue: created.Queues[0]})
	if len(d.entries) > ledger.MaxCallEntries || d.size > maxCallBytes {
		return refuse(TooLarge, "one submission may make %d jobs with %d MiB of small payloads. Send them in several", ledger.MaxCallEntries, maxCallBytes>>20)
	}
	return nil
}
