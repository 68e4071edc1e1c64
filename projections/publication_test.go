package projections_test

import (
	"context"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// PostgreSQL refuses an UPDATE or DELETE of a published table that has no replica identity, even if no row matches.
func requireEveryTableCanBeDeletedFrom(t *testing.T, rig *systemtest.Rig) {
	t.Helper()
	ctx := t.Context()
	rows, _ := rig.DB.Query(ctx, `SELECT format('%I.%I', schemaname, tablename) FROM pg_publication_tables`)
	tables, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(t, err)
	require.Contains(t, tables, "jobledger.commits")
	for _, table := range tables {
		_, err := rig.DB.Exec(ctx, `SET LOCAL jobledger.projecting = 'on'; SET LOCAL jobledger.purging = 'on'; DELETE FROM `+table+` WHERE false`)
		if err != nil {
			assert.NotContains(t, err.Error(), "replica identity", "give %s a primary key, or REPLICA IDENTITY FULL", table)
		}
	}
}

func TestEveryTableWorksUnderAPublicationOfAllTables(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, migrated *systemtest.Rig) {
		rig := systemtest.On(t, pgtest.URL(t)) // the migrations run under the publication too
		rig.Options.Ledger = migrated.Options.Ledger
		_, err := rig.DB.Exec(t.Context(), `CREATE PUBLICATION everything FOR ALL TABLES`)
		require.NoError(t, err)
		rig.Handle("work", func(context.Context, *processors.Job) error { return nil })
		rig.Options.Projections = []projections.Projection{{
			Name: "keyless", Version: 1, Tables: `CREATE TABLE keyless AS SELECT 0 AS commits`,
			Apply: func(ctx context.Context, batch *projections.Batch) error {
				_, err := batch.Tx.Exec(ctx, `UPDATE keyless SET commits = commits + $1`, len(batch.Commits))
				return err
			},
		}}
		system := rig.Client()
		rig.Submit(systemtest.Job("work", "", "q"))

		// A rebuild begins without most of its indexes, so a node that is not yet running leaves it so.
		_, err = rig.DB.Exec(t.Context(), `UPDATE jobledger.generations SET version = 0 WHERE projection = 'jobs'`)
		require.NoError(t, err)
		require.NoError(t, system.Projections.Setup(t.Context()))
		_, err = rig.DB.Exec(t.Context(), `SELECT FROM jobledger_jobs_2.jobs_finished`)
		require.NoError(t, err)
		requireEveryTableCanBeDeletedFrom(t, rig)

		rig.Start(app.NodeOptions{Name: "a", Lease: 20 * time.Second})
		rig.Eventually(func(c *assert.CollectT) {
			all, err := system.Reads.Projections(t.Context())
			require.NoError(c, err)
			for _, p := range all {
				assert.True(c, p.Position > 0 && p.Error == "" && !p.Rebuilding, "%+v", p)
			}
		})
		rig.Await(domain.Succeeded, rig.Submit(systemtest.Job("work", "", "q"))...)
	})
}
