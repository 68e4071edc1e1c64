package httpapi

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/internal/auth"
)

const (
	idleTime = 30 * time.Second // between two pieces of a body, in either direction
	bodyTime = 15 * time.Minute
	// queryBytes is the most that a GraphQL request has beside its payloads.
	queryBytes = 2 << 20
)

// newBody returns an empty body for a request's caller. Like a submission, it waits a further second for each MiB.
func (s *server) newBody(r *http.Request) *intake.Body {
	size := min(max(r.ContentLength, 0), s.MaxPayload)
	return s.Intake.Memory().Body(auth.PrincipalOf(r.Context()), s.Timeout+time.Duration(size>>20)*time.Second)
}

// readBody takes in at most limit bytes, counted after decompression. After an error, the body holds their start.
func readBody(b *intake.Body, w http.ResponseWriter, r *http.Request, limit int64, limitName string) error {
	control := http.NewResponseController(w)
	var source io.Reader = &deadlineReader{source: r.Body, control: control, length: r.ContentLength}
	length := r.ContentLength
	switch encoding := strings.ToLower(strings.Join(r.Header.Values("Content-Encoding"), ",")); encoding {
	case "", "identity":
	case "gzip", "x-gzip":
		// An endless run of empty blocks would otherwise never reach the limit.
		unzipped, err := gzip.NewReader(http.MaxBytesReader(nil, io.NopCloser(source), 2*limit+1<<10))
		if err != nil {
			return refuse(http.StatusBadRequest, "Content-Encoding is gzip, but the body is not: %v", err)
		}
		source, length = unzipped, -1
	default:
		w.Header().Set("Accept-Encoding", "gzip")
		return refuse(http.StatusUnsupportedMediaType, "the Content-Encoding %.40q is not supported. Use gzip or none", encoding)
	}
	err := b.Read(r.Context(), source, length, limit)
	_, overlong := errors.AsType[*http.MaxBytesError](err)
	switch {
	case err == nil:
		_ = control.SetReadDeadline(time.Time{})
		return nil
	case overlong || errors.Is(err, intake.ErrTooLong):
		return refuse(http.StatusRequestEntityTooLarge, "the body is over the limit of %d bytes (%s)", limit, limitName)
	case errors.Is(err, intake.ErrNoRoom):
		_ = control.SetReadDeadline(time.Now().Add(idleTime)) // the wait may have used the last one up
		return refuse(http.StatusServiceUnavailable, "%v", err)
	case errors.Is(err, os.ErrDeadlineExceeded):
		return refuse(http.StatusRequestTimeout, "the body stalled for %v, or came too slowly to be whole within %v", idleTime, bodyTime)
	}
	return refuse(http.StatusBadRequest, "the body breaks off after %d bytes: %v", len(b.Data), err)
}

// deadlineReader gives up on a body that stalls. It also gives up on one that falls behind the pace at which
// its announced length would arrive in time, so that a trickle cannot keep the room for a large body.
type deadlineReader struct {
	source       io.Reader
	control      *http.ResponseController
	length, read int64 // length is not positive if it is unknown
	began        time.Time
}

func (d *deadlineReader) Read(buffer []byte) (int, error) {
	now := time.Now()
	if d.began.IsZero() {
		d.began = now
	}
	allowed := bodyTime
	if d.length > 0 {
		allowed = idleTime + time.Duration(float64(bodyTime)*float64(d.read)/float64(d.length))
	}
	_ = d.control.SetReadDeadline(now.Add(min(idleTime, allowed-now.Sub(d.began))))
	n, err := d.source.Read(buffer)
	d.read += int64(n)
	return n, err
}

// heldBody gives its room back when it is closed, which a subscription does long before it ends.
type heldBody struct {
	*bytes.Reader
	body *intake.Body
}

func (h heldBody) Close() error {
	h.Reset(nil)
	h.body.Release()
	return nil
}

// graphql holds a query's body under the same bounds as a submission's.
func (s *server) graphql(w http.ResponseWriter, r *http.Request) error {
	if r.Method == http.MethodPost {
		b := s.newBody(r)
		defer b.Release()
		if err := s.readQuery(b, w, r); err != nil {
			s.answerGraphQLError(w, r, err)
			return nil
		}
		r.Body = heldBody{bytes.NewReader(b.Data), b}
	}
	s.GraphQL.ServeHTTP(w, r)
	return nil
}

func (s *server) readQuery(b *intake.Body, w http.ResponseWriter, r *http.Request) error {
	if !intake.MaySendPayloads(auth.PrincipalOf(r.Context())) {
		return readBody(b, w, r, queryBytes, "for a role that sends no payloads")
	}
	if err := readBody(b, w, r, s.MaxPayload/3*4+queryBytes, "max_payload in base64, and 2 MiB"); err != nil {
		return err
	}
	if err := b.Unpack(r.Context()); err != nil {
		return refuse(http.StatusServiceUnavailable, "%v", err)
	}
	return nil
}
