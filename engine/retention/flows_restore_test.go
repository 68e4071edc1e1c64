package retention_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestAfterARestoreEachFollowUpExistsOnceWhicheverPartOfItsFlowCameBack(t *testing.T) {
	t.Parallel()
	// Jobs of the type "kept" go to cold storage and so come back. Those of "lasting" are lost.
	for name, children := range map[string][]string{"all": {"kept", "kept"}, "some": {"kept", "lasting"}, "none": {"lasting", "lasting"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			withRoute := func(r *rig) {
				r.Handle("route", func(ctx context.Context, job *processors.Job) error {
					for i, queue := range []string{"x", "y"} {
						if err := job.FollowUp(ctx, processors.FollowUp{Type: children[i], Payload: job.Payload, Queues: []string{queue}}); err != nil {
							return err
						}
					}
					return nil
				}, func(t *processors.Type) { t.Retention = time.Hour })
			}
			r := setUp(systemtest.New(t), true)
			withRoute(r)
			r.node = r.Start(app.NodeOptions{Name: "a", Lease: 20 * time.Second})
			resume := r.Pause(domain.PausedQueue, "in")
			parents := r.Submit(job("route", "first", "in"), job("route", large("second"), "in"))
			dump := r.backUp(t)
			resume()
			for _, parent := range parents {
				r.flow(parent, 3)
			}
			r.archive()
			r.node.Stop()

			back := r.restored(t, dump)
			withRoute(back)
			back.Client()
			_, err := back.DB.Exec(r.ctx, `UPDATE jobledger.leases SET expires_at = now()`)
			require.NoError(t, err)
			back.Start(app.NodeOptions{Name: "b", Lease: 3 * time.Second})
			require.NotNil(t, back.runRecover().Restore)
			parents = append(parents, back.Submit(job("route", "third", "other"))...)
			for _, parent := range parents {
				back.Await(domain.Succeeded, back.flow(parent, 3)...)
			}
			for _, queue := range []string{"x", "y"} {
				jobs, err := queueJobs(r.ctx, back.Client().Reads, queue, query.Paging{First: 10})
				require.NoError(t, err)
				var payloads []string
				for _, j := range jobs.Items {
					payloads = append(payloads, back.text(back.Client().Reads.Payload(r.ctx, j, 0)))
				}
				require.Len(t, payloads, 3, queue)
				for i, want := range []string{"first", "second", "third"} {
					assert.Contains(t, payloads[i], want, queue)
				}
			}
			assert.Zero(t, back.count("awaited_follow_ups"))
		})
	}
}
