package postgres

import (
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
)

var (
	// sqlToken matches a comment's start, a quoted text, a dollar quote's opening tag, or a word.
	sqlToken = regexp.MustCompile(`(?s)--[^\n]*|/\*|[eE]'(?:[^'\\]|\\.|'')*'|'[^']*'|"[^"]*"|\$(?:[\pL_][\pL\d_]*)?\$|[\pL_][\pL\d_$]*|;`)
	// sqlEnding matches, in what bareWords leaves, a statement that ends the transaction.
	sqlEnding = regexp.MustCompile(`(?i)(^|; )(commit |abort |prepare transaction |(end|rollback) (work |transaction )?(;|$|and ))`)
	// harmless remembers statements that passed, up to maxHarmless of them.
	harmless      sync.Map
	harmlessCount atomic.Int32
)

const maxHarmless = 4096

func endsTransaction(sql string) bool {
	if _, known := harmless.Load(sql); known {
		return false
	}
	if sqlEnding.MatchString(bareWords(sql)) {
		return true
	}
	if len(sql) < 4<<10 && harmlessCount.Load() < maxHarmless {
		harmlessCount.Add(1)
		harmless.Store(sql, nil)
	}
	return false
}

// bareWords returns the words and semicolons outside comments and quotes, each followed by a space.
func bareWords(sql string) string {
	var words strings.Builder
	for at := sqlToken.FindStringIndex(sql); at != nil; at = sqlToken.FindStringIndex(sql) {
		token := sql[at[0]:at[1]]
		sql = sql[at[1]:]
		switch {
		case token == "/*":
			sql = afterComment(sql)
		case token[0] == '$':
			_, sql, _ = strings.Cut(sql, token)
		case token[0] != '-' && !strings.ContainsAny(token, `'"`):
			words.WriteString(token + " ")
		}
	}
	return words.String()
}

// afterComment skips the rest of a comment, which may hold others.
func afterComment(sql string) string {
	for depth := 1; depth > 0 && sql != ""; {
		switch {
		case strings.HasPrefix(sql, "/*"):
			depth, sql = depth+1, sql[2:]
		case strings.HasPrefix(sql, "*/"):
			depth, sql = depth-1, sql[2:]
		default:
			sql = sql[1:]
		}
	}
	return sql
}
