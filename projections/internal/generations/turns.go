package generations

import (
	"context"
	"sync"
	"time"
)

const (
	// maxTurns is how many projections that are not urgent write at once, so that many of them need few connections.
	maxTurns = 3
	// turnTime is how long a transaction counts against maxTurns. One that hangs goes on, but holds up no other.
	turnTime = time.Second
)

// takeTurn waits for a turn, and returns the function that ends it.
func (k *Keeper) takeTurn(ctx context.Context) (end func(), _ error) {
	select {
	case k.turns <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	release := sync.OnceFunc(func() { <-k.turns })
	timer := time.AfterFunc(turnTime, release)
	return func() {
		timer.Stop()
		release()
	}, nil
}
