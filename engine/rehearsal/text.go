package rehearsal

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxShownBytes bounds one content in a text. All of it is compared.
const maxShownBytes = 64 << 10

// texts describes both sides, a line for each thing. Where only the bytes for the receiver differ, the texts are just those bytes.
func (v *verdict) texts() (before, after string) {
	return v.text(&v.before, &v.after, v.lost), v.text(&v.after, &v.before, v.gained)
}

// text describes one side. Own is the follow-ups that the other side lacks.
func (v *verdict) text(e, other *effect, own []followUp) string {
	if e.failure != nil {
		return "fails: " + e.failure.Error()
	}
	if e.ignored {
		return "is ignored"
	}
	var lines []string
	compared := other.failure == nil && !other.ignored
	if compared && e.processor != other.processor {
		lines = append(lines, "processor: "+e.processor)
	}
	if compared && e.request.method != "" && !e.request.same(other.request) {
		lines = append(lines, "request: "+e.request.String())
	}
	if compared && e.name != "" && e.name != other.name {
		lines = append(lines, "file: "+e.name)
	}
	followUps := e.followUps
	if compared {
		followUps = nil
	}
	if len(v.lost)+len(v.gained) > 0 {
		followUps = slices.Concat(v.kept, own)
	}
	for i, f := range followUps {
		lines = append(lines, "follow-up: "+f.jobType+f.describe(i >= len(followUps)-len(own)))
	}
	switch {
	case e.sent != nil:
		lines = append(lines, shown(e.sent.Data))
	case other.sent != nil:
		lines = append(lines, "sends its payload as it came")
	case len(lines) == 0 && compared:
		lines = append(lines, "no follow-up")
	case len(lines) == 0:
		lines = append(lines, "goes through")
	}
	return strings.Join(lines, "\n")
}

// describe says what a follow-up gets, unless that is its parent's payload.
func (f followUp) describe(withBytes bool) string {
	switch {
	case !f.output || !withBytes:
		return ""
	case f.payload != nil:
		return ", which gets\n" + shown(f.payload.Data)
	case f.sha256 != "":
		return ", which gets the bytes with the SHA-256 " + f.sha256
	}
	return ", which gets the output"
}

func shown(data []byte) string {
	switch {
	case !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0:
		return fmt.Sprintf("[%d bytes that are no text, with the SHA-256 %s]", len(data), digest(data))
	case len(data) > maxShownBytes:
		start := strings.ToValidUTF8(string(data[:maxShownBytes]), "")
		return fmt.Sprintf("%s\n[cut: there are %d bytes, with the SHA-256 %s]", start, len(data), digest(data))
	}
	return string(data)
}
