//go:build unix

package clustertest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/tests/clustertest"
)

func TestFilesWaitForTheirFolderAndThenSortInTheLedgersOrder(t *testing.T) {
	t.Parallel()
	out := filepath.Join(t.TempDir(), "out")
	c := clustertest.Start(t, clustertest.Options{Nodes: 1, Config: fmt.Sprintf(`
job_types:
  to-warehouse:
    processor: file
    url: file://%s
    queue: {json: order}
    map: '{order, line}'
    csv: {columns: [order, line], delimiter: ";"}
    attempts: 1
    backoff: 20ms
    max_backoff: 50ms`, out)})
	const count = 6
	submit := []string{"submit", "to-warehouse"}
	for line := range count {
		submit = append(submit, clustertest.File(t, "line.json", fmt.Sprintf(`{"order": "A%d", "line": %d}`, line%2, line)))
	}
	c.CLI(submit...).OK(t)
	clustertest.Await(t, "the outage to show", func() bool { return strings.Contains(c.CLI("status").OK(t), "no such file or directory") })

	require.NoError(t, os.Mkdir(out, 0o700))
	clustertest.Await(t, "every job", func() bool { return c.Stats()[domain.Succeeded] >= count })
	entries, err := os.ReadDir(out)
	require.NoError(t, err)
	require.Len(t, entries, count)
	for line, entry := range entries {
		assert.Regexp(t, `^\d{20}-[0-9a-f-]{36}\.csv$`, entry.Name())
		data, err := os.ReadFile(filepath.Join(out, entry.Name()))
		require.NoError(t, err)
		assert.Equal(t, fmt.Sprintf("order;line\r\nA%d;%d\r\n", line%2, line), string(data))
	}
}
