package history

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// forgetting is the event of the forgotten commits in scattered. The events before it are files.
const forgetting = 4

// scattered returns commits by their event. Every file has some of each range and stream, and the positions jump once.
func scattered() map[domain.Position][]filed {
	random := rand.New(rand.NewPCG(1, 2))
	commits := map[domain.Position][]filed{}
	for n := range 2*pageRows + 100 {
		position, event := domain.Position(n+1), domain.Position(random.IntN(forgetting+1))
		if n > pageRows+500 {
			position += 1_000_000_000
		}
		c := filed{Ref: ledger.Ref{Stream: fmt.Sprint("queue-", random.IntN(3)), Position: position}, hash: sha256.Sum256(fmt.Append(nil, n))}
		if event != forgetting {
			c.at = span{int64(n / 100), 7}
		}
		commits[event] = append(commits[event], c)
	}
	delete(commits, 0) // they are only live
	return commits
}

func catalogWith(t *testing.T, set migrate.Set) *History {
	h := New(Options{Pool: pgtest.Pool(t, pgtest.URL(t))})
	require.NoError(t, migrate.Apply(t.Context(), h.pool, set))
	_, err := h.pool.Exec(t.Context(), `INSERT INTO jobledger.cold_files SELECT n, n, '', 0 FROM generate_series(1, $1 - 1) n`, forgetting)
	require.NoError(t, err)
	return h
}

// requireCatalog reads the catalog by position, by pages and by stream.
func requireCatalog(t *testing.T, h *History, commits map[domain.Position][]filed) {
	want, events := map[domain.Position]filed{}, map[domain.Position]domain.Position{}
	for event, some := range commits {
		for _, c := range some {
			want[c.Position], events[c.Position] = c, event
		}
	}
	positions := slices.Sorted(maps.Keys(want))
	check := func(entries []Entry, positions []domain.Position) {
		require.Len(t, entries, len(positions))
		for i, e := range entries {
			require.Equal(t, positions[i], e.Position)
			require.Equal(t, events[e.Position], e.Event)
			require.Equal(t, want[e.Position].at, e.at)
			require.Equal(t, e.Event == forgetting, e.Place == Forgotten)
			require.True(t, e.hasHash(want[e.Position].hash))
			require.False(t, e.hasHash([32]byte{}))
		}
	}

	var asked []domain.Position
	for _, position := range positions {
		asked = append(asked, position, position+1)
	}
	found, err := h.Catalogued(t.Context(), asked)
	require.NoError(t, err)
	var entries []Entry
	for _, position := range slices.Sorted(maps.Keys(found)) {
		entries = append(entries, *found[position])
	}
	check(entries, positions)

	entries = nil
	for after, through := domain.Position(0), positions[len(positions)-1]; after < through; {
		end, err := h.pageEnd(t.Context(), after, through)
		require.NoError(t, err)
		page, err := h.entries(t.Context(), entriesBetweenSQL, after, end)
		require.NoError(t, err)
		require.LessOrEqual(t, len(page), pageRows+32)
		entries, after = append(entries, page...), end
	}
	check(entries, positions)

	const stream, limit = "queue-1", 127
	ofStream := slices.DeleteFunc(slices.Clone(positions), func(p domain.Position) bool { return want[p].Stream != stream })
	var after domain.Position
	for some := range slices.Chunk(ofStream, limit) {
		page, err := h.entries(t.Context(), entriesOfStreamSQL, stream, after, math.MaxInt64, limit)
		require.NoError(t, err)
		check(page, some)
		after = some[len(some)-1]
	}
}

func TestTheCatalogFindsCommitsOfFilesThatOverlapAndKeepsTheirFirstPlace(t *testing.T) {
	h, commits := catalogWith(t, Migrations()), scattered()
	add := func(event domain.Position, some []filed) (added int64) {
		sql := addColdSQL
		if event == forgetting {
			sql = addForgottenSQL
		}
		require.NoError(t, pgx.BeginFunc(t.Context(), h.pool, func(tx pgx.Tx) (err error) {
			added, err = addCommits(t.Context(), tx, sql, event, some)
			return err
		}))
		return added
	}
	for event, some := range commits {
		assert.EqualValues(t, len(some), add(event, some))
	}
	assert.Zero(t, add(2, commits[1])+add(2, commits[forgetting])+add(forgetting, commits[1]))
	requireCatalog(t, h, commits)
}

func TestTheCatalogOfFormat1IsTakenOverWhole(t *testing.T) {
	const first = "migrations/1_catalog.sql"
	released, err := migrations.ReadFile(first)
	require.NoError(t, err)
	h, commits := catalogWith(t, migrate.Set{Name: Migrations().Name, Files: fstest.MapFS{first: {Data: released}}}), scattered()
	var rows [][]any
	for event, some := range commits {
		for _, c := range some {
			row := []any{int64(c.Position), int64(event), c.hash[:], c.Stream, c.at.start, c.at.length}
			if event == forgetting {
				row[4], row[5] = nil, nil
			}
			rows = append(rows, row)
		}
	}
	_, err = h.pool.CopyFrom(t.Context(), pgx.Identifier{"jobledger", "cold_commits"},
		[]string{"position", "event", "hash", "stream", "start", "length"}, pgx.CopyFromRows(rows))
	require.NoError(t, err)

	require.NoError(t, migrate.Apply(t.Context(), h.pool, Migrations()))
	requireCatalog(t, h, commits)
}
