package attempt

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASecretIsMaskedWhereALongLogIsCut(t *testing.T) {
	const secret, half = "HUNTER2-SECRET", MaxLogBytes / 2
	var record Record
	record.Hide(secret)
	_, err := io.WriteString(&record, strings.Repeat(".", half-10)+secret+strings.Repeat(".", 100)+secret+strings.Repeat(".", half-10))
	require.NoError(t, err)
	assert.Regexp(t, `^\*\*\*\n\[\d+ bytes left out.*\]\n\*\*\*$`, strings.Trim(string(record.Log()), "."))
}
