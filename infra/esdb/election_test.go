package esdb_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/esdbtest"
	"github.com/jobledger/jobledger/tests/ledgertest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestANewLeadersLagIsAnOutageAndNoRestore(t *testing.T) {
	t.Parallel()
	for name, elected := range map[string]int{"the same node": 0, "another node": 1} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server, db := esdbtest.Start(t, esdbtest.Options{Nodes: 3}), database(t, pgtest.URL(t))
			log := open(t, db, server.NodeURL(0))
			write(t, log, ledgertest.Submission("a"))
			elect := server.Lag()
			last := write(t, log, ledgertest.Submission("a"))
			early := follow(t, log, 0)
			defer early.stop()
			early.until(last)

			elect(elected)
			late := follow(t, log, last)
			defer late.stop()
			for range 5 {
				_, err := log.Head(t.Context())
				require.Error(t, err, "a head that lags is not given out")
				require.NotErrorIs(t, err, ledger.ErrRewound)
			}
			_, err := tryOpen(t, db, server.NodeURL(0))
			require.ErrorContains(t, err, "takes writes")

			server.CatchUp()
			next := write(t, log, ledgertest.Submission("a"))
			assert.Len(t, early.until(next), 3)
			assert.Len(t, late.until(next), 1)
			assert.Empty(t, server.Events("$jobledger"), "asking stores nothing")
		})
	}
}

func TestAURLMayBeWrittenAsKurrentDBsDocsDo(t *testing.T) {
	t.Parallel()
	url := strings.Replace(esdbtest.Start(t, esdbtest.Options{}).URL(), "esdb://", "kurrentdb://", 1)
	log := open(t, database(t, pgtest.URL(t)), url)
	assert.Equal(t, write(t, log, ledgertest.Submission("a")), head(t, log))
}
