package commands_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/engine/schedules"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// ruled is the type "part", whose payloads are "THING TEXT", under a rule that a test changes. The text "bad" fails.
type ruled struct {
	*systemtest.Rig
	mu  sync.Mutex
	ran []string
}

func (r *ruled) process(_ context.Context, job *processors.Job) error {
	if strings.HasSuffix(string(job.Payload.Data), " bad") {
		return processors.Permanent(errors.New("it is bad"))
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ran = append(r.ran, string(job.Payload.Data))
	return nil
}

func (r *ruled) applied() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return append([]string{}, r.ran...)
}

// prefix sets the rule of the systems that are opened from now on.
func (r *ruled) prefix(prefix string) *ruled {
	r.Options.Types = []processors.Type{{Name: "free", Processor: processors.Func(r.process)}, {
		Name: "part", Processor: processors.Func(r.process), Queue: func(p processors.Payload) (string, error) {
			thing, _, _ := strings.Cut(string(p.Data), " ")
			return prefix + thing, nil
		},
	}}
	return r
}

// failedUnderOldRule leaves a FAILED job and one behind it in the queue old:pump, and starts a node whose rule says new:pump.
func failedUnderOldRule(rig *systemtest.Rig, timetable ...schedules.Schedule) (r *ruled, node *systemtest.Node, waiting []uuid.UUID) {
	r = (&ruled{Rig: rig}).prefix("old:")
	old := r.StartCluster("old")[0]
	waiting = r.Submit(part("pump bad"), part("pump 2"))
	r.Await(domain.Failed, waiting[0])
	old.Stop()
	r.prefix("new:").Options.Schedules = timetable
	return r, r.StartCluster("new")[0], waiting
}

func requireHeldBack(t *testing.T, err error, by uuid.UUID) {
	t.Helper()
	requireCode(t, commands.Unavailable, err)
	require.ErrorContains(t, err, by.String())
}

func TestAChangedRuleHoldsBackItsTypeUntilTheWaitingJobsAreDone(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		r, node, waiting := failedUnderOldRule(rig)
		system, ctx := node.System, t.Context()
		for _, payload := range []string{"pump 3", "pump 4"} {
			_, err := system.Intake.Receive(ctx, systemtest.Operator, "http", []intake.Submission{part(payload)})
			requireHeldBack(t, err, waiting[0])
			assert.ErrorContains(t, err, `(queue "old:pump", now "new:pump")`)
		}
		r.Await(domain.Succeeded, mustSubmit(t, system, systemtest.Job("free", "other type")).ID)

		resume := r.Pause(domain.PausedQueue, "old:pump")
		edited, err := system.Commands.Edit(ctx, commands.Edit{Request: systemtest.Operator, Job: waiting[0], Payload: processors.Payload{Data: []byte("pump bad")}})
		require.NoError(t, err)
		require.EqualValues(t, 1, edited.Changed, "the job can be mended under the new rule: %v", edited.Refused)
		r.Order((*commands.Commands).Archive, waiting[0])
		_, err = submitOne(t, system, part("pump 3"))
		requireHeldBack(t, err, waiting[1])
		resume()
		r.Await(domain.Succeeded, waiting[1])

		kept, err := system.Refused.List(ctx, nil, 0, 10)
		require.NoError(t, err)
		require.Len(t, kept, 2)
		for _, message := range kept {
			receipt, err := system.Commands.SubmitRefused(ctx, commands.Mending{Request: systemtest.Operator, Message: message.ID})
			require.NoError(t, err, "an earlier refused message does not supersede a later one")
			assert.Equal(t, "new:pump", receipt.Jobs[0].Queue)
			r.Await(domain.Succeeded, receipt.Jobs[0].ID)
		}
		assert.Equal(t, []string{"other type", "pump 2", "pump 3", "pump 4"}, r.applied())
	})
}

func TestTheOutboxAndSchedulesWaitForATypeThatIsHeldBack(t *testing.T) {
	t.Parallel()
	r, node, waiting := failedUnderOldRule(systemtest.New(t),
		schedules.Schedule{Name: "held", Cron: "@every 1s", Type: "part", Payload: []byte("valve tick")},
		schedules.Schedule{Name: "unaffected", Cron: "@every 1s", Type: "free", Payload: []byte("free tick")})
	ctx := t.Context()
	err := pgx.BeginFunc(ctx, r.DB, func(tx pgx.Tx) error {
		_, err := node.System.Outbox.Submit(ctx, tx, "program", []intake.Submission{part("pump from Go")})
		requireHeldBack(t, err, waiting[0])
		if _, err := tx.Exec(ctx, `SELECT jobledger.submit('part', 'pump 3'::text)`); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `UPDATE jobledger.outbox SET staged_at = now() - interval '1 day'`)
		return err
	})
	require.NoError(t, err)
	r.Eventually(func(t *assert.CollectT) {
		listed, err := node.System.Channels.List(ctx)
		require.NoError(t, err)
		require.Len(t, listed, 1)
		assert.Equal(t, channels.Failing, listed[0].Health)
		assert.Contains(t, listed[0].LastError, waiting[0].String())
		assert.GreaterOrEqual(t, len(r.applied()), 2)
	})
	assert.Subset(t, []string{"free tick"}, r.applied())

	r.Order((*commands.Commands).Archive, waiting[0])
	r.Eventually(func(t *assert.CollectT) { assert.Subset(t, r.applied(), []string{"pump 3", "valve tick"}) })
	assert.Regexp(t, "pump 2.*pump 3", fmt.Sprint(r.applied()))
	totals, err := node.System.Refused.Totals(ctx, nil)
	require.NoError(t, err)
	assert.Equal(t, refused.Totals{}, totals)
}

func TestARowStagedUnderAnEarlierRuleJoinsTodaysQueue(t *testing.T) {
	t.Parallel()
	r := (&ruled{Rig: systemtest.New(t)}).prefix("old:")
	var staged []intake.Submitted
	require.NoError(t, pgx.BeginFunc(t.Context(), r.DB, func(tx pgx.Tx) (err error) {
		staged, err = r.Client().Outbox.Submit(t.Context(), tx, "program", []intake.Submission{part("pump 1")})
		return err
	}))
	r.prefix("new:").StartCluster("new")
	assert.Equal(t, []string{"new:pump"}, r.Await(domain.Succeeded, staged[0].ID)[0].Queues)
}

func TestTheRuleIsCheckedWhileNoNodeRuns(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		r := (&ruled{Rig: rig}).prefix("old:")
		ids := r.Submit(systemtest.Job("free", "ahead", "old:pump"), part("pump 1"))
		mustSubmit(t, r.Open(), part("pump 2"))
		_, err := submitOne(t, r.prefix("new:").Open(), part("pump 3"))
		requireHeldBack(t, err, ids[1])
	})
}

func TestARuleThatCannotReadAWaitingJobHoldsBack(t *testing.T) {
	t.Parallel()
	r := (&ruled{Rig: systemtest.New(t)}).prefix("")
	ids := r.Submit(part("pump 1"))
	r.prefix("").Options.Types[1].Queue = processors.JSONQueue(func(thing string) string { return thing })
	_, err := submitOne(t, r.Open(), part(`"pump"`))
	requireHeldBack(t, err, ids[0])
	assert.NotContains(t, err.Error(), "JSON", "the cause may quote the payload")
}

func TestProcessesWithTwoConfiguredRulesDoNotPassEachOther(t *testing.T) {
	t.Parallel()
	r := &ruled{Rig: systemtest.New(t)}
	open := func(prefix string) *app.System {
		system := r.prefix(prefix).Open()
		system.Dependencies.Guard.Rules = map[string]string{"part": prefix}
		return system
	}
	old, renewed := open("old:"), open("new:")
	r.StartCluster("a")
	r.Await(domain.Succeeded, mustSubmit(t, old, part("pump 1")).ID)
	r.Await(domain.Succeeded, mustSubmit(t, renewed, part("pump 2")).ID)

	failed := mustSubmit(t, old, part("pump bad")).ID
	_, err := submitOne(t, renewed, part("pump 3"))
	requireHeldBack(t, err, failed)
	r.Await(domain.Failed, failed)
	r.Order((*commands.Commands).Archive, failed)

	failed = mustSubmit(t, renewed, part("pump bad")).ID
	_, err = submitOne(t, old, part("pump 4"))
	requireHeldBack(t, err, failed)
}

func TestARepeatIsADuplicateAfterTheRuleHasChanged(t *testing.T) {
	t.Parallel()
	r := (&ruled{Rig: systemtest.New(t)}).prefix("old:")
	r.StartCluster("a")
	first := r.Submit(keyed(part("pump 1"), "k"))
	r.Await(domain.Succeeded, first...)
	again := mustSubmit(t, r.prefix("new:").Open(), keyed(part("pump 1"), "k"))
	assert.True(t, again.Duplicate)
	assert.Equal(t, first[0], again.ID)
}
