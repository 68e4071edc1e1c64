// Package fileurl reads file:// URLs the same way wherever a folder is configured.
package fileurl

import (
	"net/url"
	"path/filepath"
	"strings"
)

// Path returns the full path on this machine that a URL names. A URL with another host or a relative
// path names none, and nor does one with a ? or a #, at which the path would be cut short.
func Path(u *url.URL) (path string, ok bool) {
	path = filepath.FromSlash(u.Path)
	if drive := strings.TrimPrefix(path, `\`); filepath.VolumeName(path) == "" && filepath.VolumeName(drive) != "" {
		path = drive
	}
	if (u.Host != "" && u.Host != "localhost") || !filepath.IsAbs(path) || u.RawQuery != "" || u.Fragment != "" {
		return "", false
	}
	return filepath.Clean(path), true
}
