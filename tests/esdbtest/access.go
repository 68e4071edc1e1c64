package esdbtest

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
)

// secure makes a certificate for loopback that is its own authority.
func (s *Server) secure(t testing.TB) grpc.ServerOption {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature,
	}
	template.Subject.CommonName = "esdbtest"
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	require.NoError(t, err)
	s.caFile = filepath.Join(t.TempDir(), "ca.pem")
	require.NoError(t, os.WriteFile(s.caFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), 0o600))
	return grpc.Creds(credentials.NewServerTLSFromCert(&tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}))
}

func (n *node) authenticate(ctx context.Context) error {
	given := metadata.ValueFromIncomingContext(ctx, "authorization")
	switch {
	case n.opts.Password == "" || slices.Contains(given, "Basic "+base64.StdEncoding.EncodeToString([]byte("admin:"+n.opts.Password))):
		return nil
	case len(given) == 0:
		return status.Error(codes.PermissionDenied, "Access Denied")
	}
	return status.Error(codes.Unauthenticated, "Bad credentials")
}

// leads reports whether the node is the leader. If it is not and the call requires that, it names the leader.
func (n *node) leads(call grpc.ServerStream) (bool, error) {
	n.mu.Lock()
	leader := n.nodes[n.leader]
	n.mu.Unlock()
	if leader == n || !slices.Contains(metadata.ValueFromIncomingContext(call.Context(), "requires-leader"), "true") {
		return leader == n, nil
	}
	call.SetTrailer(metadata.Pairs("exception", "not-leader",
		"leader-endpoint-host", leader.address.IP.String(), "leader-endpoint-port", strconv.Itoa(leader.address.Port)))
	return false, status.Error(codes.NotFound, "Leader info available")
}
