package executor

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/processors"
)

type expanding struct {
	processors.Processor
	times int
}

func (e expanding) Expansion() int { return e.times }

func TestMemoryIsSetAsideForWhatThenDecodes(t *testing.T) {
	then := func(context.Context, *processors.Job) error { return nil }
	assert.Equal(t, 1, expansionOf(processors.Type{Processor: expanding{times: 1}}))
	assert.Equal(t, processors.DefaultExpansion, expansionOf(processors.Type{Processor: expanding{times: 1}, Then: then}))
	assert.Equal(t, 9, expansionOf(processors.Type{Processor: expanding{times: 9}, Then: then}))
}
