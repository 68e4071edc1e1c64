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
	id := operator.Submit("echo?queue=q", "retry")
	operator.Await(`{job(id: "`+id+`") {state}}`, "job.state", "RETRYING")

	_, file := exported(t, viewer, `exportJobs(filter: {type: "echo"}, format: CSV)`)
	assert.Contains(t, file, "the processor of echo returned an error")
	assert.NotContains(t, file, "oven")
	_, file = exported(t, viewer, `exportJobs(filter: {search: "oven"}, format: CSV)`)
	assert.Empty(t, queuesIn(t, file))

	whole, file := exported(t, operator, `exportJobs(filter: {search: "oven"}, format: CSV)`)
	assert.Contains(t, file, "the oven is cold")
	assert.Equal(t, http.StatusNotFound, viewer.Do(http.MethodGet, "/api/exports/"+whole, "").Status)
}
