package config

// Agent is the settings of 'jobledger agent'. A node ignores them.
type Agent struct {
	Trust      string `key:"trust" default:"own" oneof:"own commands scripts"`
	SpoolLimit Size   `key:"spool_limit" default:"1GiB" min:"1KiB" max:"1TiB"`
	// Tokens is the secret of each sender that may submit to the agent, by name.
	Tokens map[string]string `key:"tokens"`
}
