package abbreviate

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const material = `<E1MARAM SEGMENT="1">`

func TestWhatIsStoredKeepsItsMeaning(t *testing.T) {
	const plain = material + "<MSGFN>009</MSGFN><MATNR>ä</MATNR><LVORM></LVORM>\n<ZZ>1</ZZ><MANDT>200</MANDT></E1MARAM>"
	const stored = "\x00\x6e\x07\x13\x00\x24009\x0eä\x13\x08\n<ZZ>1</ZZ>\x00\x01200\x07\x14"
	const storedWithWholeTags = "\x00\x6e" + material + "\x00\x24009\x0eä\x13\x08\n<ZZ>1</ZZ>\x00\x01200\x08</E1MARAM>"
	short, ok := Shorten([]byte(plain))
	require.True(t, ok)
	assert.Equal(t, stored, string(short))
	for _, form := range []string{stored, storedWithWholeTags} {
		restored, ok := Restore([]byte(form))
		require.True(t, ok)
		assert.Equal(t, plain, string(restored))
	}
	assert.Equal(t, "e35514b2249d00d2abd6366605e70773326bdae51cb1eb0cdd147b7bfc8ad23e",
		fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(tags, " ")))), "stored payloads depend on the tags and their order")
	assert.Equal(t, "9e7e035460efdbade9ca2f6ab5c1669c7efa905d11c507f01e72638d1e54b5f8",
		fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(names, " ")))), "stored payloads depend on the names and their order")
}

func TestEveryNameIsAbbreviated(t *testing.T) {
	for _, name := range names {
		plain := material + "<" + name + ">1</" + name + ">"
		short, _ := Shorten([]byte(plain))
		assert.LessOrEqual(t, len(short), sizeBytes+len(material)+4, name)
		checkRoundTrip(t, plain)
	}
}

func TestEveryTagIsAbbreviated(t *testing.T) {
	for _, tag := range tags {
		short, _ := Shorten([]byte(material + tag))
		assert.Len(t, short, sizeBytes+4, tag)
		checkRoundTrip(t, material+tag)
	}
}

func TestOtherPayloadsAreLeftAlone(t *testing.T) {
	for name, plain := range map[string]string{
		"no MATMAS":           "<MATNR>1</MATNR>",
		"a control character": material + "<MATNR>\x0e</MATNR>",
		"too long":            material + strings.Repeat(" ", 1<<16),
	} {
		_, ok := Shorten([]byte(plain))
		assert.False(t, ok, name)
	}
}

func TestADamagedShortFormIsRefused(t *testing.T) {
	for _, short := range []string{"", "\x00", "\x00\x02a", "\x00\x01ab", "\x00\x00\x01", "\x00\x09\x07\xff", "\x00\x09\x0e\x0e\x0e\x0e"} {
		_, ok := Restore([]byte(short))
		assert.False(t, ok, "%q", short)
	}
}

func checkRoundTrip(t *testing.T, plain string) {
	t.Helper()
	if short, ok := Shorten([]byte(plain)); ok {
		restored, ok := Restore(short)
		require.True(t, ok, "%q", plain)
		require.Equal(t, plain, string(restored))
	}
}

func TestAnyMixOfTagsComesBackExactly(t *testing.T) {
	pieces := []string{
		"<MATNR>", "</MATNR>", "<MATNR>1</MATNR>", "<ERSDA></ERSDA>", "<TABNAM>x</TABNAM>", "<TDLINE>></TDLINE>", "</MATNR >", "<MATNR/>",
		"<MATNR", "MATNR>", "</", "<", ">", "/", "<![CDATA[", "\r\n\t", "\x0b\x0c", "\xff", "ä", strings.Repeat("X", 30),
		material, "</E1MARAM>", "<E1MARAM", `<E1MARAM SEGMENT="2">`,
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var plain strings.Builder
		plain.WriteString(material)
		for range random.IntN(8) {
			plain.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkRoundTrip(t, plain.String())
	}
}

func FuzzRoundTrip(f *testing.F) {
	f.Add("<MSGFN>009</MSGFN><MATNR>1</MATNR>\n<MANDT></MANDT>")
	f.Fuzz(func(t *testing.T, text string) {
		checkRoundTrip(t, material+text)
		Restore([]byte(text)) // must not panic
	})
}
