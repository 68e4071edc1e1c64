package config

import (
	"maps"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/internal/redact"
)

// Secrets returns the passwords, keys, tokens, and values of headers and env that the configuration holds.
func (c *Config) Secrets() []string {
	addresses := []string{c.Database, c.Ledger, c.Housekeeping.Storage, c.Audit.Publish}
	secrets := slices.Collect(maps.Values(c.Agent.Tokens))
	for _, t := range c.JobTypes {
		addresses = append(addresses, t.URL)
		secrets = slices.Concat(secrets, redact.SecretsOfHeaders(t.Headers), slices.Collect(maps.Values(t.Env)), t.FromVariables, t.Sign)
		secrets = append(secrets, t.Password)
		if t.OAuth2 != nil {
			secrets = slices.AppendSeq(append(secrets, t.OAuth2.ClientSecret), maps.Values(t.OAuth2.Parameters))
		}
	}
	for _, source := range c.Sources {
		addresses = append(addresses, source.URL)
		secrets = append(secrets, source.Password)
	}
	for _, broker := range c.Brokers {
		addresses = append(addresses, broker.URL)
	}
	if c.Alerts != nil {
		addresses = append(addresses, c.Alerts.URL)
		secrets = append(secrets, redact.SecretsOfHeaders(c.Alerts.Headers)...)
	}
	for _, address := range addresses {
		secrets = append(secrets, redact.Passwords(address)...)
	}
	return secrets
}

// variablesInURLs returns the values that variables gave to URLs, any of which may be a token.
func (d *decoder) variablesInURLs() (values []string) {
	for path, used := range d.variables {
		if strings.HasSuffix(path, "url") {
			values = append(values, used...)
		}
	}
	return values
}
