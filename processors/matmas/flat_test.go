package matmas_test

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/matmas"
)

// port writes flat files as an SAP system's file port does.
type port struct {
	charset string
	count   func(p port, text string) int
	trimmed bool
	lineEnd string
}

func inCharacters(_ port, text string) int { return utf8.RuneCountInString(text) }
func inUnits(_ port, text string) int      { return len(utf16.Encode([]rune(text))) }
func inBytes(p port, text string) int      { return len(p.encode(text)) }

func (p port) encode(text string) string {
	named, err := htmlindex.Get(p.charset)
	if err == nil {
		text, err = named.NewEncoder().String(text)
	}
	if err != nil {
		panic(err)
	}
	return text
}

func (p port) pad(text string, width int) string {
	return text + strings.Repeat(" ", width-p.count(p, text))
}

func (p port) record(text string, width int) string {
	if p.trimmed {
		return strings.TrimRight(text, " ") + p.lineEnd
	}
	return p.pad(text, width) + p.lineEnd
}

// idoc returns a material with one text, whose language is its key and its ISO code.
func (p port) idoc(number, key, text, iso string) string {
	return p.record("EDI_DC40  1000000000000000007", 524) +
		p.record(p.pad("E2MARAM009", 63)+"005"+p.pad(number, 74)+p.pad("FERT", 32)+"PCE", 1063) +
		p.record(p.pad("E2MAKTM001", 63)+"005"+key+p.pad(text, 40)+iso, 1063)
}

func (p port) payload(text string) processors.Payload {
	return processors.Payload{ContentType: "text/plain; charset=" + p.charset, Data: []byte(p.encode(text))}
}

func TestAFlatFileIsReadWhetherItsColumnsCountCharactersOrBytes(t *testing.T) {
	db := database(t)
	const number, text = "ポンプ-7", "冷却ポンプ"
	for _, p := range []port{{"utf-8", inCharacters, false, ""}, {"utf-8", inBytes, false, ""}, {"shift_jis", inBytes, false, ""}, {"shift_jis", inCharacters, false, ""}} {
		for _, form := range []port{{lineEnd: ""}, {lineEnd: "\r\n"}, {lineEnd: "\n", trimmed: true}} {
			p.lineEnd, p.trimmed = form.lineEnd, form.trimmed
			packet := p.idoc(number, "J", "Pump", "JA") + p.idoc("B", "J", text, "JA")
			applyPayload(t, db, p.payload(packet))
			m := find(t, db, number)
			require.NotNil(t, m, "%+v", p)
			assert.Equal(t, "FERT PCE false", fmt.Sprint(m.Type, " ", m.BaseUnit, " ", m.MarkedForDeletion), "%+v", p)
			assert.Equal(t, "[{JA "+text+"}]", fmt.Sprint(find(t, db, "B").Descriptions), "%+v", p)
		}
	}
}

func TestEachTextOfATrimmedFlatFileKeepsItsEnd(t *testing.T) {
	db := database(t)
	for i, c := range []struct {
		count     func(port, string) int
		text, iso string
	}{
		{inBytes, "Gehäuse", "DE"},
		{inBytes, "Gehäuse für Öl, groß, mit Gewinde M8", "DE"},
		{inCharacters, "Gehäuse", "DE"},
		{inCharacters, "TÜRBLENDE", ""},
		{inCharacters, "Gehäuse für Öl, 12 mm, mit Innengewinde", ""}, // its bytes end where an ISO code would
		{inUnits, "𠮷 Gehäuse 𠮷", "DE"},
	} {
		p := port{"utf-8", c.count, true, "\n"}
		applyPayload(t, db, p.payload(p.idoc(fmt.Sprint("DÜSE", i), "D", c.text, c.iso)))
		assert.Equal(t, "[{DE "+c.text+"}]", fmt.Sprint(find(t, db, fmt.Sprint("DÜSE", i)).Descriptions))
		assert.Equal(t, "FERT", find(t, db, fmt.Sprint("DÜSE", i)).Type)
	}
}

func TestAFlatFileThatDoesNotShowItsCountingIsRefusedUntilItSays(t *testing.T) {
	p := port{"utf-8", inCharacters, true, "\n"}
	text := strings.Repeat("ü", 20) + "  x" // 40 bytes, and no ISO code after them
	payload := p.payload(p.idoc("M", "D", text, ""))
	_, err := split(payload)
	assert.ErrorContains(t, err, "line 3 of the flat file: its records do not show whether the columns count characters or bytes")

	payload.ContentType += "; columns=characters"
	assert.Equal(t, text, applyPayload(t, database(t), payload).Descriptions[0].Text)
}

func TestAFlatFileInBytesKeepsTheKeyAndQueueThatFormat1GaveIt(t *testing.T) {
	p := port{"shift_jis", inBytes, false, "\n"}
	payload := p.payload(p.idoc("ポンプポンプポンプ", "J", "冷却ポンプ", "JA"))
	parts, err := split(payload)
	require.NoError(t, err)
	former, err := matmas.Type().FormerQueue(payload)
	require.NoError(t, err)
	payload.Format1 = true
	stored, err := split(payload)
	require.NoError(t, err)
	assert.Equal(t, stored[0].Key, parts[0].Key)
	assert.Equal(t, stored[0].Queue, former)
}

func TestAFlatFileThatBreaksOffWithinARecordIsRefused(t *testing.T) {
	for _, p := range []port{{"utf-8", inCharacters, false, ""}, {"utf-8", inCharacters, false, "\r\n"}, {"utf-8", inCharacters, true, "\n"}} {
		file := p.idoc("PUMP-70451", "E", "Coolant pump", "EN")
		material := len(p.record("EDI_DC40  1000000000000000007", 524)) + len(p.record(p.pad("", 172)+"PCE", 1063))
		for end := range len(file) {
			atRecordsEnd := end >= material-len(p.lineEnd) && end <= material || end >= len(file)-len(p.lineEnd)
			if _, err := split(p.payload(file[:end])); !atRecordsEnd {
				require.Error(t, err, "%+v cut at %d", p, end)
			}
		}
		cut, _, _ := strings.Cut(file, "0451")
		_, err := split(p.payload(cut))
		assert.ErrorContains(t, err, "line 2 of the flat file: the file ends in column 72 of the record E2MARAM009, so it may be cut off")
		_, err = split(p.payload(strings.TrimSuffix(file, p.lineEnd)))
		assert.NoError(t, err, "a last record that is plainly whole needs no line end")
	}
}

func TestATestIDocIsRecordedAndChangesNothing(t *testing.T) {
	db := database(t)
	p := port{"utf-8", inCharacters, true, "\n"}
	flat := p.idoc("M", "E", "Pump", "EN")
	for productive, test := range map[string]string{
		message("DOCNUM=7", "MATNR=M MTART=ROH"): message("DOCNUM=7 TEST=X", "MATNR=M MTART=ROH"),
		flat:                                     strings.Replace(flat, "\n", "         X\n", 1),
	} {
		parts, err := split(processors.Payload{Data: []byte(test)})
		require.NoError(t, err)
		assert.Equal(t, "X", parts[0].Attributes["test"])
		record := &attempt.Record{Begin: func(context.Context) (attempt.Tx, error) { return db, nil }}
		require.NoError(t, processor.Process(ctx, attempt.Bind(&processors.Job{Payload: parts[0].Payload}, record)))
		_, result := record.Result()
		said, err := io.ReadAll(result)
		require.NoError(t, err)
		assert.Contains(t, string(said), "TEST flag")
		assert.Nil(t, find(t, db, "M"))

		others, err := split(processors.Payload{Data: []byte(productive)})
		require.NoError(t, err)
		assert.NotEqual(t, parts[0].Key, others[0].Key, "the real IDoc is no duplicate of its test")
	}
}

func TestSegmentsAreReadByTheirDefinitionsNamesToo(t *testing.T) {
	db := database(t)
	names := strings.NewReplacer("E1MARAM", "E2MARAM005", "E1MAKTM", "E2MAKTM", "E1MARCM", "E2MARCM004")
	apply(t, db, names.Replace(message("", "MATNR=M MTART=FERT", "SPRAS=E MAKTX=Pump")))
	m := find(t, db, "M")
	assert.Equal(t, []string{"FERT", "Pump"}, []string{m.Type, m.Description("")})

	for _, other := range []string{"E1MARAM1", "E3MARAM", "Z2MARAM005", "E2MARAMXYZ"} {
		_, err := split(processors.Payload{Data: []byte(strings.ReplaceAll(message("", "MATNR=M"), "E1MARAM", other))})
		assert.ErrorContains(t, err, "no E1MARAM segment")
	}
}
