package jq_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/jq"
)

func TestTryDoesNotHideThatAnXPathWasStopped(t *testing.T) {
	expression, err := jq.Compile(`try xpath("//b[/a/@long = 'y']") catch []`, jq.Options{})
	require.NoError(t, err)
	document := `<a long="` + strings.Repeat("x", 100<<10) + `">` + strings.Repeat("<b/>", 3000) + "</a>"
	_, err = expression.Map(t.Context(), &jq.Input{Payload: processors.Payload{Data: []byte(document)}}, nil)
	assert.Contains(t, redact.Summary(err), "an XPath reads more text than the limit of 256 MiB")
}
