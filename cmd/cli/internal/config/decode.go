package config

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/jobledger/jobledger/domain"
)

// maxValues bounds the work that aliases can multiply a small file into.
const maxValues = 200_000

type decoder struct {
	file   string
	values int
	only   []string // the keys to read; nil for all

	// These are set for a proposal, which gets nothing from this machine.
	outside *Outside
	unset   map[string]string

	writtenPaths map[Path]string
	writtenTexts map[string]map[string]string
	variables    map[string][]string // the values that ${…} gave, by key
}

// wants reports whether a key is to be read, for itself or for one within it.
func (d *decoder) wants(path string) bool {
	return d.only == nil || slices.ContainsFunc(d.only, func(key string) bool {
		return strings.HasPrefix(key+".", path+".") || strings.HasPrefix(path, key+".")
	})
}

// errorf names the place and the path of keys, such as job_types.report.timeout.
func (d *decoder) errorf(line int, path, format string, args ...any) error {
	if path == "" {
		return Place{d.file, line}.Errorf(format, args...)
	}
	return Place{d.file, line}.Errorf("%s: %w", path, fmt.Errorf(format, args...))
}

func join(path, key string) string {
	if path == "" || key == "" {
		return path + key
	}
	return path + "." + key
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

func (d *decoder) follow(n *yaml.Node) (*yaml.Node, error) {
	d.values++
	if d.values > maxValues {
		return nil, d.errorf(n.Line, "", "with its aliases written out, the file has more than %d values", maxValues)
	}
	if n.Kind == yaml.AliasNode {
		return n.Alias, nil
	}
	return n, nil
}

// selfReader is a value that the rules for texts, lists and keys do not fit.
type selfReader interface {
	read(d *decoder, n *yaml.Node, path string) error
}

func (d *decoder) decode(n *yaml.Node, to reflect.Value, path string, tag reflect.StructTag) error {
	n, err := d.follow(n)
	if err != nil {
		return err
	}
	if own, ok := to.Addr().Interface().(selfReader); ok {
		return own.read(d, n, path)
	}
	if _, isText := to.Addr().Interface().(encoding.TextUnmarshaler); !isText {
		switch to.Kind() {
		case reflect.Pointer:
			to.Set(reflect.New(to.Type().Elem()))
			return d.decode(n, to.Elem(), path, tag)
		case reflect.Struct:
			return d.section(n, to, path)
		case reflect.Map:
			return d.named(n, to, path, tag)
		case reflect.Slice:
			return d.list(n, to, path, tag)
		}
	}
	text, err := d.text(n, path)
	if err != nil {
		return err
	}
	if err := d.scalar(text, to, tag); err != nil {
		return d.errorf(n.Line, path, "%w", err)
	}
	return nil
}

func (d *decoder) text(n *yaml.Node, path string) (string, error) {
	switch {
	case n.Kind != yaml.ScalarNode:
		return "", d.errorf(n.Line, path, "a single value belongs here, not a list or further keys")
	case isNull(n):
		return "", d.errorf(n.Line, path, "the value is missing. Give one, or remove the key")
	case !strings.HasPrefix(n.Tag, "!!"):
		return "", d.errorf(n.Line, path, "a value that begins with ! needs quotes")
	}
	text, used, err := expand(n.Value, d.environment(path))
	d.variables[path] = append(d.variables[path], used...)
	if err != nil {
		return "", d.errorf(n.Line, path, "%w", err)
	}
	if len(used) > 0 {
		if d.writtenTexts[path] == nil {
			d.writtenTexts[path] = map[string]string{}
		}
		d.writtenTexts[path][text] = unshield.Replace(n.Value)
	}
	return text, nil
}

func (d *decoder) list(n *yaml.Node, to reflect.Value, path string, tag reflect.StructTag) error {
	if _, words := tag.Lookup("oneof"); words && n.Kind == yaml.ScalarNode {
		// Known words may stand in one text with commas, as in a flag.
		text, err := d.text(n, path)
		if err != nil {
			return err
		}
		for word := range strings.SplitSeq(text, ",") {
			to.Set(reflect.Append(to, reflect.Zero(to.Type().Elem())))
			if err := d.scalar(strings.TrimSpace(word), to.Index(to.Len()-1), tag); err != nil {
				return d.errorf(n.Line, path, "%w", err)
			}
		}
		return nil
	}
	if tag.Get("single") != "" && n.Kind != yaml.SequenceNode {
		n = &yaml.Node{Kind: yaml.SequenceNode, Line: n.Line, Content: []*yaml.Node{n}}
	}
	if n.Kind != yaml.SequenceNode && !isNull(n) {
		return d.errorf(n.Line, path, "a list belongs here, such as [a, b]")
	}
	to.Set(reflect.MakeSlice(to.Type(), len(n.Content), len(n.Content)))
	for i, item := range n.Content {
		if err := d.decode(item, to.Index(i), path, tag); err != nil {
			return err
		}
	}
	return nil
}

// named reads a map whose keys the user chooses.
func (d *decoder) named(n *yaml.Node, to reflect.Value, path string, tag reflect.StructTag) error {
	entries, err := d.entries(n, path, 0)
	if err != nil {
		return err
	}
	to.Set(reflect.MakeMap(to.Type()))
	for _, e := range entries {
		if err := domain.CheckName("name", e.key); err != nil {
			return d.errorf(e.line, path, "%w", err)
		}
		value := reflect.New(to.Type().Elem()).Elem()
		if err := d.decode(e.value, value, join(path, e.key), tag); err != nil {
			return err
		}
		to.SetMapIndex(reflect.ValueOf(e.key).Convert(to.Type().Key()), value)
	}
	return nil
}

type entry struct {
	key   string
	line  int
	value *yaml.Node
}

// entries returns a mapping's keys, followed by those that it merges in with <<.
func (d *decoder) entries(n *yaml.Node, path string, depth int) ([]entry, error) {
	const maxMergeDepth = 16
	n, err := d.follow(n)
	switch {
	case err != nil || isNull(n):
		return nil, err
	case n.Kind != yaml.MappingNode:
		return nil, d.errorf(n.Line, path, "keys and values belong here, each written as key: value")
	case depth > maxMergeDepth:
		return nil, d.errorf(n.Line, path, "<< is nested more than %d deep", maxMergeDepth)
	}
	var entries []entry
	var merges []*yaml.Node
	lines := map[string]int{}
	for i := 0; i < len(n.Content); i += 2 {
		key, value := n.Content[i], n.Content[i+1]
		d.values++
		switch name := unshield.Replace(key.Value); {
		case key.Kind != yaml.ScalarNode:
			return nil, d.errorf(key.Line, path, "a key must be plain text")
		case lines[name] != 0:
			return nil, d.errorf(key.Line, path, "the key %q is already set on line %d", name, lines[name])
		case key.Tag == "!!merge":
			lines[name], merges = key.Line, []*yaml.Node{value}
			if value.Kind == yaml.SequenceNode {
				merges = value.Content
			}
		default:
			if value.Kind != yaml.ScalarNode || isNull(value) {
				// A block is known by the line of its key.
				moved := *value
				moved.Line, value = key.Line, &moved
			}
			lines[name] = key.Line
			entries = append(entries, entry{name, key.Line, value})
		}
	}
	for _, merge := range merges {
		merged, err := d.entries(merge, path, depth+1)
		if err != nil {
			return nil, err
		}
		for _, e := range merged {
			if lines[e.key] == 0 {
				lines[e.key] = e.line
				entries = append(entries, e)
			}
		}
	}
	return entries, nil
}
