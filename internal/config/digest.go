package config

import (
	"crypto/sha256"
	"encoding"
	"encoding/hex"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Digest is a short hash of the settings that all nodes should share. It covers no
// secret and nothing particular to a node, and does not depend on how the file is laid out.
func (c *Config) Digest() string {
	lines := settings(reflect.ValueOf(*c), "")
	slices.Sort(lines)
	sum := sha256.Sum256([]byte(strings.Join(lines, "\n")))
	return hex.EncodeToString(sum[:8])
}

// settings gives a line per value. Zero fields are left out, so that a release with more keys agrees.
func settings(v reflect.Value, path string) (lines []string) {
	if m, ok := v.Interface().(encoding.TextMarshaler); ok {
		text, _ := m.MarshalText() // it was read from text
		return []string{fmt.Sprintf("%s=%q", path, text)}
	}
	switch v.Kind() {
	case reflect.Pointer:
		return settings(v.Elem(), path)
	case reflect.Struct:
		for i := range v.NumField() {
			f := v.Type().Field(i)
			if key := f.Tag.Get("key"); (key != "" || f.Anonymous) && f.Tag.Get("digest") != "-" && !v.Field(i).IsZero() {
				lines = append(lines, settings(v.Field(i), join(path, key))...)
			}
		}
	case reflect.Map, reflect.Slice:
		for key, value := range v.Seq2() {
			at := fmt.Sprintf("%s[%q]", path, fmt.Sprint(key))
			lines = append(append(lines, at), settings(value, at)...)
		}
	default:
		lines = []string{fmt.Sprintf("%s=%q", path, fmt.Sprint(v))}
	}
	return lines
}
