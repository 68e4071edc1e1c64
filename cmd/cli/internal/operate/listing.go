package operate

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
)

// listing is a list that the API returns whole, and that a command or a section of 'status' shows.
type listing[T any] struct {
	plural           string // as in "No legal holds."
	field, selection string // of the query
	tableSelection   string // in place of selection for a table, if it is set
	header           []string
	row              func(T) []string
}

func (l listing[T]) query() string { return "{ " + l.field + " { " + l.selection + " } }" }

func (l listing[T]) fetch(ctx context.Context, r *remote.Client) ([]T, error) {
	data, err := remote.Query[map[string][]T](ctx, r, l.query(), nil)
	return data[l.field], err
}

func (l listing[T]) write(w io.Writer, json bool, items []T) error {
	return terminal.WriteAll(terminal.NewList(w, json, l.header, l.row), items)
}

func (l listing[T]) show(ctx context.Context, r *remote.Client, _ []string) error {
	if !r.JSON && l.tableSelection != "" {
		l.selection = l.tableSelection
	}
	items, err := l.fetch(ctx, r)
	if err != nil {
		return err
	}
	r.NoteLength(l.plural, len(items), false)
	return l.write(r.Stdout, r.JSON, items)
}

// command completes a command that only shows the list.
func (l listing[T]) command(env *command.Env, cmd *cobra.Command) *cobra.Command {
	cmd.Args = command.Arguments()
	return remote.Command(env, cmd, l.show)
}

func (l listing[T]) section() statusSection {
	return section(l.query(), func(w io.Writer, data map[string][]T) error { return l.write(w, false, data[l.field]) })
}
