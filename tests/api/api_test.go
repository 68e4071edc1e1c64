package api_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/jobledger/jobledger"

const (
	promisedHeading = "# Promised: later releases keep every line."
	wiringHeading   = "# Wiring: exported for Jobledger's own layers, and free to change."
)

var update = flag.Bool("update", false, "rewrite exported.txt")

type listedPackage struct{ ImportPath, Name, Export string }

// goList gives the packages that the arguments name and all that they import.
func goList(t *testing.T, args ...string) (packages []listedPackage) {
	t.Helper()
	dependOnSources(t)
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"list", "-deps", "-json=ImportPath,Name,Export"}, args...)...)
	cmd.Dir, cmd.Stderr = "../..", t.Output()
	output, err := cmd.Output()
	require.NoError(t, err)
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p listedPackage
		require.NoError(t, decoder.Decode(&p))
		packages = append(packages, p)
	}
	return packages
}

// dependOnSources opens every folder, since 'go test' caches a result by what the test's own process has looked at.
func dependOnSources(t *testing.T) {
	require.NoError(t, filepath.WalkDir("../..", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		return err
	}))
}

func TestTheExportedAPIIsAsListed(t *testing.T) {
	exports := map[string]string{}
	var public []string
	for _, p := range goList(t, "-export", "./...") {
		exports[p.ImportPath] = p.Export
		if isOurs(p.ImportPath) && !isInternal(p.ImportPath) && p.Name != "main" {
			public = append(public, p.ImportPath)
		}
	}
	slices.Sort(public)
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	var lines []string
	for _, path := range public {
		if exports[path] == "" { // it has only tests
			continue
		}
		pkg, err := compiled.Import(path)
		require.NoError(t, err)
		lines = append(lines, describe(pkg)...)
	}
	promised, wired := divide(lines)
	assert.Empty(t, leaks(promised), "these would bind us to types that are not promised")
	if *update {
		listing := slices.Concat([]string{promisedHeading}, promised, []string{"", wiringHeading}, wired, []string{""})
		require.NoError(t, os.WriteFile("exported.txt", []byte(strings.Join(listing, "\n")), 0o644))
	}
	text, err := os.ReadFile("exported.txt")
	require.NoError(t, err)
	above, below, _ := strings.Cut(strings.ReplaceAll(string(text), "\r\n", "\n"), wiringHeading)
	wasPromised, wasWired := linesOf(strings.TrimPrefix(above, promisedHeading)), linesOf(below)
	if gone := without(wasPromised, promised); gone != "" {
		t.Errorf("these are gone or have changed, which breaks the programs that use them:\n%s", gone)
	}
	if added := without(promised, wasPromised); added != "" {
		t.Errorf("these are new. Unexport them, or run 'go test ./tests/api -update' to keep them for good:\n%s", added)
	}
	assert.Equal(t, wasWired, wired, "the wiring has changed. If it has to, run 'go test ./tests/api -update'")
}

func linesOf(text string) []string { return strings.Split(strings.TrimSpace(text), "\n") }

func without(lines, others []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) }), "\n")
}

type onePackage struct{ *types.Package }

func (p onePackage) Import(string) (*types.Package, error) { return p.Package, nil }

func TestTheListingShowsWhatAliasesAndEmbeddingExpose(t *testing.T) {
	check := func(path, source string, imported *types.Package) *types.Package {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "", source, 0)
		require.NoError(t, err)
		pkg, err := (&types.Config{Importer: onePackage{imported}}).Check(module+path, files, []*ast.File{file}, nil)
		require.NoError(t, err)
		return pkg
	}
	inner := check("/internal/inner", `package inner
		type Site struct { Name string; secret int }
		func (*Site) Run(times int, names ...string) (err error) { return nil }
		func (Site) stop() {}`, nil)
	outer := check("/outer", `package outer
		import "`+module+`/internal/inner"
		const Limit = 3
		type Agent = inner.Site
		type base struct { ID int }
		type Job struct { base }
		type Fact interface { Kind() string; fact() }
		func Map[T any](each func(item T)) {}`, inner)
	assert.Equal(t, []string{
		"outer: type Agent = internal/inner.Site struct",
		"outer: field Agent.Name string",
		"outer: method (*Agent) Run(int, ...string) error",
		"outer: type Fact interface, sealed",
		"outer: method (Fact) Kind() string",
		"outer: type Job struct",
		"outer: field Job.ID int",
		"outer: const Limit untyped int = 3",
		"outer: func Map[T any](func(T))",
	}, describe(outer))
}

func TestTheRootPackageLinksNoAdapterButPostgreSQL(t *testing.T) {
	root, command := goList(t, "."), goList(t, "./cmd/jobledger")
	for _, part := range []string{
		"google.golang.org/grpc", "/infra/esdb", "minio", "/infra/coldstore", "amqp", "/infra/broker",
		"/internal/tabular", "/infra/console", "/jobledger/graphql", "cobra",
	} {
		has := func(p listedPackage) bool { return strings.Contains(p.ImportPath, part) }
		assert.True(t, slices.ContainsFunc(command, has), "not even the command links %q: name what has replaced it", part)
		if i := slices.IndexFunc(root, has); i >= 0 {
			t.Errorf("the root package links %s. Take it as an option instead", root[i].ImportPath)
		}
	}
}
