package webhook

// Expansion is 1, since the payload is sent as it is.
func (*processor) Expansion() int { return 1 }
