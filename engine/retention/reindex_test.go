package retention_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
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

// sections splits "north:a,b south:a" into a job for each item. Only the packet says in which section, and where, an item stood.
type sections struct{ processors.Func }

func (sections) Split(payload processors.Payload) (parts []processors.Part, _ error) {
	for section := range strings.FieldsSeq(string(payload.Data)) {
		name, items, named := strings.Cut(section, ":")
		if !named {
			name, items = "", section
		}
		for item := range strings.SplitSeq(items, ",") {
			parts = append(parts, processors.Part{
				Payload: processors.Payload{ContentType: "text/plain", Data: []byte(item)}, Queue: "q",
				Attributes: map[string]string{"section": name, "place": fmt.Sprint(len(parts) + 1)},
			})
		}
	}
	return parts, nil
}

func TestAReindexingKeepsWhatASplitterTookFromThePacket(t *testing.T) {
	t.Parallel()
	r := setUp(systemtest.New(t), true)
	var attribute atomic.Value
	attribute.Store("old")
	r.Handle("split", echo, func(t *processors.Type) {
		t.Processor, t.Retention = sections{echo}, time.Hour
		t.Attributes = func(payload processors.Payload) (map[string]string, error) {
			return map[string]string{fmt.Sprint(attribute.Load()): string(payload.Data)}, nil
		}
	})
	r.Start(app.NodeOptions{Name: "a", Lease: 20 * time.Second})
	ids := r.Submit(systemtest.Job("split", "north:a,b south:a"))
	r.Await(domain.Succeeded, ids...)
	r.archive()
	r.delete()
	require.Zero(t, r.live("queue-q"))

	attribute.Store("new")
	for _, changed := range []int64{3, 0} {
		done, err := r.Client().Commands.Reindex(r.ctx, systemtest.Operator, "split", 0)
		require.NoError(t, err)
		assert.Empty(t, done.Refused)
		assert.Equal(t, changed, done.Changed)
	}
	jobs, err := r.Client().Reads.JobsByID(r.ctx, ids)
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"section": "north", "place": "2", "new": "b"}, jobs[1].Attributes)
	assert.Equal(t, map[string]string{"section": "south", "place": "3", "new": "a"}, jobs[2].Attributes)
}

func TestAReindexingKeepsWhatAFollowUpsSplitterTookFromThePacket(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	var attribute atomic.Value
	attribute.Store("old")
	rig.Handle("parent", func(ctx context.Context, job *processors.Job) error {
		return job.FollowUp(ctx, processors.FollowUp{Type: "split", Payload: processors.Payload{Data: []byte("north:a,b")}})
	})
	rig.Handle("split", echo, func(t *processors.Type) {
		t.Processor = sections{echo}
		t.Attributes = func(payload processors.Payload) (map[string]string, error) {
			return map[string]string{fmt.Sprint(attribute.Load()): string(payload.Data)}, nil
		}
	})
	rig.StartCluster("a")
	parent := rig.Await(domain.Succeeded, rig.Submit(systemtest.Job("parent", "", "p"))...)[0]
	events := rig.Events(parent.Stream(), parent.ID)
	second := events[len(events)-1].Fact.(*domain.JobSucceeded).FollowUps.ID(1)
	rig.Await(domain.Succeeded, second)

	attribute.Store("new")
	for _, changed := range []int64{2, 0} {
		done, err := rig.Client().Commands.Reindex(t.Context(), systemtest.Operator, "split", 0)
		require.NoError(t, err)
		assert.Empty(t, done.Refused)
		assert.Equal(t, changed, done.Changed)
	}
	_, err := rig.Client().Reads.CatchUp(t.Context())
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"section": "north", "place": "2", "new": "b"}, rig.Await(domain.Succeeded, second)[0].Attributes)
}
