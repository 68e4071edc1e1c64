package files

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/jobledger/jobledger/infra/files/internal/folder"
)

func TestNoBeginningOfADocumentPassesForTheWhole(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("<a>Łódź м</a>")
	require.NoError(t, err)
	for document, contentType := range map[string]string{
		`<?xml version="1.0"?><order><quantity>1000</quantity></order>`:               "application/xml",
		"\uFEFF\r\n<!-- </a> --><a x='/>' y=\"a>\"><a/><a>1</a><![CDATA[</a>]]></a >": "text/xml; charset=utf-8",
		`<!DOCTYPE a [<!ELEMENT a (ab)>]><a><ab></ab><?note </a> ?></a>`:              "application/soap+xml",
		"<s:a>M\xfcller & 1 < 2<b></s:a>":                                             "TEXT/XML",
		`<a b="c"/>`:                                                                  "application/xml",
		utf16:                                                                         "application/xml",
		utf16[2:]:                                                                     "application/xml; charset=utf-16le",
		`{"order": {"text": "}\"", "quantities": [1000, true]}}`:                      "application/json",
		"\uFEFF[\n  {},\n  []\n]":                                                     "application/ld+json",
	} {
		assert.Equal(t, finished, endingOf("a", contentType, []byte(document)), document)
		for n := range len(document) {
			assert.Contains(t, []ending{unfinished, malformed}, endingOf("a", contentType, []byte(document[:n])), "%q", document[:n])
		}
	}
}

func TestWhatAFileShowsOfItsEnd(t *testing.T) {
	for _, c := range []struct {
		name, contentType, content string
		want                       ending
	}{
		{"a", "text/csv", "<a/>", noEnd},
		{"a", "text/xml", "<a/>\r\n<!-- the end -->\r\n", finished},
		{"a", "text/xml", "", unfinished},
		{"a", "text/xml", "<a><b>1</b>", unfinished},
		{"a", "text/xml", "<a/><a>", unfinished},
		{"a", "text/xml", "<a/>\n<a/>", noEnd},
		{"a", "text/xml", "<a>\x00\x00\x00</a>", malformed},
		{"a", "text/xml", "4711;1000", malformed},
		{"a", "application/json", "100", noEnd},
		{"a", "application/json", "{}\n", oneLine},
		{"a", "application/json", "{\n}\n", finished},
		{"a", "application/json", "{}\n{}\n", noEnd},
		{"a", "application/json", "{}\n{", unfinished},
		{"a", "application/json", `{"a": 1,}`, malformed},
		{"a.JSONL", "application/json", "{}\n", noEnd},
	} {
		assert.Equal(t, c.want, endingOf(c.name, c.contentType, []byte(c.content)), "%q", c.content)
	}
}

func TestASignThatAFileIsNotWholeCountsForMoreThanAPromise(t *testing.T) {
	const open, closed = folder.OpenForWriting, folder.NoWriter
	for known, want := range map[evidence]verdict{
		{}:                                    unproven,
		{abandoned: true}:                     unproven,
		{writers: closed}:                     whole,
		{vouched: true}:                       whole,
		{announced: true}:                     whole,
		{announced: true, writers: open}:      awaitsWriter,
		{vouched: true, writers: open}:        awaitsWriter,
		{ending: finished, writers: open}:     whole,
		{ending: oneLine}:                     whole,
		{ending: oneLine, writers: open}:      awaitsWriter,
		{ending: unfinished, writers: closed}: awaitsEnd,
		{ending: unfinished, vouched: true}:   awaitsEnd,
		{ending: unfinished, announced: true}: broken,
		{ending: unfinished, abandoned: true}: broken,
		{ending: malformed}:                   awaitsEnd,
		{ending: malformed, abandoned: true}:  broken,
		{ending: malformed, writers: closed}:  whole,
	} {
		assert.Equal(t, want, known.verdict(), "%+v", known)
	}
}

func TestNamesGoByTheNumbersInThem(t *testing.T) {
	want := []string{"2", "10", "a", "a1b2", "a1b10", "a02", "a3", "a" + strings.Repeat("9", 30), "a1" + strings.Repeat("0", 30), "a_9.xml", "a_10.xml", "b"}
	got := slices.Clone(want)
	rand.Shuffle(len(got), func(i, j int) { got[i], got[j] = got[j], got[i] })
	slices.SortFunc(got, compareNaturally)
	assert.Equal(t, want, got)
}
