package redact

import (
	"encoding/base64"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// ErrUnescaped is the fault of a URL whose password could be taken for its host or path.
var ErrUnescaped = errors.New("the URL has an @ behind a /, ? or #. In a password, write those as %2F, %3F and %23; in a path, write @ as %40")

// CheckURL refuses a URL whose password may have been cut short by a /, ? or #.
// A parser would take its pieces for the host and the path, which errors show.
func CheckURL(text string) error {
	_, rest, _ := strings.Cut(text, "://")
	end := strings.IndexAny(rest, "/?#")
	if end < 0 || strings.HasPrefix(rest, "[") {
		return nil
	}
	authority, tail := rest[:end], rest[end:]
	if user, _, _ := strings.Cut(authority, "@"); !strings.Contains(user, ":") {
		return nil
	}
	if strings.Contains(authority, "@") || tail[0] == '/' {
		tail = parameter.ReplaceAllString(tail, "") // whose value may well have an @
	}
	if strings.Contains(tail, "@") {
		return ErrUnescaped
	}
	return nil
}

var (
	parameter       = regexp.MustCompile(`[?&]\w+=[^&]*`)
	passwordInURL   = regexp.MustCompile(`([a-z0-9]:/{1,2}[^\s/:@"]*:)([^\s"]+)(@)`)
	passwordAsValue = regexp.MustCompile(`(?i)((?:password|pwd)\s*=\s*)('(?:\\.|[^'])*'|[^\s&"]+)()`)
)

// Passwords returns those of a URL or a connection string, as written and decoded.
func Passwords(address string) (passwords []string) {
	for _, form := range []*regexp.Regexp{passwordInURL, passwordAsValue} {
		for _, match := range form.FindAllStringSubmatch(address, -1) {
			written := strings.Trim(match[2], "'")
			passwords = append(passwords, written)
			if decoded, err := url.PathUnescape(written); err == nil {
				passwords = append(passwords, decoded)
			}
		}
	}
	return passwords
}

// Credentials masks the passwords of all URLs and connection strings in a text, whatever their length.
func Credentials(text string) string {
	for _, form := range []*regexp.Regexp{passwordInURL, passwordAsValue} {
		text = form.ReplaceAllStringFunc(text, func(found string) string {
			match := form.FindStringSubmatch(found)
			if match[2] == "password" || match[2] == "secret" { // an example
				return found
			}
			return match[1] + Blot + match[3]
		})
	}
	return text
}

var harmlessHeaders = []string{"Accept", "Accept-Language", "Content-Type", "Host", "User-Agent"}

// SecretsOfHeaders returns each value whole, and in the pieces that a server may repeat, such as the token after "Bearer".
func SecretsOfHeaders(headers map[string]string) (secrets []string) {
	for name, value := range headers {
		name, value = http.CanonicalHeaderKey(name), strings.TrimSpace(value)
		if slices.Contains(harmlessHeaders, name) {
			continue
		}
		secrets = append(secrets, value)
		pieces := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(" \t,;=\"", r) })
		if scheme, credentials, found := strings.Cut(value, " "); found && len(pieces) > 0 && strings.HasSuffix(name, "Authorization") {
			pieces[0] = credentials
			if plain, err := base64.StdEncoding.DecodeString(credentials); err == nil && strings.EqualFold(scheme, "Basic") {
				_, password, _ := strings.Cut(string(plain), ":")
				pieces = append(pieces, password)
			}
		}
		secrets = append(secrets, pieces...)
	}
	return secrets
}
