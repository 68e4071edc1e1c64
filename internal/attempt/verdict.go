package attempt

import "time"

// Verdict is a processor's error together with what should come of it.
type Verdict struct {
	Err         error
	Permanent   bool
	Unavailable bool
	Ambiguous   bool          // of Unavailable: the job's own message may be the cause
	At          time.Time     // when to try again, by this node's clock
	After       time.Duration // how long an unavailable system asked to be left alone
}

func (v *Verdict) Error() string {
	if v.Err == nil {
		return "the processor gave no cause"
	}
	return v.Err.Error()
}

func (v *Verdict) Unwrap() error { return v.Err }
