package idoc_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
)

func TestAFlatFileThatIsCutBehindAControlRecordIsRefused(t *testing.T) {
	control := "EDI_DC40  1000000000000000007\n"
	whole := control + fmt.Sprintf("%-63s4711\n", "E2EDK01005")
	_, err := idoc.Reader{}.Read(processors.Payload{Data: []byte(whole + whole)})
	require.NoError(t, err)
	_, err = idoc.Reader{}.Read(processors.Payload{Data: []byte(whole + control)})
	assert.ErrorContains(t, err, "line 3 of the flat file: its last IDoc has a control record and no data record")
	_, err = idoc.Reader{}.Read(processors.Payload{Data: []byte(whole + control), Format1: true})
	assert.NoError(t, err, "what the first release accepted can still be read")
}
