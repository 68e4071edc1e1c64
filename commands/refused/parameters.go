package refused

// What Message.Malformed may name.
const (
	RunAt     = "run_at"
	DependsOn = "depends_on"
	Unknown   = "unknown" // a parameter that does not exist
)
