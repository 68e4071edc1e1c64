package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/jobledger/jobledger/internal/charset"
	"github.com/jobledger/jobledger/internal/tracing"
	"github.com/jobledger/jobledger/processors"
)

// request is the line that gives a worker its job.
type request struct {
	ID            string  `json:"id"`
	Type          string  `json:"type"`
	Queue         string  `json:"queue"`
	Attempt       int     `json:"attempt"`
	Fence         uint64  `json:"fence,string"` // JavaScript's numbers have only 53 bits
	ContentType   string  `json:"contentType"`
	TraceParent   string  `json:"traceparent,omitzero"`
	TraceState    string  `json:"tracestate,omitzero"`
	Payload       *string `json:"payload,omitzero"`
	PayloadBase64 []byte  `json:"payloadBase64,omitzero"`
}

func requestLine(ctx context.Context, job *processors.Job, payload processors.Payload) ([]byte, error) {
	r := request{ID: job.ID.String(), Type: job.Type, Queue: job.Queue, Attempt: job.Attempt, Fence: job.Fence, ContentType: payload.ContentType}
	if trace := tracing.Of(ctx); trace != nil {
		r.TraceParent, r.TraceState = trace.Parent, trace.State
	}
	if utf8.Valid(payload.Data) {
		r.Payload = new(string(payload.Data))
	} else {
		r.PayloadBase64 = payload.Data
	}
	// Some languages' readers take U+2028 and U+2029 for the end of a line.
	line, err := json.Marshal(r, jsontext.EscapeForJS(true))
	return append(line, '\n'), err
}

type outcome string

const (
	succeeded   outcome = "succeeded"
	failed      outcome = "failed"
	permanent   outcome = "permanent"
	unavailable outcome = "unavailable"
)

// answer is the line with which a worker ends its job.
type answer struct {
	ID        string         `json:"id"`
	Outcome   outcome        `json:"outcome"`
	Error     string         `json:"error"`
	Result    jsontext.Value `json:"result"`
	FollowUps []followUp     `json:"followUps"`
}

type followUp struct {
	Type          string   `json:"type"`
	Payload       string   `json:"payload"`
	PayloadBase64 []byte   `json:"payloadBase64"`
	ContentType   string   `json:"contentType"`
	Queues        []string `json:"queues"`
}

// parseAnswer refuses unknown keys, since a misspelled followUps would otherwise lose jobs in silence.
func parseAnswer(line []byte, job *processors.Job) (a answer, _ error) {
	if err := json.Unmarshal(line, &a, json.RejectUnknownMembers(true)); err != nil {
		return a, unreadable(err)
	}
	if a.ID != job.ID.String() {
		return a, errors.New("its id is not the job's")
	}
	switch a.Outcome {
	case succeeded, failed, permanent, unavailable:
	default:
		return a, errors.New("its outcome is none of succeeded, failed, permanent and unavailable")
	}
	for _, next := range a.FollowUps {
		if next.Payload != "" && len(next.PayloadBase64) > 0 {
			return a, errors.New("a follow-up has both payload and payloadBase64")
		}
	}
	return a, nil
}

// unreadable words an error of decoding without the names of Go's types.
func unreadable(err error) error {
	wrong, isJSON := errors.AsType[*json.SemanticError](err)
	switch {
	case !isJSON || wrong.JSONPointer == "":
		return errors.New("it is not one JSON object in UTF-8. Anything else belongs on standard error")
	case errors.Is(err, json.ErrUnknownName):
		return fmt.Errorf("the key %.80q is not known", wrong.JSONPointer)
	}
	return fmt.Errorf("the value at %.80q is of the wrong kind", wrong.JSONPointer)
}

// apply ends a job as its worker has answered.
func (a answer) apply(ctx context.Context, job *processors.Job) error {
	if a.Outcome != succeeded {
		return a.failure(job.Type)
	}
	if len(a.Result) > 0 && a.Result.Kind() != 'n' {
		job.SetResult("application/json", a.Result)
	}
	for _, next := range a.FollowUps {
		data := slices.Concat(next.PayloadBase64, []byte(next.Payload)) // one of them is empty
		payload := processors.Payload{ContentType: next.ContentType, Data: data}
		if payload.ContentType == "" {
			payload.ContentType = charset.MediaType("", data)
		}
		if err := job.FollowUp(ctx, processors.FollowUp{Type: next.Type, Payload: payload, Queues: next.Queues}); err != nil {
			return err
		}
	}
	return nil
}

func (a answer) failure(jobType string) error {
	summary := fmt.Sprintf("the worker of %s answered %q", jobType, a.Outcome)
	err := processors.WithSummary(errors.New(cmp.Or(a.Error, summary)), summary)
	switch a.Outcome {
	case permanent:
		return processors.Permanent(err)
	case unavailable:
		return processors.Unavailable(err, 0)
	}
	return err
}
