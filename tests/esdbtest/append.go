package esdbtest

import (
	"errors"
	"io"
	"strings"

	client "github.com/EventStore/EventStore-Client-Go/v4/esdb"
	"github.com/EventStore/EventStore-Client-Go/v4/protos/shared"
	"github.com/EventStore/EventStore-Client-Go/v4/protos/streams"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

const maxAppendSize = 1 << 20

func (n *node) Append(call streams.Streams_AppendServer) error {
	first, err := call.Recv()
	if err != nil {
		return err
	}
	if err := n.authenticate(call.Context()); err != nil {
		return err
	}
	stream := string(first.GetOptions().GetStreamIdentifier().GetStreamName())
	events, err := receive(call)
	if err != nil {
		return err
	}
	// A follower forwards the append, unless it is told not to.
	if _, err := n.leads(call); err != nil {
		return err
	}
	n.mu.Lock()
	before, lags := n.before, n.indexed != 0
	n.mu.Unlock()
	if lags {
		return errNotReady
	}
	if before != nil && !strings.HasPrefix(stream, "$") {
		before(stream)
	}
	var response *streams.AppendResp
	n.change(func() {
		// A write that fails its expectation never reaches the commit phase.
		if len(n.timeouts) == 0 || expectation(first.GetOptions()) > n.lastRevision(stream) {
			response = n.answer(stream, expectation(first.GetOptions()), events)
			return
		}
		if n.timeouts[0] == Written {
			n.append(stream, expectation(first.GetOptions()), events)
		}
		n.timeouts = n.timeouts[1:]
	})
	if response == nil {
		return status.Error(codes.Aborted, "Operation timed out: Commit phase timeout.")
	}
	return call.SendAndClose(response)
}

func receive(call streams.Streams_AppendServer) (events []*Event, err error) {
	for size := 0; ; {
		request, err := call.Recv()
		if errors.Is(err, io.EOF) && len(events) > 0 {
			return events, nil
		}
		if err != nil {
			return nil, err
		}
		m := request.GetProposedMessage()
		e := &Event{Type: m.GetMetadata()["type"], ContentType: m.GetMetadata()["content-type"], Data: m.GetData(), Metadata: m.GetCustomMetadata()}
		id := m.GetId().GetStructured()
		if e.ID, err = client.ParseUUIDFromInt64(id.GetMostSignificantBits(), id.GetLeastSignificantBits()); err != nil || e.Type == "" {
			return nil, status.Error(codes.InvalidArgument, "An event lacks its id or type")
		}
		if size += e.size(); size > maxAppendSize {
			return nil, status.Errorf(codes.InvalidArgument, "Maximum Append Size of %d Exceeded.", maxAppendSize)
		}
		events = append(events, e)
	}
}

func expectation(opts *streams.AppendReq_Options) int64 {
	switch expected := opts.GetExpectedStreamRevision().(type) {
	case *streams.AppendReq_Options_Revision:
		return int64(expected.Revision)
	case *streams.AppendReq_Options_NoStream:
		return noStream
	case *streams.AppendReq_Options_StreamExists:
		return streamExists
	}
	return anyRevision
}

func (s *store) answer(stream string, expected int64, events []*Event) *streams.AppendResp {
	last := s.append(stream, expected, events)
	if last == nil {
		wrong := &streams.AppendResp_WrongExpectedVersion{
			CurrentRevisionOption:  &streams.AppendResp_WrongExpectedVersion_CurrentNoStream{CurrentNoStream: &shared.Empty{}},
			ExpectedRevisionOption: &streams.AppendResp_WrongExpectedVersion_ExpectedNoStream{ExpectedNoStream: &shared.Empty{}},
		}
		if current := s.lastRevision(stream); current >= 0 {
			wrong.CurrentRevisionOption = &streams.AppendResp_WrongExpectedVersion_CurrentRevision{CurrentRevision: uint64(current)}
		}
		if expected >= 0 {
			wrong.ExpectedRevisionOption = &streams.AppendResp_WrongExpectedVersion_ExpectedRevision{ExpectedRevision: uint64(expected)}
		}
		return &streams.AppendResp{Result: &streams.AppendResp_WrongExpectedVersion_{WrongExpectedVersion: wrong}}
	}
	success := &streams.AppendResp_Success{
		CurrentRevisionOption: &streams.AppendResp_Success_CurrentRevision{CurrentRevision: uint64(last.Revision)},
		PositionOption:        &streams.AppendResp_Success_Position{Position: &streams.AppendResp_Position{CommitPosition: last.Position, PreparePosition: last.Position}},
	}
	if last != events[len(events)-1] && last.Revision < s.truncatedBefore(stream) {
		success.PositionOption = &streams.AppendResp_Success_NoPosition{NoPosition: &shared.Empty{}}
	}
	return &streams.AppendResp{Result: &streams.AppendResp_Success_{Success: success}}
}
