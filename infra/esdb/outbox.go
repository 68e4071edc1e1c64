package esdb

import (
	"context"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
)

const buckets = 256 // the rows of jobledger.esdb_buckets

// heldKey is a key of a call that a job already holds.
type heldKey struct {
	Key    int // counts from 1
	Job    uuid.UUID
	Reused bool
	Stream string
	Number int64
}

// keyColumns is a call's keys, as arrays for PostgreSQL.
type keyColumns struct {
	keys    []ledger.Key
	entries []int32 // count from 1
	hashes  [][]byte
	digests []string
	jobs    []uuid.UUID
}

func keysOf(c call) (k keyColumns) {
	for i, item := range c {
		for _, key := range item.entry.Keys {
			hash := key.Hash()
			k.keys = append(k.keys, key)
			k.entries = append(k.entries, int32(i+1))
			k.hashes = append(k.hashes, hash[:])
			k.digests = append(k.digests, key.Digest)
			k.jobs = append(k.jobs, item.entry.Events[0].Job)
		}
	}
	return k
}

func (k keyColumns) reused(held []heldKey) error {
	for _, h := range held {
		if h.Reused {
			return &ledger.KeyReusedError{Key: k.keys[h.Key-1], Job: h.Job}
		}
	}
	return nil
}

// Keys is ledger.KeyKeeper.
func (l *eventLog) Keys() ledger.KeyTable {
	return ledger.KeyTable{Pool: l.pool, Name: "jobledger.esdb_keys"}
}

// checkKeys refuses a call that reuses a key, and claims nothing.
func (l *eventLog) checkKeys(ctx context.Context, c call) error {
	k := keysOf(c)
	var held []heldKey
	err := retry.Do(ctx, l.logger, "look up idempotency keys", func() error {
		return unlessPassing(l.pool.QueryRow(ctx, `SELECT jobledger.esdb_held_keys($1, $2)`, k.hashes, k.digests).Scan(&held))
	})
	if err != nil {
		return err
	}
	return k.reused(held)
}

// stage puts a call's submissions into the outbox and claims its keys, in one transaction.
// It sets the items' numbers, or the jobs of which they are duplicates.
func (l *eventLog) stage(ctx context.Context, c call) (held []heldKey, err error) {
	k, locks := keysOf(c), map[int32]bool{}
	for _, hash := range k.hashes {
		locks[int32(hash[0])%buckets] = true
	}
	n := len(c)
	streams, waves, ids := make([]string, n), make([]int32, n), make([]uuid.UUID, n)
	sizes, records, payloads := make([]int32, n), make([][]byte, n), make([][]byte, n)
	for i, item := range c {
		streams[i] = item.entry.Stream
		waves[i] = item.wave
		ids[i] = item.id
		sizes[i] = int32(item.size)
		records[i] = item.records
		payloads[i] = item.payload
		locks[int32(crc32.ChecksumIEEE([]byte(streams[i]))%buckets)] = true
	}
	id, base := uuid.New(), int64(0)
	err = retry.Do(ctx, l.logger, "write to the outbox", func() error {
		try, cancel := context.WithTimeout(ctx, 4*callTimeout)
		defer cancel()
		return unlessPassing(l.pool.QueryRow(try, `CALL jobledger.esdb_stage($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)`,
			id, slices.Collect(maps.Keys(locks)), streams, waves, ids, sizes, records, payloads,
			k.entries, k.hashes, k.digests, k.jobs).Scan(&base, &held))
	})
	if err != nil {
		return nil, fmt.Errorf("write to the outbox: %w", err)
	}
	if err := k.reused(held); err != nil {
		return nil, err
	}
	for i, item := range c {
		item.number = base + int64(i) + 1
	}
	for _, h := range slices.Backward(held) {
		c[k.entries[h.Key-1]-1].receipt.DuplicateOf = h.Job
	}
	return held, nil
}

// formWaves splits a call where its order matters across streams: a unit's place in a
// queue is its position, so it must keep its order with that queue's other jobs.
func (c call) formWaves() {
	wave, streams := int32(0), map[string]string{} // per queue, the stream by which this wave enters it
	for _, item := range c {
		if created, ok := item.entry.Events[0].Fact.(*domain.JobCreated); ok {
			if slices.ContainsFunc(created.Queues, func(q string) bool { return streams[q] != "" && streams[q] != item.entry.Stream }) {
				wave, streams = wave+1, map[string]string{}
			}
			for _, queue := range created.Queues {
				streams[queue] = item.entry.Stream
			}
		}
		item.wave = wave
	}
}

// appendThroughOutbox answers once EventStoreDB has the commits, and those of which some are duplicates.
func (l *eventLog) appendThroughOutbox(ctx context.Context, c call) error {
	c.formWaves()
	held, err := l.stage(ctx, c)
	if err != nil {
		return err
	}
	originals, waves := waits{}, make([]waits, c[len(c)-1].wave+1)
	for _, h := range held {
		originals.add(h.Stream, h.Number)
	}
	var duplicates call
	for _, item := range c {
		if item.receipt.DuplicateOf != uuid.Nil {
			duplicates = append(duplicates, item)
			continue
		}
		if waves[item.wave] == nil {
			waves[item.wave] = waits{}
		}
		p := waves[item.wave].add(item.entry.Stream, item.number)
		p.items = append(p.items, item)
	}
	for _, wave := range append([]waits{originals}, waves...) {
		if err := l.writeAll(ctx, slices.Collect(maps.Values(wave))); err != nil {
			return err
		}
		for _, p := range wave {
			if err := l.findRelayed(ctx, p); err != nil {
				return err
			}
		}
	}
	if len(duplicates) == 0 {
		return nil
	}
	head, err := retry.Forever(ctx, l.logger, "read the ledger's head", func() (domain.Position, error) {
		head, err := l.head(ctx)
		return head, unlessPassing(err)
	})
	for _, item := range duplicates {
		item.receipt.Position = head
	}
	return err
}

// waits has a piece per stream.
type waits map[string]*piece

func (w waits) add(stream string, number int64) *piece {
	if w[stream] == nil {
		w[stream] = &piece{stream: stream}
	}
	w[stream].through = max(w[stream].through, number)
	return w[stream]
}

// findRelayed sets the positions of the items that another writer took from the outbox.
func (l *eventLog) findRelayed(ctx context.Context, p *piece) error {
	missing := slices.DeleteFunc(slices.Clone(p.items), func(i *item) bool { return i.receipt.Position != 0 })
	if len(missing) == 0 {
		return nil
	}
	first, err := retry.Forever(ctx, l.logger, "read back from EventStoreDB", func() (*event, error) {
		first, err := l.seek(ctx, p.stream, func(e *event) bool { return e.Outbox >= missing[0].number })
		return first, unlessPassing(err)
	})
	if err != nil {
		return err
	}
	from, drafts, positions := int64(0), make([]*draft, len(missing)), map[uuid.UUID]domain.Position{}
	if first != nil {
		from = first.revision
	}
	for i, item := range missing {
		drafts[i] = &item.draft
	}
	err = l.locate(ctx, p.stream, from, drafts, positions)
	for _, item := range missing {
		item.receipt.Position = positions[item.id]
	}
	return err
}
