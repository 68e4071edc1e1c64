package httpapi

import (
	"cmp"
	"context"
	"maps"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc/soap"
)

type submitted struct {
	ID        uuid.UUID `json:"id"`
	Queue     string    `json:"queue"`
	Duplicate bool      `json:"duplicate"`
}

type receipt struct {
	Jobs     []submitted `json:"jobs"`
	Position string      `json:"position"`
}

func (s *server) submit(w http.ResponseWriter, r *http.Request) error {
	caller := auth.PrincipalOf(r.Context())
	submission, misaddressed := submissionOf(r)
	err := caller.RequireType(submission.Type)
	if err != nil {
		return err
	}
	b := s.newBody(r)
	defer b.Release()
	if err = readBody(b, w, r, s.MaxPayload, "max_payload"); err != nil && len(b.Data) == 0 {
		return err
	}
	envelope := soap.Detect(r.Header, b.Data)
	var made intake.Receipt
	if err == nil {
		ctx, cancel := context.WithTimeout(r.Context(), s.Timeout+time.Duration(len(b.Data)>>20)*time.Second)
		defer cancel()
		submission.Payload = processors.Payload{ContentType: r.Header.Get("Content-Type"), Data: b.Data}
		request, submissions := domain.Request{Actor: caller.Name}, []intake.Submission{submission}
		if misaddressed != nil {
			err = s.Intake.Keep(ctx, request, "http", submissions, misaddressed)
		} else {
			made, err = s.Intake.Receive(ctx, request, "http", submissions)
		}
	}
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(2 * idleTime))
	if err != nil {
		s.answerError(w, r, envelope, err)
		return nil
	}
	answer, ids := receipt{Position: strconv.FormatUint(uint64(made.Position), 10)}, make([]uuid.UUID, len(made.Jobs))
	for i, job := range made.Jobs {
		answer.Jobs = append(answer.Jobs, submitted{job.ID, job.Queue, job.Duplicate})
		ids[i] = job.ID
	}
	if envelope != nil {
		envelope.Reply(w, made.Jobs[0].Acknowledger, ids)
	} else {
		writeJSON(w, http.StatusOK, "application/json", answer)
	}
	return nil
}

// submissionOf reads all of a submission but its payload. With an error, it returns what it could read.
func submissionOf(r *http.Request) (s intake.Submission, _ error) {
	s.Type = r.PathValue("type")
	s.Queues = r.URL.Query()["queue"]
	s.Key = r.Header.Get("Idempotency-Key")
	// The name only helps to find the job, so a header that cannot be read refuses no message.
	if _, disposition, err := mime.ParseMediaType(r.Header.Get("Content-Disposition")); err == nil {
		s.Source = disposition["filename"]
	}
	_, unknown := queryOf(r, "queue", "depends_on", "run_at", "priority")
	if err := readParameters(&s, r.URL.Query(), unknown); err != nil {
		return s, err
	}
	if keys := r.Header.Values("Idempotency-Key"); len(keys) > 1 || len(keys) == 1 && s.Key == "" {
		return s, refuse(http.StatusBadRequest, "the header Idempotency-Key is empty or repeated; give one key or none")
	}
	return s, nil
}

// readParameters reads all that it can, and returns the first error. Parameters that bear on the job's order
// are noted as malformed, so that the refused message is not submitted later as if they had never been given.
func readParameters(s *intake.Submission, query url.Values, unknown error) (first error) {
	malformed := func(name string, err error) {
		s.Malformed = append(s.Malformed, name)
		first = cmp.Or(first, err)
	}
	if unknown != nil {
		malformed(refused.Unknown, unknown)
	}
	for _, text := range query["depends_on"] {
		id, err := uuid.Parse(strings.TrimSpace(text))
		if err != nil {
			malformed(refused.DependsOn, refuse(http.StatusBadRequest, "depends_on is %.60q; it must be a job's id. Repeat the parameter for several", text))
			break
		}
		s.DependsOn = append(s.DependsOn, id)
	}
	if times := query["run_at"]; len(times) > 0 {
		at, err := parseTime(times[0])
		if err == nil && len(times) == 1 {
			s.RunAt = at
		} else {
			malformed(refused.RunAt, refuse(http.StatusBadRequest, "run_at is %.60q; it must be one time with its zone, such as 2030-01-31T08:00:00Z", strings.Join(times, ", ")))
		}
	}
	if texts := query["priority"]; len(texts) > 0 {
		var err error
		if s.Priority, err = domain.ParsePriority(strings.Join(texts, ", ")); err != nil {
			malformed(refused.Priority, refuse(http.StatusBadRequest, "%v", err))
		}
	}
	return first
}

// parseTime reads RFC 3339. In a URL, the + of a zone turns into a space unless the sender escapes it.
func parseTime(text string) (time.Time, error) {
	const zone = len("+01:00")
	if at := len(text) - zone; at > 0 && text[at] == ' ' {
		text = text[:at] + "+" + text[at+1:]
	}
	return time.Parse(time.RFC3339Nano, text)
}

// queryOf refuses unknown parameters, since a misspelt queue would silently lose a job its order.
func queryOf(r *http.Request, known ...string) (url.Values, error) {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, refuse(http.StatusBadRequest, "the URL's parameters cannot be read: %v", err)
	}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if !slices.Contains(known, name) && !addedBySAP(name) {
			return nil, refuse(http.StatusBadRequest, "there is no parameter %.60q here. The parameters are %q", name, known)
		}
	}
	return query, nil
}

var sapParameters = []string{"namespace", "interface", "service", "party", "agency", "scheme", "qos", "msgguid", "queueid", "messageid"}

// addedBySAP reports whether SAP's ports and adapters put a parameter into URLs by themselves.
func addedBySAP(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, "sap-") || slices.Contains(sapParameters, name)
}
