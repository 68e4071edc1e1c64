package config

import "time"

// Limits is how much a node takes on and how long it waits.
type Limits struct {
	Concurrency   int           `key:"concurrency" default:"72" min:"1" max:"10000" compare:"-"`
	JobMemory     Size          `key:"job_memory" default:"512MiB" min:"1MiB" max:"1024GiB" compare:"-"`
	Lease         time.Duration `key:"lease" default:"3s" min:"500ms" max:"10m"`
	MaxPayload    Size          `key:"max_payload" default:"64MiB" min:"1B" max:"1GiB"`
	ShutdownGrace time.Duration `key:"shutdown_grace" default:"30s" min:"1ms" max:"1d" compare:"-"`
}
