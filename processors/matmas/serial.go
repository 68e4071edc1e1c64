package matmas

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/processors/idoc"
)

// The names of a material's fields, other than its descriptions.
const (
	typeField     = "type"
	baseUnitField = "baseUnit"
	deletionField = "markedForDeletion"
)

func descriptionField(language string) string {
	if language == "" {
		return "description"
	}
	return "description." + language
}

// message is what one message named, without the values, as jobledger.material_messages records it.
type message struct {
	Revision     int64    `json:"-"`
	Sender       string   `json:"sender"`
	Serial       string   `json:"serial"`
	SetsType     bool     `json:"sets_type"`
	SetsUnit     bool     `json:"sets_unit"`
	SetsDeletion bool     `json:"sets_deletion"`
	Languages    []string `json:"languages"`
	Removed      []string `json:"removed"`
	Assumed      bool     `json:"-"`
}

func messageOf(c *Change) message {
	m := message{
		Revision: c.Revision, Sender: c.Sender, Serial: idoc.TimeStamp(c.Serial),
		SetsType: c.Type != "", SetsUnit: c.BaseUnit != "", SetsDeletion: c.MarkedForDeletion != nil,
		Languages: []string{}, Removed: []string{},
	}
	for _, d := range c.Descriptions {
		if d.Text == "" {
			m.Removed = append(m.Removed, d.Language)
		} else {
			m.Languages = append(m.Languages, d.Language)
		}
	}
	return m
}

// named returns the fields and descriptions that the message set or removed.
func (m message) named() []string {
	var named []string
	if m.SetsType {
		named = append(named, typeField)
	}
	if m.SetsUnit {
		named = append(named, baseUnitField)
	}
	if m.SetsDeletion {
		named = append(named, deletionField)
	}
	for _, language := range slices.Concat(m.Languages, m.Removed) {
		named = append(named, descriptionField(language))
	}
	return named
}

// newerThan compares only time stamps of one sender.
func (m message) newerThan(other message) bool {
	return m.Sender == other.Sender && other.Serial != "" && m.Serial > other.Serial
}

// overtake reduces a change to what no newer one of the earlier messages has set or removed.
func overtake(c Change, earlier []message) Change {
	own, newest := messageOf(&c), ""
	taken := map[string]bool{}
	for _, m := range earlier {
		if m.newerThan(own) {
			newest = max(newest, m.Serial)
			for _, field := range m.named() {
				taken[field] = true
			}
		}
	}
	if newest == "" {
		return c
	}
	if taken[typeField] {
		c.Type = ""
	}
	if taken[baseUnitField] {
		c.BaseUnit = ""
	}
	if taken[deletionField] {
		c.MarkedForDeletion = nil
	}
	c.Descriptions = slices.DeleteFunc(slices.Clone(c.Descriptions), func(d Description) bool { return taken[descriptionField(d.Language)] })
	c.Superseded = slices.DeleteFunc(own.named(), func(field string) bool { return !taken[field] })
	c.Languages, _ = languageOrder(append(slices.Clip(earlier), own))
	c.Warning = fmt.Sprintf("this IDoc (SERIAL %s) was overtaken by a newer one of the same sender (SERIAL %s)", own.Serial, newest)
	if len(c.Superseded) > 0 {
		c.Warning += ", so it did not set " + strings.Join(c.Superseded, ", ")
	}
	return c
}

// inSerialOrder moves each message before the first one that is newer.
func inSerialOrder(arrived []message) (ordered []message) {
	for _, m := range arrived {
		at := slices.IndexFunc(ordered, func(other message) bool { return other.newerThan(m) })
		if at < 0 {
			at = len(ordered)
		}
		ordered = slices.Insert(ordered, at, m)
	}
	return ordered
}

// languageOrder returns the languages as they would stand had the messages come
// in SERIAL order, and for each the revision that gave it its place.
func languageOrder(arrived []message) (languages []string, placedBy map[string]int64) {
	placedBy = map[string]int64{}
	for _, m := range inSerialOrder(arrived) {
		for _, language := range m.Removed {
			delete(placedBy, language)
			languages = slices.DeleteFunc(languages, func(other string) bool { return other == language })
		}
		for _, language := range m.Languages {
			if _, placed := placedBy[language]; !placed {
				placedBy[language] = m.Revision
				languages = append(languages, language)
			}
		}
	}
	return languages, placedBy
}

// sortLanguages puts descriptions in an order. Those that it does not name come last, as they stood.
func sortLanguages(descriptions []Description, order []string) {
	place := func(d Description) int {
		if i := slices.Index(order, d.Language); i >= 0 {
			return i
		}
		return len(order)
	}
	slices.SortStableFunc(descriptions, func(a, b Description) int { return cmp.Compare(place(a), place(b)) })
}

// decisive returns the revisions that a message may be judged by however late it comes: each sender's
// newest for each field and for each removal of a language, and those that gave the languages their places.
func decisive(arrived []message) []int64 {
	type subject struct{ sender, field, removed string }
	newest := map[subject]message{}
	note := func(s subject, m message) {
		if m.Serial >= newest[s].Serial {
			newest[s] = m
		}
	}
	for _, m := range arrived {
		for _, field := range m.named() {
			note(subject{sender: m.Sender, field: field}, m)
		}
		for _, language := range m.Removed {
			note(subject{sender: m.Sender, removed: language}, m)
		}
	}
	revisions := []int64{}
	for _, m := range newest {
		revisions = append(revisions, m.Revision)
	}
	_, placedBy := languageOrder(arrived)
	for _, revision := range placedBy {
		revisions = append(revisions, revision)
	}
	return revisions
}
