//go:build unix

package script

import (
	"context"
	"io"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/attempt"
)

const stubborn = `trap '' TERM; echo started; sleep 600`

type fakeLease struct {
	mu       sync.Mutex
	deadline time.Time
	renewed  chan struct{}
}

func leaseFor(d time.Duration) *fakeLease {
	return &fakeLease{deadline: time.Now().Add(d), renewed: make(chan struct{})}
}

func (l *fakeLease) Deadline() (time.Time, <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.deadline, l.renewed
}

func (l *fakeLease) renew(d time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	close(l.renewed)
	l.deadline, l.renewed = time.Now().Add(d), make(chan struct{})
}

// onOutput is called for whatever a program prints.
type onOutput func()

func (f onOutput) Write(p []byte) (int, error) {
	f()
	return len(p), nil
}

func TestAProgramIsKilledAtTheLeasesDeadlineAndThatIsNoFailure(t *testing.T) {
	t.Parallel()
	lease := leaseFor(time.Hour)
	ctx := attempt.WithLease(t.Context(), lease)
	err := run(ctx, exec.Command("/bin/sh", "-c", stubborn), nil, onOutput(func() { lease.renew(50 * time.Millisecond) }))
	assert.ErrorIs(t, err, attempt.ErrLeaseLost)
}

func TestTheLeasesDeadlineCutsTheGraceShort(t *testing.T) {
	t.Parallel()
	lease := leaseFor(time.Hour)
	ctx, cancel := context.WithCancelCause(attempt.WithLease(t.Context(), lease))
	var told time.Time
	err := run(ctx, exec.Command("/bin/sh", "-c", stubborn), nil, onOutput(func() {
		told = time.Now()
		lease.renew(0)
		cancel(attempt.ErrLeaseLost)
	}))
	require.ErrorIs(t, err, attempt.ErrLeaseLost)
	assert.Less(t, time.Since(told), termGrace)
}

func TestARenewalPutsTheDeadlineOff(t *testing.T) {
	t.Parallel()
	lease := leaseFor(4 * time.Second)
	ctx := attempt.WithLease(t.Context(), lease)
	assert.NoError(t, run(ctx, exec.Command("/bin/sh", "-c", "echo; sleep 4.5"), nil, onOutput(func() { lease.renew(time.Hour) })))
}

// Nothing supervises the program here, as when its node is frozen.
func TestTheWatcherKillsAFrozenNodesProgramAtTheDeadline(t *testing.T) {
	t.Parallel()
	cmd := exec.Command("/bin/sh", "-c", stubborn)
	printed, err := cmd.StdoutPipe()
	require.NoError(t, err)
	group, err := startInGroup(cmd, time.Now().Add(time.Hour))
	require.NoError(t, err)
	defer group.close()
	deadline := time.Now().Add(200 * time.Millisecond)
	group.killAt(deadline)
	_, err = io.ReadAll(printed) // ends once the program and its child are dead
	require.NoError(t, err)
	assert.WithinRange(t, time.Now(), deadline.Add(-20*time.Millisecond), deadline.Add(time.Minute))
	assert.EqualError(t, cmd.Wait(), "signal: killed")
}
