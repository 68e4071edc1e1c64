package cli

import (
	"context"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/processors/export"
)

func init() { addAdapter(addExportType) }

func addExportType(_ context.Context, in *installation, opts *app.Options) error {
	var source export.Source
	opts.OnOpen = append(opts.OnOpen, func(s *app.System) { source = export.Source{Reads: s.Reads, Pool: s.QueryPool} })
	t := export.Type(func() export.Source { return source })
	t.Retention = in.config.Exports.Retention
	t.Forget = t.Retention > 0
	opts.Types = append(opts.Types, t)
	return nil
}
