package site

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/infra/agent/internal/wire"
	"github.com/jobledger/jobledger/internal/retry"
)

const (
	syncEvery = 500 * time.Millisecond
	// The pause after a failed call doubles up to this.
	longestPause = 5 * time.Second
	// A call has this long, and a further second for every slowestBytes that it may carry.
	callTimeout  = 30 * time.Second
	slowestBytes = 64 << 10
	maxAnswer    = 2 << 30
)

// link is the way to a node.
type link struct {
	base   *url.URL
	token  string
	client *http.Client
}

// linkError is a call's failure, which only time can mend.
type linkError struct{ error }

func newLink(opts Options) (link, error) {
	base, err := url.Parse(opts.URL)
	if err != nil || base.Host == "" || (base.Scheme != "http" && base.Scheme != "https") {
		return link{}, errors.New("the node's URL must look like https://host:8080")
	}
	transport := opts.Transport
	if transport == nil {
		transport = http.DefaultTransport.(*http.Transport).Clone()
	}
	return link{base, opts.Token, &http.Client{
		Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}, nil
}

// call expects an answer of up to so many bytes beside the usual.
func call[Out, In any](ctx context.Context, l link, name string, in In, expected int64) (out Out, _ error) {
	body, err := json.Marshal(in)
	if err != nil {
		return out, err
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout+time.Duration((int64(len(body))+expected)/slowestBytes)*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, l.base.JoinPath(agents.Path, name).String(), bytes.NewReader(body))
	if err != nil {
		return out, err
	}
	request.Header.Set("Content-Type", "application/json")
	if l.token != "" {
		request.Header.Set("Authorization", "Bearer "+l.token)
	}
	response, err := l.client.Do(request)
	if err != nil {
		return out, linkError{err}
	}
	defer response.Body.Close()
	answer := json.NewDecoder(io.LimitReader(response.Body, maxAnswer))
	if response.StatusCode != http.StatusOK {
		var problem struct{ Detail string }
		_ = answer.Decode(&problem) // the status says enough without it
		return out, linkError{fmt.Errorf("the node answers %s: %s", response.Status, cmp.Or(problem.Detail, "no cause given"))}
	}
	if err := answer.Decode(&out); err != nil {
		return out, linkError{fmt.Errorf("the node's answer cannot be read: %w", err)}
	}
	return out, nil
}

// keep repeats a step: at once while it has more to do, and otherwise when it is woken or a while has passed.
func (s *Site) keep(ctx context.Context, what string, woken <-chan struct{}, step func(context.Context) (more bool, err error)) error {
	var failing string
	for pause := syncEvery / 4; ; {
		more, err := step(ctx)
		if ctx.Err() != nil {
			return nil
		}
		if _, ok := errors.AsType[linkError](err); ok {
			if failing != err.Error() {
				failing = err.Error()
				s.opts.Logger.Warn("cannot "+what+"; trying again", "error", err)
			}
			_, pause = retry.Sleep(ctx, pause), min(2*pause, longestPause)
			continue
		}
		if err != nil {
			return fmt.Errorf("%s: %w", what, err)
		}
		if failing != "" {
			failing, pause = "", syncEvery/4
			s.opts.Logger.Info("can " + what + " again")
		}
		if !more {
			select {
			case <-woken:
			case <-time.After(syncEvery):
			case <-ctx.Done():
			}
		}
	}
}

// uploadIfLarge sends a large payload ahead in parts, and takes it out of the submission. So no call
// is too large for a node or too long for a slow link, and a broken link costs only the last part.
//
// Only a batch's last message can be large, since a batch ends once it has passed wire.BatchBytes.
func (s *Site) uploadIfLarge(ctx context.Context, m *wire.Submission) error {
	size := int64(len(m.Payload))
	if size <= wire.BatchBytes {
		return nil
	}
	part := wire.Part{Caller: s.caller(), Message: m.ID}
	for {
		arrived, err := call[wire.Arrived](ctx, s.link, wire.CallUpload, part, 0)
		switch {
		case err != nil:
			return err
		case arrived.Bytes == size:
			m.Payload, m.Uploaded = nil, size
			return nil
		case arrived.Bytes < 0 || arrived.Bytes > size || (part.Data != nil && arrived.Bytes <= part.Start):
			return linkError{fmt.Errorf("the node has %d bytes of message %s, after a part that starts at %d of %d", arrived.Bytes, m.ID, part.Start, size)}
		}
		part.Start = arrived.Bytes
		part.Data = m.Payload[part.Start:min(part.Start+wire.BatchBytes, size)]
	}
}
