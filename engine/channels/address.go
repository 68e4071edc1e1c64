package channels

import (
	"net/url"
	"strings"
)

// Shown returns a URL without its user, password, query and fragment.
func Shown(address string) string {
	u, err := url.Parse(address)
	// An @ further on is the sign of a password with an unescaped / ? or # in it.
	if err != nil || u.Opaque != "" || u.Host != "" && strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
		return ""
	}
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
}

// hide takes a URL's secrets out of a text.
func hide(text, address string) string {
	if address == "" {
		return text
	}
	pairs := []string{address, Shown(address)}
	if u, err := url.Parse(address); err == nil {
		password, _ := u.User.Password()
		for _, secret := range []string{u.RawQuery, password, url.QueryEscape(password), url.PathEscape(password)} {
			if secret != "" {
				pairs = append(pairs, secret, "***")
			}
		}
	}
	return strings.NewReplacer(pairs...).Replace(text)
}
