package idoc

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/jobledger/jobledger/processors/xmltree"
)

const (
	controlRecord = "EDI_DC40"
	// The lengths of records in a file without line ends.
	controlLength, dataLength = 524, 1063
)

var (
	nameColumns   = Columns{1, 30}
	idocColumns   = Columns{34, 49}
	numberColumns = Columns{50, 55}
	parentColumns = Columns{56, 61}
	dataColumns   = Columns{64, 1 << 30}

	// A name is an optional namespace, a letter, 1 or 2, the rest, and perhaps a version.
	segmentName = regexp.MustCompile(`^(/\w+/)?(?:([A-Z])[12])?([\w/-]+)$`)
	version     = regexp.MustCompile(`(\d{3}){1,2}$`)
)

// of returns the text of columns in a record's head, which is ASCII, without padding.
func (c Columns) of(record string) string {
	text, _ := characters.columns(record, c)
	return strings.TrimSpace(text)
}

// flatFile builds the tree that the file's XML would have, with its columns counted in one way.
type flatFile struct {
	Reader
	counting
	format1 bool // it was accepted without the checks of its end and its counting
	tree    xmltree.Tree
	open    []openSegment // the root, the IDOC, then segments
	idoc    string        // the latest control record's DOCNUM
	line    int
	padded  bool // a data record has been filled up with blanks
	evidence
	// keyed is the file counted in characters, if this one is not. Duplicates are told by that reading.
	keyed *xmltree.Tree
	// rival is another counting that fits the records as well, and gives the same fields.
	rival *counting
}

type openSegment struct {
	index  int32
	number string
}

func (f *flatFile) parse(text string) error {
	text, ended := f.withLineEnds(text)
	f.tree.Source = text
	f.push(xmltree.Element{}, "")
	start := 0
	for record := range strings.Lines(text) {
		f.line++
		if strings.TrimSpace(record) != "" {
			err := f.add(record, start)
			if err == nil && !ended && start+len(record) == len(text) {
				err = f.checkWhole(strings.TrimSuffix(record, "\n"))
			}
			if err != nil {
				return fmt.Errorf("line %d of the flat file: %w", f.line, err)
			}
		}
		start += len(record)
	}
	if endsInControlRecord := len(f.open) == 2; endsInControlRecord && !f.format1 {
		return fmt.Errorf("line %d of the flat file: its last IDoc has a control record and no data record, so it may be cut off. Send it again whole", f.line)
	}
	return nil
}

// withLineEnds puts each record on a line that ends in LF, and reports whether the file showed where its last record ends.
func (f *flatFile) withLineEnds(file string) (_ string, ended bool) {
	text := strings.TrimRight(file, "\r\n\x1a") // DOS ends a file with Ctrl-Z
	ended = len(text) < len(file)
	if strings.Contains(text, "\r") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	rest := strings.TrimSpace(text)
	if strings.Contains(rest, "\n") {
		return text + "\n", ended || f.format1
	}
	if !f.format1 {
		rest = strings.TrimLeftFunc(text, unicode.IsSpace)
	}
	var lines strings.Builder
	for rest != "" {
		end, _ := f.skip(rest, fullLength(rest))
		lines.WriteString(rest[:end] + "\n")
		rest = rest[end:]
	}
	return lines.String(), f.format1
}

func fullLength(record string) int {
	if strings.HasPrefix(record, controlRecord) {
		return controlLength
	}
	return dataLength
}

// checkWhole refuses a last record without a line end, unless its length shows that it is all there.
func (f *flatFile) checkWhole(record string) error {
	length := f.length(record)
	trimmed := !f.padded && !strings.HasSuffix(record, " ")
	if length >= fullLength(record) || trimmed && length == f.layoutEnd() {
		return nil
	}
	return fmt.Errorf("the file ends in column %d of the record %s, so it may be cut off. Send it again whole: "+
		"its last record must have all %d columns or, in a file of lines, a line end", length, nameColumns.of(record), fullLength(record))
}

// layoutEnd returns the last column of the latest segment's layout, or 0.
func (f *flatFile) layoutEnd() int {
	return f.Layouts[f.tree.Elements[f.open[len(f.open)-1].index].Name].end()
}

func (f *flatFile) add(line string, start int) error {
	record := strings.TrimRightFunc(line, unicode.IsSpace)
	if at := strings.IndexFunc(record, func(r rune) bool { return r < ' ' && r != '\t' }); at >= 0 {
		return fmt.Errorf("the control character %U is not allowed", record[at])
	}
	if len(f.tree.Elements) >= xmltree.MaxElements {
		return fmt.Errorf("there are more segments and fields than the limit of %d", xmltree.MaxElements)
	}
	e := xmltree.Element{Start: int32(start), Content: int32(start), End: int32(start + len(line))}
	if strings.HasPrefix(record, controlRecord) {
		f.open, f.idoc = f.open[:1], controlLayout["DOCNUM"].of(record)
		e.Name = "IDOC"
		f.push(e, "")
		e.Name = controlRecord
		f.push(e, "")
		err := f.fields(record, controlLayout)
		f.open = f.open[:2]
		f.unicode = f.unicode || strings.HasPrefix(record, controlRecord+"_U")
		return err
	}
	name := segmentName.FindStringSubmatch(nameColumns.of(record))
	if name == nil || record[0] <= ' ' || len(f.open) < 2 {
		return fmt.Errorf("%.40q is no record: each begins in column 1 with its segment's name, alone in 30 columns", record)
	}
	if len(line) < dataColumns.First {
		return fmt.Errorf("the record %s ends before column 63; the file may be cut off", name[0])
	}
	if own := idocColumns.of(record); strings.Trim(own, "0") != "" && strings.Trim(f.idoc, "0") != "" && MaterialNumber(own) != MaterialNumber(f.idoc) {
		return fmt.Errorf("the record %s has the IDoc number %q in columns 34 to 49, and its control record has %q", name[0], own, f.idoc)
	}
	data, _ := characters.skip(record, dataColumns.First-1)
	e.Name, e.Text = f.name(name[1], name[2], name[3]), record[data:]
	parent := strings.TrimLeft(parentColumns.of(record), "0")
	for len(f.open) > 2 && (parent == "" || e.Name == f.Segment || f.open[len(f.open)-1].number != parent) {
		f.open = f.open[:len(f.open)-1]
	}
	if len(f.open) == xmltree.MaxDepth {
		return fmt.Errorf("segments are nested deeper than the limit of %d", xmltree.MaxDepth)
	}
	f.push(e, strings.TrimLeft(numberColumns.of(record), "0"))
	if err := f.fields(record, f.Layouts[e.Name]); err != nil {
		return err
	}
	f.weigh(strings.TrimSuffix(line, "\n"), record)
	return nil
}

// name returns a segment's name as XML has it: E2MARAM009 is E1MARAM.
func (f *flatFile) name(namespace, letter, rest string) string {
	if letter != "" {
		letter += "1"
	}
	name := namespace + letter + rest
	// Three digits at the end are a version, unless the name is known with them.
	for cut := name; ; cut = cut[:len(cut)-3] {
		if _, known := f.Layouts[cut]; known || cut == f.Segment {
			return cut
		}
		if !version.MatchString(cut) || len(name)-len(cut) == 6 {
			break
		}
	}
	if len(rest) > 3 && version.MatchString(rest) {
		return name[:len(name)-3]
	}
	return name
}

func (f *flatFile) push(e xmltree.Element, number string) {
	f.open = append(f.open, openSegment{int32(len(f.tree.Elements)), number})
	f.tree.Elements = append(f.tree.Elements, e)
	f.extend(e.End)
}

func (f *flatFile) fields(record string, layout Layout) error {
	end := f.tree.Elements[len(f.tree.Elements)-1].End
	ascii := isASCII(record)
	for _, name := range slices.Sorted(maps.Keys(layout)) {
		in := layout[name]
		text, whole := record[min(in.First-1, len(record)):min(in.Last, len(record))], true
		if !ascii {
			text, whole = f.columns(record, in)
		}
		if !whole {
			return fmt.Errorf("counted in %s, the field %s begins or ends within a character", f.unit, name)
		}
		value := strings.TrimSpace(text)
		if value != "" && text[0] == ' ' {
			f.indented++
		}
		f.tree.Elements = append(f.tree.Elements, xmltree.Element{Name: name, Text: value, Next: int32(len(f.tree.Elements) + 1)})
	}
	f.extend(end)
	return nil
}

// extend makes the open segments include all so far.
func (f *flatFile) extend(end int32) {
	for _, s := range f.open {
		e := &f.tree.Elements[s.index]
		e.End, e.Next = end, int32(len(f.tree.Elements))
	}
}
