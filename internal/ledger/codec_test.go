package ledger

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"testing"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
)

func decode(records string) ([]domain.Event, error) {
	commit, err := (&Commit{Position: 7, Stream: "queue-a", Records: []byte(records)}).Decode()
	return commit.Events, err
}

// eventTypes reads the domain's source, so that a new type cannot be left out.
func eventTypes(t *testing.T) (names []string) {
	files, err := filepath.Glob("../../domain/*.go")
	require.NoError(t, err)
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, match := range regexp.MustCompile(`EventType\(\) string\s+{ return "(\w+)"`).FindAllSubmatch(source, -1) {
			names = append(names, string(match[1]))
		}
	}
	require.Contains(t, names, "JobCreated")
	return names
}

// fill gives every field a value that is not its zero.
func fill(t *testing.T, v reflect.Value) {
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Date(2031, 2, 3, 4, 5, 6, 789, time.UTC)))
	case v.Type() == reflect.TypeFor[domain.Rate]():
		v.Set(reflect.ValueOf(domain.Rate{Jobs: 5, Per: 90 * time.Second}))
	case v.Type() == reflect.TypeFor[domain.Priority]():
		v.Set(reflect.ValueOf(domain.LowPriority))
	case kind == reflect.String:
		v.SetString("ä\x00\"\\\n😀")
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(1<<(v.Type().Bits()-1) - 1)
	case v.CanUint():
		v.SetUint(1<<(v.Type().Bits()-1) + 1)
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(t, v.Elem())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			fill(t, v.Field(i))
		}
	case kind == reflect.Slice, kind == reflect.Array:
		if kind == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		}
		for i := range v.Len() {
			fill(t, v.Index(i))
		}
	case kind == reflect.Map:
		key, element := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		fill(t, key)
		fill(t, element)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, element)
	default:
		t.Fatalf("cannot fill a %s", v.Type())
	}
}

func TestEveryEventTypeSurvivesARoundTrip(t *testing.T) {
	for _, name := range eventTypes(t) {
		fact, known := domain.NewFact(name)
		require.True(t, known, "%s is not declared", name)
		fill(t, reflect.ValueOf(fact).Elem())
		events := []domain.Event{{Job: uuid.New(), Actor: "größe", Reason: "a\x00b", Fact: fact}, {Fact: fact}}
		records, err := EncodeEvents(events)
		require.NoError(t, err, name)
		decoded, err := decode(string(records))
		require.NoError(t, err, name)
		assert.Equal(t, events, decoded)
	}
}

func TestStoredFormStaysAsItIs(t *testing.T) {
	const job = "01900000-0000-7000-8000-000000000001"
	records, err := EncodeEvents([]domain.Event{
		{Job: uuid.MustParse(job), Actor: "ops", Reason: "why", Fact: &domain.JobCancelRequested{Attempt: 2}}, {Actor: "node:a", Fact: &domain.JobQueued{}},
	})
	require.NoError(t, err)
	assert.Equal(t, `[{"type":"JobCancelRequested","v":1,"job":"`+job+`","actor":"ops","reason":"why","data":{"attempt":2}},`+
		`{"type":"JobQueued","v":1,"actor":"node:a"}]`, string(records))
}

func TestAddedFieldsAreIgnored(t *testing.T) {
	events, err := decode(`[{"type":"JobCancelRequested","v":1,"trace":{"id":1},"data":{"new":[],"attempt":2}}]`)
	require.NoError(t, err)
	assert.Equal(t, []domain.Event{{Fact: &domain.JobCancelRequested{Attempt: 2}}}, events)
}

func TestUnreadableEventsAreRefusedWithTheirPlace(t *testing.T) {
	for records, want := range map[string]string{
		`[{"type":"JobQueued","v":2}]`:     `version 2 of the event "JobQueued". Upgrade`,
		`[{"type":"JobQueued","v":0}]`:     "version 0",
		`[{"type":"JobTeleported","v":1}]`: "JobTeleported",
		`[{"type":"JobQueued"}]`:           "type and version",
		`[{"data":{}}]`:                    "type and version",
		`[{"type":"JobQueued","v":1}`:      "EOF",
		`[{"type":7}]`:                     "string",
		`{}`:                               "belongs",
		``:                                 "EOF",
	} {
		_, err := decode(records)
		assert.ErrorContains(t, err, want, records)
		assert.ErrorContains(t, err, `position 7 of stream "queue-a"`)
	}
}

func TestOldEventsAreUpcastOnRead(t *testing.T) {
	replace := func(from, to string) upcaster {
		return func(data jsontext.Value) (jsontext.Value, error) {
			return bytes.Replace(data, []byte(from), []byte(to), 1), nil
		}
	}
	const name = "JobCancelRequested"
	upcasters[name] = []upcaster{replace(`{}`, `{"try":2}`), replace(`"try"`, `"attempt"`)}
	defer delete(upcasters, name)
	want := []domain.Event{{Fact: &domain.JobCancelRequested{Attempt: 2}}}
	present, err := EncodeEvents(want)
	require.NoError(t, err)
	assert.Contains(t, string(present), `"v":3`)
	for _, stored := range []string{
		string(present), `[{"type":"` + name + `","v":2,"data":{"try":2}}]`, `[{"type":"` + name + `","v":1}]`, // empty data is not stored
	} {
		events, err := decode(stored)
		require.NoError(t, err)
		assert.Equal(t, want, events, stored)
	}
}
