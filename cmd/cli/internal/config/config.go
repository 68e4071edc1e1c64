// Package config reads the YAML configuration, strictly: whatever is unknown,
// repeated or out of range is an error that names its file and line.
//
// A section is a struct in a file of its own and one line in [Config]; the keys of
// a processor are a struct and one line in [JobType]. Tags drive the reading:
//
//	key:"name"        the key; an embedded struct lends its keys to its parent
//	default:"3s"      the value where the key is absent, written as in the file
//	min:"1" max:"9"   bounds of a number, duration or size
//	oneof:"a b"       the values that a text, or each text of a list, may have
//	single:"true"     a list of one item may be written as that item
//	processor:"http"  the key belongs to these processors only
//	scheme:"sftp"     the key belongs to sources of these schemes only
//	compare:"-"       particular to a node, so no part of [Config.Settings]; any other value is its name there
//
// A field is a string, bool, integer, time.Duration, [Size], [Path], an
// encoding.TextUnmarshaler, a selfReader, or a struct, pointer, slice or map of those. A struct
// with rules across keys has a method check(keys) error, which runs once it is read.
// One with a field of type [Place] learns where it stands.
package config

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"time"

	"github.com/jobledger/jobledger/internal/charset"
	"github.com/jobledger/jobledger/internal/redact"
)

const maxFileBytes = 1 << 20

// Config is a node's settings.
type Config struct {
	Server `compare:"-"`

	Limits

	JobTypes map[string]JobType `key:"job_types"`
	Tables   map[string]Table   `key:"tables"`

	Schedules map[string]Schedule `key:"schedules"`
	Audit     Audit               `key:"audit"`
	AccessKeys
	Sources map[string]Source `key:"sources"`
	BrokerKeys
	Resources    map[string]Resource `key:"resources"`
	Agent        Agent               `key:"agent" compare:"-"`
	Housekeeping Housekeeping        `key:"housekeeping"`

	writtenPaths map[Path]string // each path as the file has it
	// writtenTexts has the texts in which ${…} stood, by key and then by what they became.
	writtenTexts map[string]map[string]string
	// mask hides the secrets where they were typed into an expression, a table or a script too.
	mask     redact.Mask
	file     string
	fileTime time.Time
}

// Load reads a configuration file. An empty path gives the defaults.
func Load(path string) (*Config, error) { return LoadOnly(path, nil) }

// LoadOnly reads just some keys, such as housekeeping.storage, or all if the list is nil. The
// others have their defaults, and the variables and files that they name need not exist.
func LoadOnly(path string, keys []string) (*Config, error) {
	if path == "" {
		return parseOnly(path, nil, nil)
	}
	data, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("read the configuration: %w", err)
	}
	c, err := parseOnly(path, data, keys)
	if err != nil {
		return nil, err
	}
	c.fileTime = info.ModTime()
	c.file, err = filepath.Abs(path)
	return c, err
}

// ReadFile returns the bytes of a configuration file.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("read the configuration: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err != nil {
		return nil, fmt.Errorf("read the configuration: %w", err)
	}
	if len(data) > maxFileBytes {
		return nil, fmt.Errorf("%s is larger than the limit of %s for a configuration", path, Size(maxFileBytes))
	}
	return data, nil
}

func parseOnly(path string, data []byte, keys []string) (*Config, error) {
	return (&decoder{file: path, only: keys}).config(data)
}

func (d *decoder) config(data []byte) (*Config, error) {
	path := d.file
	text, err := charset.Decode(data, "")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	root, err := document(path, text)
	if err != nil {
		return nil, err
	}
	c := &Config{writtenPaths: map[Path]string{}, writtenTexts: map[string]map[string]string{}}
	d.writtenPaths = c.writtenPaths
	d.writtenTexts = c.writtenTexts
	d.variables = map[string][]string{}
	if err := d.decode(root, reflect.ValueOf(c).Elem(), "", ""); err != nil {
		return nil, err
	}
	c.addMaterialType()
	c.mask = redact.NewMask(append(c.Secrets(), d.variablesInURLs()...)...)
	return c, nil
}

// Place is where something stands in the file. It is zero for what is built in.
type Place struct {
	File string
	Line int
}

// Errorf makes an error that begins with the place.
func (p Place) Errorf(format string, args ...any) error {
	if p.Line == 0 {
		return fmt.Errorf(format, args...)
	}
	return fmt.Errorf("%s, line %d: %w", p.File, p.Line, fmt.Errorf(format, args...))
}
