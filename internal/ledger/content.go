package ledger

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// Blobs keeps the bytes that are too large for a commit, under their SHA-256 in
// hex. A blob lives for as long as a job holds it.
type Blobs interface {
	// Put stores a blob durably, unless it is there already, and adds holders to it.
	Put(ctx context.Context, sha256 string, data io.Reader, holders []uuid.UUID) error
	// PutAll is Put for blobs that lie in memory, with fewer round trips. After an error, some may be stored.
	PutAll(ctx context.Context, blobs []Blob) error
	// Open reads a blob piece by piece, for as long as ctx lasts. It returns ErrNoContent if there is none.
	Open(ctx context.Context, sha256 string) (io.Reader, error)
	// Release ends all holds of these jobs, and deletes the blobs that nobody else holds.
	Release(ctx context.Context, holders []uuid.UUID) error
}

// Blob is bytes to store, and the jobs that are to hold them.
type Blob struct {
	SHA256  string
	Data    []byte
	Holders []uuid.UUID
}

// ErrNoContent says that bytes which an event describes are not in the database.
var ErrNoContent = errors.New("the content is not in the database")

// ErrAltered says that bytes do not have the SHA-256 which their event records.
var ErrAltered = errors.New("the content does not have the SHA-256 that its event records")

// IsLost reports whether an error says that content is missing or has been changed, so that asking again cannot help.
func IsLost(err error) bool { return errors.Is(err, ErrNoContent) || errors.Is(err, ErrAltered) }

const maxEventText = 4 << 10

// DescribePayload returns a payload's description, with the place where it belongs.
func DescribePayload(contentType string, data []byte) domain.Content {
	content := describe(contentType, data)
	content.Format = domain.PayloadFormat
	if len(data) <= MaxInlinePayload {
		content.In = domain.InCommit
	}
	return content
}

func describe(contentType string, data []byte) domain.Content {
	sum := sha256.Sum256(data)
	return domain.Content{Type: contentType, Size: int64(len(data)), SHA256: hex.EncodeToString(sum[:]), In: domain.InBlob}
}

// DescribeText returns the description of a short text that lies in its event.
func DescribeText(contentType string, text []byte) *domain.Content {
	content := describe(contentType, text)
	content.In, content.Text = domain.InEvent, string(text)
	return &content
}

// StoreOutput keeps a job's result or log: in its event if it is a short text,
// and otherwise as a blob, which it streams.
func StoreOutput(ctx context.Context, blobs Blobs, job uuid.UUID, contentType string, data io.ReadSeeker) (*domain.Content, error) {
	if _, err := data.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	start, err := io.ReadAll(io.LimitReader(data, maxEventText+1))
	if err != nil {
		return nil, err
	}
	if len(start) <= maxEventText && utf8.Valid(start) && bytes.IndexByte(start, 0) < 0 {
		return DescribeText(contentType, start), nil
	}
	hash := sha256.New()
	size, err := io.Copy(hash, io.MultiReader(bytes.NewReader(start), data))
	if err == nil {
		_, err = data.Seek(0, io.SeekStart)
	}
	if err != nil {
		return nil, err
	}
	content := &domain.Content{Type: contentType, Size: size, SHA256: hex.EncodeToString(hash.Sum(nil)), In: domain.InBlob}
	return content, blobs.Put(ctx, content.SHA256, data, []uuid.UUID{job})
}

// OpenContent reads the bytes that a description stands for. Inline is the payload
// of the commit that it came from. The reader ends with ErrAltered if they differ.
func OpenContent(ctx context.Context, blobs Blobs, content domain.Content, inline []byte) (io.Reader, error) {
	var data io.Reader
	switch content.In {
	case domain.InEvent:
		data = bytes.NewReader([]byte(content.Text))
	case domain.InCommit:
		data = bytes.NewReader(inline)
	case domain.InBlob:
		var err error
		if data, err = blobs.Open(ctx, content.SHA256); err != nil {
			return nil, err
		}
	default:
		return nil, fmt.Errorf("this release does not know the storage %q. Upgrade this node", content.In)
	}
	hash := sha256.New()
	return io.MultiReader(io.TeeReader(data, hash), readerFunc(func([]byte) (int, error) {
		if hex.EncodeToString(hash.Sum(nil)) != content.SHA256 {
			return 0, ErrAltered
		}
		return 0, io.EOF
	})), nil
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// ReadContent is OpenContent for a caller that wants all the bytes at once.
func ReadContent(ctx context.Context, blobs Blobs, content domain.Content, inline []byte) ([]byte, error) {
	if content.In == domain.InCommit {
		sum := sha256.Sum256(inline)
		var room [2 * sha256.Size]byte
		if string(hex.AppendEncode(room[:0], sum[:])) != content.SHA256 {
			return nil, ErrAltered
		}
		return inline, nil
	}
	reader, err := OpenContent(ctx, blobs, content, inline)
	if err != nil {
		return nil, err
	}
	data := bytes.NewBuffer(make([]byte, 0, content.Size+bytes.MinRead))
	_, err = data.ReadFrom(reader)
	return data.Bytes(), err
}

// Contents is all the bytes that one event describes. What it does not bring is nil.
type Contents struct{ Payload, Packet, Result, Log, Sent, FollowUps *domain.Content }

// ContentsOf returns what a fact brings.
func ContentsOf(fact domain.Fact) Contents {
	switch fact := fact.(type) {
	case *domain.JobCreated:
		return Contents{Payload: &fact.Payload, Packet: fact.Packet}
	case *domain.JobEdited:
		return Contents{Payload: &fact.Payload}
	case *domain.JobSucceeded:
		contents := Contents{Result: fact.Result, Log: fact.Log, Sent: fact.Sent}
		if fact.FollowUps != nil {
			contents.FollowUps = &fact.FollowUps.List
		}
		return contents
	case *domain.JobFailed:
		return Contents{Log: fact.Log, Sent: fact.Sent}
	case *domain.JobReportedLate:
		return Contents{Log: fact.Log}
	case *domain.JobInterrupted:
		return Contents{Log: fact.Log}
	}
	return Contents{}
}

// PayloadOf returns the description of the payload that a commit brings, if it brings one.
func PayloadOf(commit domain.Commit) (domain.Content, bool) {
	for _, e := range commit.Events {
		if payload := ContentsOf(e.Fact).Payload; payload != nil {
			return *payload, true
		}
	}
	return domain.Content{}, false
}
