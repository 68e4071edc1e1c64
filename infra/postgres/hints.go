package postgres

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
)

// A hint wakes every other process and makes it query. So after one, the next waits:
// briefly for what another executor may have to act on, and longer for an executor's own progress.
const (
	newsHintEvery     = 2 * time.Millisecond
	progressHintEvery = 20 * time.Millisecond
)

const (
	// pollEvery is how late news can be while a process does not listen for hints, as behind a pooler.
	pollEvery = 200 * time.Millisecond
	// hintedPollEvery holds while it listens, for a hint that was lost with its sender.
	hintedPollEvery = time.Second
)

// hintKind is what a hint is about. The higher includes the lower.
type hintKind uint8

const (
	noHint hintKind = iota
	// progressHint is for conditional commits to queues, which mostly come from those queues' own executors.
	progressHint
	newsHint
)

const progressMark = " progress"

// payload is the text of the notification, and nil for none.
func (k hintKind) payload(sender uuid.UUID) []byte {
	switch k {
	case progressHint:
		return []byte(sender.String() + progressMark)
	case newsHint:
		return []byte(sender.String())
	default:
		return nil
	}
}

func parseHint(payload string) (sender string, kind hintKind) {
	if sender, isProgress := strings.CutSuffix(payload, progressMark); isProgress {
		return sender, progressHint
	}
	return payload, newsHint
}

// hintFor says which hint a batch's commits call for.
func hintFor(b *batch) hintKind {
	for _, r := range b.rows {
		e := b.entry(r)
		if _, isQueue := domain.StreamQueue(e.Stream); e.Kind != ledger.Conditional || !isQueue {
			return newsHint
		}
	}
	return progressHint
}

// hinting is when an appender tells other processes of its commits.
type hinting struct {
	last time.Time
	owed hintKind
	due  time.Time // zero unless a hint is owed
}

// with returns the hint that a batch is to carry. If that is none, one is owed.
func (h *hinting) with(b *batch, now time.Time) hintKind {
	h.owed, h.due = max(h.owed, hintFor(b)), h.last.Add(progressHintEvery)
	if h.owed == newsHint {
		h.due = h.last.Add(newsHintEvery)
	}
	return h.take(now)
}

// take returns the hint that is due, if any, and counts it as given.
func (h *hinting) take(now time.Time) hintKind {
	if h.owed == noHint || h.due.After(now) {
		return noHint
	}
	kind := h.owed
	*h = hinting{last: now}
	return kind
}

// earlier takes the zero time as never.
func earlier(a, b time.Time) time.Time {
	if a.IsZero() || (!b.IsZero() && b.Before(a)) {
		return b
	}
	return a
}

// hint notifies the other processes when a hint is due and there is no batch to carry it.
func (a *appender) hint(ctx context.Context, kind hintKind) {
	ctx, cancel := context.WithTimeout(ctx, 10*pollEvery)
	defer cancel()
	if _, err := a.pool.Exec(ctx, `SELECT pg_notify('jobledger', $1)`, string(kind.payload(a.id))); err != nil {
		a.logger.Debug("cannot send a hint", "error", err)
	}
}

// listen turns other processes' notifications into hints. They carry no commits, and losing one costs only time.
//
// Behind a pooler it does not listen: the LISTEN would stay with a server connection,
// and its notifications would pile up in whichever clients used that next.
func (l *commitLog) listen(ctx context.Context, pool *pgxpool.Pool) {
	self := l.appender.id.String()
	for pooled := false; ctx.Err() == nil && !pooled; {
		err := pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) (err error) {
			if pooled, err = behindPooler(ctx, conn); pooled || err != nil {
				return err
			}
			_, err = conn.Exec(ctx, "LISTEN jobledger")
			l.listening.Store(err == nil)
			defer l.pollDue.Reset(pollEvery)
			defer l.listening.Store(false)
			l.tail.hint(newsHint) // for what was missed meanwhile
			for err == nil {
				var notification *pgconn.Notification
				if notification, err = conn.Conn().WaitForNotification(ctx); err != nil {
					break
				}
				if sender, kind := parseHint(notification.Payload); sender != self {
					l.tail.hint(kind)
				}
			}
			return err
		})
		l.logger.Debug("the connection for hints ended", "error", err)
		_ = retry.Sleep(ctx, pollEvery) // the loop's condition sees ctx end
	}
}

// poll is the fallback for hints: one small query per process, however many follow.
func (l *commitLog) poll(ctx context.Context) {
	for {
		select {
		case <-l.pollDue.C:
		case <-ctx.Done():
			return
		}
		try, cancel := context.WithTimeout(ctx, 10*pollEvery)
		if _, err := l.Head(try); err != nil {
			l.logger.Debug("cannot poll the ledger", "error", err)
		}
		cancel()
		l.pollDue.Reset(l.pollPause())
	}
}

// polling lets a statement that is about to read the head anyway stand in for the next poll. The log may be nil.
func (l *commitLog) polling() (answer func(found logEnd) error) {
	if l == nil {
		return func(logEnd) error { return nil }
	}
	known := l.tail.head()
	return func(found logEnd) error {
		err := l.tail.observe(known, found)
		if errors.Is(err, errOtherEra) {
			l.pollDue.Reset(0) // a real poll reconciles
			return nil
		}
		l.pollDue.Reset(l.pollPause())
		return err
	}
}

func (l *commitLog) pollPause() time.Duration {
	if l.listening.Load() {
		return hintedPollEvery
	}
	return pollEvery
}
