package app_test

import (
	"context"
	"errors"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/systemtest"
)

type readOnlyLog struct{ ledger.Log }

var errReadOnly = errors.New("the ledger takes nothing")

func (readOnlyLog) Append(context.Context, []ledger.Entry) ([]ledger.Receipt, error) {
	return nil, errReadOnly
}

func TestATokenMadeWithoutANodeIsRecordedOnceAndBeforeItsFirstUse(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		ctx, system := t.Context(), rig.Open()
		recorded := func() (events []string) {
			for commit, err := range ledger.Stream(ctx, system.Log, domain.TokenStream, 0) {
				require.NoError(t, err)
				for _, e := range commit.Events {
					events = append(events, e.Fact.EventType()+" by "+e.Actor+": "+e.Reason)
				}
			}
			return events
		}
		command := auth.NewTokens(system.DB.Pool())
		secret, err := command.Create(ctx, auth.Principal{Name: "ann", Role: auth.Admin}, domain.Request{Actor: "local:bob@a", Reason: "joins"})
		require.NoError(t, err)

		cutOff := auth.NewTokens(system.DB.Pool())
		cutOff.RecordIn(readOnlyLog{system.Log}, system.Halted)
		_, err = cutOff.Authenticate(ctx, secret)
		require.ErrorIs(t, err, errReadOnly)
		cutOff.RecordIn(readOnlyLog{system.Log}, func(context.Context) error { return ledger.ErrRewound })
		_, err = cutOff.Authenticate(ctx, secret)
		require.NoError(t, err, "it takes a token to record a restore")
		require.Empty(t, recorded())

		var nodes sync.WaitGroup
		for _, tokens := range []*auth.Tokens{system.Tokens, rig.Open().Tokens} {
			nodes.Go(func() {
				_, err := tokens.Authenticate(ctx, secret)
				assert.NoError(t, err)
			})
		}
		nodes.Wait()
		require.Equal(t, []string{"TokenCreated by local:bob@a: joins"}, recorded())

		require.NoError(t, command.Revoke(ctx, "ann", domain.Request{Actor: "local:cy@a", Reason: "leaves"}))
		require.NoError(t, command.Revoke(ctx, "ann", domain.Request{Actor: "local:dee@a", Reason: "again"}))
		rig.Start(app.NodeOptions{Name: "a"})
		rig.Eventually(func(t *assert.CollectT) {
			assert.Equal(t, []string{"TokenCreated by local:bob@a: joins", "TokenRevoked by local:cy@a: leaves"}, recorded())
		})
	})
}
