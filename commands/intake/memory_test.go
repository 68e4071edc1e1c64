package intake

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
)

// fill takes bodies of a size for a caller until there is no room, and returns how many it got.
func fill(t *testing.T, m *Memory, caller auth.Principal, size int64) (bodies int) {
	for ; ; bodies++ {
		b := m.Body(caller, time.Second)
		if err := b.Reserve(t.Context(), size); err != nil {
			require.ErrorIs(t, err, ErrNoRoom)
			return bodies
		}
		t.Cleanup(b.Release)
	}
}

func TestNoCallerAndNoKindOfCallerTakesTheRoomOfOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := NewMemory(usualPayload)
		for i := range 10 {
			fill(t, m, auth.Principal{Name: fmt.Sprint("viewer", i), Role: auth.Viewer}, mib)
			fill(t, m, auth.Principal{Name: fmt.Sprint("agent", i), Role: auth.Agent}, 8*mib)
		}
		greedy, other := auth.Principal{Name: "greedy", Role: auth.Submitter}, auth.Principal{Name: "other", Role: auth.Submitter}
		assert.Equal(t, 48, fill(t, m, greedy, 2*mib))
		assert.Equal(t, 16, fill(t, m, greedy, mib))
		assert.Equal(t, 1, fill(t, m, other, usualPayload))
		assert.Equal(t, 16, fill(t, m, other, mib))
	})
}

func TestABodyWaitsForRoomAndLeavesNothingBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := NewMemory(usualPayload)
		first, second := m.SourceBody("a", time.Minute), m.SourceBody("a", time.Minute)
		require.NoError(t, first.Reserve(t.Context(), 1<<40), "more than a share goes alone")
		time.AfterFunc(time.Second, first.Release)
		began := time.Now()
		require.NoError(t, second.Reserve(t.Context(), 2*mib))
		assert.Equal(t, time.Second, time.Since(began))
		second.Release()
		assert.Empty(t, m.largeBodies.senders)
		assert.True(t, m.largeBodies.free.TryAcquire(usualPayload*5/2))
	})
}

func TestABodyIsReadWholeUpToItsLimitWithOrWithoutALength(t *testing.T) {
	m := NewMemory(usualPayload)
	for _, size := range []int{0, 1, 512, 513, freeBodyBytes + 1, 3 * mib} {
		data := []byte(strings.Repeat("0123456789", size/10+1)[:size])
		for _, length := range []int64{int64(size), -1} {
			for _, source := range []io.Reader{bytes.NewReader(data), iotest.DataErrReader(bytes.NewReader(data))} {
				b := m.SourceBody("a", time.Second)
				require.NoError(t, b.Read(t.Context(), source, length, int64(size)))
				require.True(t, bytes.Equal(data, b.Data), "%d bytes", size)
				b.Release()
			}
			if size > 0 {
				b := m.SourceBody("a", time.Second)
				require.ErrorIs(t, b.Read(t.Context(), bytes.NewReader(data), length, int64(size-1)), ErrTooLong)
				b.Release()
			}
		}
	}
	assert.Empty(t, m.smallBodies.senders)
}

func TestDecodedBytesStayWithinTheBudgetAlsoWhenTheEstimateIsFarTooLow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := NewMemory(usualPayload)
		packet := Decoded{Jobs: 22_500}
		var estimate Estimate
		estimate.Add(processors.Type{}, 100)
		var writing, most atomic.Int64
		var senders sync.WaitGroup
		for range 20 {
			senders.Go(func() {
				release, err := m.Decode(t.Context(), estimate, func() (Decoded, error) { return packet, nil }, func() {})
				if assert.NoError(t, err) {
					writing.Add(packet.bytes())
					time.Sleep(time.Second)
					most.Store(max(most.Load(), writing.Load()))
					time.Sleep(time.Second)
					writing.Add(-packet.bytes())
					release()
				}
			})
		}
		senders.Wait()
		assert.Equal(t, 2*packet.bytes(), most.Load())
	})
}

func TestADecodingLeavesHalfOfItsTimeForTheWriteAndSmallOnesDoNotWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := NewMemory(usualPayload)
		parsing := processors.Type{Queue: func(processors.Payload) (string, error) { return "q", nil }}
		decode := func(payloadBytes int) (func(), error) {
			ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
			defer cancel()
			var estimate Estimate
			estimate.Add(parsing, payloadBytes)
			return m.Decode(ctx, estimate, func() (Decoded, error) { return Decoded{Jobs: 1}, nil }, func() {})
		}
		release, err := decode(30 * mib)
		require.NoError(t, err)
		began := time.Now()
		_, err = decode(mib)
		require.NoError(t, err)
		_, err = decode(30 * mib)
		require.ErrorIs(t, err, ErrNoRoom)
		assert.Equal(t, 5*time.Second, time.Since(began))
		release()
		_, err = decode(30 * mib)
		assert.NoError(t, err)
	})
}
