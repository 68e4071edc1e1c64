package export_test

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/export"
	"github.com/jobledger/jobledger/tests/apitest"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func start(t *testing.T) *apitest.API {
	t.Parallel()
	var api *apitest.API
	api = apitest.Start(t, apitest.Options{
		Types: []processors.Type{export.Type(func() export.Source { return export.Source{Reads: api.Reads, Pool: api.DB.Pool()} })},
	})
	return api.StartNode(app.NodeOptions{})
}

func request(t *testing.T, c apitest.Client, field string) string {
	t.Helper()
	answer := c.Ask(`mutation {e: ` + field + ` {id}}`)
	require.Empty(t, answer.Code(), answer.Body)
	return answer.Get("data.e.id")
}

func await(c apitest.Client, id, state string) {
	c.Await(`{export(id: "`+id+`") {state}}`, "export.state", state)
}

func exported(t *testing.T, c apitest.Client, field string) (id, file string) {
	t.Helper()
	id = request(t, c, field)
	await(c, id, "SUCCEEDED")
	answer := c.Do(http.MethodGet, c.Ask(`{export(id: "`+id+`") {url}}`).Get("data.export.url"), "")
	require.Equal(t, http.StatusOK, answer.Status, answer.Body)
	return id, answer.Body
}

func queuesIn(t *testing.T, file string) (queues []string) {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(file, "\uFEFF"))).ReadAll()
	require.NoError(t, err)
	for _, row := range rows[1:] {
		queues = append(queues, row[2])
	}
	return queues
}

func TestJobsAndMaterialsComeOutWholeAndAsText(t *testing.T) {
	api := start(t)
	viewer := api.As(auth.Viewer)
	_, err := api.Commands.Pause(t.Context(), domain.Switch{What: domain.PausedType, Name: "echo"}, systemtest.Operator)
	require.NoError(t, err)
	jobs := []intake.Submission{systemtest.Job("other", "x", "left out"), systemtest.Job("echo", "secret", "000123"), systemtest.Job("echo", "x", "=1+1")}
	for range 1100 {
		jobs = append(jobs, systemtest.Job("echo", "x", "many"))
	}
	_, err = api.Intake.Submit(t.Context(), systemtest.Operator, jobs)
	require.NoError(t, err)

	_, file := exported(t, viewer, `exportJobs(filter: {type: "echo"}, format: CSV)`)
	queues := queuesIn(t, file)
	require.Len(t, queues, 1102)
	require.Equal(t, []string{"many", "'=1+1", "000123"}, queues[1099:])
	require.NotContains(t, file, "secret")

	_, err = api.DB.Pool().Exec(t.Context(), seedMaterials, 2001)
	require.NoError(t, err)
	_, file = exported(t, viewer, `exportMaterials(format: XLSX)`)
	book, err := excelize.OpenReader(strings.NewReader(file))
	require.NoError(t, err)
	defer book.Close()
	rows, err := book.GetRows("Materials")
	require.NoError(t, err)
	require.Len(t, rows, 2002)
	require.Equal(t, []string{"00000123", "FERT", "PCE", "FALSE", "1", "=123", "EN: =123"}, rows[123])
}

const seedMaterials = `
	INSERT INTO jobledger.materials (number, type, base_unit, marked_for_deletion, descriptions, languages, revision, serials)
	SELECT lpad(n::text, 8, '0'), 'FERT', 'PCE', false, jsonb_build_object('EN', '=' || n), '{EN}', 1, '{}' FROM generate_series(1, $1::int) n`

func TestNobodyGetsMoreThanTheyMaySee(t *testing.T) {
	api := start(t)
	admin, limited := api.As(auth.Admin), api.As(auth.Viewer, "echo", "unused")
	admin.Submit("echo?queue=mine", "x")
	admin.Submit("other?queue=theirs", "x")

	own, file := exported(t, limited, `exportJobs(format: CSV)`)
	require.Equal(t, []string{"mine"}, queuesIn(t, file))
	require.Equal(t, "BAD_INPUT", limited.Ask(`mutation {exportJobs(filter: {type: "other"}, format: CSV) {id}}`).Code())
	_, file = exported(t, limited, `exportJobs(filter: {queue: "theirs"}, format: CSV)`)
	require.Empty(t, queuesIn(t, file))
	require.Equal(t, "FORBIDDEN", limited.Ask(`mutation {exportMaterials(format: CSV) {id}}`).Code())
	require.Equal(t, http.StatusOK, api.As(auth.Viewer).Do(http.MethodGet, "/api/exports/"+own, "").Status)
	require.Equal(t, http.StatusNotFound, api.As(auth.Auditor, "echo").Do(http.MethodGet, "/api/exports/"+own, "").Status)

	whole, file := exported(t, admin, `exportJobs(format: CSV)`)
	require.Contains(t, queuesIn(t, file), "theirs")
	for _, c := range []apitest.Client{limited, api.As(auth.Operator, "echo", export.TypeName), api.As(auth.Operator, export.TypeName)} {
		for _, path := range []string{"/api/exports/" + whole, "/api/jobs/" + whole + "/result"} {
			assert.Contains(t, []int{http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound}, c.Do(http.MethodGet, path, "").Status, path)
		}
		assert.NotContains(t, c.Ask(`{export(id: "`+whole+`") {id} jobs {nodes {id events {nodes {data}}}}}`).Body, whole)
	}
	ordinary := admin.Submit("echo", "secret")
	require.Equal(t, http.StatusNotFound, api.As(auth.Viewer).Do(http.MethodGet, "/api/exports/"+ordinary, "").Status)

	forged := admin.Do(http.MethodPost, "/api/jobs/"+export.TypeName, `{"subject":"jobs","format":"csv"}`)
	require.Equal(t, http.StatusBadRequest, forged.Status)
	require.Contains(t, forged.Body, "cannot be submitted")
	require.Contains(t, admin.Ask(`mutation {resubmitJobs(ids: "`+own+`", reason: "r") {refused {reason}}}`).Body, "cannot be submitted")
}

func TestARequesterFollowsAndCancelsAnExport(t *testing.T) {
	api := start(t)
	viewer := api.As(auth.Viewer, "SAP-I-01")
	tx, err := api.DB.Pool().Begin(t.Context())
	require.NoError(t, err)
	defer func() { assert.NoError(t, tx.Rollback(t.Context())) }()
	_, err = tx.Exec(t.Context(), `LOCK TABLE jobledger.materials`)
	require.NoError(t, err)

	id := request(t, viewer, `exportMaterials(format: XLSX)`)
	await(viewer, id, "RUNNING")
	operator := api.As(auth.Operator)
	operator.Ask(`mutation {cancelJobs(ids: "` + id + `") {changed}}`)
	await(viewer, id, "FAILED")
	edit := `mutation {editJob(id: "` + id + `", payload: {text: "{}"}, reason: "r") {refused {reason}}}`
	require.Contains(t, operator.Ask(edit).Body, "cannot be submitted, edited")

	id = request(t, viewer, `exportMaterials(format: XLSX)`)
	await(viewer, id, "RUNNING")
	for range 4 {
		request(t, viewer, `exportMaterials(format: XLSX)`)
	}
	require.Equal(t, "LIMIT_EXCEEDED", viewer.Ask(`mutation {exportMaterials(format: XLSX) {id}}`).Code())
	cancel := fmt.Sprintf(`cancelExport(id: %q)`, id)
	require.Equal(t, "FORBIDDEN", api.As(auth.Viewer).Ask(`mutation {`+cancel+` {id}}`).Code())
	request(t, viewer, cancel)
	await(viewer, id, "ARCHIVED")
	require.Equal(t, http.StatusNotFound, viewer.Do(http.MethodGet, "/api/exports/"+id, "").Status)
}
