package configuration_test

import (
	"context"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/configuration"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/schedules"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/cluster/settings"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) {
	_ = os.Setenv("RECORDED_PLANT", "1000")
	pgtest.Main(m)
}

func plain(settings.Key) *configuration.Draft { return configuration.NewDraft() }

func TestNodesThatStartTogetherRecordOneVersion(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		stores := []*configuration.Store{rig.Open().Configurations, rig.Open().Configurations}
		var starting sync.WaitGroup
		for i, name := range []string{"a", "b", "c", "d"} {
			starting.Go(func() {
				version, err := stores[i%2].NewRecorder(configuration.Node{Name: name, Describe: plain}).Version(t.Context())
				assert.NoError(t, err)
				assert.Equal(t, 1, version)
			})
		}
		starting.Wait()
		history, err := stores[0].History(t.Context())
		require.NoError(t, err)
		assert.Len(t, history.Versions, 1)
	})
}

// failingLog takes no commit while it is away.
type failingLog struct {
	ledger.Log
	away *atomic.Bool
}

var errAway = errors.New("the ledger is away")

func (l failingLog) Append(ctx context.Context, entries []ledger.Entry) ([]ledger.Receipt, error) {
	if l.away.Load() {
		return nil, errAway
	}
	return l.Log.Append(ctx, entries)
}

func TestANodeNeitherRunsNorAcceptsBeforeItsVersionIsRecorded(t *testing.T) {
	t.Parallel()
	system := systemtest.New(t).Open()
	var away atomic.Bool
	away.Store(true)
	store := system.Configurations
	store.Log = failingLog{store.Log, &away}
	leases := store.NewRecorder(configuration.Node{Name: "a", Describe: plain}).Leases(system.Leases)
	entry := ledger.Entry{ID: uuid.New(), Stream: "any", Events: []domain.Event{{Actor: "test", Fact: &domain.PurgesFenced{}}}}
	holder := lease.Holder{Run: "first", Node: "a"}

	_, err := system.Dependencies.Log.Append(t.Context(), []ledger.Entry{entry})
	require.ErrorIs(t, err, errAway)
	_, err = leases.Renew(t.Context(), holder, time.Minute, true)
	require.ErrorIs(t, err, errAway)

	away.Store(false)
	receipts, err := system.Dependencies.Log.Append(t.Context(), []ledger.Entry{entry})
	require.NoError(t, err)
	_, err = leases.Renew(t.Context(), holder, time.Minute, true)
	require.NoError(t, err)
	history, err := store.History(t.Context())
	require.NoError(t, err)
	assert.Less(t, history.Versions[0].Position, receipts[0].Position)
	assert.Equal(t, 1, history.OfRun("first"))
}

func TestAVariableIsRehearsedOnlyWithTheValueThatItHad(t *testing.T) {
	t.Parallel()
	store := systemtest.New(t).Open().Configurations
	_, err := store.NewRecorder(configuration.Node{Name: "a", Describe: func(key settings.Key) *configuration.Draft {
		same := configuration.NewValue(key, "", `"$${a} ${RECORDED_PLANT}"`, `"${a} 1000"`)
		other := configuration.NewValue(key, "", "${RECORDED_PLANT}", "2000")
		var sameRows, otherRows configuration.Table
		sameRows.Set("k", same)
		otherRows.Set("k", other)
		draft := configuration.NewDraft()
		draft.Tables = map[string]configuration.Table{"same": sameRows, "other": otherRows}
		draft.JobTypes = map[string]configuration.JobType{"same": {Map: same}, "other": {Then: []configuration.Route{{When: other}}}}
		return draft
	}}).Version(t.Context())
	require.NoError(t, err)
	history, err := store.History(t.Context())
	require.NoError(t, err)

	rules, err := store.Rules(t.Context(), history.Versions[0])
	require.NoError(t, err)
	assert.Equal(t, map[string]configuration.JobType{"same": {Map: configuration.Value{Text: `"${a} 1000"`}}}, rules.JobTypes)
	assert.Equal(t, map[string]map[string]string{"same": {"k": `"${a} 1000"`}}, rules.Tables)
	assert.ErrorContains(t, rules.MissingTypes["other"], "${RECORDED_PLANT}")
	assert.ErrorContains(t, rules.MissingTables["other"], "${RECORDED_PLANT}")
}

func TestAMaskedTextIsRehearsedOnlyByANodeThatHasIt(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	store := rig.Open().Configurations
	_, err := store.NewRecorder(configuration.Node{Name: "a", Describe: func(key settings.Key) *configuration.Draft {
		masked := configuration.NewValue(key, "", "***", "a secret")
		var table configuration.Table
		table.Set(table.HideKey(masked), configuration.Value{Text: "v"})
		draft := configuration.NewDraft()
		draft.Tables["keys"] = table
		draft.JobTypes["send"] = configuration.JobType{Map: masked}
		draft.Masked[masked.Fingerprint] = "a secret"
		return draft
	}}).Version(t.Context())
	require.NoError(t, err)
	history, err := store.History(t.Context())
	require.NoError(t, err)

	rules, err := store.Rules(t.Context(), history.Versions[0])
	require.NoError(t, err)
	assert.Equal(t, "a secret", rules.JobTypes["send"].Map.Text)
	assert.Equal(t, map[string]string{"a secret": "v"}, rules.Tables["keys"])

	rules, err = rig.Open().Configurations.Rules(t.Context(), history.Versions[0])
	require.NoError(t, err)
	assert.ErrorContains(t, rules.MissingTypes["send"], "holds one of the configuration's secrets")
	assert.ErrorContains(t, rules.MissingTables["keys"], "holds one of the configuration's secrets")
}

func TestAGoProgramsTypesAreRecordedByTheirSettings(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	var store *configuration.Store
	for _, attempts := range []int{2, 2, 5} {
		rig.Options.Types = []processors.Type{{Name: "ship", Attempts: attempts, Processor: processors.Func(func(context.Context, *processors.Job) error { return nil })}}
		system := rig.Open()
		_, err := system.NewNode(app.NodeOptions{Name: "a"})
		require.NoError(t, err)
		require.NoError(t, system.RecordConfiguration(t.Context()))
		store = system.Configurations
	}
	history, err := store.History(t.Context())
	require.NoError(t, err)
	require.Len(t, history.Versions, 2)
	differences, err := store.Differences(t.Context(), history.Versions[0], history.Versions[1], "")
	require.NoError(t, err)
	assert.Equal(t, []configuration.Difference{
		{Setting: "job_types.ship.attempts", Old: &configuration.Value{Text: "2"}, New: &configuration.Value{Text: "5"}},
	}, differences)
}

func TestAGoProgramsPrioritiesAreRecorded(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	idle := processors.Func(func(context.Context, *processors.Job) error { return nil })
	rig.Options.Types = []processors.Type{{Name: "ship", Priority: domain.HighPriority, Processor: idle}}
	rig.Options.Schedules = []schedules.Schedule{{Name: "nightly", Cron: "@daily", Type: "ship", ContentType: "text/plain", Priority: domain.LowPriority}}
	system := rig.Open()
	_, err := system.NewNode(app.NodeOptions{Name: "a"})
	require.NoError(t, err)
	require.NoError(t, system.RecordConfiguration(t.Context()))

	history, err := system.Configurations.History(t.Context())
	require.NoError(t, err)
	document, err := system.Configurations.Document(t.Context(), history.Versions[0])
	require.NoError(t, err)
	assert.Equal(t, "high", document.Settings["job_types.ship.priority"].Text)
	assert.Equal(t, "low", document.Settings["schedules.nightly.priority"].Text)
	assert.Equal(t, "text/plain", document.Settings["schedules.nightly.content_type"].Text)
}
