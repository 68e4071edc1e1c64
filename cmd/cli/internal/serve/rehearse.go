package serve

import (
	"github.com/jobledger/jobledger/cmd/cli/internal/jobtypes"
	"github.com/jobledger/jobledger/commands/configuration"
	"github.com/jobledger/jobledger/engine/rehearsal"
)

// addRehearsals lets the API rehearse a configuration, and resubmit what the running one would change.
func addRehearsals(s *server) error {
	on := s.system.Dependencies
	s.graphql.Rehearser = rehearsal.New(rehearsal.Options{
		Reads: on.Reads, Blobs: on.Blobs, Types: on.Catalog, Configurations: on.Configurations,
		Read: func(sent rehearsal.Proposal) (*configuration.Rules, []string, error) {
			return jobtypes.ReadProposal(sent, s.Config, s.Types)
		},
	})
	on.Judge = s.graphql.Rehearser
	return nil
}
