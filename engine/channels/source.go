package channels

import (
	"cmp"
	"context"
	"time"

	"github.com/jobledger/jobledger/internal/retry"
)

// Source is a channel that fetches messages, such as a folder that is polled.
type Source struct {
	Info Info // its Node is empty unless it is bound to one
	Run  func(context.Context, Observer)
}

// Poll runs a source on a node until ctx ends. One that is bound to another
// node is only entered, so that it shows as stopped while that node is away.
func (b Board) Poll(ctx context.Context, source Source, node string) error {
	source.Info.Node = cmp.Or(source.Info.Node, node)
	if source.Info.Node != node {
		if err := b.Expect(ctx, source.Info); err != nil {
			return err
		}
		return retry.Sleep(ctx, 24*time.Hour)
	}
	reporter := b.Report(source.Info)
	defer reporter.Close()
	source.Run(ctx, reporter)
	return nil
}
