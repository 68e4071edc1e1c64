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

const heading = "# Promised: later releases keep every line."

var update = flag.Bool("update", false, "add the new names to exported.txt")

type listedPackage struct{ ImportPath, Name, Export string }

// goList returns the packages that the arguments name and all that they import.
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

// compiled is the promised packages and all that they import, as the compiler sees them.
type compiled struct {
	types.Importer
	ours []string // the short paths of those in this module
}

func compile(t *testing.T) compiled {
	var paths, ours []string
	for _, pkg := range promisedPackages {
		paths = append(paths, importPath(pkg))
	}
	exports := map[string]string{}
	for _, p := range goList(t, append([]string{"-export"}, paths...)...) {
		exports[p.ImportPath] = p.Export
		if isOurs(p.ImportPath) {
			ours = append(ours, shortPath(p.ImportPath))
		}
	}
	open := func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) }
	return compiled{importer.ForCompiler(token.NewFileSet(), "gc", open), ours}
}

func (c compiled) load(t *testing.T, short string) *types.Package {
	pkg, err := c.Import(importPath(short))
	require.NoError(t, err)
	return pkg
}

func TestThePromisedAPIIsAsListed(t *testing.T) {
	code := compile(t)
	var promised []string
	for _, pkg := range promisedPackages {
		promised = append(promised, promisedOf(describe(code.load(t, pkg)))...)
	}
	require.Empty(t, leaks(promised, code.ours), "these would bind us to types that are not promised")

	text, err := os.ReadFile("exported.txt")
	require.NoError(t, err)
	listed := linesOf(strings.TrimPrefix(strings.ReplaceAll(string(text), "\r\n", "\n"), heading))
	require.Empty(t, without(listed, promised), "these are gone or have changed, which breaks the programs that use them")
	if *update {
		require.NoError(t, os.WriteFile("exported.txt", []byte(heading+"\n"+strings.Join(promised, "\n")+"\n"), 0o644))
		return
	}
	assert.Empty(t, without(promised, listed), "these are new. Unexport them, or run 'go test ./tests/api -update' to keep them for good")
}

// A program cannot name what these constructors return, so the promise is that it fits.
func TestWhatTheAdaptersReturnFitsTheOptions(t *testing.T) {
	code := compile(t)
	for _, plug := range []struct{ pkg, constructor, option string }{
		{"infra/esdb", "New", "Ledger"},
		{"infra/coldstore", "Open", "ColdStorage"},
	} {
		constructor := code.load(t, plug.pkg).Scope().Lookup(plug.constructor).(*types.Func)
		option := code.load(t, "jobledger").Scope().Lookup(plug.option)
		assert.True(t, types.AssignableTo(constructor.Signature().Results().At(0).Type(), option.Type()), "%+v", plug)
	}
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
		"/tabular", "/infra/console", "/jobledger/graphql", "cobra",
	} {
		has := func(p listedPackage) bool { return strings.Contains(p.ImportPath, part) }
		assert.True(t, slices.ContainsFunc(command, has), "not even the command links %q: name what has replaced it", part)
		if i := slices.IndexFunc(root, has); i >= 0 {
			t.Errorf("the root package links %s. Take it as an option instead", root[i].ImportPath)
		}
	}
}
