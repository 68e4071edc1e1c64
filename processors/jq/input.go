package jq

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"github.com/jobledger/jobledger/internal/charset"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/matmas"
	"github.com/jobledger/jobledger/processors/xmlpath"
)

// Input is what expressions see of a job, running or recorded. Each part is decoded when
// it is first used, and then kept for further expressions. It is for one goroutine at a time.
type Input struct {
	Payload     processors.Payload
	ID          uuid.UUID
	Type, Queue string
	Attributes  map[string]string
	// Output returns what the processor has produced. It is called only if $output is used.
	Output func(context.Context) (processors.Payload, error)

	decoded map[lazy]any
	xml     *xmlpath.Document
}

// InputOf returns the input of a running job.
func InputOf(job *processors.Job) *Input {
	return &Input{Payload: job.Payload, ID: job.ID, Type: job.Type, Queue: job.Queue, Attributes: job.Attributes, Output: job.Output}
}

// lazy stands for a part of the input until an expression reads it.
type lazy int

const (
	lazyDocument lazy = iota
	lazyJob
	lazyOutput
)

func (in *Input) decode(ctx context.Context, part lazy) (value any, err error) {
	switch part {
	case lazyDocument:
		value, err = in.document()
	case lazyJob:
		value = in.job()
	case lazyOutput:
		value, err = in.output(ctx)
	}
	if err != nil {
		return nil, err
	}
	if in.decoded == nil {
		in.decoded = map[lazy]any{}
	}
	in.decoded[part] = value
	return value, nil
}

func (in *Input) job() map[string]any {
	attributes := make(map[string]any, len(in.Attributes))
	for name, value := range in.Attributes {
		attributes[name] = value
	}
	return map[string]any{"id": in.ID.String(), "type": in.Type, "queue": in.Queue, "attributes": attributes}
}

func (in *Input) document() (any, error) {
	const summary = "it uses . on a payload that cannot be read as JSON or as one IDoc"
	if err := checkInputSize("the payload", in.Payload); err != nil {
		return nil, err
	}
	if start := startOf(in.Payload); bytes.HasPrefix(start, []byte("<")) || isFlat(start) {
		document, err := matmas.DocumentReader().Document(in.Payload)
		if errors.Is(err, idoc.ErrNoIDoc) {
			return nil, fault(summary, `%v. Read other XML with xpath("//NAME")`, err)
		}
		if err != nil {
			return nil, fault(summary, "%v", err)
		}
		return document, nil
	}
	text, err := in.Payload.Text()
	if err != nil {
		return nil, fault(summary, "%v", err)
	}
	document, err := decodeJSON(text)
	if err != nil {
		return nil, fault(summary, "%v", err)
	}
	return document, nil
}

// output is null if it is empty, the document if it is JSON, and otherwise its text.
func (in *Input) output(ctx context.Context) (any, error) {
	const summary = "$output cannot be read"
	if in.Output == nil {
		return nil, fault(summary, "the job's output is not known")
	}
	output, err := in.Output(ctx)
	if err != nil {
		return nil, transientError{err} // it carries its own verdict
	}
	if err := checkInputSize("$output", output); err != nil {
		return nil, err
	}
	text, err := output.Text()
	if err != nil {
		return nil, fault(summary, "%v", err)
	}
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	isJSON := strings.Contains(strings.ToLower(output.ContentType), "json") || jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true))
	if !isJSON {
		return text, nil
	}
	value, err := decodeJSON(text)
	if err != nil {
		return nil, fault(summary, "%v", err)
	}
	return value, nil
}

func (in *Input) xmlDocument() (*xmlpath.Document, error) {
	const summary = "it uses xpath on a payload that cannot be read as XML"
	if in.xml != nil {
		return in.xml, nil
	}
	if err := checkInputSize("the payload", in.Payload); err != nil {
		return nil, err
	}
	if isFlat(startOf(in.Payload)) {
		return nil, fault(summary, "it is a flat IDoc. Use . to read it")
	}
	text, err := in.Payload.Text()
	if err != nil {
		return nil, fault(summary, "%v", err)
	}
	if in.xml, err = xmlpath.Parse(text); err != nil {
		return nil, fault(summary, "%v", err)
	}
	return in.xml, nil
}

// Check refuses a flat IDoc with a segment whose fields an expression could not see. It is for the moment of submission.
func Check(payload processors.Payload) error {
	if !isFlat(startOf(payload)) {
		return nil
	}
	return matmas.DocumentReader().CheckLayouts(payload)
}

// startOf returns enough of a payload's text to tell its format by.
func startOf(payload processors.Payload) []byte {
	const enough = 4 << 10
	start := payload.Data
	if len(start) > 0 && start[0] >= 0xEF { // as every byte order mark does
		start = charset.Head(start, enough)
	}
	return bytes.TrimSpace(start)
}

func isFlat(start []byte) bool { return bytes.HasPrefix(start, []byte("EDI_DC40")) }
