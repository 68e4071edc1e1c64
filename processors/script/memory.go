package script

// Expansion is 1, since the payload is passed on as it is.
func (*processor) Expansion() int { return 1 }
