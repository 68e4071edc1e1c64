package assembly

// RetentionOptions is part of Options.
type RetentionOptions struct{}

// RetentionParts is part of System.
type RetentionParts struct{}
