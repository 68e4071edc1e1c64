// Package docs_test checks that the pages lead somewhere: their links and anchors,
// the paths and tests that they name, and the pages that the code names.
package docs_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var repository = os.DirFS("../..")

var (
	codeBlock   = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	codeSpan    = regexp.MustCompile("`[^`\n]+`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.+)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
	pageInCode  = regexp.MustCompile(`\bdocs/[\w/-]+\.(md|png)`)
	testFunc    = regexp.MustCompile(`(?m)^func (?:Test)?(\w+)\(\w+ \*testing\.[TB]\)`)
	testName    = regexp.MustCompile("`([A-Z]\\w*[a-z]\\w*)`")
	// A path of the repository begins with one of its top folders.
	repositoryPath = regexp.MustCompile("[\\s`@](?:\\./)?((?:\\.ci|app|bench|cmd|commands|deploy|docs|domain|engine|examples|" +
		`graphql|infra|internal|jobledgertest|processors|projections|scripts|tests)/[\w./-]*)`)
)

func TestEveryLinkLeadsToAFileAndItsHeading(t *testing.T) {
	for _, page := range files(t, ".md") {
		for _, target := range links(t, page) {
			file, anchor, _ := strings.Cut(target, "#")
			if !exists(file) {
				t.Errorf("%s links to %s, which does not exist", page, file)
			} else if anchor != "" && !slices.Contains(anchors(t, file), anchor) {
				t.Errorf("%s links to #%s, and %s has no such heading", page, anchor, file)
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	listed := links(t, "README.md")
	for _, page := range files(t, ".md") {
		if strings.HasPrefix(page, "docs/") && !slices.Contains(listed, page) {
			t.Errorf("README.md does not list %s", page)
		}
	}
}

func TestEveryPathThatAPageNamesExists(t *testing.T) {
	for _, page := range files(t, ".md") {
		if page == "CHANGELOG.md" {
			continue // It also names what earlier releases had.
		}
		text := read(t, page)
		code := slices.Concat(codeBlock.FindAllString(text, -1), codeSpan.FindAllString(prose(t, page), -1))
		for _, name := range matches(repositoryPath, strings.Join(code, "\n")) {
			if !exists(strings.TrimRight(name, "./")) {
				t.Errorf("%s names %s, which does not exist", page, name)
			}
		}
	}
}

func TestEveryPageThatTheCodeNamesExists(t *testing.T) {
	for _, file := range files(t, ".go", ".ts", ".tsx", ".yaml", ".yml", ".service", ".sql", ".graphql") {
		for _, page := range pageInCode.FindAllString(read(t, file), -1) {
			if !exists(page) {
				t.Errorf("%s names %s, which does not exist", file, page)
			}
		}
	}
}

func TestEveryTestInTheTableOfFaultsExists(t *testing.T) {
	var tests []string
	for _, file := range files(t, "_test.go") {
		tests = append(tests, matches(testFunc, read(t, file))...)
	}
	_, tables, found := strings.Cut(read(t, "docs/contributors/testing.md"), "## Which test covers which fault")
	if !found {
		t.Fatal("the page on testing has no table of faults")
	}
	for _, name := range matches(testName, tables) {
		// As with go test -run, a part of a name is enough.
		if !slices.ContainsFunc(tests, func(test string) bool { return strings.Contains(test, name) }) {
			t.Errorf("the table of faults names %s, which matches no test", name)
		}
	}
}

// files returns the repository's files that have one of the endings.
func files(t *testing.T, endings ...string) []string {
	t.Helper()
	var found []string
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{".git", "node_modules", "dist", "jobledger-data"}, entry.Name()) {
			return fs.SkipDir
		}
		if slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) }) {
			found = append(found, name)
		}
		return nil
	})
	if err != nil || len(found) == 0 {
		t.Fatalf("found %d files that end in %v: %v", len(found), endings, err)
	}
	return found
}

// links returns a page's links within the repository, as paths from its root.
func links(t *testing.T, page string) []string {
	t.Helper()
	var targets []string
	for _, target := range matches(link, prose(t, page)) {
		if strings.HasPrefix(target, "#") {
			targets = append(targets, page+target)
		} else if !strings.Contains(target, "://") {
			targets = append(targets, path.Join(path.Dir(page), target))
		}
	}
	return targets
}

// anchors returns the anchors that GitHub gives to a page's headings.
func anchors(t *testing.T, page string) []string {
	t.Helper()
	var found []string
	for _, title := range matches(heading, prose(t, page)) {
		words := punctuation.ReplaceAllString(strings.ToLower(title), "")
		found = append(found, strings.ReplaceAll(words, " ", "-"))
	}
	return found
}

// matches returns the first group of each match.
func matches(pattern *regexp.Regexp, text string) []string {
	var groups []string
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}

// prose returns a page without its blocks of code.
func prose(t *testing.T, page string) string {
	t.Helper()
	return codeBlock.ReplaceAllString(read(t, page), "")
}

func read(t *testing.T, file string) string {
	t.Helper()
	data, err := fs.ReadFile(repository, file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func exists(name string) bool {
	_, err := fs.Stat(repository, name)
	return err == nil
}
