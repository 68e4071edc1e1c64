package commands

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
)

// Format 1 scoped every key by its job's first queue, and gave some messages another queue than they get
// today. For as long as its keys last, a submission is therefore also looked up where format 1 would have put it.
// Those keys are only read: none is added any more, so the look-up cannot race with a claim.

// formerKeys is the keys that format 1 would have claimed for one submission.
type formerKeys struct {
	jobType string
	entry   int            // the draft's entry for the first part
	parts   [][]ledger.Key // for each part
	// whole is the request's key if the payload was not split. It is nil for a single part.
	whole []ledger.Key
}

// noteFormerKeys follows add, for a submission whose parts have become the draft's last entries.
func (c *Commands) noteFormerKeys(d *draft, t processors.Type, s *intake.Submission) {
	if !c.deps.Keys.HasFormer() {
		return
	}
	former := formerKeys{jobType: s.Type, entry: len(d.entries) - len(d.parts)}
	maker := keyMaker{submission: s, sha256: d.sha256}
	renamed := false
	for _, part := range d.parts {
		var keys []ledger.Key
		if scope := formerScope(t, s, part); scope != "" {
			keys = maker.keys(scope, part)
			renamed = renamed || scope != keyScope(s, part)
		}
		former.parts = append(former.parts, keys)
	}
	if len(d.parts) > 1 && s.Key != "" && t.FormerQueue != nil {
		unsplit := keyMaker{submission: s, sha256: d.sha256}
		scope := formerScope(t, s, processors.Part{Payload: s.Payload})
		former.whole = []ledger.Key{unsplit.request(scope)}
	}
	if renamed || former.whole != nil {
		d.former = append(d.former, former)
	}
}

// formerDuplicate is for a payload that its type refuses today. If format 1 made a job of the same bytes
// under the same key, it returns that job's part, which the ledger answers as a duplicate. Otherwise it returns none.
func (c *Commands) formerDuplicate(ctx context.Context, t processors.Type, s *intake.Submission) ([]processors.Part, error) {
	if s.Key == "" || !c.deps.Keys.HasFormer() {
		return nil, nil
	}
	part := processors.Part{Payload: s.Payload, Queue: intake.FormerQueue(t, s.Payload)}
	if part.Queue == "" {
		return nil, nil
	}
	part.Payload.Format1 = true
	maker := keyMaker{submission: s, sha256: ledger.DescribePayload(s.Payload.ContentType, s.Payload.Data).SHA256}
	key := maker.request(part.Queue)
	held, err := c.deps.Keys.FindKeys(ctx, []ledger.Key{key})
	if err != nil {
		return nil, fmt.Errorf("look up idempotency keys: %w", err)
	}
	if held[0].Digest != key.Digest || !held[0].Since.Before(c.deps.Keys.Renamed) {
		return nil, nil
	}
	return []processors.Part{part}, nil
}

// formerScope returns the scope that format 1 gave a part's keys, or "" if it has none.
func formerScope(t processors.Type, s *intake.Submission, part processors.Part) string {
	if s.Key == "" && part.Key == "" {
		return ""
	}
	queue := cmp.Or(intake.FormerQueue(t, part.Payload), part.Queue)
	if queue == "" && len(s.Queues) > 0 {
		return s.Queues[0]
	}
	return cmp.Or(queue, s.Key)
}

// addFormerKeys gives the draft's entries those keys of format 1 that a job of their type holds.
// The ledger then answers as for any key: with a duplicate, or with a reused key.
func (c *Commands) addFormerKeys(ctx context.Context, d *draft) error {
	var wanted []ledger.Key
	for _, former := range d.former {
		wanted = append(append(wanted, former.whole...), slices.Concat(former.parts...)...)
	}
	if len(wanted) == 0 {
		return nil
	}
	found, err := c.deps.Keys.FindKeys(ctx, wanted)
	if err != nil {
		return fmt.Errorf("look up idempotency keys: %w", err)
	}
	held := map[ledger.Key]ledger.HeldKey{}
	for i, key := range wanted {
		if found[i].Job != uuid.Nil && found[i].Since.Before(c.deps.Keys.Renamed) {
			held[key] = found[i]
		}
	}
	d.formerQueues = map[uuid.UUID]string{}
	for _, former := range d.former {
		former.addTo(d, held)
	}
	return nil
}

func (f formerKeys) addTo(d *draft, held map[ledger.Key]ledger.HeldKey) {
	lacksHolder := func(key ledger.Key) bool {
		holder, isHeld := held[key]
		return !isHeld || key.Digest != "" && holderType(holder) != f.jobType
	}
	whole := slices.DeleteFunc(f.whole, lacksHolder)
	for i, keys := range f.parts {
		keys = slices.DeleteFunc(keys, lacksHolder)
		if len(keys) == 0 {
			keys = whole // one job has had the whole packet
		}
		entry := &d.entries[f.entry+i]
		for _, key := range keys {
			d.formerQueues[held[key].Job] = key.Queue
			if !slices.Contains(entry.Keys, key) {
				entry.Keys = append(entry.Keys, key)
			}
		}
	}
}
