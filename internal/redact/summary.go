// Package redact keeps content and secrets out of the texts that Jobledger stores and shows.
//
// A summary says what went wrong in Jobledger's own words, and quotes nothing of a payload,
// a reply or a program's output. A mask blots out known secrets in any text.
package redact

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/textproto"
	"syscall"
)

type summarized struct {
	error
	summary string
}

func (s *summarized) Unwrap() error   { return s.error }
func (s *summarized) Summary() string { return s.summary }

// summarizer is an error that knows its summary.
type summarizer interface {
	error
	Summary() string
}

// WithSummary gives an error its summary. Of several, the outermost holds.
func WithSummary(err error, summary string) error {
	if err == nil {
		return nil
	}
	return &summarized{err, summary}
}

// Own marks an error whose whole text is Jobledger's own words, so that it is its own summary.
func Own(err error) error {
	if err == nil {
		return nil
	}
	return WithSummary(err, err.Error())
}

// Prefix is fmt.Errorf("%s: %w", words, err) for words of Jobledger's own, which also begin the summary.
func Prefix(words string, err error) error {
	return WithSummary(fmt.Errorf("%s: %w", words, err), Join(words, Summary(err)))
}

// Join puts a summary behind words, unless it is empty.
func Join(words, summary string) string {
	if summary == "" {
		return words
	}
	return words + ": " + summary
}

// sqlError is the error of a PostgreSQL driver.
type sqlError interface {
	error
	SQLState() string
}

// Summary returns the summary that an error was given, or else what its type tells: a code, or
// a host and what the network said. It returns "" for any other error.
func Summary(err error) string {
	if given, ok := errors.AsType[summarizer](err); ok {
		return given.Summary()
	}
	if refusal, ok := errors.AsType[sqlError](err); ok {
		return "PostgreSQL answered SQLSTATE " + refusal.SQLState()
	}
	if refusal, ok := errors.AsType[*textproto.Error](err); ok {
		return fmt.Sprintf("the server answered %d", refusal.Code)
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return Join("cannot look up "+lookup.Name, Fault(err))
	}
	if call, ok := errors.AsType[*net.OpError](err); ok && call.Addr != nil {
		return call.Addr.String() + ": " + cmp.Or(Fault(err), "the connection failed")
	}
	return Fault(err)
}

// Fault returns what the system or the network said, without any address or path, or "" if the error is not theirs.
func Fault(err error) string {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok && lookup.IsNotFound {
		return "no such host"
	}
	if number, ok := errors.AsType[syscall.Errno](err); ok {
		return number.Error()
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "the server's certificate is not trusted"
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return "the server does not speak TLS"
	}
	if late, ok := errors.AsType[net.Error](err); ok && late.Timeout() || errors.Is(err, context.DeadlineExceeded) {
		return "no answer in time"
	}
	if call, ok := errors.AsType[*net.OpError](err); ok && call.Op == "remote error" {
		return call.Error() // a TLS alert, which is a number on the wire
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return "the data broke off"
	}
	return ""
}
