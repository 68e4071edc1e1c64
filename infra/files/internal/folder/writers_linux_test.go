package folder

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFolderBelowAnNFSExportIsKnownAsExported(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	inbox := filepath.Join(root, "sap files", "in")
	require.NoError(t, os.MkdirAll(inbox, 0o700))
	for export, want := range map[string]bool{"/": true, root + "/sap files": true, inbox: true, root + "/sap": false, inbox + "/done": false} {
		table := "/nowhere\t*(ro)\n" + strings.ReplaceAll(export, " ", `\040`) + "\t10.0.0.0/8(rw,sync)\n"
		assert.Equal(t, want, exported(inbox, table), export)
	}
}
