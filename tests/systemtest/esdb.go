package systemtest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/infra/esdb"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/esdbtest"
)

func init() {
	ledgers["esdb"] = func(t testing.TB) ledger.Opener {
		opener, err := esdb.New(esdb.Options{URL: esdbtest.URL(t)})
		require.NoError(t, err)
		return opener
	}
}
