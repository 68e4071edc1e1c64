package processors

// DefaultExpansion is the [Expander.Expansion] of a processor that does not say: a payload, and a decoded form of it.
const DefaultExpansion = 4

// Expander is a Processor that says how much memory its jobs take. A node starts jobs with
// large payloads only while they fit into its budget, and lets the others wait.
type Expander interface {
	// Expansion is how many bytes a running job takes for each byte of its payload, that one included.
	Expansion() int
}
