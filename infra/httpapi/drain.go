package httpapi

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"
)

const (
	// net/http itself reads the rest of a body up to this size.
	drainedByServer = 256 << 10
	// maxDrained is the largest max_payload in base64, with some to spare.
	maxDrained = 2 << 30
)

// needsDraining reports whether refusing a request could reset its connection. HTTP/2 ends only the stream, and the answer stands.
func needsDraining(r *http.Request) bool {
	return r.ProtoMajor == 1 && (r.ContentLength < 0 || r.ContentLength > drainedByServer)
}

// draining lets a client read a refusal although it is still sending. Closing a connection that has unread bytes resets
// it, and many clients read nothing until they have sent everything. So the refusal is sent whole and at once,
// for clients that do look, and then the rest of the body is read and thrown away.
type draining struct {
	http.ResponseWriter
	body *watchedBody
	// waits says that the client sends nothing until the body is first read.
	waits bool

	status  int // of a refusal that is held back
	refusal bytes.Buffer
}

type watchedBody struct {
	io.ReadCloser
	begun, ended bool
}

func (b *watchedBody) Read(buffer []byte) (int, error) {
	n, err := b.ReadCloser.Read(buffer)
	b.begun, b.ended = true, b.ended || err != nil
	return n, err
}

// drain returns the writer and the request to serve. Call finish afterwards.
func drain(w http.ResponseWriter, r *http.Request) (*draining, *http.Request) {
	d := &draining{ResponseWriter: w, body: &watchedBody{ReadCloser: r.Body}, waits: r.Header.Get("Expect") != ""}
	watched := *r
	watched.Body = d.body
	return d, &watched
}

func (d *draining) Unwrap() http.ResponseWriter { return d.ResponseWriter }

func (d *draining) WriteHeader(status int) {
	sending := !d.body.ended && (d.body.begun || !d.waits)
	if status >= http.StatusBadRequest && sending {
		d.status = status
		return
	}
	d.ResponseWriter.WriteHeader(status)
}

func (d *draining) Write(data []byte) (int, error) {
	if d.status != 0 {
		return d.refusal.Write(data)
	}
	return d.ResponseWriter.Write(data)
}

func (d *draining) finish() {
	if d.status == 0 {
		return
	}
	control := http.NewResponseController(d.ResponseWriter)
	_ = control.EnableFullDuplex()
	_ = control.SetWriteDeadline(time.Now().Add(idleTime))
	d.Header().Set("Connection", "close")
	d.Header().Set("Content-Length", strconv.Itoa(d.refusal.Len()))
	d.ResponseWriter.WriteHeader(d.status)
	_, err := d.ResponseWriter.Write(d.refusal.Bytes())
	if errors.Join(err, control.Flush()) == nil {
		_, _ = io.CopyN(io.Discard, &deadlineReader{source: d.body, control: control}, maxDrained) // only the client can fail here
	}
}
