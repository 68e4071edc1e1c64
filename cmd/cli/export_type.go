package cli

import (
	"context"

	"github.com/jobledger/jobledger/internal/assembly"
	"github.com/jobledger/jobledger/internal/exports"
	"github.com/jobledger/jobledger/processors/export"
)

func init() { addAdapter(addExportType) }

func addExportType(_ context.Context, in *installation, opts *assembly.Options) error {
	var source exports.Source
	opts.OnOpen = append(opts.OnOpen, func(s *assembly.System) { source = exports.Source{Reads: s.Reads, Pool: s.QueryPool} })
	t := export.Type(func() exports.Source { return source })
	t.Retention = in.config.Exports.Retention
	t.Forget = t.Retention > 0
	opts.Types = append(opts.Types, t)
	return nil
}
