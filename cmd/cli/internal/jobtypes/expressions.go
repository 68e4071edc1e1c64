package jobtypes

import (
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/jq"
)

// expression compiles an expression of the file, or returns nil if its key is absent. An error names its line.
func expression(cfg *config.Config, e config.Expression, withOutput bool) (*jq.Expression, error) {
	if e.Source == "" {
		return nil, nil
	}
	tables := make(map[string]map[string]string, len(cfg.Tables))
	for name, table := range cfg.Tables {
		tables[name] = table
	}
	compiled, err := jq.Compile(e.Source, jq.Options{
		Name: e.Key, File: e.Place.File, Line: e.Place.Line, Shown: e.Written, Tables: tables, Output: withOutput,
	})
	if err != nil {
		return nil, placedError{err}
	}
	return compiled, nil
}

// placedError is an error that names its own line, which is nearer than that of its job type.
type placedError struct{ error }

// mapping returns what an entry's map and csv make of a job, or nil if it has no map.
func mapping(cfg *config.Config, entry config.JobType) (processors.Mapping, error) {
	compiled, err := expression(cfg, entry.Map, false)
	if compiled == nil {
		return nil, err
	}
	return compiled.Mapping((*jq.CSV)(entry.CSV)), nil
}

// readableByJQ makes a job type refuse a flat IDoc that its expressions could not read whole.
// The check goes with the attributes, since those are read from every payload that is submitted.
func readableByJQ(t processors.Type) processors.Type {
	attributes := t.Attributes
	t.Attributes = func(payload processors.Payload) (map[string]string, error) {
		if err := jq.Check(payload); err != nil || attributes == nil {
			return nil, err
		}
		return attributes(payload)
	}
	return t
}
