package webhook

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const maxHeaderBytes = 64 << 10 // of all that are configured

var (
	headerName = regexp.MustCompile("^[0-9A-Za-z!#$%&'*+.^_`|~-]+$")
	reserved   = []string{"Idempotency-Key", "Content-Length", "Transfer-Encoding", "Connection", "Upgrade", "Te", "Trailer"}
)

// headersOf checks configured headers. No error shows a value.
func headersOf(configured map[string]string) (http.Header, error) {
	headers, size := http.Header{}, 0
	for _, written := range slices.Sorted(maps.Keys(configured)) {
		// A secret that was read from a file often ends in a newline.
		name, value := http.CanonicalHeaderKey(written), strings.TrimSpace(configured[written])
		size += len(name) + len(value)
		switch {
		case !headerName.MatchString(name):
			return nil, fmt.Errorf("%.40q is not the name of a header", written)
		case slices.Contains(reserved, name) || strings.HasPrefix(name, "Jobledger-"):
			return nil, fmt.Errorf("the header %s is set by Jobledger itself. Remove it", name)
		case headers[name] != nil:
			return nil, fmt.Errorf("the header %s is given twice", name)
		case strings.ContainsFunc(value, func(r rune) bool { return unicode.IsControl(r) && r != '\t' }):
			return nil, fmt.Errorf("the value of the header %s has a line break or another control character", name)
		case size > maxHeaderBytes:
			return nil, fmt.Errorf("the headers have more than the limit of %d bytes", maxHeaderBytes)
		}
		headers.Set(name, value)
	}
	return headers, nil
}
