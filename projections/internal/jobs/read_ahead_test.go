package jobs

import (
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

func TestWhatAFoldRemembersOrReadsAheadChangesNoRow(t *testing.T) {
	const batch = 4 * worthReadingAhead
	ctx, commits := t.Context(), mixedLog(3*batch)
	want := build(t, func(tx pgx.Tx) error { return plainSpec().NewFold()(ctx, tx, commits, false) })
	for _, c := range []struct {
		name         string
		limit, after int // it forgets all after this many batches
	}{
		{"it has seen all", maxParked, len(commits)},
		{"it takes over a backlog", maxParked, 3},
		{"it takes over at every batch", maxParked, 1},
		{"it has little room", 50, 3},
	} {
		t.Run(c.name, func(t *testing.T) {
			var steps []func(pgx.Tx) error
			var f *fold
			held := 0
			for n, part := range slices.Collect(slices.Chunk(commits, batch)) {
				steps = append(steps, func(tx pgx.Tx) error {
					if n%c.after == 0 {
						f = &fold{jobs: map[uuid.UUID]*job{}, extension: noExtension{}, parked: parked{limit: c.limit}}
					}
					err := f.apply(ctx, tx, part, false)
					if n == 3 { // the first without creations
						held = len(f.parked.jobs)
					}
					return err
				})
			}
			require.Equal(t, want, build(t, steps...))
			require.LessOrEqual(t, held, c.limit)
			require.Greater(t, held, min(c.limit/2, batch/3), "it holds more plain jobs than the batch is about")
		})
	}
}

func TestHowATransactionIsCutIntoPartsChangesNoRow(t *testing.T) {
	ctx, commits := t.Context(), mixedLog(60)
	want := build(t, func(tx pgx.Tx) error { return plainSpec().NewFold()(ctx, tx, commits, false) })
	for _, size := range []struct{ transaction, part int }{{len(commits), 1}, {len(commits), 17}, {50, 7}} {
		var steps []func(pgx.Tx) error
		fold := plainSpec().NewFold()
		for transaction := range slices.Chunk(commits, size.transaction) {
			steps = append(steps, func(tx pgx.Tx) error {
				for part := range slices.Chunk(transaction, size.part) {
					require.NoError(t, fold(ctx, tx, part, true))
				}
				return fold(ctx, tx, nil, false)
			})
		}
		require.Equal(t, want, build(t, steps...), "%+v", size)
	}
}
