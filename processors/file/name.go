package file

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jobledger/jobledger/internal/charset"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/template"
)

const (
	maxNameBytes = 255 // of most file systems
	// forbidden is what Windows or Unix allows in no name. The rules of both apply everywhere, since a server may be either.
	forbidden = `/\:*?"<>|`
	// badStart would hide a file, or make its name an option of a command. Windows drops badEnd.
	badStart = ".~- "
	badEnd   = ". "
)

// device is the names that Windows takes for something other than a file.
var device = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)`)

// Namer returns the name of a job's file.
type Namer func(job *processors.Job, contents processors.Payload) (string, error)

// NewNamer reads a template as [Options.Name] does.
func NewNamer(text string) (Namer, error) {
	if text == "" {
		return defaultName, nil
	}
	t, err := template.Parse(text)
	if err != nil {
		return nil, err
	}
	if err := checkLiterals(text, strings.Join(t.Texts(), "")); err != nil {
		return nil, err
	}
	return func(job *processors.Job, _ processors.Payload) (string, error) { return expand(t, job) }, nil
}

// checkLiterals checks a template, whose text outside the braces is fixed.
func checkLiterals(text, fixed string) error {
	for _, r := range fixed {
		if !allowed(r) {
			return fmt.Errorf("a file's name cannot have %q. It names a file in the folder of url, and has none of %s", r, forbidden)
		}
	}
	switch {
	case strings.ContainsAny(text[:1], badStart):
		return fmt.Errorf("a file's name cannot begin with %q, which readers take for a hidden file or an option", text[:1])
	case strings.ContainsAny(text[len(text)-1:], badEnd):
		return errors.New("a file's name cannot end with a dot or a space")
	case len(fixed) > maxNameBytes:
		return fmt.Errorf("it has %d bytes; the limit of a file's name is %d", len(fixed), maxNameBytes)
	}
	return nil
}

func allowed(r rune) bool {
	return unicode.IsPrint(r) && r != utf8.RuneError && !strings.ContainsRune(forbidden, r)
}

// expand writes what a name cannot hold as %XX. Since it does so with % too, two values never give one name.
func expand(t *template.Template, job *processors.Job) (string, error) {
	name, err := t.Expand(job, escape)
	if err != nil {
		return "", err
	}
	if last := len(name) - 1; strings.ContainsAny(name[last:], badEnd) {
		name = name[:last] + percent(name[last:])
	}
	if strings.ContainsAny(name[:1], badStart) || device.MatchString(name) {
		name = percent(name[:1]) + name[1:]
	}
	if len(name) > maxNameBytes {
		err := fmt.Errorf("the file's name would have %d bytes, and the limit is %d. Make it of shorter values, such as {id}", len(name), maxNameBytes)
		return "", processors.Permanent(redact.Own(err))
	}
	return name, nil
}

func escape(value string) string {
	var out strings.Builder
	for value != "" {
		r, size := utf8.DecodeRuneInString(value)
		if allowed(r) && r != '%' {
			out.WriteString(value[:size])
		} else {
			out.WriteString(percent(value[:size]))
		}
		value = value[size:]
	}
	return out.String()
}

func percent(text string) (encoded string) {
	for _, b := range []byte(text) {
		encoded += fmt.Sprintf("%%%02X", b)
	}
	return encoded
}

// defaultName has the id too, since several installations may write to one folder.
func defaultName(job *processors.Job, contents processors.Payload) (string, error) {
	extension := extensionOf(contents.ContentType)
	if extension == "" {
		extension = extensionOf(charset.MediaType("", contents.Data))
	}
	return fmt.Sprintf("%020d-%s%s", job.Position, job.ID, cmp.Or(extension, ".bin")), nil
}

// extensions goes by subtype. The system's own table is not asked, since every node must give the same name.
var extensions = map[string]string{"xml": ".xml", "json": ".json", "csv": ".csv", "plain": ".txt", "pdf": ".pdf", "zip": ".zip"}

func extensionOf(contentType string) string { return extensions[charset.Subtype(contentType)] }
