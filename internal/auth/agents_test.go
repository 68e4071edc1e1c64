package auth_test

import (
	"crypto/sha256"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// speaksFor returns those of the names for which a token's holder may speak.
func speaksFor(t *testing.T, tokens *auth.Tokens, secret string, names ...string) (allowed []string) {
	t.Helper()
	holder, err := tokens.Authenticate(t.Context(), secret)
	require.NoError(t, err)
	for _, name := range names {
		if holder.RequireAgent(name) == nil {
			allowed = append(allowed, name)
		}
	}
	return allowed
}

func TestAnAgentsTokenIsBoundWhenItIsMade(t *testing.T) {
	tokens := open(t, pgtest.URL(t))
	allowed := func(p auth.Principal) []string {
		secret, err := tokens.Create(t.Context(), p, byTest)
		require.NoError(t, err)
		return speaksFor(t, tokens, secret, "north", "south", "renewed")
	}
	assert.Equal(t, []string{"north"}, allowed(auth.Principal{Name: "north", Role: auth.Agent}))
	assert.Equal(t, []string{"north"}, allowed(auth.Principal{Name: "renewed", Role: auth.Agent, Agents: []string{"north"}}))
	assert.Empty(t, allowed(auth.Principal{Name: "south", Role: auth.Operator}))

	_, err := tokens.Create(t.Context(), auth.Principal{Name: "ann", Role: auth.Admin, Agents: []string{"north"}}, byTest)
	assert.ErrorContains(t, err, "only a token with the role agent")
}

func TestAnUnboundTokenKeepsTheAgentsThatCalledWithItAndGainsNoOther(t *testing.T) {
	ctx, url := t.Context(), pgtest.URL(t)
	pool := pgtest.Pool(t, url)
	first, err := fs.ReadFile(auth.Migrations().Files, "migrations/1_tokens.sql")
	require.NoError(t, err)
	unbound := migrate.Set{Name: "auth", Files: fstest.MapFS{"1_tokens.sql": {Data: first}}}
	require.NoError(t, migrate.Apply(ctx, pool, unbound, agents.Migrations()))
	for _, name := range []string{"shared", "east"} {
		hash := sha256.Sum256([]byte("jl_" + name))
		_, err = pool.Exec(ctx, `INSERT INTO jobledger.tokens (name, hash, role, types) VALUES ($1, $2, 'agent', '{}')`, name, hash[:])
		require.NoError(t, err)
	}
	_, err = pool.Exec(ctx, `
		INSERT INTO jobledger.agents (name, spool, backlog, seen_at, token)
		VALUES ('north', 'a', '{}', now(), 'shared'), ('south', 'b', '{}', now(), 'shared')`)
	require.NoError(t, err)

	tokens, names := open(t, url), []string{"north", "south", "east", "west"}
	assert.Equal(t, []string{"north", "south"}, speaksFor(t, tokens, "jl_shared", names...))
	assert.Equal(t, []string{"east"}, speaksFor(t, tokens, "jl_east", names...))
}
