package auth

import (
	"context"
	"fmt"
	"slices"
)

// Confine takes a job type out of every caller's list of job types. A caller who
// had no other is refused, since an empty list would mean all of them.
func Confine(authenticator Authenticator, without string) Authenticator {
	return confined{authenticator, without}
}

type confined struct {
	Authenticator
	without string
}

func (c confined) Authenticate(ctx context.Context, token string) (Principal, error) {
	p, err := c.Authenticator.Authenticate(ctx, token)
	if err != nil || !slices.Contains(p.Types, c.without) {
		return p, err
	}
	p.Types = slices.DeleteFunc(slices.Clone(p.Types), func(name string) bool { return name == c.without })
	if !p.Limited() {
		return Principal{}, fmt.Errorf("%w, or is limited to %s, which gives nothing. Limit it to the job types that it works with", ErrUnknownToken, c.without)
	}
	return p, nil
}
