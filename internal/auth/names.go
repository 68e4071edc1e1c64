package auth

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Jobledger's own actors have a kind and a colon in their name, as in "node:a", or one of these names.
var ownActors = []string{"jobledger", "system", "housekeeping", scheduler}

const scheduler = "scheduler"

var tokenName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._@+-]{0,127}$`)

// IsBuiltIn reports whether an actor is a part of Jobledger, and not a caller.
func IsBuiltIn(actor string) bool {
	if kind, _, qualified := strings.Cut(actor, ":"); qualified {
		return kind != "oidc" && kind != "token" && kind != localKind
	}
	// Format 1 let a token be named scheduler, and what its holder did must stay among the operators' actions.
	return actor != scheduler && slices.Contains(ownActors, actor)
}

// passesForOwn reports whether a reader of the history could take a name for one that Jobledger gives.
func passesForOwn(name string) bool {
	name = strings.ToLower(strings.Trim(name, "._@+- "))
	return name == Anonymous().Name || slices.Contains(ownActors, name)
}

func checkTokenName(name string) error {
	if !tokenName.MatchString(name) {
		return fmt.Errorf("the name %.140q cannot be used. Begin with a letter or digit, and use at most 128 of A-Z, a-z, 0-9 and . _ @ + -", name)
	}
	if passesForOwn(name) {
		return fmt.Errorf("the name %q is reserved for Jobledger's own use. Choose another", name)
	}
	return nil
}

// actorOfToken tells a stored token whose name is reserved from the part of Jobledger that has that name.
func actorOfToken(name string) string {
	if passesForOwn(name) {
		return "token:" + name
	}
	return name
}

// CheckProgramActor refuses a name for a Go program that Jobledger gives to its own parts or to those who call it.
func CheckProgramActor(name string) error {
	kind, _, qualified := strings.Cut(strings.ToLower(strings.TrimSpace(name)), ":")
	if passesForOwn(name) || qualified && slices.Contains([]string{"node", "agent", "source", "sql", "oidc", "token", localKind}, kind) {
		return fmt.Errorf("the actor's name %q is reserved for Jobledger's own use. Choose another", name)
	}
	return nil
}
