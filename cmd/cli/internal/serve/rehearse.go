package serve

import (
	"github.com/jobledger/jobledger/cmd/cli/internal/jobtypes"
	"github.com/jobledger/jobledger/commands/configuration"
	"github.com/jobledger/jobledger/engine/rehearsal"
)

// addRehearsals lets the API rehearse a configuration, and resubmit what the running one would change.
func addRehearsals(s *server) error {
	deps := s.system.Dependencies
	s.graphql.Rehearser = rehearsal.New(rehearsal.Options{
		Reads: deps.Reads, Blobs: deps.Blobs, Types: deps.Catalog, Configurations: deps.Configurations,
		Read: func(sent rehearsal.Proposal) (*configuration.Rules, []string, error) {
			return jobtypes.ReadProposal(sent, s.Config, s.Types)
		},
	})
	deps.Judge = s.graphql.Rehearser
	return nil
}
