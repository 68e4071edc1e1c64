package postgres

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/internal/redact"
)

const urlForms = "Write it as postgres://user:password@host/name, with special characters as %XX, " +
	"or as host=HOST user=USER dbname=NAME, with spaces between and 'quotes' around a value that has any"

// ParseURL reads a URL or a connection string. Its errors quote nothing of it. It also refuses one in which
// a slip has made the password a part of another setting, since the server's or the network's error would show that.
func ParseURL(url string) (*pgxpool.Config, error) {
	if url == "" {
		return nil, errors.New("no database is named. Give a URL such as postgres://user:password@host/name")
	}
	if err := redact.CheckURL(url); err != nil {
		return nil, fmt.Errorf("the database URL cannot be read: %w", err)
	}
	config, err := pgxpool.ParseConfig(url)
	var fault string
	if err != nil {
		fault = faultOfParser(err)
	} else {
		fault = slipIn(&config.ConnConfig.Config)
	}
	if fault != "" {
		return nil, fmt.Errorf("the database URL cannot be read: %s. %s", fault, urlForms)
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = jobConnections
	}
	return config, nil
}

var (
	// parserWords matches the parser's own words, up to where they begin to quote, and two causes that quote nothing.
	parserWords = regexp.MustCompile("^cannot parse ``: ([\\w /]+)(?:\\((sslmode is invalid|unable to read [\\w ]+))?")

	settingName = regexp.MustCompile(`^[A-Za-z_][\w.]*$`)
	hostName    = regexp.MustCompile(`^([\pL\pN_.:%-]+|[/@][^=]*|[A-Z]:\\[^=]*)$`)
	swallowed   = regexp.MustCompile(`(?i)(password|pwd)\s*=|:/`)
)

func faultOfParser(err error) string {
	if parseErr, ok := errors.AsType[*pgconn.ParseConfigError](err); ok {
		blank := *parseErr
		blank.ConnString = ""
		if words := parserWords.FindStringSubmatch(blank.Error()); words != nil {
			return redact.Join(strings.TrimSpace(words[1]), words[2])
		}
	}
	return "one of its settings has a value that cannot be used"
}

// slipIn names a setting that looks as if it had swallowed the next one, or returns "".
func slipIn(config *pgconn.Config) string {
	hosts := []string{config.Host}
	for _, fallback := range config.Fallbacks {
		hosts = append(hosts, fallback.Host)
	}
	for _, host := range hosts {
		if !hostName.MatchString(host) {
			return "the host is neither a name, an address nor a socket's folder"
		}
	}
	if swallowed.MatchString(config.User) {
		return "the user's name runs on into what follows it"
	}
	if swallowed.MatchString(config.Database) {
		return "the database's name runs on into what follows it"
	}
	for name, value := range config.RuntimeParams {
		if !settingName.MatchString(name) {
			return "it has text that is not the name of a setting, or it begins with neither postgres:// nor postgresql://"
		}
		if name != "options" && swallowed.MatchString(value) {
			return "a setting's value runs on into what follows it"
		}
	}
	return ""
}
