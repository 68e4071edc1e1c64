// Package auth says who a caller is and what they may do.
//
// A caller's name is the actor on every event that they cause, so it belongs to
// one holder for ever and cannot be mistaken for a part of Jobledger.
package auth

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Role is a fixed set of permissions.
type Role string

// The roles.
const (
	Submitter Role = "submitter"
	Viewer    Role = "viewer"
	Auditor   Role = "auditor"
	Operator  Role = "operator"
	Admin     Role = "admin"
	Agent     Role = "agent"
)

// Roles lists every role.
func Roles() []Role { return []Role{Submitter, Viewer, Auditor, Operator, Admin, Agent} }

// ParseRole finds a role by its name.
func ParseRole(name string) (Role, error) {
	if role := Role(strings.ToLower(strings.TrimSpace(name))); slices.Contains(Roles(), role) {
		return role, nil
	}
	return "", fmt.Errorf("there is no role %.100q. The roles are: %s", name, join(Roles()))
}

// Permission is something that a role allows. Its value completes "may …".
type Permission string

// The permissions.
const (
	Identify    Permission = "ask who it is"
	Submit      Permission = "submit jobs"
	Read        Permission = "read jobs and the cluster"
	ReadContent Permission = "read payloads, results and logs"
	Repair      Permission = "repair jobs"
	Pause       Permission = "pause and resume"
	Administer  Permission = "administer the system"
	ActAsAgent  Permission = "act as an agent"
)

var holders = map[Permission][]Role{
	Identify:    Roles(),
	Submit:      {Submitter, Operator, Admin},
	Read:        {Viewer, Auditor, Operator, Admin},
	ReadContent: {Auditor, Operator, Admin},
	Repair:      {Operator, Admin},
	Pause:       {Operator, Admin},
	Administer:  {Admin},
	ActAsAgent:  {Agent, Admin},
}

// Principal is a caller. The zero value may do nothing.
type Principal struct {
	Name   string
	Role   Role
	Types  []string // the job types that it sees and touches; none means all
	Agents []string // those that it speaks for, if its role is Agent
}

// Anonymous is every caller of a node that runs without authentication.
func Anonymous() Principal { return Principal{Name: "anonymous", Role: Admin} }

// Can reports whether the principal's role has a permission.
func (p Principal) Can(permission Permission) bool {
	return slices.Contains(holders[permission], p.Role)
}

// Limited reports whether the principal is limited to some job types.
func (p Principal) Limited() bool { return len(p.Types) > 0 }

// Sees reports whether jobs of a type exist for the principal.
func (p Principal) Sees(jobType string) bool {
	return !p.Limited() || slices.Contains(p.Types, jobType)
}

// ForbiddenError says what a known caller may not do, in words meant for them.
type ForbiddenError struct{ message string }

func (e *ForbiddenError) Error() string { return e.message }

// Require returns a *ForbiddenError unless the principal has a permission.
func (p Principal) Require(permission Permission) error {
	if p.Can(permission) {
		return nil
	}
	return &ForbiddenError{fmt.Sprintf("%q has the role %s, which may not %s. That takes one of: %s", p.Name, p.Role, permission, join(holders[permission]))}
}

// RequireType returns a *ForbiddenError unless the principal may touch a job type.
func (p Principal) RequireType(jobType string) error {
	if p.Sees(jobType) {
		return nil
	}
	return p.RequireAllTypes(fmt.Sprintf("use the job type %.100q", jobType))
}

// RequireAllTypes returns a *ForbiddenError if the principal is limited to job
// types. Action completes "may not …".
func (p Principal) RequireAllTypes(action string) error {
	if !p.Limited() {
		return nil
	}
	return &ForbiddenError{fmt.Sprintf("%q is limited to the job types %s, and may not %s", p.Name, join(p.Types), action)}
}

func join[S ~string](items []S) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = string(item)
	}
	return strings.Join(words, ", ")
}

type principalKey struct{}

// WithPrincipal returns a context that carries the caller.
func WithPrincipal(ctx context.Context, p Principal) context.Context {
	return context.WithValue(ctx, principalKey{}, p)
}

// PrincipalOf returns the context's caller, or else one who may do nothing.
func PrincipalOf(ctx context.Context) Principal {
	p, _ := ctx.Value(principalKey{}).(Principal)
	return p
}

// ErrUnknownToken says that a token proves nothing.
var ErrUnknownToken = errors.New("the token is unknown or has been revoked")

// ErrProviderAway says that a token cannot be checked without its identity provider.
var ErrProviderAway = errors.New("the identity provider's keys cannot be fetched")

// Authenticator finds out whose a token is.
type Authenticator interface {
	// Authenticate returns an error that wraps ErrUnknownToken if the token is no good.
	// Any other error means that it cannot tell at present.
	Authenticate(ctx context.Context, token string) (Principal, error)
}

// AnyOf accepts the tokens that one of its authenticators accepts.
type AnyOf []Authenticator

// Authenticate asks each in turn.
func (all AnyOf) Authenticate(ctx context.Context, token string) (Principal, error) {
	verdict := ErrUnknownToken
	for _, a := range all {
		p, err := a.Authenticate(ctx, token)
		if err == nil {
			return p, nil
		}
		if errors.Is(verdict, ErrUnknownToken) {
			verdict = err
		}
	}
	return Principal{}, verdict
}

// ErrorText picks the text of an error that the principal may read: the whole one,
// which is content, or its summary in Jobledger's own words.
func (p Principal) ErrorText(whole, summary string) string {
	if p.Can(ReadContent) {
		return whole
	}
	return summary
}
