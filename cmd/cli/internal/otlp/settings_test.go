package otlp

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnEndpointOrTheExportersNameSwitchesTracingOn(t *testing.T) {
	const endpoint = "OTEL_EXPORTER_OTLP_ENDPOINT=http://collector:4318 "
	for variables, protocol := range map[string]string{
		"": "",
		"OTEL_SERVICE_NAME=jobs OTEL_EXPORTER_OTLP_PROTOCOL=smoke": "",
		"OTEL_EXPORTER_OTLP_METRICS_ENDPOINT=http://collector":     "",
		endpoint + "OTEL_SDK_DISABLED=TRUE":                        "",
		endpoint + "OTEL_TRACES_EXPORTER=none":                     "",

		endpoint + "OTEL_SDK_DISABLED=false":                                                   "http/protobuf",
		"OTEL_TRACES_EXPORTER=otlp":                                                            "http/protobuf",
		"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=https://collector/custom":                          "http/protobuf",
		endpoint + "OTEL_EXPORTER_OTLP_PROTOCOL=http/json":                                     "http/json",
		endpoint + "OTEL_EXPORTER_OTLP_TRACES_PROTOCOL=grpc OTEL_EXPORTER_OTLP_PROTOCOL=smoke": "grpc",
	} {
		s, err := readSettings(func(name string) string {
			for variable := range strings.FieldsSeq(variables) {
				if value, found := strings.CutPrefix(variable, name+"="); found {
					return value
				}
			}
			return ""
		})
		require.NoError(t, err, variables)
		assert.Equal(t, protocol != "", s.on, variables)
		assert.Equal(t, protocol, s.protocol, variables)
	}
}
