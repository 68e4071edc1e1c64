package httpapi_test

import (
	"mime"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/internal/auth"
)

func TestADownloadIsNamedAfterItsQueue(t *testing.T) {
	op := start(t, nil).StartNode(app.NodeOptions{}).As(auth.Operator)
	for queue, stem := range map[string]string{
		"Ölfilter/10 ß":         "Ölfilter_10_ß",
		`../"a";b`:              "a_b",
		"--force":               "force",
		"???":                   "queue",
		strings.Repeat("ä", 90): strings.Repeat("ä", 50),
	} {
		id := op.Submit("echo?queue="+url.QueryEscape(queue), "{}", "Content-Type: application/json")
		header := op.Do(http.MethodGet, "/api/jobs/"+id+"/payload", "").Header.Get("Content-Disposition")
		_, params, err := mime.ParseMediaType(header)
		require.NoError(t, err, header)
		assert.Equal(t, stem+"-"+id[28:]+"-payload.json", params["filename"])
		assert.Regexp(t, `^attachment; filename="[\w.-]+"`, header, "for clients that read only the plain name")
	}
}
