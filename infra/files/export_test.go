package files

import "time"

// SetDefaults replaces the default settling time, without vouching as Options.Settle does, and the times for which a file may wait.
func (s *Source) SetDefaults(settle, stallAfter, longHold time.Duration) {
	if s.opts.Settle == 0 {
		s.settle = settle
	}
	s.stallAfter, s.longHold = stallAfter, longHold
}
