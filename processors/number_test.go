package processors

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestATypedPayloadMayHoldTheStandardLibrarysNumber(t *testing.T) {
	got, err := decode[struct{ Quantity json.Number }](Payload{Data: []byte(`{"quantity": 12345678901234567890.50}`)})
	require.NoError(t, err)
	assert.Equal(t, json.Number("12345678901234567890.50"), got.Quantity)
}
