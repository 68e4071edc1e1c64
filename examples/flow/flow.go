// Package flow is the example of docs/integrators/flows.md: its configuration, its
// sample messages, and stand-ins for its receivers. 'jobledger demo' runs it.
package flow

import "embed"

// Files holds the configuration jobledger.yaml, its table, and the sample messages.
//
//go:embed jobledger.yaml plants.csv messages
var Files embed.FS
