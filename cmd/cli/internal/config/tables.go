package config

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/jobledger/jobledger/cmd/cli/internal/rows"
)

const (
	maxTableBytes = 16 << 20
	maxTableRows  = 500_000
)

// Table is one entry of tables: what lookup finds for each key, from the configuration itself or from a CSV file.
type Table map[string]string

func (t *Table) read(d *decoder, n *yaml.Node, path string) (err error) {
	*t = Table{}
	if n.Kind == yaml.MappingNode {
		return t.readInline(d, n, path)
	}
	if n.Kind != yaml.ScalarNode || isNull(n) {
		return d.errorf(n.Line, path, "a table is keys and values, as in {EA: piece}, or the name of a CSV file")
	}
	if d.outside != nil {
		*t, err = d.proposedTable(n, path)
		return err
	}
	var file Path
	if err := d.decode(n, reflect.ValueOf(&file).Elem(), path, ""); err != nil {
		return err
	}
	data, err := ReadTableFile(string(file))
	if err == nil {
		err = t.parse(data)
	}
	if err != nil {
		return d.errorf(n.Line, path, "%s: %w", file, err)
	}
	return nil
}

// readInline takes keys and values as the text that was written, whatever type YAML would give them.
func (t Table) readInline(d *decoder, n *yaml.Node, path string) error {
	entries, err := d.entries(n, path, 0)
	if err != nil {
		return err
	}
	for _, e := range entries {
		value, err := d.follow(e.value)
		switch {
		case err != nil:
			return err
		case isNull(value) && value.Value == "":
			return d.errorf(e.line, join(path, e.key), `the value is missing. Write "" for an empty text, and quotes around a text with a comma`)
		case isNull(value):
			t[e.key] = value.Value
		default:
			if t[e.key], err = d.text(value, join(path, e.key)); err != nil {
				return err
			}
		}
	}
	return nil
}

// ReadTableFile returns the bytes of a table's file, and no more than it takes to see that it is too large.
func ReadTableFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxTableBytes+1))
	return data, errors.Unwrap(err)
}

// parse takes a header as a row like any other. It cannot be told from one, and an entry that nobody looks up does no harm.
func (t Table) parse(data []byte) error {
	if len(data) > maxTableBytes {
		return fmt.Errorf("the file is larger than the limit of %s for a table", Size(maxTableBytes))
	}
	pairs, err := rows.Pairs(data)
	if err != nil {
		return err
	}
	if len(pairs) > maxTableRows {
		return fmt.Errorf("the file has %d rows; the limit is %d", len(pairs), maxTableRows)
	}
	if strings.TrimSpace(pairs[0].Cells[0]) == "" {
		return fmt.Errorf("%s has an empty key, so it may be a header or the entry for an empty text. Name the column there, or put a header above it", pairs[0].Place)
	}
	places := make(map[string]rows.Place, len(pairs))
	for _, pair := range pairs {
		key := strings.TrimSpace(pair.Cells[0])
		if earlier, repeated := places[key]; repeated {
			return fmt.Errorf("%s has the key %.60q, which %s has already. Remove one of them", pair.Place, key, earlier)
		}
		places[key] = pair.Place
		t[key] = strings.TrimSpace(pair.Cells[1])
	}
	return nil
}

// MarshalText returns a digest of the contents, by which nodes compare a table.
func (t Table) MarshalText() ([]byte, error) {
	digest := sha256.New()
	for _, key := range slices.Sorted(maps.Keys(t)) {
		fmt.Fprintf(digest, "%q=%q\n", key, t[key])
	}
	return hex.AppendEncode(nil, digest.Sum(nil)), nil
}
