package config

import (
	"net"
	"strconv"
	"time"

	"github.com/jobledger/jobledger/domain"
)

// Server is the keys that are also flags of serve. Each is empty unless the file sets it.
type Server struct {
	Database string   `key:"database"`
	Data     Path     `key:"data"`
	Ledger   string   `key:"ledger"`
	Listen   string   `key:"listen"`
	Node     string   `key:"node"`
	Roles    []string `key:"roles" oneof:"orchestrator executor api"`
}

func (s *Server) check(at keys) error {
	if s.Listen != "" {
		_, port, err := net.SplitHostPort(s.Listen)
		if err == nil {
			_, err = strconv.ParseUint(port, 10, 16)
		}
		if err != nil {
			return at.errorf("listen", "%q is not a host and port, such as 127.0.0.1:8080", s.Listen)
		}
	}
	if s.Node != "" {
		if err := domain.CheckName("node name", s.Node); err != nil {
			return at.errorf("node", "%w", err)
		}
	}
	if at.has("roles") && len(s.Roles) == 0 {
		return at.errorf("roles", "the list is empty. Leave the key out for all roles")
	}
	return nil
}

// Limits is how much a node takes on and how long it waits.
type Limits struct {
	Concurrency   int           `key:"concurrency" default:"72" min:"1" max:"10000" compare:"-"`
	JobMemory     Size          `key:"job_memory" default:"512MiB" min:"1MiB" max:"1024GiB" compare:"-"`
	Lease         time.Duration `key:"lease" default:"3s" min:"500ms" max:"10m"`
	MaxPayload    Size          `key:"max_payload" default:"64MiB" min:"1B" max:"1GiB"`
	ShutdownGrace time.Duration `key:"shutdown_grace" default:"30s" min:"1ms" max:"1d" compare:"-"`
}

// Agent is the settings of 'jobledger agent'. A node ignores them.
type Agent struct {
	Trust      string `key:"trust" default:"own" oneof:"own commands scripts"`
	SpoolLimit Size   `key:"spool_limit" default:"1GiB" min:"1KiB" max:"1TiB"`
	// Tokens is the secret of each sender that may submit to the agent, by name.
	Tokens map[string]string `key:"tokens"`
}
