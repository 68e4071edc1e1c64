package domain

// Trace is a W3C trace context: the span from which a job came. Its attempts' spans are children of that one.
type Trace struct {
	Parent string `json:"traceparent"`
	State  string `json:"tracestate,omitzero"`
}
