package domain

// Outcome is what has become of a job, for those who account for messages. Every job has exactly one.
type Outcome string

// The outcomes.
const (
	OutcomeSucceeded Outcome = "SUCCEEDED"
	OutcomeIgnored   Outcome = "IGNORED"  // it succeeded without doing anything
	OutcomeGivenUp   Outcome = "GIVEN_UP" // an operator archived it
	OutcomeFailed    Outcome = "FAILED"   // it waits for an operator
	OutcomeOpen      Outcome = "OPEN"     // it, or the creation of its follow-ups, goes on by itself
)

// Outcomes lists every outcome.
func Outcomes() []Outcome {
	return []Outcome{OutcomeSucceeded, OutcomeIgnored, OutcomeGivenUp, OutcomeFailed, OutcomeOpen}
}

// OutcomeOf returns the outcome of a job. Awaits says that it has succeeded with follow-ups that do not all exist yet.
func OutcomeOf(state State, ignored, awaits bool) Outcome {
	switch {
	case state == Archived:
		return OutcomeGivenUp
	case state == Failed || state == Blacklisted:
		return OutcomeFailed
	case state != Succeeded || awaits:
		return OutcomeOpen
	case ignored:
		return OutcomeIgnored
	}
	return OutcomeSucceeded
}
