// Package esdbtest gives tests an EventStoreDB: the one that JOBLEDGER_TEST_ESDB names, or
// else a server on the client's own gRPC stubs that follows the real one's rules.
//
// That server keeps all in memory and says nothing about speed. No binary links it.
package esdbtest

import (
	"context"
	"crypto/rand"
	"net"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/EventStore/EventStore-Client-Go/v4/protos/gossip"
	"github.com/EventStore/EventStore-Client-Go/v4/protos/serverfeatures"
	"github.com/EventStore/EventStore-Client-Go/v4/protos/shared"
	"github.com/EventStore/EventStore-Client-Go/v4/protos/streams"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/keepalive"

	"github.com/jobledger/jobledger/tests/nettest"
)

// URL makes an empty ledger's place. On a real server that is a new namespace, which stays behind.
func URL(t testing.TB) string {
	t.Helper()
	named := os.Getenv("JOBLEDGER_TEST_ESDB")
	if named == "" {
		return Start(t, Options{}).URL()
	}
	separator := "?"
	if strings.Contains(named, "?") {
		separator = "&"
	}
	return named + separator + "namespace=test_" + strings.ToLower(rand.Text())
}

// Proxy puts a faulty network before a single node, and gives the URL that leads through it.
func Proxy(t testing.TB, target string) (*nettest.Proxy, string) {
	t.Helper()
	u, err := url.Parse(target)
	require.NoError(t, err)
	if u.Port() == "" {
		u.Host += ":2113"
	}
	proxy := nettest.NewProxy(t, "tcp", u.Host)
	u.Host = proxy.Addr()
	return proxy, u.String()
}

// Options says what server to start.
type Options struct {
	Nodes   int    // by default one; the first leads
	Version string // by default 24.10.0
	// Password turns TLS on, and is that of the user admin.
	Password string
}

// Server is a cluster of nodes around one log. Its methods are safe for concurrent use.
type Server struct {
	opts   Options
	nodes  []*node
	caFile string

	mu sync.Mutex
	store
	faults
	changed chan struct{}
}

// node is one address of the cluster.
type node struct {
	streams.UnimplementedStreamsServer
	*Server
	address *net.TCPAddr
}

// Start runs the protocol-level server on loopback until the test ends, whatever JOBLEDGER_TEST_ESDB says.
func Start(t testing.TB, opts Options) *Server {
	t.Helper()
	s := &Server{opts: opts, changed: make(chan struct{})}
	s.reset()
	options := []grpc.ServerOption{
		grpc.WaitForHandlers(true), grpc.MaxRecvMsgSize(16 << 20),
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: 1, PermitWithoutStream: true}),
	}
	if opts.Password != "" {
		options = append(options, s.secure(t))
	}
	var listeners []net.Listener
	for range max(opts.Nodes, 1) {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		require.NoError(t, err)
		address, _ := listener.Addr().(*net.TCPAddr)
		listeners, s.nodes = append(listeners, listener), append(s.nodes, &node{Server: s, address: address})
	}
	for i, n := range s.nodes {
		server := grpc.NewServer(options...)
		streams.RegisterStreamsServer(server, n)
		gossip.RegisterGossipServer(server, gossiper{server: s})
		serverfeatures.RegisterServerFeaturesServer(server, features{version: opts.Version})
		var serving sync.WaitGroup
		serving.Go(func() { _ = server.Serve(listeners[i]) })
		t.Cleanup(func() {
			server.Stop()
			serving.Wait()
		})
	}
	return s
}

// URL names all nodes.
func (s *Server) URL() string {
	var hosts []string
	for _, n := range s.nodes {
		hosts = append(hosts, n.address.String())
	}
	return s.url(strings.Join(hosts, ","))
}

// NodeURL names one node, which sends clients on if it does not lead.
func (s *Server) NodeURL(i int) string { return s.url(s.nodes[i].address.String()) }

func (s *Server) url(hosts string) string {
	if s.opts.Password == "" {
		return "esdb://" + hosts + "?tls=false"
	}
	return "esdb://" + url.UserPassword("admin", s.opts.Password).String() + "@" + hosts + "?tlsCaFile=" + url.QueryEscape(s.caFile)
}

// change makes a change that subscriptions have to look at.
func (s *Server) change(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
	close(s.changed)
	s.changed = make(chan struct{})
}

type gossiper struct {
	gossip.UnimplementedGossipServer
	server *Server
}

func (g gossiper) Read(context.Context, *shared.Empty) (*gossip.ClusterInfo, error) {
	g.server.mu.Lock()
	defer g.server.mu.Unlock()
	info := &gossip.ClusterInfo{}
	for i, n := range g.server.nodes {
		state := gossip.MemberInfo_Follower
		if i == g.server.leader {
			state = gossip.MemberInfo_Leader
		}
		if i == g.server.leader && g.server.indexed != 0 {
			state = gossip.MemberInfo_PreLeader
		}
		info.Members = append(info.Members, &gossip.MemberInfo{
			State: state, IsAlive: true, HttpEndPoint: &gossip.EndPoint{Address: n.address.IP.String(), Port: uint32(n.address.Port)},
		})
	}
	return info, nil
}

type features struct {
	serverfeatures.UnimplementedServerFeaturesServer
	version string
}

func (f features) GetSupportedMethods(context.Context, *shared.Empty) (*serverfeatures.SupportedMethods, error) {
	if f.version == "" {
		f.version = "24.10.0"
	}
	return &serverfeatures.SupportedMethods{EventStoreServerVersion: f.version}, nil
}
