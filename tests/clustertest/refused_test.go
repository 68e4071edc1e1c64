//go:build unix

package clustertest_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/tests/clustertest"
)

func TestRejectedFilesAndRefusedRequestsShareOneListAndItsMetric(t *testing.T) {
	t.Parallel()
	inbox := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(inbox, "a.xml"), []byte("<other/>"), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(inbox, "b.xml"), []byte("<a>"+strings.Repeat(" ", 5000)+"</a>"), 0o600))
	c := clustertest.Start(t, clustertest.Options{Nodes: 1, Config: fmt.Sprintf(`
max_payload: 4KiB
sources: {inbox: {url: "file://%s", type: SAP-I-01, every: 20ms, settle: 50ms}}`, inbox)})
	metrics := func() string {
		response, err := http.Get(c.Nodes[0].URL + "/metrics")
		require.NoError(t, err)
		defer response.Body.Close()
		text, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		return string(text)
	}
	clustertest.Await(t, "both files are counted", func() bool {
		return strings.Contains(metrics(), "\n"+`jobledger_refused_messages{acknowledged="true"} 2`+"\n")
	})
	requireFailure(t, c.CLI("submit", "obay", clustertest.File(t, "c", "rest")), "obay")
	assert.Contains(t, metrics(), "\n"+`jobledger_refused_messages{acknowledged="false"} 1`+"\n")
	assert.Regexp(t, `(?s)Warning: no job was made of 3 refused messages.*source:inbox +2 +2 `, c.CLI("status").OK(t))

	kept := decode[[]struct{ ID string }](t, c.CLI("refused", "list", "--json").OK(t))
	assert.Equal(t, "<other/>", c.CLI("refused", "show", kept[0].ID, "--payload").OK(t))
	assert.Contains(t, c.CLI("refused", "show", kept[1].ID).OK(t), "rejected/b.xml")
	requireFailure(t, c.CLI("refused", "show", kept[1].ID, "--payload"), "bytes are not in the list")
	requireFailure(t, c.CLI("refused", "submit", kept[1].ID), "bytes are not in the list")
}
