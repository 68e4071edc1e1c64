package retention

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/projections/query"
)

// The bounds of a sweep's memory.
const (
	roundStreams = 500
	roundCommits = 4000
	roundBytes   = 4 << 20
	callCommits  = 2000 // asked for in one read of many streams
	readers      = 4
	maxSeen      = 200_000
)

// stop is why a sweep went no further in a stream.
type stop uint8

const (
	goOn     stop = iota
	retained      // at its end, or at a job that stays
	held          // under a legal hold
	unread        // above a reader's cursor
	uncopied      // at a commit that archive has yet to copy
)

// A sink takes the commits that a sweep finds. Those of one stream come in order, from its start.
type sink interface {
	take(ctx context.Context, c *candidate) (stop, error)
	leave(stream string, why stop)
	flush(ctx context.Context) error
}

// sweep goes through the starts of streams, for as long as they hold only jobs past their retention.
type sweep struct {
	*Tasks
	rules map[string]query.Expiry
	limit domain.Position
	holds domain.Coverage // empty if they do not matter
	sink  sink
	seen  map[string]bool

	heldFlows map[uuid.UUID]bool // by their first jobs
	progress  *history.Progress
}

func (t *Tasks) newSweep(ctx context.Context, now time.Time, limit domain.Position, holds domain.Holds, to sink) (*sweep, error) {
	s := &sweep{Tasks: t, rules: map[string]query.Expiry{}, limit: limit, holds: holds.Coverage(), sink: to, seen: map[string]bool{}}
	s.heldFlows = map[uuid.UUID]bool{}
	for _, jobType := range t.opts.Types {
		if jobType.Retention > 0 {
			s.rules[jobType.Name] = query.Expiry{Type: jobType.Name, Before: now.Add(-jobType.Retention), Forget: jobType.Forget}
		}
	}
	return s, s.loadProgress(ctx)
}

// remainders sweeps the streams that an earlier purge left in the middle.
func (s *sweep) remainders(ctx context.Context) error {
	for after := ""; ; {
		streams, err := s.history.Remainders(ctx, after)
		if err != nil || len(streams) == 0 {
			return err
		}
		if err := s.streams(ctx, streams); err != nil {
			return err
		}
		after = streams[len(streams)-1]
	}
}

// streamScan is a stream that is being swept.
type streamScan struct {
	stream string
	after  domain.Position
	page   []ledger.Commit
	last   bool // nothing comes after the page
}

func (s *sweep) streams(ctx context.Context, names []string) error {
	if len(s.seen) > maxSeen {
		// With nothing in the sink, a stream that is swept again yields nothing twice.
		if err := s.sink.flush(ctx); err != nil {
			return err
		}
		clear(s.seen)
	}
	var scans []*streamScan
	for _, name := range names {
		if s.seen[name] {
			continue
		}
		s.seen[name] = true
		if queue, _ := domain.StreamQueue(name); s.holds.On(queue) != nil {
			s.sink.leave(name, held)
		} else {
			scans = append(scans, &streamScan{stream: name})
		}
	}
	for len(scans) > 0 {
		round := scans[:min(len(scans), roundStreams)]
		open, err := s.round(ctx, round)
		if err != nil {
			return err
		}
		scans = scans[len(round)-len(open):]
		copy(scans, open)
	}
	return nil
}

// round takes a page of each stream, and returns the streams that have more.
func (s *sweep) round(ctx context.Context, scans []*streamScan) (open []*streamScan, err error) {
	if err := s.read(ctx, scans); err != nil {
		return nil, err
	}
	pages, err := s.judge(ctx, scans)
	if err != nil {
		return nil, err
	}
	for i, l := range scans {
		why := goOn
		for n := 0; n < len(pages[i]) && why == goOn; n++ {
			c := &pages[i][n]
			l.after, why = c.Position, c.stop
			if why == goOn {
				if why, err = s.sink.take(ctx, c); err != nil {
					return nil, err
				}
			}
		}
		l.page = nil
		if why == goOn && l.last {
			why = retained
		}
		if why == goOn {
			open = append(open, l)
		} else {
			s.sink.leave(l.stream, why)
		}
	}
	return open, nil
}

// read fills the streams' pages until the round has enough. The other streams wait for the next.
func (s *sweep) read(ctx context.Context, scans []*streamScan) error {
	limit := max(roundCommits/len(scans), 32)
	var next, size atomic.Int64
	keep := func(l *streamScan, page []ledger.Commit) {
		bytes := 0
		if full := slices.IndexFunc(page, func(c ledger.Commit) bool { bytes += len(c.Records); return bytes > roundBytes/readers }); full >= 0 {
			l.page = slices.Clone(page[:full+1])
		} else {
			l.page, l.last = page, len(page) < limit // a log cuts a page short only to bound its size
		}
		size.Add(int64(bytes))
	}
	step := int64(1)
	if _, many := s.live.(ledger.StreamsReader); many {
		step = int64(max(callCommits/limit, 1))
	}
	group, ctx := errgroup.WithContext(ctx)
	for range readers {
		group.Go(func() error {
			for size.Load() < roundBytes {
				from := next.Add(step) - step
				if from >= int64(len(scans)) {
					break
				}
				some := scans[from:min(from+step, int64(len(scans)))]
				pages, err := s.readAtOnce(ctx, some, limit)
				if err != nil {
					return err
				}
				for i, page := range pages {
					keep(some[i], page)
				}
				for i := len(pages); i < len(some) && (i == 0 || size.Load() < roundBytes); i++ {
					page, err := s.live.ReadStream(ctx, some[i].stream, some[i].after, limit)
					if err != nil {
						return err
					}
					keep(some[i], page)
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// readAtOnce returns the streams' pages, or nil if they have to be read one by one.
func (s *sweep) readAtOnce(ctx context.Context, scans []*streamScan, limit int) ([][]ledger.Commit, error) {
	reader, many := s.live.(ledger.StreamsReader)
	if !many || len(scans) == 1 {
		return nil, nil
	}
	after := make([]ledger.Ref, len(scans))
	for i, l := range scans {
		after[i] = ledger.Ref{Stream: l.stream, Position: l.after}
	}
	return reader.ReadStreams(ctx, after, limit)
}
