package config

import (
	"cmp"
	"encoding"
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jobledger/jobledger/commands/suggest"
	"github.com/jobledger/jobledger/engine/schedules/cron"
)

// Path is a file or folder. A relative one starts at the configuration file's folder.
type Path string

// Size is a number of bytes, written as 512, 64KiB or 1.5MB.
type Size int64

func (s Size) String() string {
	for i, unit := range []string{"GiB", "MiB", "KiB"} {
		if scale := Size(1) << (30 - 10*i); s != 0 && s%scale == 0 {
			return fmt.Sprintf("%d%s", s/scale, unit)
		}
	}
	return fmt.Sprintf("%dB", int64(s))
}

var (
	sizeForm  = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?([a-z]*)$`)
	sizeUnits = map[string]float64{
		"": 1, "b": 1, "kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30, "tib": 1 << 40, "kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12,
	}
)

// UnmarshalText reads a size.
func (s *Size) UnmarshalText(text []byte) error {
	if parts := sizeForm.FindStringSubmatch(strings.ToLower(strings.TrimSpace(string(text)))); parts != nil {
		number, err := strconv.ParseFloat(parts[1], 64)
		scale, known := sizeUnits[parts[2]]
		if err == nil && known && number*scale < math.MaxInt64 {
			*s = Size(number * scale)
			return nil
		}
	}
	return fmt.Errorf("%.40q is not a size, such as 512KiB or 64MiB", text)
}

// scalar sets a field from its text and holds it to its tag's rules.
func (d *decoder) scalar(text string, to reflect.Value, tag reflect.StructTag) error {
	if err := d.set(text, to); err != nil {
		return err
	}
	if choices := strings.Fields(tag.Get("oneof")); len(choices) > 0 && !slices.Contains(choices, text) {
		return fmt.Errorf("%.40q is not known. %s", text, suggest.Sentence(text, choices))
	}
	for _, rule := range [...]struct {
		tag, words string
		sign       int
	}{{"min", "below the minimum", -1}, {"max", "above the maximum", 1}} {
		written, bounded := tag.Lookup(rule.tag)
		if !bounded {
			continue
		}
		bound := reflect.New(to.Type()).Elem()
		if err := d.set(written, bound); err != nil {
			return err
		}
		if cmp.Compare(to.Int(), bound.Int()) == rule.sign {
			return fmt.Errorf("%s is %s of %s", text, rule.words, written)
		}
	}
	return nil
}

func (d *decoder) set(text string, to reflect.Value) (err error) {
	switch field := to.Addr().Interface().(type) {
	case encoding.TextUnmarshaler:
		return field.UnmarshalText([]byte(text))
	case *time.Duration:
		*field, err = cron.ParseDuration(text)
		return err
	case *Path:
		written := text
		if text != "" && !filepath.IsAbs(text) {
			text, err = filepath.Abs(filepath.Join(filepath.Dir(d.file), text))
		}
		*field = Path(text)
		d.writtenPaths[*field] = filepath.ToSlash(filepath.Clean(written))
		return err
	}
	switch word := strings.ToLower(strings.TrimSpace(text)); {
	case to.Kind() == reflect.String:
		to.SetString(text)
	case to.Kind() == reflect.Bool:
		at := slices.Index([]string{"false", "true", "no", "yes", "off", "on"}, word)
		if at < 0 {
			return fmt.Errorf("%.40q is neither true nor false", text)
		}
		to.SetBool(at%2 == 1)
	default:
		number, err := strconv.ParseInt(word, 10, to.Type().Bits())
		if err != nil {
			return fmt.Errorf("%.40q is not a whole number", text)
		}
		to.SetInt(number)
	}
	return nil
}
