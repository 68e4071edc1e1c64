package idoc

import (
	"cmp"
	"fmt"
	"mime"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/xmltree"
)

// evidence is what the records with text outside ASCII say about a counting.
type evidence struct {
	firstWide   int  // the line of the first such record
	full        int  // how many have exactly the full length
	exact       int  // how many end where their layout does
	indented    int  // how many values begin with a blank, as they do once they have slid to the right
	implausible bool // Reader.Plausible has rejected one
	unicode     bool // a control record is EDI_DC40_U, which only a Unicode system writes
}

// weigh notes what the latest data record shows, as its line has it and trimmed.
func (f *flatFile) weigh(line, trimmed string) {
	full := len(line) >= dataLength && f.length(line) == dataLength
	f.padded = f.padded || full && len(trimmed) < len(line)
	if isASCII(trimmed) {
		return
	}
	f.firstWide = cmp.Or(f.firstWide, f.line)
	if full {
		f.full++
	}
	if f.length(trimmed) == f.layoutEnd() {
		f.exact++
	}
	if f.Plausible != nil && !f.Plausible(Segment{&f.tree, f.open[len(f.open)-1].index}) {
		f.implausible = true
	}
}

// readFlat reads a file by the counting that its content type names, or else by the one that its records show.
func (r Reader) readFlat(payload processors.Payload, text string) (*flatFile, error) {
	if len(text) > xmltree.MaxBytes {
		return nil, fmt.Errorf("the file has %d bytes; the limit is %d", len(text), xmltree.MaxBytes)
	}
	plain := &flatFile{Reader: r, counting: characters, format1: payload.Format1}
	plainErr := plain.parse(text)
	if payload.Format1 || isASCII(text) {
		return plain, plainErr
	}
	ways, err := countings(payload, text)
	if err != nil {
		return nil, err
	}
	_, parameters, _ := mime.ParseMediaType(payload.ContentType) // one that is unreadable names none
	stated := strings.ToLower(parameters["columns"])
	var readings []*flatFile
	for _, way := range ways {
		f, err := plain, plainErr
		if way.unit != characters.unit && (len(way.widths) > 0 || way.unit == stated) {
			f = &flatFile{Reader: r, counting: way}
			err = f.parse(text)
			f.keyed = plain.alike(f)
		}
		if way.unit == stated {
			return f, err
		}
		if err == nil && !slices.Contains(readings, f) {
			readings = append(readings, f)
		}
	}
	switch {
	case stated != "":
		return nil, fmt.Errorf("the content type has columns=%.20s; it must be characters, utf-16, or the bytes of a charset that holds the file's text", stated)
	case !slices.ContainsFunc(ways, func(way counting) bool { return len(way.widths) > 0 }):
		return plain, plainErr // there is only one way to count
	}
	if chosen := choose(readings); chosen != nil {
		return chosen, nil
	}
	if plainErr != nil {
		return nil, plainErr
	}
	return nil, fmt.Errorf("line %d of the flat file: its records do not show whether the columns count characters or bytes, and the fields depend on it. "+
		`Say which in the content type, as in "text/plain; charset=utf-8; columns=characters" or "…; columns=bytes"`, plain.firstWide)
}

// alike returns the file's tree if it has the elements of another reading, and otherwise nil.
func (f *flatFile) alike(other *flatFile) *xmltree.Tree {
	if !slices.EqualFunc(f.tree.Elements, other.tree.Elements, func(a, b xmltree.Element) bool { return a.Name == b.Name && a.Next == b.Next }) {
		return nil
	}
	return &f.tree
}

// choose returns the reading that the evidence singles out, or nil.
func choose(readings []*flatFile) *flatFile {
	if slices.ContainsFunc(readings, func(f *flatFile) bool { return f.full > 0 }) {
		readings = best(readings, func(f *flatFile) int { return f.full })
	}
	readings = slices.DeleteFunc(readings, func(f *flatFile) bool { return f.implausible && f.full == 0 })
	if len(readings) == 0 {
		return nil
	}
	first := readings[0]
	// A record can end at its layout's last column by chance. That speaks against characters only if its fields were checked.
	ending := best(readings, func(f *flatFile) int { return f.exact })
	if first.Plausible != nil || ending[0] == first {
		readings, first = ending, ending[0]
	}
	readings = slices.DeleteFunc(readings, func(f *flatFile) bool { return f.indented > first.indented })
	differs := slices.ContainsFunc(readings, func(f *flatFile) bool {
		return !slices.EqualFunc(f.tree.Elements, first.tree.Elements, func(a, b xmltree.Element) bool { return a.Text == b.Text })
	})
	if differs && !first.unicode {
		return nil
	}
	if last := readings[len(readings)-1]; last != first && !first.unicode {
		first.rival = &last.counting
	}
	return first
}

// best returns the readings with the highest score.
func best(readings []*flatFile, score func(*flatFile) int) []*flatFile {
	highest := score(slices.MaxFunc(readings, func(a, b *flatFile) int { return cmp.Compare(score(a), score(b)) }))
	return slices.DeleteFunc(slices.Clone(readings), func(f *flatFile) bool { return score(f) < highest })
}
