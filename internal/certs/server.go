package certs

import (
	"bytes"
	"crypto/tls"
	"fmt"
	"log/slog"
	"sync"
	"time"
)

const reloadEvery = time.Second

// certificate is the latest pair of files that fitted together.
type certificate struct {
	certFile, keyFile string
	logger            *slog.Logger

	mu        sync.Mutex
	checked   time.Time
	cert, key []byte
	current   *tls.Certificate
	fault     string // that was last logged
}

// Server returns the settings for a node's port. When the files change, new connections get the new
// certificate within a second. Until both files can be read and fit together, the old one stays.
func Server(certFile, keyFile string, logger *slog.Logger) (*tls.Config, error) {
	c := &certificate{certFile: certFile, keyFile: keyFile, logger: logger}
	if err := c.load(); err != nil {
		return nil, err
	}
	return &tls.Config{MinVersion: tls.VersionTLS12, NextProtos: []string{"h2", "http/1.1"}, GetCertificate: c.get}, nil
}

func (c *certificate) load() error {
	c.checked = time.Now()
	cert, err := read(c.certFile)
	if err != nil {
		return fmt.Errorf("read the TLS certificate: %w", err)
	}
	key, err := read(c.keyFile)
	if err != nil {
		return fmt.Errorf("read the TLS key: %w", err)
	}
	if c.current != nil && bytes.Equal(cert, c.cert) && bytes.Equal(key, c.key) {
		return nil
	}
	pair, err := tls.X509KeyPair(cert, key)
	if err != nil {
		return fmt.Errorf("%s and %s are not a certificate and its unencrypted key in PEM form: %w", c.certFile, c.keyFile, err)
	}
	c.cert, c.key, c.current = cert, key, &pair
	c.logger.Info("loaded the TLS certificate", "file", c.certFile, "expires", pair.Leaf.NotAfter)
	return nil
}

func (c *certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.checked) > reloadEvery {
		if err := c.load(); err == nil {
			c.fault = ""
		} else if err.Error() != c.fault {
			c.fault = err.Error()
			c.logger.Warn("keeping the TLS certificate that was loaded before", "error", err)
		}
	}
	return c.current, nil
}
