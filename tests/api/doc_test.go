// Package api_test holds the module to what it has promised: exported.txt lists all that
// a program outside it can name. A change of that file shows in review; a line of its
// first part that goes or changes breaks somebody's build.
//
//	go test ./tests/api -update
package api_test
