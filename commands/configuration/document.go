// Package configuration keeps the versions of the configuration in the ledger, and reads them back.
//
// A version is a [Document] of settings, with the tables and scripts beside it, each a blob under its SHA-256.
// None of them holds a secret, or the value of a variable. In their place is a fingerprint under a key that is in no event.
package configuration

import (
	"time"

	"github.com/jobledger/jobledger/internal/cluster/settings"
)

// Value is a setting as it may be shown.
type Value struct {
	// Text has *** for a secret, and ${NAME} for what a variable gave.
	Text string `json:"text"`
	// Fingerprint is that of the whole value. It is empty if Text is the whole value.
	Fingerprint string `json:"fingerprint,omitzero"`
}

// NewValue returns what to record of a value. Name keeps two settings with one secret from showing that.
// It is empty for the values of a [JobType] or a [Table].
func NewValue(key settings.Key, name, shown, whole string) Value {
	if shown == whole {
		return Value{Text: whole}
	}
	return Value{Text: shown, Fingerprint: key.Fingerprint(name, whole)}
}

// Document is a version's settings.
type Document struct {
	// Settings goes by names such as job_types.report.url.
	Settings map[string]Value `json:"settings"`
	// JobTypes repeats, for programs, the settings that decide where a message goes and what is sent.
	JobTypes map[string]JobType `json:"jobTypes"`
}

// GoProcessor is the processor of a job type that a Go program brings. What its code does is not recorded.
const GoProcessor = "go"

// JobType is a job type's processor, routes and mapping.
type JobType struct {
	Processor string  `json:"processor"`
	Then      []Route `json:"then,omitempty"`
	Unmatched string  `json:"unmatched,omitzero"`
	Map       Value   `json:"map,omitzero"`
	CSV       *CSV    `json:"csv,omitzero"`
	Succeeds  Value   `json:"succeeds,omitzero"`
	FileName  Value   `json:"name,omitzero"`
	Method    string  `json:"method,omitzero"`
	// URL is without its secrets, and keeps its {names}. It cannot be made whole again.
	URL string `json:"url,omitzero"`
	// Acknowledge is the job type that sends its ALEAUD documents.
	Acknowledge string `json:"acknowledge,omitzero"`
	Agent       string `json:"agent,omitzero"`
}

// Route is one entry of then.
type Route struct {
	Type string `json:"type"`
	When Value  `json:"when,omitzero"`
	Send string `json:"send"` // payload or output
}

// CSV is how a mapping's values are written.
type CSV struct {
	Columns     []Value `json:"columns"`
	Delimiter   string  `json:"delimiter"`
	Spreadsheet bool    `json:"spreadsheet,omitzero"`
}

// Table is what lookup finds.
type Table struct {
	Rows map[string]string `json:"rows"`
	// Fingerprints has those of the rows that name a variable or hold a secret.
	Fingerprints map[string]string `json:"fingerprints,omitempty"`
	// HiddenKeys has those of the keys that hold a secret, by what stands in their place.
	HiddenKeys map[string]string `json:"hiddenKeys,omitempty"`
}

// Set adds a row.
func (t *Table) Set(key string, value Value) {
	if t.Rows == nil {
		t.Rows, t.Fingerprints = map[string]string{}, map[string]string{}
	}
	t.Rows[key] = value.Text
	if value.Fingerprint != "" {
		t.Fingerprints[key] = value.Fingerprint
	}
}

// HideKey returns what is to stand in place of a key that holds a secret. No two keys get the same.
func (t *Table) HideKey(key Value) string {
	if t.HiddenKeys == nil {
		t.HiddenKeys = map[string]string{}
	}
	shown := key.Text + " " + key.Fingerprint
	t.HiddenKeys[shown] = key.Fingerprint
	return shown
}

// row returns a row's value, or nil if there is none.
func (t *Table) row(key string) *Value {
	text, found := t.Rows[key]
	if !found {
		return nil
	}
	return &Value{Text: text, Fingerprint: t.Fingerprints[key]}
}

// Draft is a node's configuration, ready to be recorded.
type Draft struct {
	Document
	Tables  map[string]Table
	Scripts map[string][]byte // by job type
	// Masked has the expressions and rows that hold a secret, whole and by their fingerprints. It is not recorded.
	Masked map[string]string `json:"-"`

	File     string
	FileTime time.Time
}

// NewDraft returns a draft without settings.
func NewDraft() *Draft {
	return &Draft{
		Document: Document{Settings: map[string]Value{}, JobTypes: map[string]JobType{}},
		Tables:   map[string]Table{}, Scripts: map[string][]byte{}, Masked: map[string]string{},
	}
}
