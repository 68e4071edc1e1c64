package xmlpath

import (
	"strings"
	"testing"

	"github.com/antchfx/xmlquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// An XPath names queues, so a value that differed would let a message overtake an earlier one.
func TestAnXPathFindsWhatItWouldInTheLibrarysOwnReading(t *testing.T) {
	paths := []string{
		"/*", "/*/*[1]", "/*/*[last()]", "//b", "//p:b", "//b/text()", "//b/text()[2]", "//@id", "//@p:id", "//@xml:lang", "//comment()",
		"count(//*)", "count(//@*)", "count(//node())", "count(//text())", "name(/*/*[1])", "name(//@*[1])", "local-name(/*)",
		"namespace-uri(//b)", "namespace-uri(//@id)", "//b/following-sibling::*", "//c/preceding-sibling::node()[1]", "//c/..",
	}
	for _, document := range []string{
		`<a id="1 &amp; 2"><b>x &lt; &#228;</b><c/></a>`,
		"<a>\r\n <b id='l\r\nm'>one\r\ntwo</b>\r\n <c>3</c>\r\n</a>",
		`<a>before<b>x<!-- note -->y<c>z</c></b>after<c/></a>`,
		`<a><b><![CDATA[<x>]]></b><b>p<![CDATA[q]]>r</b></a>`,
		`<a><?print wide?><b>1</b><c>2</c></a>`,
		`<p:a xmlns:p="urn:p" xml:lang="de"><p:b p:id="7">1</p:b><c>2</c></p:a>`,
		`<a xmlns="urn:a"><x xmlns="urn:x"><c/></x><b id="1" q:other="2">1</b></a>`,
		`<a xmlns:p="urn:1"><x xmlns:p="urn:2"><c/></x><p:b>1</p:b></a>`,
	} {
		ours, err := Parse(`<?xml version="1.0"?><!-- outside -->` + document)
		require.NoError(t, err, document)
		root, err := xmlquery.Parse(strings.NewReader(document))
		require.NoError(t, err, document)
		number(root, 0)
		theirs := Document{root: root, limits: ours.limits}
		for _, path := range paths {
			want, wantErr := theirs.First(path, UsesPrefixes(path))
			got, err := ours.First(path, UsesPrefixes(path))
			assert.Equal(t, wantErr, err, "%s in %s", path, document)
			assert.Equal(t, want, got, "%s in %s", path, document)
		}
	}
	_, err := Parse(`<a><p:b/></a>`)
	assert.ErrorContains(t, err, "line 1, column 4: the prefix of <p:b> is not declared")
}

// number gives nodes their places in document order, and returns the next.
func number(node *xmlquery.Node, next int) int {
	node.LineNumber = next
	next++
	for child := node.FirstChild; child != nil; child = child.NextSibling {
		next = number(child, next)
	}
	return next
}

func TestAnXPathHasTheValueThatTheStandardGivesIt(t *testing.T) {
	document, err := Parse(`<a><c k="1" l="1"><n>4</n><b>p</b><b>q</b><s>+</s></c><c k="2"><n>1</n><b>r</b><s>-</s></c></a>`)
	require.NoError(t, err)
	for path, want := range map[string]string{
		`concat(a/c[@k = 2]/n, a/c/s)`:        "1+",
		`//c[concat(b[. = 'q'], s) = 'q+']/n`: "4",
		`//c[b[. = 'q'] != s]/n`:              "4",
		`//c['r' = b]/n`:                      "1",
		`//c[not(count(b) - 1)]/n`:            "1",
		`contains(a/c[@k = 1]/n, a/c/n)`:      "true",
		`count(//c/@* | //@k)`:                "3",
		`count(//b/..)`:                       "2",
	} {
		got, err := document.All(path)
		require.NoError(t, err, path)
		assert.Equal(t, []string{want}, got, path)
	}
}

func TestManySiblingsTakeFewStepsEach(t *testing.T) {
	const siblings = 5000
	document, err := Parse("<a>" + strings.Repeat("<b k='1'>x</b>", siblings) + "</a>")
	require.NoError(t, err)
	document.limits.steps = 100 * siblings
	for _, path := range []string{"//b", "//b/@k/..", "//text()"} {
		got, err := document.All(path)
		require.NoError(t, err, path)
		assert.Len(t, got, siblings, path)
	}
}

func TestAllMatchesComeOnceAndInDocumentOrder(t *testing.T) {
	document, err := Parse(`<a xmlns:p="urn:p"><s n="x" m="y"><b>1</b><s><p:c>2</p:c><b>3</b></s></s><b>1</b></a>`)
	require.NoError(t, err)
	for path, want := range map[string][]string{
		"//b": {"1", "3", "1"}, "//c | //b": {"1", "2", "3", "1"}, "//s//b": {"1", "3"}, "//p:c": {"2"},
		"//s/@*": {"x", "y"}, "//s/s/*/..": {"23"}, "count(//b)": {"3"}, "//none": {},
	} {
		got, err := document.All(path)
		require.NoError(t, err, path)
		assert.Equal(t, want, got, path)
	}
}
