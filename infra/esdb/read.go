package esdb

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	client "github.com/EventStore/EventStore-Client-Go/v4/esdb"
	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// readers is how many reads one call of Load or Drop has in flight.
const readers = 8

// Head is the position of the latest commit. The server's own events do not move it, so
// an idle ledger stands still, and a filtered subscription always comes to reach it.
func (l *eventLog) Head(ctx context.Context) (domain.Position, error) {
	return during(ctx, l, func(ctx context.Context) (domain.Position, error) {
		head, err := l.head(ctx)
		if err != nil {
			return 0, fmt.Errorf("read the ledger's head: %w", err)
		}
		return head, nil
	})
}

func (l *eventLog) head(ctx context.Context) (domain.Position, error) { return l.headFrom(ctx, 0) }

// headFrom returns ErrRewound if the log ends before a position that was reached, but only on the word of a leader
// that has caught up: a connection may have stayed open while its node lost the lead and won it again.
func (l *eventLog) headFrom(ctx context.Context, reached domain.Position) (domain.Position, error) {
	head, err := l.readHead(ctx)
	if errors.Is(err, ledger.ErrRewound) || err == nil && head < reached {
		if err := l.clients.do(ctx, checkCaughtUp); err != nil {
			return 0, err
		}
		head, err = l.readHead(ctx)
	}
	if err == nil && head < reached {
		return 0, fmt.Errorf("%w: it ends at position %d, and a reader had reached %d", ledger.ErrRewound, head, reached)
	}
	return head, err
}

func (l *eventLog) readHead(ctx context.Context) (domain.Position, error) {
	known, examined := l.tail.lastHead()
	var top domain.Position
	var from client.AllPosition = client.End{}
	for page := 1; ; page = min(8*page, 512) {
		events, err := l.readAll(ctx, client.Backwards, from, page)
		if err != nil {
			return 0, err
		}
		for _, e := range events {
			top, from = max(top, e.position), allPosition(e.position)
			switch {
			case top < known:
				return 0, refusal{fmt.Errorf("%w: it ends at position %d, and had reached %d", ledger.ErrRewound, top, known)}
			case e.closes():
				known = max(known, e.position)
			case e.position > max(examined, l.store.origin):
				continue
			}
			l.tail.noteHead(known, top)
			return known, nil
		}
		if len(events) < page {
			return 0, refusal{fmt.Errorf("%w: %w", ledger.ErrRewound, errOtherStore)}
		}
	}
}

func (l *eventLog) ReadStream(ctx context.Context, stream string, after domain.Position, limit int) ([]ledger.Commit, error) {
	return during(ctx, l, func(ctx context.Context) ([]ledger.Commit, error) {
		commits, err := l.readStream(ctx, stream, after, min(limit, ledger.MaxBatchCommits))
		if err != nil {
			return nil, fmt.Errorf("read the stream %q: %w", stream, err)
		}
		return commits, nil
	})
}

func (l *eventLog) readStream(ctx context.Context, stream string, after domain.Position, limit int) (commits []ledger.Commit, err error) {
	if limit <= 0 {
		return nil, nil
	}
	var from int64
	if after > 0 {
		closing, err := l.seek(ctx, stream, func(e *event) bool { return e.position > after })
		if err != nil || closing == nil {
			return nil, err
		}
		from = closing.first()
	}
	var a assembler
	size := 0
	err = l.scan(ctx, stream, client.Forwards, from, 3*limit, func(e event) bool {
		if commit, closed := a.add(e); closed && commit.Records != nil {
			commits = append(commits, commit.Commit)
			size += len(commit.Records)
		}
		return len(commits) < limit && size < ledger.MaxBatchBytes
	})
	for i := 0; i < len(commits) && err == nil; i++ {
		err = l.tail.level(ctx, &commits[i])
	}
	return commits, err
}

func (l *eventLog) Load(ctx context.Context, refs []ledger.Ref) ([]ledger.Loaded, error) {
	return during(ctx, l, func(ctx context.Context) ([]ledger.Loaded, error) {
		loaded, err := l.loadAll(ctx, refs)
		if err != nil {
			return nil, fmt.Errorf("load payloads: %w", err)
		}
		return loaded, nil
	})
}

func (l *eventLog) loadAll(ctx context.Context, refs []ledger.Ref) ([]ledger.Loaded, error) {
	commits := make([]stored, len(refs))
	group, reading := errgroup.WithContext(ctx)
	group.SetLimit(readers)
	for i, ref := range refs {
		var recent bool
		commits[i], recent = l.tail.find(ref.Position)
		if !recent && ref.Position > l.store.origin {
			group.Go(func() (err error) {
				commits[i], err = l.load(reading, ref)
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	cuts, err := l.cutsOf(ctx, commits)
	if err != nil {
		return nil, err
	}
	loaded := make([]ledger.Loaded, len(refs))
	for i, commit := range commits {
		if commit.Stream == refs[i].Stream && cuts.keep(&commit) {
			loaded[i] = ledger.Loaded{Commit: commit.Commit, Payload: bytes.Clone(commit.Payload)}
		}
	}
	return loaded, nil
}

func (l *eventLog) load(ctx context.Context, ref ledger.Ref) (commit stored, err error) {
	var closing *event
	events, err := l.readAll(ctx, client.Forwards, allPosition(ref.Position), 1)
	if err == nil && len(events) > 0 {
		closing = &events[0]
	} else if offRecord(err) {
		closing, err = l.seek(ctx, ref.Stream, func(e *event) bool { return e.position >= ref.Position })
	}
	if err != nil || closing == nil || !closing.closes() || closing.position != ref.Position {
		return commit, err
	}
	if commit, err = l.complete(ctx, *closing); err == nil {
		err = l.tail.level(ctx, &commit.Commit)
	}
	return commit, err
}
