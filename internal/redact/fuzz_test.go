package redact

import (
	"encoding/json"
	"html"
	"net/url"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

func FuzzASecretIsMaskedHoweverItIsEscaped(f *testing.F) {
	f.Add(`p&ss "w/ö%rd\😀`, `100% \ &amp; `)
	f.Fuzz(func(t *testing.T, secret, before string) {
		printable := utf8.ValidString(secret) && !strings.ContainsFunc(secret, unicode.IsControl)
		if !printable || secret != strings.TrimSpace(secret) || strings.Contains(secret, "*") || utf8.RuneCountInString(secret) < ShortestSecret {
			return
		}
		quoted, err := json.Marshal(secret)
		require.NoError(t, err)
		for _, written := range []string{secret, url.QueryEscape(secret), html.EscapeString(secret), string(quoted[1 : len(quoted)-1])} {
			require.NotContains(t, NewMask(secret).Text(before+" "+written), written)
		}
	})
}
