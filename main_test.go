package jobledger_test

import (
	"testing"

	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }
