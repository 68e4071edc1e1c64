package graphql_test

import (
	"flag"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/graphql/internal/api"
)

var update = flag.Bool("update", false, "rewrite schema.graphql")

func TestTheCheckedInSchemaIsTheRunningOne(t *testing.T) {
	schema, err := api.Build(api.Options{Dependencies: new(intake.Dependencies)})
	require.NoError(t, err)
	if *update {
		require.NoError(t, os.WriteFile("schema.graphql", []byte(schema.SDL()), 0o644))
	}
	stored, err := os.ReadFile("schema.graphql")
	require.NoError(t, err)
	require.Equal(t, string(stored), schema.SDL(), "run: go test ./graphql -run TestTheCheckedInSchema -update")
}
