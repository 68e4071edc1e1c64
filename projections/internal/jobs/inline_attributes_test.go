package jobs

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestAContentTypeShowsAsItWasGivenWhetherOrNotItIsAUsualOne(t *testing.T) {
	ctx := t.Context()
	db := pgtest.Pool(t, pgtest.URL(t))
	_, err := db.Exec(ctx, tables)
	require.NoError(t, err)
	given := []string{"application/json", "text/xml; charset=UTF-8", "application/octet-stream", "Text/XML", "1", ""}
	var commits []domain.Commit
	for i, contentType := range given {
		created := &domain.JobCreated{Type: "t", Queues: []string{"q"}, Payload: domain.Content{Type: contentType}}
		commits = append(commits, domain.Commit{Position: domain.Position(i + 1), At: time.Now(), Events: []domain.Event{{Job: uuid.New(), Fact: created}}})
	}
	require.NoError(t, pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error { return plainSpec().NewFold()(ctx, tx, commits, false) }))

	var shown []string
	var codes []int
	require.NoError(t, db.QueryRow(ctx, `
		SELECT array_agg(coalesce(j.content_type, '') ORDER BY position), array_agg(coalesce(usual_type, 0) ORDER BY position)
		FROM jobs j JOIN job_origins USING (position)`).Scan(&shown, &codes))
	assert.Equal(t, given, shown)
	assert.Equal(t, []int{1, 7, 12, 0, 0, 0}, codes, "stored rows depend on these")
}

func TestAttributesAndTheirTermsAreTheSameWhereverTheyLie(t *testing.T) {
	ctx := t.Context()
	db := pgtest.Pool(t, pgtest.URL(t))
	_, err := db.Exec(ctx, tables+strings.Join(plainSpec().BulkLoad.Indexes, ";"))
	require.NoError(t, err)
	fold := plainSpec().NewFold()
	var position domain.Position
	apply := func(stream string, e domain.Event) {
		position++
		commit := domain.Commit{Position: position, Stream: stream, At: time.Now(), Events: []domain.Event{e}}
		require.NoError(t, pgx.BeginFunc(ctx, db, func(tx pgx.Tx) error { return fold(ctx, tx, []domain.Commit{commit}, false) }))
	}
	storedTerms := func() []termRow {
		found, _ := db.Query(ctx, `SELECT position, name, term, spelling FROM all_terms WHERE name IS NOT NULL`)
		terms, err := pgx.CollectRows(found, func(row pgx.CollectableRow) (term termRow, err error) {
			err = row.Scan(&term.position, &term.name, &term.Text, &term.Spelling)
			return term, err
		})
		require.NoError(t, err)
		return terms
	}
	check := func(created domain.Position, want domain.Index) {
		var shown map[string]string
		require.NoError(t, db.QueryRow(ctx, `SELECT attributes FROM jobs`).Scan(&shown))
		assert.Equal(t, want.Attributes, shown)
		assert.ElementsMatch(t, appendTerms(nil, created, want, inlineNames{}), storedTerms())
	}

	indexes := []domain.Index{
		{},
		{Attributes: map[string]string{"idoc": "4711"}},
		{Attributes: map[string]string{"idoc": "0000000000004711", "sender": ` ÖL"WERK `}},
		{Attributes: map[string]string{"a": " ", "b": strings.Repeat("é", 400), "idoc": "4711", "sender": "x"}},
		{Attributes: map[string]string{"idoc": "4711", "plant": "1"}, MoreValues: map[string][]string{"idoc": {"2", " 4711"}}, Truncated: []string{"idoc"}},
	}
	for _, first := range indexes {
		for _, second := range slices.Backward(indexes) {
			id := uuid.New()
			apply("queue-q", domain.Event{Job: id, Fact: &domain.JobCreated{
				Type: "t", Queues: []string{"q"}, Attributes: first.Attributes, MoreValues: first.MoreValues, Truncated: first.Truncated,
			}})
			created := position
			check(created, first)
			if second.Attributes != nil {
				apply("queue-q", domain.Event{Job: id, Fact: &domain.JobReindexed{Place: created, PayloadVersion: 1, Index: second}})
				check(created, second)
			}
			apply(domain.PurgeStream, domain.Event{Fact: &domain.JobsPurged{Forgotten: []uuid.UUID{id}}})
			require.Empty(t, storedTerms())
		}
	}
}

func TestEmptiedTermsAreNoticedThoughEveryFirstValueIsInline(t *testing.T) {
	ctx := t.Context()
	db := pgtest.Pool(t, pgtest.URL(t))
	_, err := db.Exec(ctx, tables)
	require.NoError(t, err)
	tx, err := db.Begin(ctx)
	require.NoError(t, err)
	defer func() { assert.NoError(t, tx.Rollback(ctx)) }()
	damage := func() string {
		found, err := check(ctx, tx)
		require.NoError(t, err)
		return found
	}
	create := func(position domain.Position, more map[string][]string) {
		created := &domain.JobCreated{Type: "t", Queues: []string{"q"}, Attributes: map[string]string{"plant": "1"}, MoreValues: more}
		commit := domain.Commit{Position: position, At: time.Now(), Events: []domain.Event{{Job: uuid.New(), Fact: created}}}
		require.NoError(t, plainSpec().NewFold()(ctx, tx, []domain.Commit{commit}, false))
		require.Empty(t, damage())
	}
	create(1, nil)
	create(2, map[string][]string{"plant": {"2"}})

	_, err = tx.Exec(ctx, `DELETE FROM job_terms`)
	require.NoError(t, err)
	assert.Equal(t, "job_terms is empty", damage())
}
