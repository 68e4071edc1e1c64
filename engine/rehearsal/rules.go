package rehearsal

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/commands/configuration"
	"github.com/jobledger/jobledger/processors/file"
	"github.com/jobledger/jobledger/processors/jq"
	"github.com/jobledger/jobledger/processors/route"
)

// The processors that a rehearsal has to tell apart.
const (
	routeProcessor    = "route"
	httpProcessor     = "http"
	fileProcessor     = "file"
	execProcessor     = "exec"
	materialProcessor = "matmas"
)

// ruleSet is a configuration whose job types are compiled when they are first needed.
type ruleSet struct {
	*configuration.Rules
	// recorded says that its expressions may hold the values of variables, so that no error may quote them.
	recorded bool
	compiled map[string]*rules
}

func newRuleSet(of *configuration.Rules, recorded bool) *ruleSet {
	return &ruleSet{Rules: of, recorded: recorded, compiled: map[string]*rules{}}
}

// rules is what one configuration says about one job type.
type rules struct {
	configuration.JobType
	set *ruleSet
	// missing says why its expressions cannot be run.
	missing error

	mapping, succeeds *jq.Expression
	csv               *jq.CSV
	then              route.Rules
	address           *address   // of http
	name              file.Namer // of file
}

// of returns a job type's rules, or nil if the configuration lacks the type.
func (s *ruleSet) of(jobType string) *rules {
	if r, found := s.compiled[jobType]; found {
		return r
	}
	var r *rules
	if t, found := s.JobTypes[jobType]; found || s.MissingTypes[jobType] != nil {
		r = &rules{JobType: t, set: s, missing: s.MissingTypes[jobType]}
		if r.missing == nil {
			r.missing = r.compile("job_types." + jobType)
		}
	}
	s.compiled[jobType] = r
	return r
}

func (r *rules) compile(key string) (err error) {
	if r.mapping, err = r.expression(key+".map", r.Map, false); err != nil {
		return err
	}
	if r.succeeds, err = r.expression(key+".succeeds", r.Succeeds, true); err != nil {
		return err
	}
	for _, next := range r.Then {
		when, err := r.expression(key+".then.when", next.When, true)
		if err != nil {
			return err
		}
		r.then = append(r.then, route.Rule{Type: next.Type, When: when, SendOutput: next.Send == "output"})
	}
	if r.CSV != nil {
		r.csv = &jq.CSV{Delimiter: r.CSV.Delimiter, Spreadsheet: r.CSV.Spreadsheet}
		for _, column := range r.CSV.Columns {
			r.csv.Columns = append(r.csv.Columns, column.Text)
		}
	}
	switch r.Processor {
	case httpProcessor:
		r.address, err = parseAddress(cmp.Or(r.Method, "POST"), r.URL)
	case fileProcessor:
		r.name, err = file.NewNamer(r.FileName.Text)
	}
	return err
}

func (r *rules) expression(key string, source configuration.Value, withOutput bool) (*jq.Expression, error) {
	if source.Text == "" {
		return nil, nil
	}
	for _, table := range slices.Sorted(maps.Keys(r.set.MissingTables)) {
		if mayLookUp(source, table) {
			return nil, r.set.MissingTables[table]
		}
	}
	opts := jq.Options{Name: key, Tables: r.set.Tables, Output: withOutput}
	if r.set.recorded {
		opts.Shown = "…"
	}
	return jq.Compile(source.Text, opts)
}

// mayLookUp errs towards yes where an expression works out the name of a table.
func mayLookUp(source configuration.Value, table string) bool {
	calls := strings.Count(source.Text, "lookup")
	named := strings.Count(source.Text, `lookup("`)
	return calls > named || calls > 0 && (strings.Contains(source.Text, fmt.Sprintf("%q", table)) || strings.Contains(source.Text, `\(`))
}

// decidesNothing reports whether a job goes on as it came, so that its payload need not be read.
func (r *rules) decidesNothing() bool {
	return r.mapping == nil && r.succeeds == nil && r.then == nil && r.address == nil && r.name == nil
}

// makesOwnFollowUps reports whether the processor's code may make follow-ups beside those of then.
func (r *rules) makesOwnFollowUps() bool {
	return r.Processor == execProcessor || r.Processor == configuration.GoProcessor
}

// endsLike reports whether two sets of rules do the same with any output.
func (r *rules) endsLike(other *rules) bool {
	if r.Succeeds != other.Succeeds || !reflect.DeepEqual(r.Then, other.Then) {
		return false
	}
	conditions := []configuration.Value{r.Succeeds}
	for _, next := range r.Then {
		conditions = append(conditions, next.When)
	}
	for name, table := range r.set.Tables {
		used := slices.ContainsFunc(conditions, func(c configuration.Value) bool { return mayLookUp(c, name) })
		if used && !maps.Equal(table, other.set.Tables[name]) {
			return false
		}
	}
	return true
}
