package config

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/jobledger/jobledger/processors/jq"
)

// Expression is a condition or a mapping in jq. It is zero where its key is absent.
type Expression struct {
	Source  string
	Written string // the source before ${…} was replaced
	Key     string // such as job_types.to-mes.map
	Place   Place
}

func (e *Expression) read(d *decoder, n *yaml.Node, path string) (err error) {
	if n.Kind != yaml.ScalarNode {
		return d.errorf(n.Line, path, "an expression is one text. Put it in single quotes, as in '{number: .MATNR}'")
	}
	if e.Source, err = d.text(n, path); err != nil {
		return err
	}
	if strings.TrimSpace(e.Source) == "" {
		return d.errorf(n.Line, path, "the expression is empty. Give one, or remove the key")
	}
	e.Written = unshield.Replace(n.Value)
	e.Key = path
	e.Place = Place{d.file, n.Line}
	return nil
}

// MarshalText returns the source, by which nodes compare an expression.
func (e Expression) MarshalText() ([]byte, error) { return []byte(e.Source), nil }

// Mapping is the keys that say what a receiver is sent.
type Mapping struct {
	Map Expression `key:"map"`
	CSV *CSV       `key:"csv"`
}

func (m *Mapping) check(at keys) error {
	if m.CSV != nil && !at.has("map") {
		return at.errorf("csv", "it needs a map, which gives the rows")
	}
	return nil
}

// CSV is [jq.CSV] with its keys.
type CSV struct {
	Columns     []string `key:"columns"`
	Delimiter   string   `key:"delimiter" default:","`
	Spreadsheet bool     `key:"spreadsheet"`
}

func (c *CSV) check(at keys) error {
	if err := jq.CSV(*c).Check(); err != nil {
		return at.errorf("", "%w", err)
	}
	return nil
}
