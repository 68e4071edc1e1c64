package config

import "net/url"

// HTTP is the keys of the http processor.
type HTTP struct {
	URL string `key:"url"`

	Headers    map[string]string `key:"headers"`
	CACert     Path              `key:"ca_cert"`
	ClientCert Path              `key:"client_cert"`
	ClientKey  Path              `key:"client_key"`
}

func (h *HTTP) check(at keys) error {
	if h.URL == "" {
		return at.errorf("", "the processor http needs a url")
	}
	// The message leaves the URL out, since any part of it may be a secret.
	if u, err := url.Parse(h.URL); err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return at.errorf("url", "this is not a URL such as https://host/path. In a password, write special characters as %%XX")
	}
	return nil
}
