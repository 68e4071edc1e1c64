package intake

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/processors"
)

func TestRowsAreCountedBeforeTheyAreRead(t *testing.T) {
	perRow := processors.Type{Split: func(processors.Payload) ([]processors.Payload, error) { return nil, nil }}
	for _, end := range []string{"\n", "\r\n", "\r"} {
		file := []byte(strings.Repeat("7"+end, 50_000))
		assert.Equal(t, 50_000, Rows(perRow, file))
		assert.Zero(t, Rows(processors.Type{}, file))
		var estimate Estimate
		estimate.Add(perRow, len(file))
		estimate.AddRows(Rows(perRow, file))
		assert.GreaterOrEqual(t, estimate.bytes, Decoded{Jobs: 50_000}.bytes())
	}
}

func TestTheTimeForRowsEndsWhenTheSenderLeaves(t *testing.T) {
	request, leave := context.WithTimeout(t.Context(), time.Hour)
	longer, cancel := WithTimeFor(request, 100_000)
	defer cancel()
	leave()
	<-longer.Done()
	assert.ErrorIs(t, longer.Err(), context.Canceled)
}
