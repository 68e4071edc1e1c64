package auth

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
)

// A token is made and revoked in the database alone, so that this works with no node up and while the ledger takes nothing.
// The same write stores who did it and why, and nodes carry that into the ledger.

// RecordIn names the ledger. From then on no token is accepted before the ledger has its creation, unless
// halted returns an error: work is stopped after a restore, and it takes a token to end that.
func (t *Tokens) RecordIn(log ledger.Log, halted func(context.Context) error) {
	t.log, t.halted = log, halted
}

// KeepRecording calls Record every second, until ctx ends or that fails.
func (t *Tokens) KeepRecording(ctx context.Context) (err error) {
	for err == nil {
		if err = t.Record(ctx); err == nil {
			err = retry.Sleep(ctx, time.Second)
		}
	}
	return err
}

// unrecorded is a token's row with an action that the ledger may lack.
type unrecorded struct {
	Token
	created, revoked domain.Request // without an actor if there is nothing to record
}

// Record appends the creations and revocations that the ledger lacks, each once.
func (t *Tokens) Record(ctx context.Context) error {
	rows, _ := t.pool.Query(ctx, `
		SELECT name, role, types, agents, created_at, coalesce(created_by, ''), create_reason, revoked_at, coalesce(revoked_by, ''), revoke_reason
		FROM jobledger.tokens WHERE unrecorded ORDER BY created_at`)
	all, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (u unrecorded, err error) {
		err = row.Scan(&u.Name, &u.Role, &u.Types, &u.Agents, &u.CreatedAt, &u.created.Actor, &u.created.Reason,
			(*zeronull.Timestamptz)(&u.RevokedAt), &u.revoked.Actor, &u.revoked.Reason)
		return u, err
	})
	view := &tokenView{has: map[tokenAction]bool{}}
	for i := 0; i < len(all) && err == nil; i++ {
		err = t.record(ctx, view, all[i])
	}
	if err != nil {
		return fmt.Errorf("record the tokens in the ledger: %w", err)
	}
	return nil
}

func (t *Tokens) record(ctx context.Context, view *tokenView, u unrecorded) error {
	if err := view.Refresh(ctx, t.log); err != nil {
		return err
	}
	_, err := ledger.Update(ctx, t.log, view, func() (ledger.Entry, error) {
		return ledger.Entry{Stream: domain.TokenStream, After: view.through, Events: view.lacking(u)}, nil
	})
	if err != nil {
		return err
	}
	_, err = t.pool.Exec(ctx, `UPDATE jobledger.tokens SET unrecorded = false WHERE name = $1 AND revoked_at IS NOT DISTINCT FROM $2`,
		u.Name, zeronull.Timestamptz(u.RevokedAt))
	return err
}

// tokenAction has a time, since a name is free again if the database is restored and a ledger outside it is not.
type tokenAction struct {
	name    string
	revoked bool
	at      int64
}

func actionAt(name string, revoked bool, at time.Time) tokenAction {
	return tokenAction{name, revoked, at.UnixMicro()}
}

// tokenView is the fold of domain.TokenStream.
type tokenView struct {
	has     map[tokenAction]bool
	through domain.Position
}

func (v *tokenView) Refresh(ctx context.Context, log ledger.Log) (err error) {
	v.through, err = ledger.EachFact(ctx, log, domain.TokenStream, v.through, func(_ domain.Position, fact domain.Fact) error {
		switch fact := fact.(type) {
		case *domain.TokenCreated:
			v.has[actionAt(fact.Name, false, fact.At)] = true
		case *domain.TokenRevoked:
			v.has[actionAt(fact.Name, true, fact.At)] = true
		}
		return nil
	})
	return err
}

func (v *tokenView) lacking(u unrecorded) (events []domain.Event) {
	if u.created.Actor != "" && !v.has[actionAt(u.Name, false, u.CreatedAt)] {
		events = append(events, u.created.Event(uuid.Nil, &domain.TokenCreated{
			Name: u.Name, Role: string(u.Role), Types: u.Types, Agents: u.bound().Agents, At: u.CreatedAt.UTC(),
		}))
	}
	if u.revoked.Actor != "" && !v.has[actionAt(u.Name, true, u.RevokedAt)] {
		events = append(events, u.revoked.Event(uuid.Nil, &domain.TokenRevoked{Name: u.Name, At: u.RevokedAt.UTC()}))
	}
	return events
}
