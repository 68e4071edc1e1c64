package config

// TypeLimits bounds how many jobs of a type run at once.
type TypeLimits struct {
	Resources       []string `key:"resources"`
	Concurrency     int      `key:"concurrency" min:"1" max:"1000000"`
	NodeConcurrency int      `key:"node_concurrency" min:"1" max:"10000"`
}
