package auth_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func open(t *testing.T, url string) *auth.Tokens {
	t.Helper()
	pool := pgtest.Pool(t, url)
	require.NoError(t, migrate.Apply(t.Context(), pool, auth.Migrations()))
	return auth.NewTokens(pool)
}

func TestATokenWorksOnEveryNodeUntilItIsRevoked(t *testing.T) {
	url, ctx := pgtest.URL(t), t.Context()
	here, there := open(t, url), open(t, url)
	secret, err := here.Create(ctx, auth.Principal{Name: "sap", Role: auth.Submitter, Types: []string{"b", " a", "b"}}, byTest)
	require.NoError(t, err)

	holder, err := there.Authenticate(ctx, secret)
	require.NoError(t, err)
	assert.Equal(t, auth.Principal{Name: "sap", Role: auth.Submitter, Types: []string{"a", "b"}}, holder)
	_, err = there.Authenticate(ctx, secret+"x")
	require.ErrorIs(t, err, auth.ErrUnknownToken)

	var row string
	require.NoError(t, pgtest.Pool(t, url).QueryRow(ctx, `SELECT t::text || encode(hash, 'escape') FROM jobledger.tokens t`).Scan(&row))
	assert.NotContains(t, row, secret[3:])

	require.NoError(t, here.Revoke(ctx, "sap", byTest))
	require.Eventually(t, func() bool {
		_, err := there.Authenticate(ctx, secret)
		return errors.Is(err, auth.ErrUnknownToken)
	}, 30*time.Second, 50*time.Millisecond)
	list, err := there.List(ctx)
	require.NoError(t, err)
	require.Len(t, list, 1)
	assert.False(t, list[0].RevokedAt.IsZero())

	_, err = here.Create(ctx, auth.Principal{Name: "SAP", Role: auth.Admin}, byTest)
	require.ErrorContains(t, err, "is taken")
	require.ErrorContains(t, here.Revoke(ctx, "nobody", byTest), `no token named "nobody"`)
}

func TestANameCannotPoseAsAnotherActor(t *testing.T) {
	tokens := open(t, pgtest.URL(t))
	for _, name := range []string{"", "node:a", "Anonymous", "system", "scheduler", "Scheduler.", "housekeeping_", " ann", "ann\n", "nоde", "=1+1", strings.Repeat("a", 129)} {
		_, err := tokens.Create(t.Context(), auth.Principal{Name: name, Role: auth.Viewer}, byTest)
		require.ErrorContains(t, err, "the name", name)
	}
	_, err := tokens.Create(t.Context(), auth.Principal{Name: "ann", Role: "boss"}, byTest)
	require.ErrorContains(t, err, "The roles are")
	_, err = tokens.Create(t.Context(), auth.Principal{Name: "ann", Role: auth.Viewer, Types: []string{""}}, byTest)
	require.ErrorContains(t, err, "job type is empty")
}

func TestAStoredTokenWithAReservedNameWorksUnderAnotherOne(t *testing.T) {
	url := pgtest.URL(t)
	tokens := open(t, url)
	secret, err := tokens.Create(t.Context(), auth.Principal{Name: "ann", Role: auth.Agent}, byTest)
	require.NoError(t, err)
	_, err = pgtest.Pool(t, url).Exec(t.Context(), `UPDATE jobledger.tokens SET name = 'scheduler', agents = DEFAULT`)
	require.NoError(t, err)

	holder, err := tokens.Authenticate(t.Context(), secret)
	require.NoError(t, err)
	assert.Equal(t, "token:scheduler", holder.Name)
	assert.False(t, auth.IsBuiltIn(holder.Name))
	assert.NoError(t, tokens.Revoke(t.Context(), "scheduler", byTest))
}

func TestAProgramCannotActUnderAReservedName(t *testing.T) {
	for _, name := range []string{"scheduler", "Housekeeping", "node:a", "oidc:ann"} {
		assert.ErrorContains(t, auth.CheckProgramActor(name), "reserved")
	}
	for _, name := range []string{"", "shop", "shop:checkout"} {
		assert.NoError(t, auth.CheckProgramActor(name))
	}
}

func TestAnOutageIsNotMistakenForABadToken(t *testing.T) {
	url := pgtest.URL(t)
	pool := pgtest.Pool(t, url)
	require.NoError(t, migrate.Apply(t.Context(), pool, auth.Migrations()))
	away := auth.NewTokens(pool)
	secret, err := away.Create(t.Context(), auth.Principal{Name: "ann", Role: auth.Admin}, byTest)
	require.NoError(t, err)
	pool.Close()

	_, err = auth.AnyOf{away, auth.AnyOf{}}.Authenticate(t.Context(), secret)
	require.Error(t, err)
	require.NotErrorIs(t, err, auth.ErrUnknownToken)
	holder, err := auth.AnyOf{away, open(t, url)}.Authenticate(t.Context(), secret)
	require.NoError(t, err)
	assert.Equal(t, "ann", holder.Name)
}

func TestEachRoleHasItsPermissionsAndNoMore(t *testing.T) {
	all := []auth.Permission{auth.Identify, auth.Read, auth.ReadContent, auth.Submit, auth.Repair, auth.Pause, auth.Administer, auth.ActAsAgent}
	for role, want := range map[auth.Role][]auth.Permission{
		"": nil, auth.Submitter: {auth.Identify, auth.Submit}, auth.Agent: {auth.Identify, auth.ActAsAgent},
		auth.Viewer: all[:2], auth.Auditor: all[:3], auth.Operator: all[:6], auth.Admin: all,
	} {
		var got []auth.Permission
		for _, permission := range all {
			if (auth.Principal{Role: role}).Require(permission) == nil {
				got = append(got, permission)
			}
		}
		assert.Equal(t, want, got, role)
	}
}

var byTest = domain.Request{Actor: "test"}
