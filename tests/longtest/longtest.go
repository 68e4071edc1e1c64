// Package longtest keeps the tests that take long out of a plain 'go test ./...'.
package longtest

import (
	"os"
	"strconv"
	"testing"
)

// Mark skips a test, unless JOBLEDGER_TEST_LONG or CI is true.
// A marked test must not be the only one of its feature.
func Mark(t testing.TB) {
	t.Helper()
	for _, variable := range []string{"JOBLEDGER_TEST_LONG", "CI"} {
		if set, _ := strconv.ParseBool(os.Getenv(variable)); set {
			return
		}
	}
	t.Skip("it is one of the long tests; set JOBLEDGER_TEST_LONG=1 to run those")
}

// MarkLedger is for a test that is written for each kind of ledger. Its run on EventStoreDB counts as long.
// If JOBLEDGER_TEST_LEDGER names a kind, the test runs on that one and is skipped on the other.
func MarkLedger(t testing.TB, kind string) {
	t.Helper()
	only := os.Getenv("JOBLEDGER_TEST_LEDGER")
	if only != "" && only != kind {
		t.Skip("JOBLEDGER_TEST_LEDGER is " + only)
	}
	if only == "" && kind != "postgres" {
		Mark(t)
	}
}
