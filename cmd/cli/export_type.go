package cli

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/jobledger/jobledger/infra/httpapi"
	"github.com/jobledger/jobledger/internal/assembly"
	"github.com/jobledger/jobledger/processors/export"
)

// afterAuthenticators is an order that comes after every part which says who a caller is.
const afterAuthenticators = 10_000

func init() {
	addAdapter(func(*pflag.FlagSet) adapter { return addExportType })
	addServePart(afterAuthenticators, func(*pflag.FlagSet) servePart { return serveExports })
}

func addExportType(_ context.Context, in *installation, opts *assembly.Options) error {
	var source export.Source
	opts.OnOpen = append(opts.OnOpen, func(s *assembly.System) { source = export.Source{Reads: s.Reads, Pool: s.DB.Pool()} })
	t := export.Type(func() export.Source { return source })
	t.Retention = in.config.Exports.Retention
	t.Forget = t.Retention > 0
	opts.Types = append(opts.Types, t)
	return nil
}

func serveExports(_ context.Context, s *server) error {
	if s.api.Authenticator != nil {
		s.api.Authenticator = export.Confine(s.api.Authenticator)
	}
	s.api.Mounts = append(s.api.Mounts, httpapi.Exports(s.api))
	return nil
}
