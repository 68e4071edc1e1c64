package file_test

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/file"
)

// Real folders and servers are tested in infra/files.

type recorder struct {
	got []file.Delivery
	err error
}

func (r *recorder) Put(_ context.Context, d file.Delivery) (bool, error) {
	r.got = append(r.got, d)
	return false, r.err
}

func nameOf(t *testing.T, template string, job *processors.Job) (string, error) {
	var folder recorder
	p, err := file.New(file.Options{Folder: &folder, Name: template})
	require.NoError(t, err)
	if err := p.Process(t.Context(), job); err != nil {
		require.Empty(t, folder.got)
		return "", err
	}
	return folder.got[0].Name, nil
}

func withValue(value string) *processors.Job {
	return &processors.Job{Attributes: map[string]string{"v": value}}
}

func TestAValueStaysTextInAName(t *testing.T) {
	for value, want := range map[string]string{
		"PUMP-100.5": "PUMP-100.5", "Größe 7": "Größe 7", "a/b": "a%2Fb", "a%2Fb": "a%252Fb", `..\a`: "%2E.%5Ca", "c:x": "c%3Ax",
		"a\r\n\x00": "a%0D%0A%00", "a\u202eb": "a%E2%80%AEb", "\xff": "%FF", "-rf": "%2Drf", "a.": "a%2E", " ": "%20", "aux.csv": "%61ux.csv",
	} {
		name, err := nameOf(t, "{v}", withValue(value))
		require.NoError(t, err)
		assert.Equal(t, want, name)
	}
}

func FuzzANameIsHarmlessAndGivesItsValueBack(f *testing.F) {
	for _, seed := range []string{"a", "../b", "...", "%2E", "nul"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		name, err := nameOf(t, "{v}", withValue(value))
		if err != nil {
			return
		}
		assert.NotRegexp(t, `^\.|[/\\\x00-\x1f\x7f]`, name)
		assert.LessOrEqual(t, len(name), 255)
		back, err := url.PathUnescape(name)
		require.NoError(t, err)
		assert.Equal(t, value, back)
	})
}

func TestAValueThatGivesNoNameFailsTheJobForGood(t *testing.T) {
	for _, value := range []string{"", ".", "..", strings.Repeat("/", 84)} {
		_, err := nameOf(t, "{v}.csv", withValue(value))
		verdict, ok := errors.AsType[*attempt.Verdict](err)
		require.True(t, ok, value)
		assert.True(t, verdict.Permanent, value)
	}
}

func TestATemplateThatGivesNoPlainNameIsRefused(t *testing.T) {
	for _, template := range []string{".{id}", "out/{id}", `out\{id}`, "{id}\n", "{id}.", "{id", strings.Repeat("a", 256)} {
		_, err := file.New(file.Options{Folder: new(recorder), Name: template})
		assert.ErrorContains(t, err, "name: ", template)
	}
}

func TestTheDefaultNameSortsByPositionAndFitsTheContents(t *testing.T) {
	id := uuid.New()
	for _, c := range []struct{ contentType, data, extension string }{
		{"Text/XML; charset=utf-8", "<a/>", ".xml"}, {"application/vnd.api+json", "1", ".json"}, {"text/csv", "a", ".csv"},
		{"text/plain", "a", ".txt"}, {"", `{"a":1}`, ".json"}, {"a/../../b", "\x00", ".bin"},
	} {
		name, err := nameOf(t, "", &processors.Job{ID: id, Position: 812, Fence: 900, Payload: processors.Payload{ContentType: c.contentType, Data: []byte(c.data)}})
		require.NoError(t, err)
		assert.Equal(t, "00000000000000000812-"+id.String()+c.extension, name)
	}
}

func TestAMappingIsWrittenAndATestIDocIsNot(t *testing.T) {
	var folder recorder
	p, err := file.New(file.Options{Folder: &folder, Map: func(context.Context, *processors.Job) (processors.Payload, error) {
		return processors.Payload{ContentType: "text/csv", Data: []byte("mapped")}, nil
	}})
	require.NoError(t, err)
	for _, flag := range []string{"X", ""} {
		document := "<IDOC><EDI_DC40><TEST>" + flag + "</TEST></EDI_DC40></IDOC>"
		require.NoError(t, p.Process(t.Context(), &processors.Job{Payload: processors.Payload{ContentType: "text/xml", Data: []byte(document)}}))
	}
	require.Len(t, folder.got, 1)
	assert.Equal(t, "mapped", string(folder.got[0].Data))
	assert.Regexp(t, `\.csv$`, folder.got[0].Name)
}

func TestASecretThatAServerRepeatsIsMasked(t *testing.T) {
	p, err := file.New(file.Options{Folder: &recorder{err: errors.New("530 hunter2-secret is wrong")}, Secrets: []string{"hunter2-secret"}})
	require.NoError(t, err)
	var record attempt.Record
	text, _ := record.Failure("out", p.Process(t.Context(), attempt.Bind(new(processors.Job), &record)))
	assert.Contains(t, text, "530 *** is wrong")
}
