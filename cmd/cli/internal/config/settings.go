package config

import (
	"cmp"
	"encoding"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Settings returns every setting that all nodes should share, by names such as job_types.report.url.
// Secrets are among the values. They do not depend on how the file is laid out, nor on where it lies.
func (c *Config) Settings() map[string]string {
	all := map[string]string{}
	c.addSettings(all, reflect.ValueOf(*c), "")
	return all
}

// addSettings leaves zero fields out, so that a release with more keys agrees.
func (c *Config) addSettings(all map[string]string, v reflect.Value, name string) {
	switch value := v.Interface().(type) {
	case Path:
		all[name] += cmp.Or(c.writtenPaths[value], string(value))
		return
	case encoding.TextMarshaler:
		text, _ := value.MarshalText() // it was read from text
		all[name] += string(text)
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		all[name] += "" // it is given, even if it is empty
		c.addSettings(all, v.Elem(), name)
	case reflect.Struct:
		for i := range v.NumField() {
			f := v.Type().Field(i)
			key := cmp.Or(f.Tag.Get("compare"), f.Tag.Get("key"))
			if (key != "" || f.Anonymous) && key != "-" && !v.Field(i).IsZero() {
				c.addSettings(all, v.Field(i), join(name, key))
			}
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			entry := join(name, key.String())
			all[entry] += ""
			c.addSettings(all, value, entry)
		}
	case reflect.Slice:
		for _, item := range v.Seq2() {
			all[name] += c.itemText(item)
		}
	default:
		all[name] += fmt.Sprint(v)
	}
}

// itemText returns one item of a list as a line, since a list is a single setting.
func (c *Config) itemText(item reflect.Value) string {
	parts := map[string]string{}
	c.addSettings(parts, item, "")
	var line strings.Builder
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		fmt.Fprintf(&line, "%q=%q ", name, parts[name])
	}
	return line.String() + "\n"
}
