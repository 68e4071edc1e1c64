package query

import (
	"slices"
	"strings"
)

// usualTypes is the content types that job_origins stores as their places in this list, counted from 1. It may only grow at its end.
var usualTypes = []string{
	"application/json", "application/json; charset=utf-8", "application/xml", "application/xml; charset=utf-8",
	"text/xml", "text/xml; charset=utf-8", "text/xml; charset=UTF-8", "text/plain", "text/plain; charset=utf-8",
	"text/csv", "text/csv; charset=utf-8", "application/octet-stream",
}

// UsualType returns what the column usual_type holds for a content type, or zero if that goes into the column content_type.
func UsualType(contentType string) int { return 1 + slices.Index(usualTypes, contentType) }

// ContentTypeSQL returns the expression for the content type of the row o of job_origins.
func ContentTypeSQL() string {
	return `coalesce(o.content_type, ('{"` + strings.Join(usualTypes, `","`) + `"}'::text[])[o.usual_type])`
}
