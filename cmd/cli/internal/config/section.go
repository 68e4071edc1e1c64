package config

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/jobledger/jobledger/commands/suggest"
)

// keys tells a check which keys the file gave, and where.
type keys struct {
	decoder *decoder
	path    string
	lines   map[string]int // the empty key is the section itself
}

func (k keys) has(key string) bool { return k.lines[key] != 0 }

// errorf makes an error about a key, or about the whole section if key is empty.
func (k keys) errorf(key, format string, args ...any) error {
	return k.decoder.errorf(cmp.Or(k.lines[key], k.lines[""]), join(k.path, key), format, args...)
}

type checker interface{ check(keys) error }

// field is a key, or with an empty name a struct that may have a check.
type field struct {
	name   string
	value  reflect.Value
	tag    reflect.StructTag
	owners []string // the processors or schemes that it belongs to; none means all
}

func (f field) belongsTo(owner string) bool {
	return len(f.owners) == 0 || slices.Contains(f.owners, owner)
}

// fields lists a struct's keys with those of the structs that it embeds, each struct after its keys. OwnerTag names their owners.
func fields(of reflect.Value, ownerTag string, inherited []string) (all []field) {
	for i := range of.NumField() {
		f, owners := of.Type().Field(i), inherited
		if named, ok := f.Tag.Lookup(ownerTag); ok {
			owners = strings.Fields(named)
		}
		if name, ok := f.Tag.Lookup("key"); ok {
			all = append(all, field{name, of.Field(i), f.Tag, owners})
		} else if f.Anonymous {
			all = append(all, fields(of.Field(i), ownerTag, owners)...)
		}
	}
	return append(all, field{value: of, owners: inherited})
}

// section reads a struct.
func (d *decoder) section(n *yaml.Node, to reflect.Value, path string) error {
	entries, err := d.entries(n, path, 0)
	if err != nil {
		return err
	}
	for i := range to.NumField() {
		if to.Field(i).Type() == reflect.TypeFor[Place]() {
			to.Field(i).Set(reflect.ValueOf(Place{d.file, n.Line}))
		}
	}
	all, at := fields(to, "processor", nil), keys{d, path, map[string]int{"": n.Line}}
	processor := ""
	for _, e := range entries {
		i := slices.IndexFunc(all, func(f field) bool { return f.name == e.key && e.key != "" })
		if i < 0 {
			return d.errorf(e.line, path, "the key %.60q is not known. %s", e.key, suggest.Sentence(e.key, names(all)))
		}
		if !d.wants(join(path, e.key)) || d.skips(to, e.key) {
			continue
		}
		if err := d.decode(e.value, all[i].value, join(path, e.key), all[i].tag); err != nil {
			return err
		}
		at.lines[e.key] = e.line
		if e.key == "processor" {
			processor = all[i].value.String()
		}
	}
	for _, f := range all {
		if f.belongsTo(processor) {
			err = d.complete(f, at)
		} else if f.name != "" && at.has(f.name) {
			err = at.errorf(f.name, "this key belongs to the processor %s, and the job type has %s",
				strings.Join(f.owners, " or "), cmp.Or(processor, "none"))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// complete gives an absent key its default, and runs a struct's check.
func (d *decoder) complete(f field, at keys) error {
	if f.name == "" {
		if c, ok := f.value.Addr().Interface().(checker); ok && !d.skipsCheck(c) {
			return c.check(at)
		}
		return nil
	}
	if at.has(f.name) {
		return nil
	}
	absent := &yaml.Node{Kind: yaml.MappingNode, Line: at.lines[""]}
	if text, ok := f.tag.Lookup("default"); ok {
		absent.Kind = yaml.ScalarNode
		absent.Tag = "!!str"
		absent.Value = text
	} else if f.value.Kind() != reflect.Struct || len(fields(f.value, "", nil)) == 1 {
		return nil
	}
	return d.decode(absent, f.value, join(at.path, f.name), f.tag)
}

func names(all []field) (names []string) {
	for _, f := range all {
		if f.name != "" {
			names = append(names, f.name)
		}
	}
	return names
}
