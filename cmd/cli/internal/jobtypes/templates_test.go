package jobtypes

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/processors"
)

func TestANameInAURLMustBeOneThatSomeJobCanHave(t *testing.T) {
	const parent = "SAP-I-01: {attributes: {material: {idoc: material}}}\n  "
	_, err := built(t, parent+"hook: {processor: http, url: 'http://127.0.0.1:9000/{material}/{idoc}?q={queue}'}")
	assert.NoError(t, err)

	const mistyped = parent + "hook: {processor: http, url: 'http://127.0.0.1:9000/{materail}'}"
	_, err = built(t, mistyped)
	assert.ErrorContains(t, err, `line 3: job_types.hook: url has {materail}, and no job type has that name under attributes. Did you mean "material"?`)

	_, err = built(t, mistyped, processors.Type{Name: "own"})
	assert.NoError(t, err, "a program's own type may give any attribute")
}
