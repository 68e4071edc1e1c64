package feed

import (
	"context"
	"time"

	"github.com/jobledger/jobledger/internal/retry"
)

const (
	// coresPerTurn gives all subscribers together a quarter of the processors.
	coresPerTurn = 4
	// turnTime is after how long a subscriber lets the next one work.
	turnTime = 2 * time.Millisecond
	// shortestRest spares the timers: rest that is owed adds up until it is this long.
	shortestRest = 2 * time.Millisecond
	// longestRest keeps one read that has waited for a lock from holding up the next ones for several times as long.
	longestRest = time.Second

	// A write may wait for its client, so it is made outside the turn, and its work is charged by these estimates.
	turnCost  = 10 * time.Microsecond
	writeCost = 30 * time.Microsecond
	byteCost  = 4 * time.Nanosecond
)

// pacer keeps subscribers to their share of the processors, so that they fall behind before jobs slow down.
// They work in turns, first come, first served. With fewer than four processors, the one turn also rests.
type pacer struct {
	turns chan time.Duration // each holds the rest that it owes
	rest  float64            // per unit of work
}

func newPacer(cores int) *pacer {
	p := &pacer{turns: make(chan time.Duration, max(1, cores/coresPerTurn)), rest: max(0, coresPerTurn/float64(cores)-1)}
	for range cap(p.turns) {
		p.turns <- 0
	}
	return p
}

// do runs work in a turn. Work returns how many bytes it has made ready to be written.
// While it waits for anything, so do all who need a turn of this pacer.
func (p *pacer) do(ctx context.Context, work func() (bytes int, _ error)) error {
	var owed time.Duration
	select {
	case owed = <-p.turns:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { p.turns <- owed }()
	if owed >= shortestRest {
		began := time.Now()
		err := retry.Sleep(ctx, owed)
		owed = max(0, owed-time.Since(began))
		if err != nil {
			return err
		}
	}
	began := time.Now()
	bytes, err := work()
	outside := turnCost
	if bytes > 0 {
		outside += writeCost + time.Duration(bytes)*byteCost
	}
	owed += outside + time.Duration(p.rest*float64(time.Since(began)+outside))
	owed = min(owed, longestRest)
	return err
}
