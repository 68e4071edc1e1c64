package cli

import (
	"context"

	"github.com/jobledger/jobledger/infra/console"
	"github.com/jobledger/jobledger/infra/httpapi"
)

func init() { addServePart(50, serveConsole) }

func serveConsole(_ context.Context, s *server) error {
	files := console.New()
	for _, pattern := range []string{"/{$}", "/assets/"} {
		s.api.Mounts = append(s.api.Mounts, httpapi.Mount{Pattern: pattern, Handler: files, Public: true})
	}
	return nil
}
