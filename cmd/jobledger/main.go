// Command jobledger runs a Jobledger node, and talks to one.
package main

import "github.com/jobledger/jobledger/cmd/cli"

func main() {
	cli.Main(cli.Options{})
}
