// Package certs reads the PEM files of TLS clients and servers, however an editor has saved them.
package certs

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"

	"github.com/jobledger/jobledger/internal/charset"
)

// Files names PEM files. Each may be empty.
type Files struct {
	CA   string // the certificates to trust instead of the system's
	Cert string // the client's certificate, with any intermediates
	Key  string // its private key, unless that is in Cert too
}

// Client returns a client's settings. It reads the client's certificate again for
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

// Trusting returns the TLS settings of a client that trusts the system's authorities, and those in a PEM file if one is named.
func Trusting(caFile string) (*tls.Config, error) {
	if caFile == "" {
		return new(tls.Config), nil
	}
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	if err := addRoots(roots, caFile); err != nil {
		return nil, err
	}
	return &tls.Config{RootCAs: roots}, nil
}

func addRoots(roots *x509.CertPool, caFile string) error {
	pem, err := read(caFile)
	if err != nil {
		return fmt.Errorf("read the CA's certificate: %w", err)
	}
	if !roots.AppendCertsFromPEM(pem) {
		return fmt.Errorf("%s holds no certificate in PEM form, which begins with -----BEGIN CERTIFICATE-----", caFile)
	}
	return nil
}

func read(file string) ([]byte, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	text, err := charset.Decode(data, "")
	if err != nil {
		return nil, fmt.Errorf("%s is not in PEM form: %w", file, err)
	}
	return []byte(text), nil
}
