package audit

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
)

// loadStep is how many commits are loaded with their payloads at a time.
const loadStep = 500

// content is bytes that an event describes and that lie outside it.
type content struct {
	domain.Content
	what string
	job  uuid.UUID
}

const packet = "packet"

func contentsOf(events []domain.Event) (contents []content) {
	for _, e := range events {
		add := func(what string, c *domain.Content) {
			if c != nil && c.In != domain.InEvent {
				contents = append(contents, content{*c, what, e.Job})
			}
		}
		brought := ledger.ContentsOf(e.Fact)
		add("payload", brought.Payload)
		add(packet, brought.Packet)
		add("result", brought.Result)
		add("log", brought.Log)
		add("sent message", brought.Sent)
		add("list of follow-ups", brought.FollowUps)
		if version, ok := e.Fact.(*domain.ConfigurationChanged); ok {
			add("configuration", &version.Settings)
			for _, name := range slices.Sorted(maps.Keys(version.Tables)) {
				add("table "+name, new(version.Tables[name]))
			}
			for _, jobType := range slices.Sorted(maps.Keys(version.Scripts)) {
				add("script of "+jobType, new(version.Scripts[jobType]))
			}
		}
	}
	return contents
}

// pending is a content that is still to be checked.
type pending struct {
	content
	place Difference
}

// checkContents reads every content to its end, which checks its SHA-256.
func (v *verifier) checkContents(ctx context.Context, all []pending) error {
	const keptBlobs = 4096
	buffer := make([]byte, 32<<10)
	for some := range slices.Chunk(all, loadStep) {
		var refs []ledger.Ref
		for _, c := range some {
			if c.In == domain.InCommit {
				refs = append(refs, ledger.Ref{Stream: c.place.Stream, Position: c.place.Position})
			}
		}
		loaded, err := v.History.Load(ctx, refs)
		if err != nil {
			return err
		}
		for _, c := range some {
			switch {
			case c.In == domain.InCommit:
				err = ledger.ErrNoContent
				if loaded[0].Position != 0 {
					_, err = ledger.ReadContent(ctx, nil, c.Content, loaded[0].Payload)
				}
				loaded = loaded[1:]
			case v.goodBlobs[c.SHA256]: // a packet is read once, and not once for each of its jobs
				err = nil
			default:
				if err = v.readBlob(ctx, c.Content, buffer); err == nil {
					if len(v.goodBlobs) == keptBlobs {
						clear(v.goodBlobs)
					}
					v.goodBlobs[c.SHA256] = true
				}
			}
			if err := v.judgeContent(ctx, c, err); err != nil {
				return err
			}
		}
	}
	return nil
}

func (v *verifier) readBlob(ctx context.Context, c domain.Content, buffer []byte) error {
	reader, err := ledger.OpenContent(ctx, v.History.Blobs(), c, nil)
	for err == nil {
		_, err = reader.Read(buffer)
	}
	if err == io.EOF { //nolint:errorlint // a wrapped one is a file that ends too soon
		return nil
	}
	return err
}

func (v *verifier) judgeContent(ctx context.Context, c pending, err error) error {
	c.place.Job = c.job
	switch {
	case err == nil:
		v.Contents++
	case errors.Is(err, ledger.ErrAltered):
		v.differ(c.place, "the %s has been changed: it does not have the SHA-256 that its event records", c.what)
	case errors.Is(err, ledger.ErrNoContent):
		forgotten, err := v.purges.forgotJob(ctx, c.job)
		if err == nil && !forgotten && c.what == packet {
			forgotten, err = v.purges.droppedPacket(ctx, c.SHA256, c.place.Position)
		}
		if err == nil && !forgotten {
			v.differ(c.place, "the %s is missing", c.what)
		}
		return err
	case isColdFault(err):
		v.differ(c.place, "the %s cannot be read: %v", c.what, err)
	default:
		return err
	}
	return nil
}

// isColdFault tells a file that is not as it was from a store that does not answer.
func isColdFault(err error) bool {
	return errors.Is(err, history.ErrDamaged) || errors.Is(err, ledger.ErrNoFile)
}
