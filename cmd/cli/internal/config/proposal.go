package config

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/jobledger/jobledger/commands/configuration"
)

// Outside is all that a proposal can take from beyond its own text.
type Outside struct {
	// Table returns a table that names a file. File is as it was written.
	Table func(name, file string) (Table, error)
	// Variable returns the value of a variable that an expression, a table or a file's name has.
	Variable func(name string) (value string, given bool)
}

// proposalKeys is the keys of a job type that are read from a proposal. None of them names a file.
var proposalKeys = []string{"processor", "queue", "attributes", "then", "unmatched", "map", "csv", "succeeds", "method", "url", "name"}

// Proposal is the rules of a configuration that somebody else has written, and that is only to be rehearsed.
type Proposal struct {
	*Config
	// unset names a variable that was not given, by the key that has it.
	unset map[string]string
}

// ReadProposal reads the tables and the job types' rules. It touches no file and no variable of this process.
func ReadProposal(name string, data []byte, outside Outside) (*Proposal, error) {
	if len(data) > maxFileBytes {
		return nil, fmt.Errorf("%s is larger than the limit of %s for a configuration", name, Size(maxFileBytes))
	}
	d := decoder{file: name, only: []string{"job_types", "tables"}, outside: &outside, unset: map[string]string{}}
	c, err := d.config(data)
	if err != nil {
		return nil, err
	}
	return &Proposal{c, d.unset}, nil
}

// environment returns what gives the variables of a key their values. A proposal's URL
// needs none, since it is compared as it was written.
func (d *decoder) environment(path string) func(name string) (string, bool) {
	if d.outside == nil {
		return os.LookupEnv
	}
	return func(name string) (string, bool) {
		isURL := strings.HasPrefix(path, "job_types.") && strings.HasSuffix(path, ".url")
		if !isURL {
			if value, given := d.outside.Variable(name); given {
				return value, true
			}
			d.unset[path] = name
		}
		return "$" + name, true
	}
}

// proposedTable reads a table that names a file.
func (d *decoder) proposedTable(n *yaml.Node, path string) (Table, error) {
	file, err := d.text(n, path)
	if err != nil {
		return nil, err
	}
	delete(d.unset, path) // only the rows count
	table, err := d.outside.Table(strings.TrimPrefix(path, "tables."), file)
	if err != nil {
		return nil, d.errorf(n.Line, path, "%s: %w", file, err)
	}
	return table, nil
}

// skips reports whether a proposal leaves a key of a section unread.
func (d *decoder) skips(section reflect.Value, key string) bool {
	return d.outside != nil && section.Type() == reflect.TypeFor[JobType]() && !slices.Contains(proposalKeys, key)
}

// skipsCheck reports whether a check is about keys that a proposal leaves unread, or about a URL that may lack its variables.
func (d *decoder) skipsCheck(c checker) bool {
	switch c.(type) {
	case *HTTP, *Exec, *Publish:
		return d.outside != nil
	}
	return false
}

// lacks says which variable the rules under a key lack, such as job_types.to-mes.map, or returns nil.
func (p *Proposal) lacks(key string) error {
	for _, path := range slices.Sorted(maps.Keys(p.unset)) {
		if strings.HasPrefix(path+".", key+".") {
			return fmt.Errorf("%s has the variable %s, whose value was not given. Set it, or write the value in its place", path, p.unset[path])
		}
	}
	return nil
}

// Rules returns the proposal as a rehearsal takes it. Processor gives that of a job type which names none.
func (p *Proposal) Rules(processor func(jobType string) string) *configuration.Rules {
	rules := &configuration.Rules{
		JobTypes: map[string]configuration.JobType{}, Tables: map[string]map[string]string{},
		MissingTypes: map[string]error{}, MissingTables: map[string]error{},
	}
	for name, table := range p.Tables {
		rules.Tables[name] = table
		if lack := p.lacks("tables." + name); lack != nil {
			rules.MissingTables[name] = lack
		}
	}
	for name, t := range p.JobTypes {
		path := "job_types." + name
		described := t.rules(path, func(_, whole string) configuration.Value { return configuration.Value{Text: whole} })
		if t.URL != "" {
			described.URL = p.shown(position{path: path + ".url", key: "url"}, t.URL)
		}
		if described.Processor == "" {
			described.Processor = processor(name)
		}
		rules.JobTypes[name] = described
		for _, key := range []string{"then", "map", "csv", "succeeds", "name"} {
			if lack := p.lacks(path + "." + key); lack != nil {
				rules.MissingTypes[name] = lack
			}
		}
	}
	return rules
}

// ParseTable reads the bytes of a table's file.
func ParseTable(data []byte) (Table, error) {
	t := Table{}
	return t, t.parse(data)
}

// LendTable returns one of the node's own tables, for a proposal that names a file which it has not brought.
func (c *Config) LendTable(name string) (Table, error) {
	table, found := c.Tables[name]
	if !found {
		return nil, errors.New("the file was not sent, and the node has no table of this name. Write the table inline, or use 'jobledger rehearse', which sends its file")
	}
	for path := range c.writtenTexts {
		if strings.HasPrefix(path, "tables."+name+".") {
			return nil, errors.New("the file was not sent, and the node's table of this name holds the values of variables. Write the table inline")
		}
	}
	for key, value := range table {
		if c.mask.Text(key) != key || c.mask.Text(value) != value {
			return nil, errors.New("the file was not sent, and the node's table of this name holds one of its secrets. Write the table inline, or use 'jobledger rehearse'")
		}
	}
	return table, nil
}
