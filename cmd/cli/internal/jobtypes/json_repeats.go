package jobtypes

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// member is where an object's key and value stand in a text, with the comma before them.
type member struct{ start, end int64 }

// repeat is a key that one object has several times.
type repeat struct {
	key     string
	members []member
}

// findRepeats reads the next value, and adds the repeated keys within it to found.
func findRepeats(d *jsontext.Decoder, found []repeat) ([]repeat, error) {
	opening, err := d.ReadToken()
	kind := opening.Kind()
	if err != nil || kind != '{' && kind != '[' {
		return found, err
	}
	var keys []string
	members := map[string][]member{}
	for d.PeekKind() != '}' && d.PeekKind() != ']' {
		start, key := d.InputOffset(), ""
		if kind == '{' {
			name, err := d.ReadToken()
			if err != nil {
				return nil, err
			}
			key = name.String()
		}
		if found, err = findRepeats(d, found); err != nil {
			return nil, err
		}
		if kind == '{' {
			members[key] = append(members[key], member{start, d.InputOffset()})
			if len(members[key]) == 2 {
				keys = append(keys, key)
			}
		}
	}
	for _, key := range keys {
		found = append(found, repeat{key, members[key]})
	}
	_, err = d.ReadToken()
	return found, err
}

// withoutRepeats keeps the last member of the first n repeats, and the first member of the others.
func withoutRepeats(text string, repeats []repeat, n int) string {
	var dropped []member
	for i, r := range repeats {
		if i < n {
			dropped = append(dropped, r.members[:len(r.members)-1]...)
		} else {
			dropped = append(dropped, r.members[1:]...)
		}
	}
	slices.SortFunc(dropped, func(a, b member) int { return cmp.Compare(a.start, b.start) })
	var kept []byte
	var from int64
	for _, m := range append(dropped, member{start: int64(len(text))}) {
		if m.start < from {
			continue // within one that is dropped
		}
		piece := strings.TrimSpace(text[from:m.start])
		if len(kept) > 0 && kept[len(kept)-1] == '{' {
			piece = strings.TrimPrefix(piece, ",")
		}
		kept = append(kept, piece...)
		from = m.end
	}
	return string(kept)
}

// checkRepeats refuses a payload in which a path gives one value to a reader that takes the first
// of a repeated key, and another to one that takes the last. It compares what the path picks, so
// it holds for GJSON's queries and wildcards too.
func (p *parsedPayload) checkRepeats(path string, pick picker) error {
	if len(p.repeats) == 0 {
		return nil
	}
	read := func(n int) []string {
		values, _ := pick.from(withoutRepeats(p.json, p.repeats, n), path) // what cannot be used counts as no value
		return slices.DeleteFunc(values, func(value string) bool { return value == "" })
	}
	first := read(0)
	if slices.Equal(read(len(p.repeats)), first) {
		return nil
	}
	cause := sort.Search(len(p.repeats), func(i int) bool { return !slices.Equal(read(i+1), first) })
	return fmt.Errorf("the payload repeats the key %.60q with different values, so %s is ambiguous: "+
		"some receivers read the first and others the last. Send the key once", p.repeats[cause].key, path)
}
