package idoc

import (
	"html"
	"regexp"
	"strings"
)

// markup matches the comments, processing instructions and end tag that may stand between an element's children.
var markup = regexp.MustCompile(`(?s)<!--.*?-->|<\?.*?\?>|</[^>]*>`)

// CheckFields refuses a message in which a field has elements inside it, as in <MAKTX>one <b>two</b></MAKTX>.
// Such a field would read as empty. It is told from a segment by its text, or by its name in the reader's layouts.
func (r Reader) CheckFields(m Message) error {
	if m.IsFlat() {
		return nil
	}
	tree := m.in.tree
	from := m.from
	if m.nth == 0 {
		from = m.in.index() + 1
	}
	for i := from; i < m.to; i++ {
		e := &tree.Elements[i]
		if e.Next == i+1 || strings.Contains(tree.Source[e.Start:e.Content], "SEGMENT=") || !r.namesField(e.Name) && !m.hasOwnText(i) {
			continue
		}
		return m.Errorf("has the element <%.60s> inside its field %.60s, which may hold only text. Write < as &lt;", tree.Elements[i+1].Name, e.Name)
	}
	return nil
}

func (r Reader) namesField(name string) bool {
	for _, layout := range r.Layouts {
		if _, found := layout[name]; found {
			return true
		}
	}
	return false
}

// hasOwnText reports whether an element has text beside its children.
func (m Message) hasOwnText(parent int32) bool {
	tree := m.in.tree
	at := tree.Elements[parent].Content
	for i := range tree.Children(parent) {
		if isText(tree.Source[at:tree.Elements[i].Start]) {
			return true
		}
		at = tree.Elements[i].End
	}
	return isText(tree.Source[at:tree.Elements[parent].End])
}

func isText(source string) bool {
	return strings.TrimSpace(source) != "" && strings.TrimSpace(html.UnescapeString(markup.ReplaceAllString(source, ""))) != ""
}
