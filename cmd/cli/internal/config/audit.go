package config

import "net/url"

// Audit is the key that seals the ledger, and where and when checkpoints are published.
type Audit struct {
	Place   Place
	KeyFile Path     `key:"key_file" compare:"-"`
	Publish string   `key:"publish"`
	Cron    TaskCron `key:"cron"`
}

func (a *Audit) check(at keys) error {
	if a.Publish == "" {
		if at.has("cron") {
			return at.errorf("cron", "this says when checkpoints are published, but the key publish does not say where")
		}
		return nil
	}
	// The message leaves the URL out, since it may hold a secret.
	u, err := url.Parse(a.Publish)
	if err != nil || u.Scheme != "file" && (u.Host == "" || u.Scheme != "s3" && u.Scheme != "https" && u.Scheme != "http") {
		return at.errorf("publish", "this is not a URL such as file:///mnt/checkpoints, s3://bucket/prefix or https://host/path")
	}
	return nil
}
