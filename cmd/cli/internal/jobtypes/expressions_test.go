package jobtypes

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/intake"
)

func TestAMapThatCannotBeCompiledNamesItsOwnLineAndNoVariablesValue(t *testing.T) {
	t.Setenv("MES_KEY", "opensesame")
	_, err := built(t, `a:
    processor: http
    url: http://127.0.0.1:9000
    map: '{key: "${MES_KEY}", unit: lookup("unit"; .a)}'
tables: {units: {EA: piece}}`)
	require.Error(t, err)
	assert.Regexp(t, `^[^ ]*jobledger.yaml, line 5: job_types.a.map: .*\$\{MES_KEY\}.*there is no table "unit". The tables are units$`, err.Error())
	assert.NotContains(t, err.Error(), "opensesame")
}

func TestOnlyATypeWithAMapRefusesAFlatIDocOfUnknownLayout(t *testing.T) {
	order := payload(fmt.Sprintf("EDI_DC40\n%-63sEUR\n", "E2EDK01005"))
	_, err := intake.Split(hook(t, "attempts: 1"), order)
	assert.NoError(t, err)
	_, err = intake.Split(hook(t, "map: .E1EDK01"), order)
	assert.ErrorContains(t, err, "the segment E1EDK01 (written E2EDK01005), whose layout is not known")
}
