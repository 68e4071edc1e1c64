package config

import (
	"regexp"
	"strings"

	"github.com/jobledger/jobledger/internal/redact"
)

// shown returns a text as the history may have it: with its variables as they were written, and without the secrets that were typed.
// Secrets are known by their keys, so a new key of one of these names is covered wherever it stands.
func (c *Config) shown(at position, whole string) string {
	text, hasVariables := c.asWritten(at, whole)
	if hasVariables && onlyVariable.MatchString(text) {
		return text
	}
	switch at.key {
	case "password", "client_secret", "sign", "env", "parameters":
		return redact.Blot
	case "headers":
		if len(redact.SecretsOfHeaders(map[string]string{at.entry: text})) > 0 {
			return redact.Blot
		}
	case "url", "token_origin", "token_url", "storage", "publish", "issuer":
		return shownURL(text, at.path == "alerts.url" || at.path == "audit.publish")
	case "command":
		return shownArgument(text, at.index)
	case "map", "when", "succeeds", "name", "columns", "payload", "xpath", "json":
		return c.mask.Text(text)
	}
	return text
}

// asWritten returns a text as it was before its variables were replaced, if it had any.
func (c *Config) asWritten(at position, whole string) (_ string, hasVariables bool) {
	known := c.writtenTexts[at.path]
	if text, found := known[whole]; found {
		return text, true
	}
	if !at.inList {
		for _, text := range known { // the value has been tidied since, as a path is
			return text, true
		}
	}
	return whole, false
}

var (
	onlyVariable = regexp.MustCompile(`^\$\{\w+\}$`)
	urlScheme    = regexp.MustCompile(`^[\w+${}]+://`)
	// placeholder is a variable, or one of a job's values in a URL.
	placeholder = regexp.MustCompile(`\$?\{[\w.-]+\}`)
	folderURL   = regexp.MustCompile(`(?i)^(file|s?ftps?|amqps?|s3)://`)

	plainFlag  = regexp.MustCompile(`^(-[A-Za-z]|--[a-z][a-z-]*)$`)
	scriptName = regexp.MustCompile(`^[\w./\\-]+\.(py|[cm]?js|ts|sh|rb|pl|php|jar|ps1|xslt?)$`)
)

// shownURL hides the password, the query's values and the fragment. Of a web address it also hides the user,
// and the parts of the path that could be a token: the long ones, or with secretPath all.
func shownURL(text string, secretPath bool) string {
	scheme := urlScheme.FindString(text)
	if redact.CheckURL(text) != nil {
		return scheme + redact.Blot
	}
	isWeb := !folderURL.MatchString(text)
	rest, _, hasFragment := strings.Cut(text[len(scheme):], "#")
	rest, query, hasQuery := strings.Cut(rest, "?")
	parts := strings.Split(rest, "/")
	if end := strings.LastIndex(parts[0], "@"); end >= 0 {
		user, password, hasPassword := strings.Cut(parts[0][:end], ":")
		if isWeb {
			user = unlessVariable(user)
		}
		if hasPassword {
			user += ":" + unlessVariable(password)
		}
		parts[0] = user + parts[0][end:]
	}
	for i := 1; i < len(parts) && isWeb; i++ {
		typed := placeholder.ReplaceAllString(parts[i], "")
		if secretPath || len(typed) >= redact.ShortestPathSecret || strings.ContainsAny(typed, "=:;") {
			parts[i] = onlyPlaceholders(parts[i])
		}
	}
	shown := scheme + strings.Join(parts, "/")
	if hasQuery {
		shown += "?" + shownQuery(query)
	}
	if hasFragment {
		shown += "#" + redact.Blot
	}
	return shown
}

func shownQuery(query string) string {
	parameters := strings.Split(query, "&")
	for i, parameter := range parameters {
		name, value, _ := strings.Cut(parameter, "=")
		parameters[i] = name + "=" + onlyPlaceholders(value)
		if strings.Trim(value, "=") == "" { // a bare token, which may end in base64's padding
			parameters[i] = onlyPlaceholders(parameter)
		}
	}
	return strings.Join(parameters, "&")
}

// onlyPlaceholders hides all that was typed between a text's placeholders.
func onlyPlaceholders(text string) string {
	var shown strings.Builder
	kept := placeholder.FindAllString(text, -1)
	for i, typed := range placeholder.Split(text, -1) {
		if typed != "" {
			shown.WriteString(redact.Blot)
		}
		if i < len(kept) {
			shown.WriteString(kept[i])
		}
	}
	return shown.String()
}

func unlessVariable(text string) string {
	if onlyVariable.MatchString(text) {
		return text
	}
	return redact.Blot
}

// shownArgument shows a command's program, the names of its flags and those of scripts. Any other word may be a secret.
func shownArgument(text string, index int) string {
	if index == 0 || plainFlag.MatchString(text) || scriptName.MatchString(text) {
		return text
	}
	if flag, value, found := strings.Cut(text, "="); found && plainFlag.MatchString(flag) {
		return flag + "=" + unlessVariable(value)
	}
	return redact.Blot
}
