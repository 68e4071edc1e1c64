package config

import (
	"net/url"
	"slices"
	"strings"
)

// File is the keys of the file processor, beside url and ca_cert, which it shares with http.
type File struct {
	FileName   string `key:"name"`
	Password   string `key:"password"`
	PrivateKey Path   `key:"private_key"`
	HostKey    string `key:"host_key"`
	KnownHosts Path   `key:"known_hosts"`
}

// fileSchemes is the schemes of the file processor, each with the keys that only some have.
var fileSchemes = map[string][]string{
	"file": nil,
	"ftp":  {"password"},
	"ftps": {"password", "ca_cert"},
	"sftp": {"password", "private_key", "host_key", "known_hosts"},
}

// checkFile leaves the URL out of its messages, since any part of it may be a secret.
func (t *JobType) checkFile(at keys) error {
	if t.URL == "" {
		return at.errorf("", "the processor file needs a url, such as file:///srv/out")
	}
	var scheme string
	if u, err := url.Parse(t.URL); err == nil {
		scheme = u.Scheme
	}
	own, known := fileSchemes[scheme]
	switch {
	case !known:
		return at.errorf("url", "this is not a URL such as file:///srv/out or sftp://user@host/out, or one of ftp or ftps. In a password, write special characters as %%XX")
	case strings.ContainsAny(t.URL, "{}"):
		return at.errorf("url", "the folder is the same for all jobs, so values such as {id} belong in name. Write a brace in a folder's name as %%7B or %%7D")
	case at.has("name") && t.FileName == "":
		return at.errorf("name", "it is empty. Leave the key out for names that sort in the ledger's order")
	}
	for _, key := range []string{"password", "private_key", "host_key", "known_hosts", "ca_cert"} {
		if at.has(key) && !slices.Contains(own, key) {
			return at.errorf(key, "this key has no meaning for a url of the scheme %s", scheme)
		}
	}
	return nil
}
