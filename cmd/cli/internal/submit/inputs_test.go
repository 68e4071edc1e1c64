package submit

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFoldersFilesAreSubmittedAsTheyAreCounted(t *testing.T) {
	folder := t.TempDir()
	var want []input
	for _, name := range []string{"9.xml", "10.xml", "mat_2.xml", "mat_11.xml"} {
		path := filepath.Join(folder, name)
		require.NoError(t, os.WriteFile(path, nil, 0o600))
		want = append(want, input{path: path})
	}
	inputs, err := listInputs([]string{folder}, "")
	require.NoError(t, err)
	assert.Equal(t, want, inputs)
}
