// Package api_test holds the module to what it has promised: exported.txt lists all that a program
// outside it may rely on. A line that goes or changes breaks somebody's build, so that takes an
// edit by hand. New lines are added by
//
//	go test ./tests/api -update
package api_test
