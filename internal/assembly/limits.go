package assembly

// LimitOptions is part of Options.
type LimitOptions struct{}

// LimitParts is part of System.
type LimitParts struct{}
