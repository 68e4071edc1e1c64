package esdb

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"

	client "github.com/EventStore/EventStore-Client-Go/v4/esdb"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg"
)

// cuts holds each stream's first revision that is kept. A truncated event stays in
// $all until a scavenge, so whatever is read from there is checked against them.
type cuts map[string]int64

func (c cuts) keep(commit *stored) bool {
	return commit.Records != nil && commit.revision >= c[commit.Stream]
}

func (l *eventLog) cutsOf(ctx context.Context, commits []stored) (cuts, error) {
	if len(commits) == 0 {
		return nil, nil
	}
	streams := map[string]bool{}
	for i := range commits {
		streams[commits[i].Stream] = true
	}
	return l.queryCuts(ctx, `
		SELECT c.* FROM unnest($1::text[]) AS wanted (name),
		LATERAL (SELECT stream, revision FROM jobledger.esdb_cuts WHERE stream = wanted.name COLLATE "C" LIMIT 1) c`,
		slices.Collect(maps.Keys(streams)))
}

func (l *eventLog) queryCuts(ctx context.Context, sql string, args ...any) (cuts, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	found := cuts{}
	var stream string
	var revision int64
	rows, _ := l.pool.Query(ctx, sql, args...)
	_, err := pgx.ForEachRow(rows, []any{&stream, &revision}, func() error {
		found[stream] = revision
		return nil
	})
	return found, err
}

// Drop records the cuts in PostgreSQL and then truncates. If it fails in between, any process completes it.
func (l *eventLog) Drop(ctx context.Context, wanted []ledger.Cut) error {
	_, err := during(ctx, l, func(ctx context.Context) (struct{}, error) {
		if err := l.drop(ctx, wanted); err != nil {
			return struct{}{}, fmt.Errorf("drop prefixes of streams: %w", err)
		}
		return struct{}{}, nil
	})
	return err
}

func (l *eventLog) drop(ctx context.Context, wanted []ledger.Cut) error {
	// The commits' times must be on record before a scavenge can take any away.
	head, err := l.head(ctx)
	if err == nil {
		err = l.tail.await(ctx, head)
	}
	if err == nil {
		err = l.saveProgress(ctx)
	}
	if err != nil {
		return err
	}
	var mu sync.Mutex
	found := cuts{}
	group, reading := errgroup.WithContext(ctx)
	group.SetLimit(readers)
	for _, cut := range wanted {
		group.Go(func() error {
			cut.Before = min(cut.Before, head+1)
			revision, err := l.firstKept(reading, cut)
			mu.Lock()
			defer mu.Unlock()
			if revision > found[cut.Stream] {
				found[cut.Stream] = revision
			}
			return err
		})
	}
	if err := group.Wait(); err != nil || len(found) == 0 {
		return err
	}
	streams, revisions := found.columns()
	err = pg.Durably(ctx, l.pool, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `
			INSERT INTO jobledger.esdb_cuts AS c SELECT *, false FROM unnest($1::text[], $2::bigint[])
			ON CONFLICT (stream) DO UPDATE SET revision = excluded.revision, truncated = false WHERE c.revision < excluded.revision`,
			streams, revisions)
		return err
	})
	if err != nil {
		return err
	}
	return l.truncateAll(ctx, found)
}

func (c cuts) columns() (streams []string, revisions []int64) {
	streams = slices.Sorted(maps.Keys(c))
	for _, stream := range streams {
		revisions = append(revisions, c[stream])
	}
	return streams, revisions
}

// firstKept returns the revision that a cut begins to keep from, or zero if there is nothing to drop.
func (l *eventLog) firstKept(ctx context.Context, cut ledger.Cut) (int64, error) {
	last, err := l.closingAt(ctx, cut.Stream, end)
	switch {
	case err != nil || last == nil:
		return 0, err
	case last.position < cut.Before:
		return last.revision + 1, nil
	}
	kept, err := l.seek(ctx, cut.Stream, func(e *event) bool { return e.position >= cut.Before })
	if err != nil || kept == nil {
		return 0, err
	}
	return kept.first(), nil
}

func (l *eventLog) truncateAll(ctx context.Context, pending cuts) error {
	group, writing := errgroup.WithContext(ctx)
	group.SetLimit(readers)
	for stream, revision := range pending {
		group.Go(func() error { return l.truncate(writing, stream, revision) })
	}
	if err := group.Wait(); err != nil || len(pending) == 0 {
		return err
	}
	streams, revisions := pending.columns()
	_, err := l.pool.Exec(ctx, `
		UPDATE jobledger.esdb_cuts c SET truncated = true FROM unnest($1::text[], $2::bigint[]) AS done (stream, revision)
		WHERE c.stream = done.stream COLLATE "C" AND c.revision = done.revision`, streams, revisions)
	return err
}

// streamMetadata is the latest event of a stream's metadata.
type streamMetadata struct {
	Before int64 `json:"$tb,omitzero"`
	// Marks stands in for the closings when all are truncated.
	Marks marks `json:"jobledger,omitzero"`

	revision int64
	text     []byte
}

func readMetadata(ctx context.Context, c *client.Client, stream string) (streamMetadata, error) {
	m := streamMetadata{revision: -1, text: []byte("{}")}
	latest, err := readOne(ctx, c, "$$"+stream, client.Backwards, client.End{})
	if err != nil || latest == nil {
		return m, err
	}
	if err := json.Unmarshal(latest.Data, &m); err != nil {
		return m, refusal{fmt.Errorf("the metadata of stream %q cannot be read: %w", stream, err)}
	}
	m.revision, m.text = int64(latest.EventNumber), latest.Data
	return m, nil
}

// truncate raises a stream's $tb, and leaves the rest of its metadata, such as its ACL, as it is.
// A stream is never deleted or tombstoned, since its queue may get further jobs.
func (l *eventLog) truncate(ctx context.Context, stream string, before int64) error {
	now, err := l.readStreamEnd(ctx, stream)
	if err != nil {
		return err
	}
	carried, err := json.Marshal(now.marks)
	if err != nil {
		return err
	}
	stream = l.format.prefix + stream
	for {
		err := l.clients.do(ctx, func(ctx context.Context, c *client.Client) error {
			m, err := readMetadata(ctx, c, stream)
			if err != nil || m.Before >= before {
				return err
			}
			fields := map[string]jsontext.Value{}
			if err := json.Unmarshal(m.text, &fields); err != nil || fields == nil {
				return refusal{fmt.Errorf("the metadata of stream %q is no JSON object", stream)}
			}
			fields["$tb"], fields["jobledger"] = strconv.AppendInt(nil, before, 10), carried
			data, err := json.Marshal(fields, json.Deterministic(true))
			if err == nil {
				_, err = c.AppendToStream(ctx, "$$"+stream, expecting(m.revision),
					client.EventData{EventType: "$metadata", ContentType: client.ContentTypeJson, Data: data})
			}
			return err
		})
		if !hasCode(err, client.ErrorCodeWrongExpectedVersion) {
			return err
		}
	}
}
