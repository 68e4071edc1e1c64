package files

import "time"

// SetDefaults replaces the default settling time, without vouching as Options.Settle does, and the ten minutes that a file may wait.
func (s *Source) SetDefaults(settle, longHold time.Duration) {
	if s.opts.Settle == 0 {
		s.settle = settle
	}
	s.longHold = longHold
}
