package charset

import (
	"bytes"
	"encoding/json"
	"io"
	"path"
	"strings"
)

// SniffBytes is how much of a file MediaType looks at.
const SniffBytes = 1 << 20

var mediaTypes = map[string]string{".xml": "application/xml", ".json": "application/json", ".txt": "text/plain", ".csv": "text/csv"}

// MediaType returns a file's content type, by its name or else by its start.
// It names no charset, which only the file or its sender can know.
func MediaType(name string, data []byte) string {
	if known, ok := mediaTypes[strings.ToLower(path.Ext(name))]; ok {
		return known
	}
	start := bytes.TrimSpace(Head(data, SniffBytes))
	switch {
	case bytes.HasPrefix(start, []byte("<?xml")):
		return "application/xml"
	case json.Valid(start) && (start[0] == '{' || start[0] == '['):
		return "application/json"
	}
	return "application/octet-stream"
}

// Subtype returns the format that a content type names, in lower case: xml for text/xml, and also for application/soap+xml.
func Subtype(contentType string) string {
	mediaType, _, _ := strings.Cut(strings.ToLower(contentType), ";")
	return strings.TrimSpace(mediaType[strings.LastIndexAny(mediaType, "/+")+1:])
}

// Head returns the first bytes of data as NewReader reads them, which is enough to recognise a format by.
func Head(data []byte, size int) []byte {
	head, _ := io.ReadAll(NewReader(bytes.NewReader(data[:min(len(data), size)]))) // neither reader fails
	return head
}
