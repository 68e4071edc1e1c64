package matmas

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// Material is what the messages so far say about a material.
type Material struct {
	Number            string        `json:"number"`
	Type              string        `json:"type"`     // MTART
	BaseUnit          string        `json:"baseUnit"` // MEINS, as received
	MarkedForDeletion bool          `json:"markedForDeletion"`
	Descriptions      []Description `json:"descriptions"` // in the order received, by SERIAL
	Revision          int64         `json:"revision"`     // how many messages have been applied
}

// Description is a material's text in one language, such as EN.
type Description struct {
	Language string `json:"language"`
	Text     string `json:"text"`
}

// Description returns the text in a language, by its ISO code or SAP's key, or "" if there
// is none. With an empty language it gives English, or else the first that was received.
func (m *Material) Description(language string) string {
	i := indexOf(m.Descriptions, isoLanguage(language))
	if language == "" && len(m.Descriptions) > 0 {
		i = max(indexOf(m.Descriptions, "EN"), 0)
	}
	if i < 0 {
		return ""
	}
	return m.Descriptions[i].Text
}

func indexOf(descriptions []Description, language string) int {
	return slices.IndexFunc(descriptions, func(d Description) bool { return d.Language == language })
}

// Change is what one message did to a material. It is the job's result, as JSON.
type Change struct {
	Material string `json:"material"`
	Revision int64  `json:"revision"` // after the change

	// What is empty or nil was left as it was.
	Type              string `json:"type,omitempty"`
	BaseUnit          string `json:"baseUnit,omitempty"`
	MarkedForDeletion *bool  `json:"markedForDeletion,omitempty"`
	// Descriptions has one entry per language named. An empty text removes the language.
	Descriptions []Description `json:"descriptions,omitempty"`

	IDoc   string `json:"idoc,omitempty"`   // DOCNUM
	Sender string `json:"sender,omitempty"` // SNDPRN
	Serial string `json:"serial,omitempty"`

	// Warning says that a newer message of the same sender had been applied before this one. Superseded then names
	// the fields that it left alone for that reason, and Languages is the order of the descriptions after it.
	Warning    string   `json:"warning,omitempty"`
	Superseded []string `json:"superseded,omitempty"`
	Languages  []string `json:"languages,omitempty"`
}

// ParseChange reads a job's result. It fails for that of a test IDoc, and of another processor, whose jobs may share the queue.
func ParseChange(result []byte) (Change, error) {
	var c Change
	if err := json.Unmarshal(result, &c); err != nil {
		return Change{}, fmt.Errorf("the result is not a material's change: %w", err)
	}
	if c.Material == "" || c.Revision < 1 {
		return Change{}, errors.New("the result is not a material's change: it lacks the material or its revision")
	}
	return c, nil
}

// Difference is a field that a change gave another value.
type Difference struct {
	// Field is type, baseUnit, markedForDeletion, or a description such as description.EN.
	Field string `json:"field"`
	Old   string `json:"old"`
	New   string `json:"new"`
}

// Apply folds a change into the material, starting from the zero Material, and
// lists what it altered. Copies of the material made earlier stay as they were.
func (m *Material) Apply(c Change) []Difference {
	var differences []Difference
	note := func(field, before, after string) {
		if before != after {
			differences = append(differences, Difference{field, before, after})
		}
	}
	m.Number, m.Revision = c.Material, c.Revision
	if c.Type != "" {
		note(typeField, m.Type, c.Type)
		m.Type = c.Type
	}
	if c.BaseUnit != "" {
		note(baseUnitField, m.BaseUnit, c.BaseUnit)
		m.BaseUnit = c.BaseUnit
	}
	if c.MarkedForDeletion != nil {
		note(deletionField, strconv.FormatBool(m.MarkedForDeletion), strconv.FormatBool(*c.MarkedForDeletion))
		m.MarkedForDeletion = *c.MarkedForDeletion
	}
	all := slices.Clone(m.Descriptions)
	for _, d := range c.Descriptions {
		i := indexOf(all, d.Language)
		if i < 0 {
			i = len(all)
			all = append(all, Description{})
		}
		note(descriptionField(d.Language), all[i].Text, d.Text)
		all[i] = d
		if d.Text == "" {
			all = slices.Delete(all, i, i+1)
		}
	}
	sortLanguages(all, c.Languages)
	m.Descriptions = all
	if len(all) == 0 {
		m.Descriptions = nil
	}
	return differences
}
