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
)

const (
	idleTime = 30 * time.Second // between two pieces of a body, in either direction
	bodyTime = 15 * time.Minute
)

// body is a request's body in memory. It counts against MaxHeldBytes as it
// arrives, so that a client cannot take up room by announcing a length.
type body struct {
	server *server
	data   []byte
}

func (b *body) release() {
	b.server.held.Release(int64(cap(b.data)))
	b.data = nil
}

// heldBody gives its room back when it is closed, which a subscription does long before it ends.
type heldBody struct {
	*bytes.Reader
	body *body
}

func (h heldBody) Close() error {
	h.Reset(nil)
	h.body.release()
	return nil
}

// read takes in at most limit bytes, counted after decompression. After an error, data holds their start.
func (b *body) read(w http.ResponseWriter, r *http.Request, limit int64, limitName string) error {
	tooLarge := refuse(http.StatusRequestEntityTooLarge, "the body is over the limit of %d bytes (%s)", limit, limitName)
	control := http.NewResponseController(w)
	var source io.Reader = patientReader{r.Body, control, time.Now().Add(bodyTime)}
	expected := r.ContentLength
	switch encoding := strings.ToLower(strings.Join(r.Header.Values("Content-Encoding"), ",")); encoding {
	case "", "identity":
		if expected > limit {
			return tooLarge
		}
	case "gzip", "x-gzip":
		// An endless run of empty blocks would otherwise never reach the limit.
		unzipped, err := gzip.NewReader(http.MaxBytesReader(nil, io.NopCloser(source), 2*limit+1<<10))
		if err != nil {
			return refuse(http.StatusBadRequest, "Content-Encoding is gzip, but the body is not: %v", err)
		}
		source, expected = unzipped, -1
	default:
		w.Header().Set("Accept-Encoding", "gzip")
		return refuse(http.StatusUnsupportedMediaType, "the Content-Encoding %.40q is not supported. Use gzip or none", encoding)
	}
	if expected < 0 {
		expected = limit
	}
	err := b.fill(source, expected+1)
	_, overlong := errors.AsType[*http.MaxBytesError](err)
	switch {
	case overlong || int64(len(b.data)) > limit:
		return tooLarge
	case errors.Is(err, io.EOF):
		_ = control.SetReadDeadline(time.Time{})
		return nil
	case errors.Is(err, errNoRoom):
		return err
	case errors.Is(err, os.ErrDeadlineExceeded):
		return refuse(http.StatusRequestTimeout, "the body stalled for %v, or took longer than %v", idleTime, bodyTime)
	}
	return refuse(http.StatusBadRequest, "the body breaks off after %d bytes: %v", len(b.data), err)
}

var errNoRoom = refuse(http.StatusServiceUnavailable, "the node holds as many bytes of requests as it may. Nothing was stored; try again")

// fill reads until an error, or until it has most bytes.
func (b *body) fill(source io.Reader, most int64) (err error) {
	const firstSize = 16 << 10
	for err == nil && int64(len(b.data)) < most {
		if size := int64(cap(b.data)); len(b.data) == cap(b.data) {
			grown := min(max(2*size, firstSize), most)
			if !b.server.held.TryAcquire(grown - size) {
				return errNoRoom
			}
			b.data = append(make([]byte, 0, grown), b.data...)
		}
		var n int
		n, err = source.Read(b.data[len(b.data):cap(b.data)])
		b.data = b.data[:len(b.data)+n]
	}
	return err
}

type patientReader struct {
	io.Reader
	control *http.ResponseController
	end     time.Time
}

func (p patientReader) Read(buffer []byte) (int, error) {
	_ = p.control.SetReadDeadline(time.Now().Add(min(idleTime, time.Until(p.end))))
	return p.Reader.Read(buffer)
}

// graphql holds a query's body under the same bounds as a submission's.
func (s *server) graphql(w http.ResponseWriter, r *http.Request) error {
	if r.Method == http.MethodPost {
		b := body{server: s}
		defer b.release()
		limit := s.MaxPayload/3*4 + 2<<20
		if err := b.read(w, r, limit, "max_payload in base64, and 2 MiB"); err != nil {
			b.release()
			if r.Header.Get("Expect") == "" { // most GraphQL clients read no answer before they have sent everything
				_, _ = io.CopyN(io.Discard, r.Body, 2*limit)
			}
			s.answerGraphQLError(w, r, err)
			return nil
		}
		r.Body = heldBody{bytes.NewReader(b.data), &b}
	}
	s.GraphQL.ServeHTTP(w, r)
	return nil
}
