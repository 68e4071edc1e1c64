package export_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/internal/auth"
)

func TestAnExportShowsAnErrorAsItsRequesterMayReadIt(t *testing.T) {
	api := start(t)
	viewer, operator := api.As(auth.Viewer), api.As(auth.Operator)
	id := operator.Submit("echo?queue=q", "fail")
	operator.Await(`{job(id: "`+id+`") {state}}`, "job.state", "FAILED")

	_, file := exported(t, viewer, `exportJobs(filter: {type: "echo"}, format: CSV)`)
	assert.Contains(t, file, api.As(auth.Viewer).Ask(`{job(id: "`+id+`") {errorSummary}}`).Get("data.job.errorSummary"))
	assert.NotContains(t, file, "jammed")
	_, file = exported(t, viewer, `exportJobs(filter: {search: "jammed"}, format: CSV)`)
	assert.Empty(t, queuesIn(t, file))

	whole, file := exported(t, operator, `exportJobs(filter: {search: "jammed"}, format: CSV)`)
	assert.Contains(t, file, "the press is jammed")
	assert.Equal(t, http.StatusNotFound, viewer.Do(http.MethodGet, "/api/exports/"+whole, "").Status)
}
