package certs

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"os"

	"github.com/jobledger/jobledger/internal/charset"
)

// Trusting gives the TLS settings of a client that trusts the system's authorities, and those in a PEM file if one is named.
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
