package otlp

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/jobledger/jobledger/internal/redact"
)

const prefix = "OTEL_EXPORTER_OTLP_"

// settings is what the SDK does not read for itself, or would get wrong in silence.
type settings struct {
	on       bool
	protocol string
	endpoint *url.URL // nil for the default
	secrets  []string
}

// readSettings reads the variables. No error shows an endpoint or a header, since they may hold a secret.
func readSettings(getenv func(string) string) (s settings, _ error) {
	get := func(name string) string { return strings.TrimSpace(getenv(name)) }
	// A variable for traces beats the general one.
	either := func(suffix string) (name, value string) {
		name = prefix + "TRACES_" + suffix
		if get(name) == "" {
			name = prefix + suffix
		}
		return name, get(name)
	}
	endpointName, endpoint := either("ENDPOINT")
	switch exporter := strings.ToLower(get("OTEL_TRACES_EXPORTER")); {
	case strings.EqualFold(get("OTEL_SDK_DISABLED"), "true"), exporter == "none", exporter == "" && endpoint == "":
		return s, nil
	case exporter != "" && exporter != "otlp":
		return s, fmt.Errorf("OTEL_TRACES_EXPORTER is %.60q; it must be otlp or none", exporter)
	}
	s.on = true

	switch name, protocol := either("PROTOCOL"); protocol {
	case "":
		s.protocol = "http/protobuf"
	case "http/protobuf", "http/json", "grpc":
		s.protocol = protocol
	default:
		return s, fmt.Errorf("%s is %.60q; it must be http/protobuf, http/json or grpc", name, protocol)
	}

	if endpoint != "" {
		address, err := url.Parse(endpoint)
		if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
			return s, fmt.Errorf("%s must be a URL that begins with http:// or https://, such as http://collector:4318", endpointName)
		}
		if address.User != nil || address.RawQuery != "" {
			return s, fmt.Errorf("%s has a user or a query, which would not be sent. Put credentials into %sHEADERS", endpointName, prefix)
		}
		s.endpoint = address
	}
	s.secrets = append(secretsOf(get(prefix+"HEADERS")), secretsOf(get(prefix+"TRACES_HEADERS"))...)
	return s, nil
}

// secretsOf returns the values of a list of headers, as they are sent.
func secretsOf(headers string) (secrets []string) {
	for header := range strings.SplitSeq(headers, ",") {
		name, value, _ := strings.Cut(header, "=")
		if decoded, err := url.PathUnescape(value); err == nil { // the exporter refuses any other
			secrets = append(secrets, redact.SecretsOfHeaders(map[string]string{strings.TrimSpace(name): strings.TrimSpace(decoded)})...)
		}
	}
	return secrets
}
