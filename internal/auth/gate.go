package auth

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jobledger/jobledger/internal/retry"
)

// maxUnchecked is for how long an open connection lives on while nobody can tell whether its token is still good.
const maxUnchecked = 30 * time.Second

// Gate lets a handler whose connection stays open check a token by itself, and again later.
// The zero value is that of a node without authentication.
type Gate struct {
	Authenticator Authenticator
	Token         string // the one that came with the request, if any
}

type gateKey struct{}

// WithGate returns a context that carries a gate.
func WithGate(ctx context.Context, g Gate) context.Context {
	return context.WithValue(ctx, gateKey{}, g)
}

// GateOf returns the context's gate.
func GateOf(ctx context.Context) Gate {
	g, _ := ctx.Value(gateKey{}).(Gate)
	return g
}

// Watch returns once the token is revoked, has expired or cannot be checked, or once ctx ends. It says which.
func (g Gate) Watch(ctx context.Context) error {
	for proven := time.Now(); retry.Sleep(ctx, recheckAfter) == nil; {
		if g.Authenticator == nil {
			continue
		}
		try, cancel := context.WithTimeout(ctx, lookUpTimeout)
		_, err := g.Authenticator.Authenticate(try, g.Token)
		cancel()
		switch {
		case err == nil:
			proven = time.Now()
		case errors.Is(err, ErrUnknownToken):
			return err
		case time.Since(proven) > maxUnchecked:
			return fmt.Errorf("the token could not be checked for %v: %w", maxUnchecked, err)
		}
	}
	return ctx.Err()
}
