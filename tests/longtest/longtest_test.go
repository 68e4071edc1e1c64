package longtest_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/tests/longtest"
)

// noting notes a skip in place of making it.
type noting struct {
	testing.TB
	skipped bool
}

func (n *noting) Skip(...any) { n.skipped = true }

func TestLongTestsRunInCIAndWhenAskedFor(t *testing.T) {
	for _, c := range []struct {
		ci, long, ledger string
		want             []bool // whether a long test, a run on PostgreSQL and one on EventStoreDB are skipped
	}{
		{want: []bool{true, false, true}},
		{long: "0", want: []bool{true, false, true}},
		{long: "1", want: []bool{false, false, false}},
		{ci: "true", want: []bool{false, false, false}},
		{ci: "true", long: "0", want: []bool{false, false, false}},
		{ledger: "esdb", want: []bool{true, true, false}},
		{long: "1", ledger: "postgres", want: []bool{false, false, true}},
	} {
		t.Setenv("CI", c.ci)
		t.Setenv("JOBLEDGER_TEST_LONG", c.long)
		t.Setenv("JOBLEDGER_TEST_LEDGER", c.ledger)
		long, postgres, esdb := &noting{TB: t}, &noting{TB: t}, &noting{TB: t}
		longtest.Mark(long)
		longtest.MarkLedger(postgres, "postgres")
		longtest.MarkLedger(esdb, "esdb")
		assert.Equal(t, c.want, []bool{long.skipped, postgres.skipped, esdb.skipped}, "%+v", c)
	}
}
