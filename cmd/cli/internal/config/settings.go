package config

import (
	"cmp"
	"encoding"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// Settings returns every setting that all nodes should share, by names such as job_types.report.url.
// Secrets are among the values. They do not depend on how the file is laid out, nor on where it lies.
func (c *Config) Settings() map[string]string {
	all := map[string]string{}
	for _, s := range c.settings() {
		all[s.name] = s.whole
	}
	return all
}

// setting is a value, or a section that the file gives.
type setting struct {
	name         string
	whole, shown string
	// recorded is false for a section that has settings, and for a table, whose rows are recorded instead.
	recorded bool
}

// position is where a value stands.
type position struct {
	name   string // such as job_types.sap.then[2].when
	path   string // the name as the decoder has it, without the numbers
	key    string // the last of the keys that are not the user's own
	entry  string // the last of the user's own, such as a header's name
	inList bool
	index  int
	choice bool // it is one of a few known words
}

func (p position) below(key string) position {
	p.name, p.path = join(p.name, key), join(p.path, key)
	return p
}

func (c *Config) settings() []setting { return c.settingsOf(reflect.ValueOf(*c), position{}) }

// settingsOf leaves zero fields out, so that a release with more keys agrees.
func (c *Config) settingsOf(v reflect.Value, at position) (all []setting) {
	switch value := v.Interface().(type) {
	case Table:
		digest, _ := value.MarshalText() // it has no error to give
		return []setting{{name: at.name, whole: string(digest)}}
	case Path:
		return c.text(at, cmp.Or(c.writtenPaths[value], string(value)))
	case encoding.TextMarshaler:
		text, _ := value.MarshalText() // it was read from text
		return c.text(at, string(text))
	}
	switch v.Kind() {
	case reflect.Pointer:
		return c.given(v.Elem(), at)
	case reflect.Struct:
		for i := range v.NumField() {
			f := v.Type().Field(i)
			key := cmp.Or(f.Tag.Get("compare"), f.Tag.Get("key"))
			if (key != "" || f.Anonymous) && key != "-" && !v.Field(i).IsZero() {
				inner := at.below(key)
				inner.key, inner.choice = key, f.Tag.Get("oneof") != ""
				all = append(all, c.settingsOf(v.Field(i), inner)...)
			}
		}
		return all
	case reflect.Map:
		for key, value := range v.Seq2() {
			inner := at.below(key.String())
			inner.entry = key.String()
			all = append(all, c.given(value, inner)...)
		}
		return all
	case reflect.Slice:
		return c.list(v, at)
	case reflect.String:
		return c.text(at, v.String())
	}
	text := fmt.Sprint(v)
	return []setting{{at.name, text, text, true}}
}

func (c *Config) text(at position, whole string) []setting {
	if at.choice {
		return []setting{{at.name, whole, whole, true}}
	}
	return []setting{{at.name, whole, c.shown(at, whole), true}}
}

// given is settingsOf for what the file gives, even if that is an empty section.
func (c *Config) given(v reflect.Value, at position) []setting {
	all := c.settingsOf(v, at)
	if len(all) == 1 && all[0].name == at.name {
		return all
	}
	return append(all, setting{at.name, "{}", "{}", len(all) == 0})
}

// list makes one setting of a list of texts. Other items are numbered from 1.
func (c *Config) list(v reflect.Value, at position) (all []setting) {
	at.inList = true
	var wholes, showns []string
	for i := range v.Len() {
		item := at
		item.index, item.name = i, fmt.Sprintf("%s[%d]", at.name, i+1)
		found := c.settingsOf(v.Index(i), item)
		if v.Index(i).Kind() != reflect.String {
			all = append(all, found...)
			continue
		}
		wholes = append(wholes, strconv.Quote(found[0].whole))
		showns = append(showns, strconv.Quote(found[0].shown))
	}
	if len(wholes) > 0 {
		return []setting{{at.name, "[" + strings.Join(wholes, ", ") + "]", "[" + strings.Join(showns, ", ") + "]", true}}
	}
	return all
}
