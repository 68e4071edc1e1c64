package jobtypes

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/commands/configuration"
	"github.com/jobledger/jobledger/engine/rehearsal"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/file"
)

// ReadProposal checks a configuration that a client has sent, and returns its rules with notes on what was assumed.
// Running is the node's configuration, and own the job types that its program brings. It builds no processor.
func ReadProposal(sent rehearsal.Proposal, running *config.Config, own []processors.Type) (_ *configuration.Rules, notes []string, _ error) {
	var withFiles []string
	p, err := config.ReadProposal(sent.Name, []byte(sent.Text), config.Outside{
		Table: func(name, _ string) (config.Table, error) {
			withFiles = append(withFiles, name)
			if data, given := sent.Tables[name]; given {
				return config.ParseTable(data)
			}
			notes = append(notes, fmt.Sprintf("the file of the table %s was not sent, so the node's own table of that name was used", name))
			return running.LendTable(name)
		},
		Variable: func(name string) (string, bool) {
			value, given := sent.Variables[name]
			return value, given
		},
	})
	if err != nil {
		return nil, nil, err
	}
	// Ignoring such a file would report that it changes nothing.
	for _, name := range slices.Sorted(maps.Keys(sent.Tables)) {
		if !slices.Contains(withFiles, name) {
			return nil, nil, fmt.Errorf("a file was sent for the table %.100q, but %s has no such table with a file. Leave the file out, or send it for one of these: %s",
				name, sent.Name, cmp.Or(strings.Join(withFiles, ", "), "there are none"))
		}
	}
	brought := map[string]bool{}
	for _, t := range own {
		brought[t.Name] = true
		if _, named := p.JobTypes[t.Name]; !named {
			p.JobTypes[t.Name] = config.JobType{}
		}
	}
	rules := p.Rules(func(name string) string {
		switch {
		case brought[name]:
			return configuration.GoProcessor
		case name == config.MaterialType:
			return "matmas"
		}
		return ""
	})
	names := slices.Sorted(maps.Keys(p.JobTypes))
	for _, name := range names {
		entry := p.JobTypes[name]
		if rules.JobTypes[name].Processor == "" {
			return nil, nil, entry.Place.Errorf("job_types.%s: it names no processor, and the node's program brings no such job type", name)
		}
		if rules.MissingTypes[name] == nil {
			if err := checkRules(p.Config, name, entry); err != nil {
				return nil, nil, err
			}
		}
		if now, known := running.JobTypes[name]; known && (!reflect.DeepEqual(now.Queue, entry.Queue) || !maps.Equal(now.Attributes, entry.Attributes)) {
			notes = append(notes, fmt.Sprintf("queue or attributes of %s are not as on the node. That is not rehearsed: recorded jobs keep theirs", name))
		}
	}
	return rules, notes, checkFlows(p.Config, names)
}

// checkRules compiles a job type's rules as serve does, so that a fault names its line.
func checkRules(cfg *config.Config, name string, entry config.JobType) error {
	if _, err := mapping(cfg, entry); err != nil {
		return err
	}
	if _, err := expression(cfg, entry.Succeeds, true); err != nil {
		return err
	}
	if _, err := file.NewNamer(entry.FileName); err != nil {
		return entry.Place.Errorf("job_types.%s: name: %w", name, err)
	}
	_, err := rulesOf(cfg, entry)
	return err
}
