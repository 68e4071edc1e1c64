package followup

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"sync"

	"github.com/go-json-experiment/json"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

const (
	// MaxBytes bounds what one job's follow-ups add to the ledger: their events, and each payload that is not a shared blob.
	MaxBytes = 128 << 20
	// MaxAttributes bounds a job's attributes, those that it inherits included.
	MaxAttributes = 32
	// maxEventBytes leaves room in a commit for the actor.
	maxEventBytes = ledger.MaxRecordsBytes - 4<<10
)

var errTooLate = errors.New("a follow-up can be added only until the processor returns")

// Checked is a follow-up that has passed a submission's checks. Its Payload is set, and describes Data.
type Checked struct {
	Job
	Data []byte
}

// Draft gathers the follow-ups of one attempt. It is safe for concurrent use.
type Draft struct {
	Parent               Parent
	CreatedAt, PayloadAt domain.Position // as in List

	mu     sync.Mutex
	jobs   []Job
	data   map[string][]byte // the payloads that are not the parent's, by their SHA-256
	size   int
	closed bool
}

// Add adds jobs, all or none, and copies their data. Its errors quote no payload.
func (d *Draft) Add(checked []Checked) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch count := len(d.jobs) + len(checked); {
	case d.closed:
		return errTooLate
	case d.Parent.Created.Depth+1 >= domain.MaxFlowLevels:
		return fmt.Errorf("the job's flow has %d levels, which is the limit. Look for job types that follow each other in a circle", domain.MaxFlowLevels)
	case count > domain.MaxFollowUps:
		return fmt.Errorf("the job would have %d follow-ups; the limit is %d. Send its message in smaller parts", count, domain.MaxFollowUps)
	}
	jobs, data, size := make([]Job, len(checked)), map[string][]byte{}, d.size
	for i, c := range checked {
		eventBytes, err := measure(d.Parent.child(&c.Job))
		if err != nil {
			return err
		}
		hash := c.Payload.SHA256
		_, earlier := d.data[hash]
		_, now := data[hash]
		isNew := !earlier && !now && hash != d.Parent.Payload.SHA256
		size += eventBytes
		if isNew || c.Payload.In == domain.InCommit {
			size += len(c.Data)
		}
		if size > MaxBytes {
			return fmt.Errorf("the job's follow-ups would take more than %d MiB, which is the limit. Send its message in smaller parts", MaxBytes>>20)
		}
		if isNew {
			data[hash] = bytes.Clone(c.Data)
		}
		jobs[i] = c.Job
		if *c.Payload == d.Parent.Payload {
			jobs[i].Payload = nil
		}
	}
	if d.data == nil {
		d.data = data
	} else {
		maps.Copy(d.data, data)
	}
	d.jobs, d.size = append(d.jobs, jobs...), size
	return nil
}

// Reset drops the jobs that have been added.
func (d *Draft) Reset() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.jobs, d.data, d.size = nil, nil, 0
}

// measure returns the size of an event, or says why the ledger would not take it. Once the parent has succeeded, it must.
func measure(created *domain.JobCreated) (int, error) {
	if n := len(created.Attributes); n > MaxAttributes {
		return 0, fmt.Errorf("a follow-up of type %s would have %d attributes with those that it inherits; the limit is %d", created.Type, n, MaxAttributes)
	}
	encoded, err := ledger.EncodeEvents([]domain.Event{{Job: created.Parent, Fact: created}})
	if err != nil || len(encoded) > maxEventBytes {
		return 0, fmt.Errorf("the queues and attributes of a follow-up of type %s do not fit into an event of %d bytes", created.Type, maxEventBytes)
	}
	return len(encoded), nil
}

// Closed is a finished draft, ready to be stored.
type Closed struct {
	Count int
	List  []byte
	Blobs map[string][]byte // the large payloads that are not the parent's, by their SHA-256
}

// Close ends the draft. Its result has no Count if there is no follow-up.
func (d *Draft) Close() (closed Closed, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.closed = true
	if len(d.jobs) == 0 {
		return closed, nil
	}
	list := List{CreatedAt: d.CreatedAt, PayloadAt: d.PayloadAt, Trace: d.Parent.Trace, Jobs: d.jobs, Data: map[string][]byte{}}
	if d.Parent.reindexed {
		list.Index = new(d.Parent.Created.Index())
	}
	closed = Closed{Count: len(d.jobs), Blobs: map[string][]byte{}}
	for hash, data := range d.data {
		if len(data) > ledger.MaxInlinePayload {
			closed.Blobs[hash] = data
		} else {
			list.Data[hash] = data
		}
	}
	closed.List, err = json.Marshal(&list, json.Deterministic(true))
	return closed, err
}
