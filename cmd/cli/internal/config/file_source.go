package config

import (
	"net/url"
	"slices"
	"strings"
	"time"
)

// FileSourceKeys is the keys of a source that reads a folder.
type FileSourceKeys struct {
	Pattern     string        `key:"pattern"`
	Every       time.Duration `key:"every" min:"10ms" max:"1d"`
	Settle      time.Duration `key:"settle" min:"1ms" max:"1d"`
	Complete    string        `key:"complete" oneof:"renamed"`
	Marker      string        `key:"marker"`
	After       string        `key:"after" oneof:"move delete"`
	ContentType string        `key:"content_type"`
	Node        string        `key:"node"`

	Password   string `key:"password"`
	PrivateKey Path   `key:"private_key"`
	HostKey    string `key:"host_key"`
	KnownHosts Path   `key:"known_hosts"`
	CACert     Path   `key:"ca_cert"`
}

// IsFiles reports whether the source is a folder, here or on a server.
func (s *Source) IsFiles() bool { return sourceKinds[s.Scheme()].keys == folderKind.keys }

func checkFileSource(s *Source, u *url.URL, at keys) error {
	for _, rule := range [][2]string{
		{"password", "ftp ftps sftp"}, {"private_key", "sftp"}, {"host_key", "sftp"}, {"known_hosts", "sftp"}, {"ca_cert", "ftps"},
	} {
		if at.has(rule[0]) && !slices.Contains(strings.Fields(rule[1]), u.Scheme) {
			return at.errorf(rule[0], "this key has no meaning for a source of the scheme %s", u.Scheme)
		}
	}
	if at.has("node") && s.Node == "" {
		return at.errorf("node", "the name is empty. Leave the key out to have the orchestrator poll")
	}
	return nil
}
