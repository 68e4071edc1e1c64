package generations

import "errors"

// foldError is what a projection's own code returned, or its panic. Its text may quote a payload.
type foldError struct {
	error
	summary string
}

func (e foldError) Unwrap() error { return e.error }

// summarized is a foldError whose text is only its summary.
type summarized struct{ foldError }

func (e summarized) Error() string { return e.summary }

// loggable returns an error whose text quotes no payload.
func loggable(err error) error {
	if own, ok := errors.AsType[foldError](err); ok {
		return summarized{own}
	}
	return err
}
