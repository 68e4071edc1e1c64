package idoc_test

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
)

var reader = idoc.Reader{Segment: "E1ITEM", Layouts: map[string]idoc.Layout{
	"E1ITEM": {"NAME": {64, 73}, "UNIT": {74, 76}},
	"E1NOTE": {"TEXT": {64, 83}},
}}

const packet = `<?xml version="1.0" encoding="UTF-8"?>
<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/" xmlns:n="urn:items">
<s:Header><IDOC/></s:Header>
<s:Body><n:ITEMS01>
<n:IDOC BEGIN="1">
  <EDI_DC40><MANDT>200</MANDT><DOCNUM>0000000000000041</DOCNUM><SNDPRN>PLANT7</SNDPRN></EDI_DC40>
  <E1ITEM><E1NOTE><NAME>inner</NAME><TEXT>größer</TEXT></E1NOTE><NAME> Düse </NAME><UNIT>PCE</UNIT></E1ITEM>
  <E1ITEM><NAME>Rohr</NAME><UNIT>MTR</UNIT></E1ITEM>
  <E1NOTE><TEXT>beside</TEXT></E1NOTE>
</n:IDOC>
<n:IDOC BEGIN="1">
  <EDI_DC40><MANDT>200</MANDT><DOCNUM>0000000000000042</DOCNUM><SNDPRN>PLANT7</SNDPRN></EDI_DC40>
  <E1ITEM><NAME>Öl</NAME><UNIT>LTR</UNIT></E1ITEM>
</n:IDOC>
</n:ITEMS01></s:Body></s:Envelope>`

var want = []string{"41 PLANT7 Düse PCE [größer]", "41 PLANT7 Rohr MTR [beside]", "42 PLANT7 Öl LTR []"}

// flat is the packet as a flat file.
func flat(lineEnd string, trim bool) string {
	control := func(number int) string {
		return fmt.Sprintf("%-524s", fmt.Sprintf("EDI_DC40_U200%016d%133sPLANT7", number, ""))
	}
	record := func(name string, idoc, number, parent int, data string) string {
		return fmt.Sprintf("%-30s200%016d%06d%06d02%-1000s", name, idoc, number, parent, data)
	}
	records := []string{
		control(41), record("E2ITEM003", 41, 1, 0, "Düse      PCE"), record("E2NOTE", 41, 2, 1, "größer"),
		record("/ABC/E1ITEM000000", 41, 3, 1, "custom"), record("E1ITEM", 41, 4, 0, "Rohr      MTR"), record("E2NOTE001", 41, 5, 0, "beside"),
		control(42), record("E2ITEM003", 42, 1, 0, "Öl        LTR"),
	}
	for i := range records {
		if trim {
			records[i] = strings.TrimRight(records[i], " ")
		}
	}
	return strings.Join(records, lineEnd) + lineEnd
}

func payload(text string) processors.Payload { return processors.Payload{Data: []byte(text)} }

func summary(m idoc.Message) string {
	var notes []string
	for _, note := range m.Segments("E1NOTE") {
		notes = append(notes, note.Field("TEXT"))
	}
	return fmt.Sprintf("%s %s %s %s %v", strings.TrimLeft(m.Control().Field("DOCNUM"), "0"), m.Control().Field("SNDPRN"),
		m.Segment.Field("NAME"), m.Segment.Field("UNIT"), notes)
}

// readBack checks that each part is its message by itself.
func readBack(t *testing.T, messages []idoc.Message) (summaries []string) {
	t.Helper()
	for _, m := range messages {
		again, err := reader.Read(m.Part("").Payload)
		require.NoError(t, err)
		require.Len(t, again, 1)
		require.Equal(t, summary(m), summary(again[0]))
		summaries = append(summaries, summary(m))
	}
	return summaries
}

func TestEveryFormOfAPacketGivesTheSameMessages(t *testing.T) {
	wide := func(text string, order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, err := unicode.UTF16(order, mark).NewEncoder().String(text)
		require.NoError(t, err)
		return text
	}
	latin1 := strings.NewReplacer("UTF-8", "ISO-8859-1", "ü", "\xfc", "ö", "\xf6", "ß", "\xdf", "Ö", "\xd6").Replace
	contentTypes := map[string]string{"flat in Latin-1": "text/plain; charset=latin1"}
	for name, text := range map[string]string{
		"XML":                    packet,
		"BOM, blank lines, CRLF": "\uFEFF\r\n" + strings.ReplaceAll(packet, "\n", "\r\n\r\n"),
		"Latin-1":                latin1(packet),
		"UTF-16 with a mark":     wide(packet, unicode.LittleEndian, unicode.UseBOM),
		"UTF-16, big end first":  wide(packet, unicode.BigEndian, unicode.UseBOM),
		"old control record":     strings.ReplaceAll(packet, "EDI_DC40", "EDI_DC"),
		"flat":                   flat("\n", false),
		"flat, trimmed, CRLF":    flat("\r\n\r\n", true) + "\x1a",
		"flat without line ends": flat("", false),
		"flat in Latin-1":        latin1(flat("", false)),
		"flat in UTF-16":         wide(flat("\r\n", true), unicode.LittleEndian, unicode.UseBOM),
	} {
		t.Run(name, func(t *testing.T) {
			messages, err := reader.Read(processors.Payload{ContentType: contentTypes[name], Data: []byte(text)})
			require.NoError(t, err)
			assert.Equal(t, want, readBack(t, messages))
			assert.Len(t, messages[0].Segment.Segments("E1NOTE"), 1)
			assert.Empty(t, messages[1].Segment.Segments("E1NOTE"))
		})
	}
}

func TestAPartKeepsItsNamespacesAndALoneMessageItsBytes(t *testing.T) {
	messages, err := reader.Read(payload(packet))
	require.NoError(t, err)
	part := messages[2].Part("q")
	var root struct{ XMLName xml.Name }
	require.NoError(t, xml.Unmarshal(part.Payload.Data, &root))
	assert.Equal(t, xml.Name{Space: "urn:items", Local: "ITEMS01"}, root.XMLName)
	assert.Equal(t, map[string]string{"idoc": "0000000000000042", "sender": "PLANT7"}, part.Attributes)

	lone := payload("\uFEFF" + string(part.Payload.Data) + "\r\n")
	messages, err = reader.Read(lone)
	require.NoError(t, err)
	assert.Equal(t, lone, messages[0].Part("q").Payload)
	assert.Equal(t, part.Key, messages[0].Part("q").Key, "an IDoc resent outside its packet is a duplicate")
}

func TestOnlyTheSameSenderNumberAndDataMakeADuplicate(t *testing.T) {
	key := func(text string, i int) string {
		messages, err := reader.Read(payload(text))
		require.NoError(t, err)
		return messages[i].Part("").Key
	}
	original := key(packet, 0)
	assert.Equal(t, original, key(strings.NewReplacer("\n", "\r\n ", "<MANDT>", "<CRETIM>1</CRETIM><MANDT>").Replace(packet), 0))
	assert.Equal(t, key(flat("", false), 0), key(flat("\n", true), 0))
	assert.NotEqual(t, original, key(packet, 1))
	for old, changed := range map[string]string{"PLANT7": "PLANT8", ">200<": ">300<", "41<": "43<", "inner": "other"} {
		assert.NotEqual(t, original, key(strings.Replace(packet, old, changed, 1), 0), changed)
	}
	assert.NotEqual(t, key(flat("\n", true), 0), key(strings.Replace(flat("\n", true), "custom", "change", 1), 0))
	assert.Empty(t, key(strings.ReplaceAll(packet, "DOCNUM", "OTHER"), 0))
}

func TestBadInputIsRefusedWithCauseAndPlace(t *testing.T) {
	file := flat("\n", true)
	for _, c := range [][2]string{
		{" \r\n", "the payload is empty"},
		{`{"a":1}`, "an IDoc begins with <"},
		{"<html/>", "<html> has no IDOC element"},
		{packet[:300], "malformed XML at line 7, column 11: the document ends before"},
		{"<ORDERS05>\n<IDOC><E1EDK01/></IDOC></ORDERS05>", "the IDoc is of type ORDERS05 with no E1ITEM segment, which this job type needs (line 2, column 1)"},
		{file + "Page 1 of 2", `line 9 of the flat file: "Page 1 of 2" is no record`},
		{file[:len(file)-30], "line 8 of the flat file: the record E2ITEM003 ends before column 63"},
		{strings.Replace(file, "U2000000000000000042", "U2000000000000000043", 1), "line 8 of the flat file: the record E2ITEM003 has the IDoc number"},
		{"<IDOC>" + strings.Repeat("<E1ITEM/>", 100_001) + "</IDOC>", "limit of 100000"},
		{"<IDOC><A>" + strings.Repeat("x", 1<<20) + "</A>" + strings.Repeat("<E1ITEM/>", 300) + "</IDOC>", "limit of 96 MiB"},
	} {
		_, err := reader.Read(payload(c[0]))
		assert.ErrorContains(t, err, c[1])
	}
}

func TestOnlyAllDigitNumbersLoseTheirZeros(t *testing.T) {
	for number, want := range map[string]string{"000000000000008150": "8150", " 0815-A ": "0815-A", "00 1": "00 1", "000": "0", "/": "next", " ": "next"} {
		assert.Equal(t, want, idoc.MaterialNumber(number, "next"))
	}
}

func FuzzEachPartIsItsMessageByItself(f *testing.F) {
	f.Add([]byte(packet))
	f.Add([]byte(flat("\n", true)))
	f.Add([]byte("<IDOC><E1NOTE/><E1ITEM/><E1ITEM/><EDI_DC40><DOCNUM>1</DOCNUM></EDI_DC40></IDOC>"))
	f.Fuzz(func(t *testing.T, data []byte) {
		if messages, err := reader.Read(processors.Payload{Data: data}); err == nil {
			require.NotEmpty(t, readBack(t, messages))
		}
	})
}
