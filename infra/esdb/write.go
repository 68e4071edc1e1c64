package esdb

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	client "github.com/EventStore/EventStore-Client-Go/v4/esdb"
	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
)

const (
	// A writer asks for a turn after so many lost races.
	lossesBeforeTurn = 2
	maxStandstills   = 50
	turnLength       = 2 * time.Second // at most; a writer that lives gives it back sooner
	turnPoll         = 3 * time.Millisecond
)

// write serves stream queues until the log is closed.
func (l *eventLog) write() {
	for {
		sq := l.writeQueue.take(l.open)
		if sq == nil {
			return
		}
		if len(sq.pieces) > 0 {
			err := retry.Do(l.open, l.logger, "append to EventStoreDB", func() error { return unlessPassing(l.round(l.open, sq)) })
			if err != nil {
				for _, p := range sq.pieces {
					p.finish(fmt.Errorf("append to the stream %q: %w", sq.stream, err))
				}
			}
		}
		if sq.turn && (sq.losses == 0 || !sq.waiting()) {
			l.endTurn(sq)
		}
		l.writeQueue.release(sq)
	}
}

// round makes at most one append. If it fails with a passing error, it has written nothing.
func (l *eventLog) round(ctx context.Context, sq *streamQueue) error {
	outbox, err := l.readOutbox(ctx, sq)
	if err != nil {
		return err
	}
	if outbox.yield {
		sq.losses++
		return retry.Sleep(ctx, turnPoll)
	}
	from, known := l.endCache.get(sq.stream)
	if !known {
		if from, err = l.readStreamEnd(ctx, sq.stream); err != nil {
			return err
		}
	}
	b := gather(sq.pieces, outbox, from)
	to := from
	if len(b.drafts) > 0 {
		var positions map[uuid.UUID]domain.Position
		to, positions, err = l.send(ctx, sq.stream, from, b.drafts)
		if hasCode(err, client.ErrorCodeWrongExpectedVersion) {
			return l.lose(ctx, sq, from)
		}
		if err != nil {
			return err
		}
		l.endCache.offer(sq.stream, to)
		for _, p := range sq.pieces {
			for _, item := range p.items {
				if position, ok := positions[item.id]; ok && !p.done {
					item.receipt.Position = position
				}
			}
		}
	}
	sq.losses, sq.standstills = 0, 0
	if len(outbox.rows) > 0 {
		l.clearOutbox(ctx, sq.stream, to.Outbox)
	}
	for _, p := range b.pieces {
		p.finish(nil)
	}
	for _, p := range sq.pieces {
		if p.through > 0 && (p.through < b.next || p.through <= to.Outbox) {
			p.finish(nil)
		}
	}
	if len(outbox.rows) == 0 && b.next == outbox.next && b.next != noRow && sq.waiting() {
		return retry.Sleep(ctx, turnPoll) // for another stream to take an earlier wave
	}
	return nil
}

// lose handles an append that was refused because another writer came first. It reads the stream's new end.
func (l *eventLog) lose(ctx context.Context, sq *streamQueue, from streamEnd) error {
	now, err := l.readStreamEnd(ctx, sq.stream)
	sq.losses++
	if err != nil || now.revision > from.revision {
		sq.standstills = 0
		return err
	}
	// The other's append may just not be readable yet.
	sq.standstills++
	if sq.standstills > maxStandstills {
		sq.standstills = 0
		return refusal{errors.New("the server refuses the revision at which the stream ends. Was it deleted, or given $maxAge or $maxCount?")}
	}
	return retry.Sleep(ctx, time.Duration(sq.standstills*sq.standstills)*time.Millisecond/4)
}

func (p *piece) guards() bool { return p.through == 0 && p.items[0].guards() }

// bundle is what goes into one append.
type bundle struct {
	drafts []*draft
	pieces []*piece // that it settles
	size   int
	next   int64 // the stream will have all rows of the outbox below it
}

// gather fills an append: first the outbox's rows, which are older, and then the pieces in order.
// A commit that is no submission ends it, since later ones have to name its position.
func gather(pieces []*piece, outbox outboxState, from streamEnd) (b bundle) {
	direct := slices.DeleteFunc(slices.Clone(pieces), func(p *piece) bool { return p.through > 0 || p.done })
	// Submissions commute with it, so a conditional writer need not wait for a long outbox.
	if len(direct) == 0 || !direct[0].guards() {
		for i := range outbox.rows {
			if row := &outbox.rows[i]; row.number > from.Outbox {
				b.drafts = append(b.drafts, row)
				b.size += row.size
			}
		}
		b.next = outbox.next
		if b.next != noRow {
			return b
		}
	}
	for _, p := range direct {
		first := p.items[0]
		if first.kind == ledger.Conditional && from.Guard > first.after {
			first.receipt = ledger.Receipt{Position: from.Guard, Conflict: true}
			p.finish(nil)
			if b.next != noRow {
				break
			}
			continue
		}
		b.size += p.items.size()
		if b.size > maxAppendBytes {
			break
		}
		for _, item := range p.items {
			b.drafts = append(b.drafts, &item.draft)
		}
		b.pieces = append(b.pieces, p)
		if first.guards() {
			break
		}
	}
	return b
}

// send appends at an exact revision, and repeats the very same append until its outcome is known.
func (l *eventLog) send(ctx context.Context, stream string, from streamEnd, drafts []*draft) (to streamEnd, positions map[uuid.UUID]domain.Position, err error) {
	to = from
	var events []client.EventData
	for _, d := range drafts {
		to.Outbox = max(to.Outbox, d.number)
		more, err := l.format.events(d, to.marks)
		if err != nil {
			return to, nil, refusal{fmt.Errorf("encode the commit %s: %w", d.id, err)}
		}
		events = append(events, more...)
	}
	var result *client.WriteResult
	err = retry.Do(ctx, l.logger, "append to EventStoreDB", func() error {
		return unlessPassing(l.clients.do(ctx, func(ctx context.Context, c *client.Client) (err error) {
			result, err = c.AppendToStream(ctx, l.format.prefix+stream, expecting(from.revision), events...)
			return err
		}))
	})
	if err != nil {
		return to, nil, err
	}
	last := drafts[len(drafts)-1]
	to.revision, positions = int64(result.NextExpectedVersion), map[uuid.UUID]domain.Position{last.id: domain.Position(result.CommitPosition)}
	// The answer has only the last event's position, and that of a retry may have none.
	if len(drafts) > 1 || result.CommitPosition == 0 {
		if err := l.locate(ctx, stream, to.revision+1-int64(len(events)), drafts, positions); err != nil {
			return to, nil, err
		}
	}
	if last.kind != ledger.Submission {
		to.Guard = positions[last.id]
	}
	return to, positions, nil
}

// locate finds the positions of commits that were written from a revision on. One
// that has been dropped since gets the head's.
func (l *eventLog) locate(ctx context.Context, stream string, from int64, drafts []*draft, positions map[uuid.UUID]domain.Position) error {
	last := drafts[len(drafts)-1].id
	return retry.Do(ctx, l.logger, "read back from EventStoreDB", func() error {
		err := l.scan(ctx, stream, client.Forwards, from, len(drafts)+2, func(e event) bool {
			if e.closes() {
				positions[e.Commit] = e.position
			}
			return e.Commit != last
		})
		var head domain.Position
		for _, d := range drafts {
			if err == nil && positions[d.id] == 0 {
				if head == 0 {
					head, err = l.head(ctx)
				}
				positions[d.id] = head
			}
		}
		return unlessPassing(err)
	})
}
