package configuration

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/domain"
)

// Difference is a setting or a table's row that a version has changed.
type Difference struct {
	Setting  string  // such as job_types.report.url or tables.units
	Row      *string // the key, for a table
	Old, New *Value  // nil where there is none
}

// name is the setting, with a row's key in brackets.
func (d Difference) name() string {
	if d.Row == nil {
		return d.Setting
	}
	return d.Setting + "[" + *d.Row + "]"
}

// NamesRow reports whether a setting's name goes down to a table's row, as tables.units[LTR] does.
func NamesRow(setting string) bool {
	return strings.HasPrefix(setting, "tables.") && strings.Contains(setting, "[")
}

// Change names the kind of difference, as GraphQL's SettingChange does.
func (d Difference) Change() string {
	switch {
	case d.Old == nil:
		return "ADDED"
	case d.New == nil:
		return "REMOVED"
	case d.Old.Text == d.New.Text:
		return "SECRET_CHANGED"
	}
	return "CHANGED"
}

// Differences compares a version with the one before it, which is the zero version for the first.
// It returns those at or below a setting, or all if that is empty: the settings by name, and then the tables' rows.
func (s *Store) Differences(ctx context.Context, before, after domain.Configuration, setting string) (differences []Difference, err error) {
	var old Document
	if before.ConfigurationChanged == nil {
		before.ConfigurationChanged = new(domain.ConfigurationChanged)
	} else if old, err = s.Document(ctx, before); err != nil {
		return nil, err
	}
	now, err := s.Document(ctx, after)
	if err != nil {
		return nil, err
	}
	add := func(d Difference) {
		if within(d.name(), setting) && (d.Old == nil || d.New == nil || *d.Old != *d.New) {
			differences = append(differences, d)
		}
	}
	for _, name := range keysOfBoth(old.Settings, now.Settings) {
		add(Difference{Setting: name, Old: old.setting(name), New: now.setting(name)})
	}
	for _, name := range keysOfBoth(before.Tables, after.Tables) {
		tableSetting := "tables." + name
		if before.Tables[name] == after.Tables[name] || !within(tableSetting, setting) && !strings.HasPrefix(setting, tableSetting+"[") {
			continue
		}
		oldTable, err := s.table(ctx, before.ConfigurationChanged, name)
		if err != nil {
			return nil, err
		}
		newTable, err := s.table(ctx, after.ConfigurationChanged, name)
		if err != nil {
			return nil, err
		}
		for _, key := range keysOfBoth(oldTable.Rows, newTable.Rows) {
			add(Difference{Setting: tableSetting, Row: &key, Old: oldTable.row(key), New: newTable.row(key)})
		}
	}
	return differences, nil
}

func (d *Document) setting(name string) *Value {
	if value, found := d.Settings[name]; found {
		return &value
	}
	return nil
}

// within reports whether a name is that of a section, or lies below it.
func within(name, section string) bool {
	return section == "" || name == section || strings.HasPrefix(name, section+".") || strings.HasPrefix(name, section+"[")
}

func keysOfBoth[V any](a, b map[string]V) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}
