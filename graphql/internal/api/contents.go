package api

import (
	"bytes"
	"context"
	"io"
	"unicode/utf8"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query"
)

const maxContentBytes = 32 << 20

func (s *system) addContents(r *exec.Registry) {
	exec.Batch(r, "Job.payload", s.payloads).Requires(auth.ReadContent)
	exec.Batch(r, "Job.result", optionalTexts("result", s.Reads.Results)).Requires(auth.ReadContent)
	exec.Batch(r, "Job.sent", optionalTexts("sent", s.Reads.SentByEach)).Requires(auth.ReadContent)
}

func (s *system) payloads(ctx context.Context, jobs []job, _ exec.None) ([]*string, error) {
	var size int64
	for _, j := range jobs {
		size += j.PayloadSize
	}
	if err := checkContentSize("payload", size); err != nil {
		return nil, err
	}
	contents, err := s.Reads.Payloads(ctx, jobs)
	texts := make([]*string, len(jobs))
	for i := 0; i < len(jobs) && err == nil; i++ {
		texts[i], err = textOf(ctx, &contents[i])
	}
	return texts, err
}

// optionalTexts resolves a content that not every job has.
func optionalTexts(part string, find func(context.Context, []job) ([]*query.Content, error)) func(context.Context, []job, exec.None) ([]*string, error) {
	return func(ctx context.Context, jobs []job, _ exec.None) ([]*string, error) {
		contents, err := find(ctx, jobs)
		if err != nil {
			return nil, err
		}
		var size int64
		for _, content := range contents {
			if content != nil {
				size += content.Size
			}
		}
		texts, err := make([]*string, len(jobs)), checkContentSize(part, size)
		for i := 0; i < len(jobs) && err == nil; i++ {
			texts[i], err = textOf(ctx, contents[i])
		}
		return texts, err
	}
}

func checkContentSize(part string, size int64) error {
	if size <= maxContentBytes {
		return nil
	}
	return exec.Errorf(exec.LimitExceeded, "the field %s would give %d bytes; the limit is %d. Ask for fewer jobs, or GET /api/jobs/{id}/%[1]s", part, size, maxContentBytes)
}

func textOf(ctx context.Context, content *query.Content) (*string, error) {
	if content == nil {
		return nil, nil
	}
	reader, err := content.Open(ctx)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(reader)
	return asText(data), err
}

// asText returns nil for bytes that are no text.
func asText(data []byte) *string {
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return nil
	}
	return new(string(data))
}
