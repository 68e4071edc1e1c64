package commands

import "github.com/jobledger/jobledger/domain"

// CheckRequest refuses an actor or a reason that cannot be recorded.
func CheckRequest(r domain.Request) error { return checkRequest(r) }
