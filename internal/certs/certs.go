// Package certs reads the PEM files of TLS clients and servers, however an editor has saved them.
package certs

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
)

// Files names PEM files. Each may be empty.
type Files struct {
	CA   string // the certificates to trust instead of the system's
	Cert string // the client's certificate, with any intermediates
	Key  string // its private key, unless that is in Cert too
}

// Client gives a client's settings. It reads the client's certificate again for
// each connection, so that a renewed one needs no restart.
func (f Files) Client() (*tls.Config, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if f.CA != "" {
		config.RootCAs = x509.NewCertPool()
		if err := addRoots(config.RootCAs, f.CA); err != nil {
			return nil, err
		}
	}
	if f.Cert == "" {
		if f.Key != "" {
			return nil, errors.New("there is a client's key, but no certificate to go with it")
		}
		return config, nil
	}
	if _, err := f.pair(); err != nil {
		return nil, err
	}
	config.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return f.pair() }
	return config, nil
}

func (f Files) pair() (*tls.Certificate, error) {
	cert, err := read(f.Cert)
	key := cert
	if err == nil && f.Key != "" {
		key, err = read(f.Key)
	}
	if err != nil {
		return nil, fmt.Errorf("read the client's certificate: %w", err)
	}
	pair, err := tls.X509KeyPair(cert, key)
	if err != nil {
		return nil, fmt.Errorf("the client's certificate %s and its key must be PEM, without a passphrase: %w", f.Cert, err)
	}
	return &pair, nil
}
