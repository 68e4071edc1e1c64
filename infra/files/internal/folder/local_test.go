package folder

import (
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRenameNewReplacesNoLocalFile(t *testing.T) {
	f := local(t.TempDir())
	require.NoError(t, f.Write("ours", []byte("1")))
	require.NoError(t, f.Write("theirs", []byte("2")))
	require.ErrorIs(t, f.RenameNew("ours", "theirs"), fs.ErrExist)
	data, err := f.Read("theirs", 10)
	require.NoError(t, err)
	assert.Equal(t, "2", string(data))
}
