package configuration

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/cluster/settings"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/redact"
)

// Rules is a version's routes, mappings and tables, with every text as its node had it.
// They may hold the values of variables, so they are for running, and not for showing.
type Rules struct {
	JobTypes map[string]JobType
	Tables   map[string]map[string]string
	// MissingTypes and MissingTables say, by name, why those that are left out above cannot be had.
	MissingTypes, MissingTables map[string]error
}

// Rules reads a version for a rehearsal. A variable is taken from this process's
// environment, if the fingerprint shows that it has the value that it had then.
func (s *Store) Rules(ctx context.Context, version domain.Configuration) (*Rules, error) {
	document, err := s.Document(ctx, version)
	if err != nil {
		return nil, err
	}
	key, err := settings.OpenKey(ctx, s.Pool)
	if err != nil {
		return nil, err
	}
	from := originals{key: key}
	if own := s.own.Load(); own != nil && own.masked.Load() != nil {
		from.masked = *own.masked.Load()
	}
	rules := &Rules{
		JobTypes: document.JobTypes, Tables: map[string]map[string]string{},
		MissingTypes: map[string]error{}, MissingTables: map[string]error{},
	}
	for name, t := range rules.JobTypes {
		missing := t.expand(from)
		rules.JobTypes[name] = t
		if missing != nil {
			rules.MissingTypes[name] = fmt.Errorf("the job type %s of configuration %d: %w", name, version.Version, missing)
			delete(rules.JobTypes, name)
		}
	}
	for name := range version.Tables {
		table, err := s.table(ctx, version.ConfigurationChanged, name)
		if ledger.IsLost(err) {
			rules.MissingTables[name] = err
			continue
		}
		if err != nil {
			return nil, err
		}
		if missing := table.expand(from); missing != nil {
			rules.MissingTables[name] = fmt.Errorf("the table %s of configuration %d: %w", name, version.Version, missing)
			continue
		}
		rules.Tables[name] = table.Rows
	}
	return rules, nil
}

// originals is what this process has, beside its environment, to make recorded values whole again.
type originals struct {
	key    settings.Key
	masked map[string]string // as in Draft
}

var errMasked = errors.New("it holds one of the configuration's secrets, which are not recorded, and this node's configuration no longer has the same text")

func (t *JobType) expand(from originals) error {
	missing := cmp.Or(t.Map.expand(from), t.Succeeds.expand(from), t.FileName.expand(from))
	for i := range t.Then {
		missing = cmp.Or(missing, t.Then[i].When.expand(from))
	}
	if t.CSV != nil {
		for i := range t.CSV.Columns {
			missing = cmp.Or(missing, t.CSV.Columns[i].expand(from))
		}
	}
	return missing
}

func (t *Table) expand(from originals) error {
	for name := range t.Fingerprints {
		value := t.row(name)
		if err := value.expand(from); err != nil {
			return err
		}
		t.Rows[name] = value.Text
	}
	for shown, fingerprint := range t.HiddenKeys {
		name, known := from.masked[fingerprint]
		if !known {
			return errMasked
		}
		t.Rows[name] = t.Rows[shown]
		delete(t.Rows, shown)
	}
	return nil
}

var variable = regexp.MustCompile(`\$\$\{|\$\{\w+\}`)

// expand makes a value whole again.
func (v *Value) expand(from originals) error {
	if v.Fingerprint == "" {
		return nil
	}
	if whole, known := from.masked[v.Fingerprint]; known {
		*v = Value{Text: whole}
		return nil
	}
	var names []string
	whole := variable.ReplaceAllStringFunc(v.Text, func(match string) string {
		if match == "$${" {
			return "${"
		}
		names = append(names, match)
		return os.Getenv(strings.Trim(match, "${}"))
	})
	if from.key.Fingerprint("", whole) != v.Fingerprint {
		if strings.Contains(v.Text, redact.Blot) {
			return errMasked
		}
		slices.Sort(names)
		return fmt.Errorf("the values of variables are not recorded, and this node does not have the one that it had for %s", strings.Join(slices.Compact(names), " or "))
	}
	*v = Value{Text: whole}
	return nil
}
