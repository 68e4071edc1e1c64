package esdbtest

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	client "github.com/EventStore/EventStore-Client-Go/v4/esdb"
	"github.com/EventStore/EventStore-Client-Go/v4/protos/shared"
	"github.com/EventStore/EventStore-Client-Go/v4/protos/streams"
	"github.com/google/uuid"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

var (
	errInvalidPosition = status.Error(codes.InvalidArgument, "The operation failed due to an invalid position")
	errNotReady        = status.Error(codes.Unavailable, "Server Is Not Ready")
)

func (n *node) Read(request *streams.ReadReq, call streams.Streams_ReadServer) error {
	if err := n.authenticate(call.Context()); err != nil {
		return err
	}
	leads, err := n.leads(call)
	if err != nil {
		return err
	}
	opts := request.GetOptions()
	if opts.GetSubscription() != nil {
		if opts.GetAll() == nil {
			return status.Error(codes.Unimplemented, "this server has subscriptions to $all only")
		}
		return n.subscribe(opts, call)
	}
	backwards := opts.GetReadDirection() == streams.ReadReq_Options_Backwards
	n.mu.Lock()
	events, exists, err := n.selection(opts, backwards)
	if !leads || n.indexed != 0 {
		events = slices.DeleteFunc(slices.Clone(events), func(e *Event) bool { return e.Position >= n.replicated })
	}
	n.mu.Unlock()
	if err != nil {
		return err
	}
	if !exists {
		return call.Send(&streams.ReadResp{Content: &streams.ReadResp_StreamNotFound_{
			StreamNotFound: &streams.ReadResp_StreamNotFound{StreamIdentifier: opts.GetStream().GetStreamIdentifier()},
		}})
	}
	for i := range int(min(opts.GetCount(), uint64(len(events)))) {
		if backwards {
			i = len(events) - 1 - i
		}
		if err := call.Send(events[i].response()); err != nil {
			return err
		}
	}
	return nil
}

// selection gives, in the log's order, all events that lie in a read's direction.
func (s *store) selection(opts *streams.ReadReq_Options, backwards bool) (events []*Event, exists bool, err error) {
	if all := opts.GetAll(); all != nil {
		i, valid := s.index(s.position(all))
		switch {
		case !valid:
			return nil, true, errInvalidPosition
		case backwards:
			return s.all[:i], true, nil
		}
		return s.all[i:], true, nil
	}
	stream, from := string(opts.GetStream().GetStreamIdentifier().GetStreamName()), int64(opts.GetStream().GetRevision())
	if _, atEnd := opts.GetStream().GetRevisionOption().(*streams.ReadReq_Options_StreamOptions_End); atEnd {
		from = math.MaxInt64 - 1
	}
	events, exists = s.streams[stream]
	kept, _ := searchRevision(events, s.truncatedBefore(stream))
	events = events[kept:]
	if backwards {
		i, _ := searchRevision(events, from+1)
		return events[:i], exists, nil
	}
	i, _ := searchRevision(events, from)
	return events[i:], exists, nil
}

func (s *store) position(all *streams.ReadReq_Options_AllOptions) uint64 {
	if _, atEnd := all.GetAllOption().(*streams.ReadReq_Options_AllOptions_End); atEnd {
		return s.end
	}
	return all.GetPosition().GetCommitPosition()
}

// subscribe starts after its position. A checkpoint comes after so many events were
// considered, wherever that is, and on catching up; so a live one may stay silent.
func (n *node) subscribe(opts *streams.ReadReq_Options, call streams.Streams_ReadServer) error {
	passes, err := filter(opts.GetFilter())
	if err != nil {
		return err
	}
	n.mu.Lock()
	next, drops := n.position(opts.GetAll()), n.drops
	_, valid := n.index(next)
	if opts.GetAll().GetPosition() != nil {
		next++
	}
	n.mu.Unlock()
	err = call.Send(&streams.ReadResp{Content: &streams.ReadResp_Confirmation{
		Confirmation: &streams.ReadResp_SubscriptionConfirmation{SubscriptionId: uuid.NewString()},
	}})
	if err == nil && !valid {
		return errInvalidPosition
	}
	interval, considered := int(opts.GetFilter().GetMax()*opts.GetFilter().GetCheckpointIntervalMultiplier()), 0
	for live := false; err == nil; live = true {
		n.mu.Lock()
		i, _ := n.index(next)
		news, changed, dropped := n.all[i:], n.changed, n.drops != drops
		if n.nodes[n.leader] != n || n.indexed != 0 {
			replicated, _ := n.index(n.replicated)
			news = news[:max(replicated-i, 0)]
		}
		n.mu.Unlock()
		for i, e := range news {
			if dropped || err != nil {
				break
			}
			if next = e.follows; passes(e) {
				err, dropped = call.Send(e.response()), n.dropsNow()
			}
			if considered++; err == nil && interval > 0 && (considered%interval == 0 || !live && i == len(news)-1) {
				err = call.Send(&streams.ReadResp{Content: &streams.ReadResp_Checkpoint_{
					Checkpoint: &streams.ReadResp_Checkpoint{CommitPosition: e.Position, PreparePosition: e.Position},
				}})
			}
		}
		if dropped {
			return errNotReady
		}
		if !live && err == nil {
			err = call.Send(&streams.ReadResp{Content: &streams.ReadResp_CaughtUp_{CaughtUp: &streams.ReadResp_CaughtUp{}}})
		}
		select {
		case <-changed:
		case <-call.Context().Done():
			return status.FromContextError(call.Context().Err()).Err()
		}
	}
	return err
}

func (s *Server) dropsNow() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.dropAfter == 0 {
		return false
	}
	s.dropAfter--
	return s.dropAfter == 0
}

func filter(opts *streams.ReadReq_Options_FilterOptions) (func(*Event) bool, error) {
	expression, field := opts.GetStreamIdentifier(), func(e *Event) string { return e.Stream }
	if expression == nil {
		expression, field = opts.GetEventType(), func(e *Event) string { return e.Type }
	}
	if prefixes := expression.GetPrefix(); len(prefixes) > 0 {
		return func(e *Event) bool {
			return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(field(e), p) })
		}, nil
	}
	regex, err := regexp.Compile(expression.GetRegex())
	if err != nil {
		return nil, status.Error(codes.InvalidArgument, err.Error())
	}
	return func(e *Event) bool { return regex.MatchString(field(e)) }, nil
}

func (e *Event) response() *streams.ReadResp {
	most, least := client.UUIDAsInt64(e.ID)
	return &streams.ReadResp{Content: &streams.ReadResp_Event{Event: &streams.ReadResp_ReadEvent{
		Position: &streams.ReadResp_ReadEvent_CommitPosition{CommitPosition: e.Position},
		Event: &streams.ReadResp_ReadEvent_RecordedEvent{
			Id:               &shared.UUID{Value: &shared.UUID_Structured_{Structured: &shared.UUID_Structured{MostSignificantBits: most, LeastSignificantBits: least}}},
			StreamIdentifier: &shared.StreamIdentifier{StreamName: []byte(e.Stream)},
			StreamRevision:   uint64(e.Revision), PreparePosition: e.Position, CommitPosition: e.Position,
			Metadata:       map[string]string{"type": e.Type, "content-type": e.ContentType, "created": strconv.FormatInt(e.Created.UnixNano()/100, 10)},
			CustomMetadata: e.Metadata, Data: e.Data,
		},
	}}}
}
