//go:build unix

package compat_test

import (
	"net/http"
	"os"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/tests/pgtest"
)

// answers returns what both releases must say alike about each job.
func (s *site) answers() map[string]string {
	answers := map[string]string{}
	for name, id := range s.jobs {
		if s.state(name) == "" {
			continue
		}
		job := s.json("job", id).Get(`{type,state,queues,attempts,error,createdAt,"events":events.#.{type,at,actor,reason}}`)
		answers[name] = job.Raw + s.ok("job", id, "--payload")
	}
	return answers
}

func (s *site) verify() {
	report := s.json("audit", "verify", "--checkpoint", s.path("checkpoint"))
	assert.Positive(s.t, report.Get("coldFiles").Int(), report.Raw)
	s.ok("audit", "verify", "--bundle", s.path("old.bundle"), "--public-key", s.path("audit.pub"))
	s.ok("audit", "export", "cold", "--related", "--out", s.path("new.bundle"))
	s.ok("audit", "verify", "--bundle", s.path("new.bundle"), "--public-key", s.path("audit.pub"))
	require.NoError(s.t, os.Remove(s.path("new.bundle")))
}

func (s *site) checkTokens() {
	assert.Contains(s.t, s.ok("job", s.jobs["failed"]), "4711")
	assert.NotContains(s.t, s.ok("job", s.jobs["failed"], "--token", s.tokens["viewer"]), "part 4711")
	assert.Equal(s.t, 1, s.run("status", "--token", s.tokens["revoked"]).Code)
	status, _ := s.post(s.url+"/api/jobs/work", s.tokens["shop"], "not its type")
	assert.Equal(s.t, http.StatusForbidden, status)
}

func (s *site) where(condition string) []string {
	return s.names(s.json("jobs", "--where", condition).Get("#.id"))
}

// checkNewCommands asks about the old jobs what the last release could not answer.
func (s *site) checkNewCommands(db *pgxpool.Pool) {
	t := s.t
	pgtest.AwaitReadModels(t, db)
	for name, verdict := range map[string]string{
		"copy": "COMPLETE", "cold": "COMPLETE", "done at plant": "COMPLETE", "archived": "GIVEN_UP",
		"edited": "FAILED", "blacklisted": "FAILED", "behind": "OPEN", "handed over": "OPEN",
	} {
		assert.Equal(t, verdict, s.json("trace", s.jobs[name]).Get("0.verdict").Str, name)
	}
	assert.Equal(t, []string{"done", "copy", "copy of copy"}, s.names(s.json("trace", s.jobs["copy"]).Get("0.jobs.#.id")))
	assert.Equal(t, []string{"cold copy", "cold"}, s.where("plant=3000"))
	assert.Equal(t, []string{"staged", "edited", "copy of copy", "copy", "done"}, s.where("plant=1000"), "an old edit counts only after reindex")

	flows := s.json("flows")
	for jobType, counts := range map[string]string{
		"order": "[6,3,0,1,2,2,1]", "work": "[7,1,1,1,4,0,0]", "stock": "[3,3,0,0,0,1,0]", "at-depot": "[3,1,0,1,1,0,0]",
	} {
		assert.Equal(t, counts, flows.Get(`types.#(type=="`+jobType+`").[received,succeeded,givenUp,failed,open,copies,refused]`).Raw, jobType)
	}

	rehearsal := s.json("rehearse", "--config", s.path("jobledger.yaml"), "--type", "order")
	assert.ElementsMatch(t, []string{"copy of copy", "edited"}, s.names(rehearsal.Get("unknown.#.id")))
	assert.Empty(t, rehearsal.Get("changed").Array())
	assert.Contains(t, s.json("reads", "--job", s.jobs["cold"]).Get(`#(actor=="admin")#.data.contents.0.kind`).Raw, "payload")
	assert.Equal(t, `["new-leader"]`, s.json("config", "history").Get("#.node").Raw)
	assert.Contains(t, s.ok("holds"), "a case")
}

func rowsOf(t *testing.T, db *pgxpool.Pool, query string) []string {
	found, _ := db.Query(t.Context(), query)
	rows, err := pgx.CollectRows(found, pgx.RowTo[string])
	require.NoError(t, err)
	return rows
}

// checkRebuild compares every row and index of the read models, as upgraded in place, with what a rebuild gives.
func (s *site) checkRebuild(db *pgxpool.Pool) {
	t := s.t
	require.Equal(t, []string{"1"}, rowsOf(t, db, `SELECT number::text FROM jobledger.generations WHERE projection = 'jobs'`), "it was rebuilt already")
	last := rowsOf(t, db, `SELECT max(position)::text FROM jobledger.events`)[0]
	pgtest.AwaitReadModels(t, db)
	upgraded := readModels(t, db, last)
	require.NotEmpty(t, upgraded["job_links"])
	require.NotEmpty(t, upgraded["indexes"])
	s.ok("projections", "rebuild", "--all")
	for name, rows := range readModels(t, db, last) {
		assert.Equal(t, rows, upgraded[name], name)
	}
}

// readModels returns the rows of each view up to a position, since a rebuild is recorded too. It leaves out two things
// that differ rightly. Only a rebuild knows diedOn, by which a node that comes back takes back a death, as no old node can.
// And the activity of jobs that were forgotten is counted until a rebuild, with or without an upgrade.
// Only a rebuild moves old jobs' attributes and content types into other columns of job_origins, so those are compared through jobs and all_terms.
func readModels(t *testing.T, db *pgxpool.Pool, last string) map[string][]string {
	models := map[string][]string{"indexes": rowsOf(t, db, `
		SELECT regexp_replace(indexdef, 'INDEX \S+ ON \S+\.', 'INDEX ON ') FROM pg_indexes
		WHERE schemaname = (SELECT table_schema FROM information_schema.view_table_usage WHERE view_schema = 'jobledger' AND view_name = 'job_origins')
		ORDER BY 1`)}
	for _, view := range rowsOf(t, db, `SELECT viewname::text FROM pg_views WHERE schemaname = 'jobledger' AND viewname <> 'job_terms'`) {
		row := `to_jsonb(v)`
		if view == "job_origins" {
			row += ` - '{content_type,usual_type,attributes,name1,term1,spelling1,value1,name2,term2,spelling2,value2}'::text[]`
		}
		models[view] = rowsOf(t, db, `
			SELECT (r || jsonb_build_object('detail', (r ->> 'detail')::jsonb - 'diedOn'))::text FROM jobledger.`+view+` v, LATERAL (SELECT `+row+` AS r) j
			WHERE coalesce((r ->> 'position')::bigint, 0) <= `+last+` AND NOT (r ? 'run_buckets' AND r ->> 'type' = 'draft')
			  AND r -> 'term' IS DISTINCT FROM 'null' ORDER BY 1`)
	}
	return models
}
