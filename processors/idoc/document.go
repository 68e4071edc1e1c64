package idoc

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/processors"
)

// ErrNoIDoc marks the error about XML that is well formed, but is no IDoc.
var ErrNoIDoc = errors.New("has no IDOC element")

// Document returns a payload of one IDoc as the values that JSON has. EDI_DC40 is an object, each
// segment is a list of objects under its E1 name, and a field is a text. An empty field is left
// out, as SAP leaves it out of XML. A flat file must pass [Reader.CheckLayouts].
func (r Reader) Document(payload processors.Payload) (map[string]any, error) {
	r.Segment = ""
	doc, err := r.parse(payload)
	if err != nil {
		return nil, err
	}
	if !doc.hasIDoc() {
		return nil, fmt.Errorf("the document <%.60s> %w", doc.tree.Elements[0].Name, ErrNoIDoc)
	}
	messages, err := r.messages(doc)
	if err != nil {
		return nil, err
	}
	if len(messages) > 1 {
		return nil, fmt.Errorf("it is a packet of %d IDocs. Give the job type a queue such as {idoc: sender}, which makes a job of each", len(messages))
	}
	m := messages[0]
	if err := cmp.Or(m.checkLayouts(), r.CheckFields(m)); err != nil {
		return nil, err
	}
	document, err := r.object(m, m.in.index())
	if err != nil {
		return nil, err
	}
	control := map[string]any{}
	if m.in.control != 0 {
		if control, err = r.object(m, m.in.control); err != nil {
			return nil, err
		}
	}
	if m.IsFlat() {
		control["TABNAM"] = controlRecord // a Unicode system writes EDI_DC40_U in flat files only
	}
	document[controlRecord] = control
	return document, nil
}

// object returns an element's fields and segments, without the control record.
func (r Reader) object(m Message, parent int32) (map[string]any, error) {
	tree := m.in.tree
	count := 0
	for range tree.Children(parent) {
		count++
	}
	object := make(map[string]any, count)
	for i := range tree.Children(parent) {
		e := &tree.Elements[i]
		switch {
		case i == m.in.control:
		case e.Name == controlRecord && parent == m.in.index():
			return nil, m.Errorf("has two control records")
		case m.holdsSegment(i):
			segment, err := r.object(m, i)
			if err != nil {
				return nil, err
			}
			name := r.segmentType(e.Name)
			list, isList := object[name].([]any)
			if !isList && object[name] != nil {
				return nil, m.Errorf("has %.60s both as a field and as a segment", name)
			}
			object[name] = append(list, segment)
		case e.Text == "":
		case object[e.Name] != nil && object[e.Name] != e.Text:
			return nil, m.Errorf("has %.60s twice in one %.60s, with different values", e.Name, tree.Elements[parent].Name)
		default:
			object[e.Name] = e.Text
		}
	}
	return object, nil
}

// holdsSegment reports whether an element is a segment, and not a field. One without fields is told by its attribute, or by SAP's prefix.
func (m Message) holdsSegment(i int32) bool {
	e := &m.in.tree.Elements[i]
	if e.Next > i+1 {
		return true
	}
	if m.IsFlat() {
		return false
	}
	attributes := m.in.tree.Source[e.Start+int32(len(e.Name)) : e.Content]
	return strings.Contains(attributes, "SEGMENT=") || e.Text == "" && (strings.HasPrefix(e.Name, "E1") || strings.HasPrefix(e.Name, "E2"))
}

// definitionName matches the name of a segment's definition: a namespace as XML writes it, a letter, 2, the rest, and perhaps a version.
// A rest has at least four characters before a version, which keeps the digits of a name such as E2P0001.
var definitionName = regexp.MustCompile(`^((?:_-\w+_-)?[A-Z])2(?:([\w-]{4,})\d{3}|([\w-]+))$`)

// segmentType returns the name of a segment's type: E2MARAM005 is E1MARAM.
func (r Reader) segmentType(written string) string {
	if _, known := r.Layouts[written]; known {
		return written
	}
	for known := range r.Layouts {
		if isSegment(written, known) {
			return known
		}
	}
	if strings.HasPrefix(written, "E1") { // the usual case, without the cost of a match
		return written
	}
	return definitionName.ReplaceAllString(written, "${1}1$2$3")
}

// CheckLayouts refuses a flat file with data that the reader's layouts give no name to: a segment
// without a layout, or text after a layout's last field. Its layouts must have no gaps.
func (r Reader) CheckLayouts(payload processors.Payload) error {
	r.Segment = ""
	messages, err := r.Read(payload)
	if err != nil {
		return err
	}
	for _, m := range messages {
		if err := m.checkLayouts(); err != nil {
			return err
		}
	}
	return nil
}

func (m Message) checkLayouts() error {
	if !m.IsFlat() {
		return nil
	}
	return m.checkSegments(m.in.index())
}

func (m Message) checkSegments(parent int32) error {
	file := m.in.file
	for i := range file.tree.Children(parent) {
		e := &file.tree.Elements[i]
		if i == m.in.control || e.End == 0 { // a field has no place in the source
			continue
		}
		written := nameColumns.of(file.tree.Source[e.Start:e.End])
		layout, known := file.Layouts[e.Name]
		if !known {
			return m.Errorf("is a flat file with the segment %s (written %s), whose layout is not known, so conditions and mappings cannot read it. "+
				"Send the IDoc as XML. The known segments are %s", e.Name, written, strings.Join(slices.Sorted(maps.Keys(file.Layouts)), ", "))
		}
		if dataColumns.First-1+file.length(e.Text) > layout.end() {
			return m.Errorf("is a flat file whose segment %s (written %s) goes on after column %d, where its known layout ends, "+
				"so conditions and mappings cannot read it. Send the IDoc as XML", e.Name, written, layout.end())
		}
		if err := m.checkSegments(i); err != nil {
			return err
		}
	}
	return nil
}
