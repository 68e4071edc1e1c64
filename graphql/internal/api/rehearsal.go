package api

import (
	"cmp"
	"context"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/rehearsal"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query"
)

func (s *system) addRehearsal(r *exec.Registry) {
	// The cost lets a request have only one.
	exec.Root(r, "Query.rehearse", auth.ReadContent, s.rehearse).Costs(exec.MaxCost/2 + 1)
	exec.Object[rehearsal.Page](r, "Rehearsal")
	exec.Object[rehearsal.Difference](r, "RehearsedJob")
	exec.Object[rehearsal.Unknown](r, "UnknownJob")
	exec.Object[commands.Resubmitted](r, "ResubmittedJob")
}

type configurationInput struct {
	Text, Name string
	Tables     []struct {
		Table string
		File  payloadInput
	}
	Variables []struct{ Name, Value string }
}

func (in configurationInput) proposal() (rehearsal.Proposal, error) {
	p := rehearsal.Proposal{Name: cmp.Or(in.Name, "the configuration"), Text: in.Text, Tables: map[string][]byte{}, Variables: map[string]string{}}
	for _, table := range in.Tables {
		file, err := table.File.payload()
		if err != nil {
			return p, err
		}
		if _, twice := p.Tables[table.Table]; twice {
			return p, exec.Errorf(exec.BadInput, "two files were sent for the table %.100q. Leave one out", table.Table)
		}
		p.Tables[table.Table] = file.Data
	}
	for _, variable := range in.Variables {
		p.Variables[variable.Name] = variable.Value
	}
	return p, nil
}

func (s *system) rehearse(ctx context.Context, args struct {
	Configuration configurationInput
	Filter        domain.JobFilter
	First         int
	After         string
},
) (none rehearsal.Page, _ error) {
	switch {
	case s.Rehearser == nil:
		return none, exec.Errorf(exec.BadInput, "only a node that 'serve' has started can read a configuration. Send the query to one")
	case args.First == 0:
		return none, exec.Errorf(exec.BadInput, "first is 0; a rehearsal lists at least one job on a page")
	}
	if err := s.checkFilter(ctx, args.Filter); err != nil {
		return none, err
	}
	proposal, err := args.Configuration.proposal()
	if err != nil {
		return none, err
	}
	return s.Rehearser.Rehearse(ctx, proposal, args.Filter, query.Paging{First: args.First, After: args.After})
}
