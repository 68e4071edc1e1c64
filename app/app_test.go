package app_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/infra/coldstore"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func TestTheOwnersOfMigrationsKeepTheirNames(t *testing.T) {
	rig := systemtest.New(t)
	rig.Open()
	var owners []string
	require.NoError(t, rig.DB.QueryRow(t.Context(), `SELECT array_agg(DISTINCT owner) FROM jobledger.migrations`).Scan(&owners))
	assert.Subset(t, owners, []string{
		"jobledger", "outbox", "jobledger history", "channels", "refused", "settings", "jobledger audit", "intake",
		"agents", "auth", "bridges", "schedules", "jobledger alerts", "jobledger views", "jobledger projections",
	})
}

func TestEveryFeaturesMigrationsAreListed(t *testing.T) {
	firstFiles := func(files fs.FS) (found []string) {
		require.NoError(t, fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
			switch name {
			case "infra/console", "examples", "processors", "infra/esdb": // the options bring the last three
				return fs.SkipDir
			}
			if base := path.Base(name); strings.HasPrefix(base, "1_") && path.Ext(base) == ".sql" {
				found = append(found, base)
			}
			return err
		}))
		return found
	}
	var listed []string
	for _, set := range app.Migrations() {
		listed = append(listed, firstFiles(set.Files)...)
	}
	assert.ElementsMatch(t, firstFiles(os.DirFS("..")), listed)
}

type unlistable struct {
	ledger.ColdStore
	away atomic.Bool
}

func (u *unlistable) List(ctx context.Context, folder string) ([]string, error) {
	if u.away.Load() {
		return nil, errors.New("the store is away")
	}
	return u.ColdStore.List(ctx, folder)
}

func TestColdStorageIsNeededOnlyUntilTheLedgerHasBeenCheckedOnANewServer(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		if rig.Options.Ledger == nil {
			return // a log in PostgreSQL begins the server's era with its first commit
		}
		folder, err := coldstore.Open(coldstore.Options{URL: "file://" + t.TempDir()})
		require.NoError(t, err)
		store := &unlistable{ColdStore: folder}
		rig.Options.ColdStore = store
		haltedAtStart := func() error {
			system, err := app.Open(t.Context(), rig.Options)
			require.NoError(t, err)
			defer system.Close()
			return system.Halted(t.Context())
		}
		require.NoError(t, haltedAtStart())
		_, err = rig.DB.Exec(t.Context(), `UPDATE jobledger.identity SET era = 1; UPDATE jobledger.eras SET id = 1`) // as after a restart
		require.NoError(t, err)

		store.away.Store(true)
		require.ErrorContains(t, haltedAtStart(), "has not gone backwards")
		store.away.Store(false)
		require.NoError(t, haltedAtStart())
		store.away.Store(true)
		assert.NoError(t, haltedAtStart())
	})
}
