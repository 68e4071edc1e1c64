package config

import (
	"net"
	"strconv"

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
