// Projection is the jobledger command with one more projection, catalog, which has a row per material.
// Its second version adds the column matkl, which no earlier code ever read, and fills it from all past messages.
//
//	CATALOG_VERSION=1 go run ./examples/projection serve --no-auth --database "$DATABASE"
//	go run ./examples/projection submit SAP-I-01 examples/projection/material.xml --wait
//	psql "$DATABASE" -c 'TABLE jobledger.catalog'
//
// Then stop the node, start it without CATALOG_VERSION, and look again.
package main

import (
	"os"

	"github.com/jobledger/jobledger/cmd/cli"
	"github.com/jobledger/jobledger/projections"
)

func main() {
	projection := catalog(2, "mtart", "meins", "matkl")
	if os.Getenv("CATALOG_VERSION") == "1" {
		projection = catalog(1, "mtart", "meins")
	}
	cli.Main(cli.Options{Projections: []projections.Projection{projection}})
}
