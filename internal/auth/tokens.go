package auth

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/singleflight"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg"
	"github.com/jobledger/jobledger/internal/pg/migrate"
)

//go:embed migrations
var migrations embed.FS

// Migrations is the tables that Tokens needs.
func Migrations() migrate.Set { return migrate.Set{Name: "auth", Files: migrations} }

const (
	// secretPrefix lets secret scanners, and other authenticators, know a token of ours.
	secretPrefix = "jl_"
	maxTypes     = 256
	// recheckAfter is for how long a node believes a token without asking again, and so how long a revocation may take.
	recheckAfter  = time.Second
	lookUpTimeout = 5 * time.Second
	// maxLookUps keeps callers with made-up tokens from taking all of the pool's connections.
	maxLookUps = 2
)

// Token describes a token. Its secret is not kept.
type Token struct {
	Principal
	CreatedAt time.Time
	RevokedAt time.Time // zero while it is valid
}

// Tokens is the tokens of one database. Its methods are safe for concurrent use.
type Tokens struct {
	pool    *pgxpool.Pool
	flights singleflight.Group
	lookUps chan struct{}
	trusted sync.Map // a valid token's hash to its proof

	log    ledger.Log // nil in a command that works on the database alone
	halted func(context.Context) error
}

type proof struct {
	Principal
	at time.Time
}

// NewTokens returns the database's tokens.
func NewTokens(pool *pgxpool.Pool) *Tokens {
	return &Tokens{pool: pool, lookUps: make(chan struct{}, maxLookUps)}
}

// Create makes a token and gives its secret, which cannot be had again.
func (t *Tokens) Create(ctx context.Context, p Principal, r domain.Request) (secret string, err error) {
	if err := checkReason(r); err != nil {
		return "", err
	}
	if p, err = checked(p); err != nil {
		return "", err
	}
	secret = secretPrefix + strings.ToLower(rand.Text())
	made, err := t.write(ctx, `
		INSERT INTO jobledger.tokens (name, hash, role, types, agents, created_by, create_reason)
		VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING`,
		p.Name, hash(secret), string(p.Role), p.Types, p.Agents, r.Actor, domain.CleanText(r.Reason))
	switch {
	case err != nil:
		return "", err
	case !made:
		return "", fmt.Errorf("the name %q is taken. It stands in the history as an actor, so it stays taken once its token is revoked. Choose another", p.Name)
	}
	return secret, nil
}

func checkReason(r domain.Request) error {
	if len(r.Reason) > domain.MaxTextBytes {
		return fmt.Errorf("the reason has %d bytes; the limit is %d", len(r.Reason), domain.MaxTextBytes)
	}
	return nil
}

func checked(p Principal) (_ Principal, err error) {
	if err := checkTokenName(p.Name); err != nil {
		return p, err
	}
	if len(p.Types) > maxTypes {
		return p, fmt.Errorf("the token names %d job types; the limit is %d", len(p.Types), maxTypes)
	}
	types := make([]string, len(p.Types))
	for i, name := range p.Types {
		types[i] = strings.TrimSpace(name)
		if err := domain.CheckName("job type", types[i]); err != nil {
			return p, err
		}
	}
	slices.Sort(types)
	p.Types = slices.Compact(types)
	p.Role, err = ParseRole(string(p.Role))
	if err != nil {
		return p, err
	}
	return p, p.checkAgents()
}

// A secret has 128 random bits, so a slow hash would add nothing.
func hash(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

// List returns every token by name, revoked ones too.
func (t *Tokens) List(ctx context.Context) ([]Token, error) {
	rows, _ := t.pool.Query(ctx, `SELECT name, role, types, agents, created_at, revoked_at FROM jobledger.tokens ORDER BY lower(name)`)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (token Token, err error) {
		var revoked zeronull.Timestamptz
		err = row.Scan(&token.Name, &token.Role, &token.Types, &token.Agents, &token.CreatedAt, &revoked)
		token.Principal = token.bound()
		token.CreatedAt = token.CreatedAt.UTC()
		token.RevokedAt = time.Time(revoked).UTC()
		return token, err
	})
}

// Revoke ends a token, within a second on every node. Revoking it again changes nothing.
func (t *Tokens) Revoke(ctx context.Context, name string, r domain.Request) error {
	if err := cmp.Or(domain.CheckName("token's name", name), checkReason(r)); err != nil {
		return err
	}
	found, err := t.write(ctx, `
		UPDATE jobledger.tokens SET
			revoked_at = coalesce(revoked_at, now()), unrecorded = unrecorded OR revoked_at IS NULL,
			revoked_by = CASE WHEN revoked_at IS NULL THEN $2 ELSE revoked_by END,
			revoke_reason = CASE WHEN revoked_at IS NULL THEN $3 ELSE revoke_reason END
		WHERE lower(name) = lower($1)`, name, r.Actor, domain.CleanText(r.Reason))
	if err == nil && !found {
		err = fmt.Errorf("there is no token named %q. `jobledger token list` shows them all", name)
	}
	t.trusted.Clear()
	return err
}

// write runs a statement durably, whatever the server's defaults, and reports whether it touched a row.
func (t *Tokens) write(ctx context.Context, sql string, args ...any) (touched bool, err error) {
	err = pg.Durably(ctx, t.pool, func(tx pgx.Tx) error {
		tag, err := tx.Exec(ctx, sql, args...)
		touched = tag.RowsAffected() > 0
		return err
	})
	return touched && err == nil, err
}

// Authenticate finds the holder of a secret. A new token is known at once.
func (t *Tokens) Authenticate(ctx context.Context, secret string) (Principal, error) {
	if !strings.HasPrefix(secret, secretPrefix) {
		return Principal{}, ErrUnknownToken
	}
	key := string(hash(secret))
	kept, _ := t.trusted.Load(key)
	if known, ok := kept.(proof); ok && time.Since(known.at) < recheckAfter {
		return known.Principal, nil
	}
	select {
	case <-ctx.Done():
		return Principal{}, ctx.Err()
	case result := <-t.flights.DoChan(key, func() (any, error) { return t.lookUp(context.WithoutCancel(ctx), key) }):
		p, _ := result.Val.(Principal)
		return p, result.Err
	}
}

func (t *Tokens) lookUp(ctx context.Context, key string) (Principal, error) {
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	select {
	case t.lookUps <- struct{}{}:
		defer func() { <-t.lookUps }()
	case <-ctx.Done():
		return Principal{}, fmt.Errorf("look the token up: %w", ctx.Err())
	}
	found := proof{at: time.Now()}
	var unrecorded bool
	err := t.pool.QueryRow(ctx, `SELECT name, role, types, agents, unrecorded FROM jobledger.tokens WHERE hash = $1 AND revoked_at IS NULL`, []byte(key)).
		Scan(&found.Name, &found.Role, &found.Types, &found.Agents, &unrecorded)
	if err == nil && unrecorded && t.log != nil && t.halted(ctx) == nil {
		err = t.Record(ctx)
	}
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		t.trusted.Delete(key)
		return Principal{}, ErrUnknownToken
	case err != nil:
		return Principal{}, fmt.Errorf("look the token up: %w", err)
	}
	found.Principal = found.bound()
	found.Name = actorOfToken(found.Name)
	t.trusted.Store(key, found)
	return found.Principal, nil
}
