package retention_test

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestAReindexingOfCutAndWaitingStreamsTakesSeveralCallsAndOutlastsRetention(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, base *systemtest.Rig) {
		r := setUp(base, true)
		var configured atomic.Bool
		r.Handle("indexed", echo, func(t *processors.Type) {
			t.Retention = time.Hour
			t.Attributes = func(payload processors.Payload) (map[string]string, error) {
				switch {
				case !configured.Load():
					return nil, nil
				case string(payload.Data) == "unreadable":
					return nil, errors.New("a secret of the payload")
				}
				return map[string]string{"plant": "1000"}, nil
			}
		})
		r.Start(app.NodeOptions{Name: "a", Lease: 20 * time.Second})
		many := func(n int, payload, queue string) []intake.Submission {
			return slices.Repeat([]intake.Submission{job("indexed", payload, queue)}, n)
		}
		r.run(append(many(60, "x", "cut"), job("indexed", large("x"), "cut", "unit"))...)
		r.archive()
		r.delete()
		require.Zero(t, r.live("queue-cut"))
		resume := r.Pause(domain.PausedType, "indexed")
		waiting := r.Submit(slices.Concat(many(110, "unreadable", "waits"), many(200, "x", "waits"))...)

		configured.Store(true)
		var calls, examined, changed, refused int64
		for after := domain.Position(0); calls == 0 || after != 0; calls++ {
			step, err := r.Client().Commands.Reindex(r.ctx, systemtest.Operator, "indexed", after)
			require.NoError(t, err)
			assert.NotContains(t, fmt.Sprint(step.Refused), "secret")
			examined += step.Examined
			changed += step.Changed
			refused += int64(len(step.Refused))
			after = step.Next
		}
		assert.Greater(t, calls, int64(1))
		assert.Equal(t, []int64{371, 261, 110}, []int64{examined, changed, refused})

		resume()
		r.Await(domain.Succeeded, waiting...)
		r.archive()
		r.delete()
		assert.Zero(t, r.live("queue-cut")+r.live("queue-waits"))
		assert.Zero(t, r.recover())
		r.requireRebuildsAlike()
		count, err := r.Client().Reads.CountJobs(r.ctx, domain.JobFilter{Attributes: []domain.AttributeMatch{{Name: "plant", Value: "1000"}}})
		require.NoError(t, err)
		assert.EqualValues(t, 261, count)
	})
}
