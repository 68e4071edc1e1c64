package query

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/internal/auth"
)

const (
	inSearchedQueue = "queue = @searchedQueue"
	hasSource       = SourceKey + " = left(@search, 255) AND source = @search"
	// strpos spares most errors the regular expression, which is slower.
	inError = `error IS NOT NULL AND (
		strpos(lower(error), lower(@search)) > 0 AND lower(error) ~ lower(@words)
		OR @wholeErrors AND strpos(lower(error_text), lower(@search)) > 0 AND lower(error_text) ~ lower(@words))`

	// maxSpellings bounds the branches of a search.
	maxSpellings = 64
)

// bySearch returns the ways in which a Search can match, in groups whose branches do not overlap.
func (s *search) bySearch() [][]branch {
	groups := [][]branch{
		{{{origins, inSearchedQueue}}, {{"job_places found", inSearchedQueue + " AND further"}}},
		{{{origins, hasSource}}},
		{{{unfinished, inError}}, {{finished, inError}}},
	}
	if _, short := parseShortID(s.Search); short {
		groups = append(groups, []branch{{{origins, ShortIDKey + " = @shortID"}}})
	} else {
		groups = append(groups, []branch{{{origins, "id = @searchID"}}})
	}
	for i := range s.spellings {
		hasTerm := fmt.Sprintf("name = @searchedName%d AND term = @searchedTerm AND spelling = @searchedSpelling%[1]d", i)
		groups = append(groups, []branch{{{"all_terms", hasTerm}}})
	}
	return groups
}

func (s *search) addSearchArguments(ctx context.Context, args pgx.NamedArgs) {
	id, _ := uuid.Parse(strings.TrimSpace(s.Search)) // the zero id names no job
	args["searchID"] = [16]byte(id)
	args["shortID"], _ = parseShortID(s.Search)
	args["search"], args["words"], args["wholeErrors"] = s.Search, wordsPattern(s.Search), readsContent(ctx)
	args["searchedQueue"], args["searchedTerm"] = s.searchedQueue, TermOf(s.Search).Text
	for i, found := range s.spellings {
		args[fmt.Sprint("searchedName", i)] = found.Name
		args[fmt.Sprint("searchedSpelling", i)] = found.Spelling
	}
}

// readsContent reports whether a search may look into the errors' whole texts. Even a count would give
// those away, word by word. A context without a caller is that of Jobledger itself, or of a Go program.
func readsContent(ctx context.Context) bool {
	caller := auth.PrincipalOf(ctx)
	return caller.Role == "" || caller.Can(auth.ReadContent)
}

// wordsPattern returns PostgreSQL's regular expression for a text that is not part of a longer word or number.
// A number may have leading zeros.
func wordsPattern(text string) string {
	inWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	pattern := regexp.QuoteMeta(text)
	if strings.Trim(text, "0123456789") == "" {
		pattern = "0*" + pattern
	}
	if inWord(utf8.DecodeRuneInString(text)) {
		pattern = "(^|[^[:alnum:]])" + pattern
	}
	if inWord(utf8.DecodeLastRuneInString(text)) {
		pattern += "($|[^[:alnum:]])"
	}
	return pattern
}

// spelling is an attribute that has a searched term, and one way in which it is written there.
// The index has the jobs of each in the order of their positions.
type spelling struct {
	Name     string
	Spelling int32
}

func (r *Reads) spellingsOf(ctx context.Context, text string) ([]spelling, error) {
	term := TermOf(text).Text
	if term == "" {
		return nil, nil
	}
	found, err := collect(ctx, r, pgx.RowToStructByPos[spelling], namesSQL+`, spellings (name, spelling) AS (
			SELECT names.name, first.spelling FROM names,
			LATERAL (SELECT spelling FROM jobledger.all_terms WHERE name = names.name AND term = $1 ORDER BY spelling LIMIT 1) first
			UNION ALL
			SELECT s.name, later.spelling FROM spellings s,
			LATERAL (SELECT spelling FROM jobledger.all_terms WHERE name = s.name AND term = $1 AND spelling > s.spelling ORDER BY spelling LIMIT 1) later
		)
		SELECT name, spelling FROM spellings LIMIT $2`, term, maxSpellings+1)
	if len(found) > maxSpellings {
		return nil, refuse(ErrBadInput, "%.60q is a value of attributes in more than %d ways. Filter by one attribute's name and value", text, maxSpellings)
	}
	return found, err
}
