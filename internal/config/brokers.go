package config

import "time"

// BrokerKeys is part of Config.
type BrokerKeys struct {
	Exports Exports `key:"exports"`
}

// Exports is the section exports.
type Exports struct {
	// Retention is when a finished export is deleted, with no copy in cold storage. Zero means never.
	Retention time.Duration `key:"retention" min:"1s"`
}
