package query

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
)

// maxMatches bounds a filter's attributes, each of which is a join.
const maxMatches = 8

// CheckMatches refuses attribute matches that are too many, or that no job could meet.
func CheckMatches(matches []domain.AttributeMatch) error {
	if len(matches) > maxMatches {
		return refuse(ErrBadInput, "the filter has %d attributes; the limit is %d", len(matches), maxMatches)
	}
	for _, match := range matches {
		if match.Name == "" || domain.ExactValue(match.Value) == "" {
			return refuse(ErrBadInput, "the filter asks for the attribute %.60q with the value %.60q. It needs both, since an empty value is never recorded", match.Name, match.Value)
		}
	}
	return nil
}

// termHolder is a view that holds terms, and the ending of the names of its columns for them.
type termHolder struct{ view, suffix string }

var (
	allTerms = termHolder{"all_terms", ""}
	// termHolders is the parts of allTerms.
	termHolders = []termHolder{{origins, "1"}, {origins, "2"}, {"job_terms", ""}}
)

// has returns the condition that the holder has the term of one of the Attributes.
func (h termHolder) has(attribute int) string {
	return fmt.Sprintf("name%s = @name%d AND term%[1]s = @term%[2]d AND spelling%[1]s = @spelling%[2]d", h.suffix, attribute)
}

// probe returns whether any job in the holder has that term. Written as a range, it can be served only by the index on the terms.
func (h termHolder) probe(attribute int) string {
	key := fmt.Sprintf("name%s, term%[1]s, spelling%[1]s", h.suffix)
	return fmt.Sprintf(`(
		SELECT %s FROM jobledger.%s WHERE name%s IS NOT NULL AND (%[4]s) >= (@name%[5]d, @term%[5]d, @spelling%[5]d) ORDER BY %[4]s LIMIT 1
	) IS TRUE`, h.has(attribute), h.view, h.suffix, key, attribute)
}

// locateAttributes notes for each attribute which part of all_terms has its matches, if only one has.
// PostgreSQL keeps no statistics on a union, and so joins that view to itself badly.
func (s *search) locateAttributes(ctx context.Context, tx pgx.Tx) error {
	if len(s.Attributes) < 2 || !s.storable() {
		return nil
	}
	var probes []string
	for i := range s.Attributes {
		for _, h := range termHolders {
			probes = append(probes, h.probe(i))
		}
	}
	args := pgx.NamedArgs{}
	s.addAttributeArguments(args)
	var found []bool
	if err := tx.QueryRow(ctx, "SELECT ARRAY["+strings.Join(probes, ", ")+"]", args).Scan(&found); err != nil {
		return err
	}
	s.holders = nil
	for has := range slices.Chunk(found, len(termHolders)) {
		holder := allTerms
		if first := slices.Index(has, true); first >= 0 && !slices.Contains(has[first+1:], true) {
			holder = termHolders[first]
		}
		s.holders = append(s.holders, holder)
	}
	return nil
}

// byAttributes returns the conditions of Attributes and Truncated. Each reads its view under an alias of its own.
func (s *search) byAttributes() (b branch) {
	for i := range s.Attributes {
		holder := allTerms
		if s.holders != nil {
			holder = s.holders[i]
		}
		b = append(b, condition{fmt.Sprint(holder.view, " a", i), holder.has(i)})
	}
	if s.Truncated != "" {
		b = append(b, condition{"job_terms mark", "name = @truncated AND term = '' AND spelling = 0"})
	}
	return b
}

func (s *search) addAttributeArguments(args pgx.NamedArgs) {
	args["truncated"] = s.Truncated
	for i, match := range s.Attributes {
		term := TermOf(match.Value)
		args[fmt.Sprint("name", i)] = match.Name
		args[fmt.Sprint("term", i)] = term.Text
		args[fmt.Sprint("spelling", i)] = term.Spelling
	}
}

// namesSQL begins a recursive query with the attributes' names. It reads one entry of each index for each.
const namesSQL = `
	WITH RECURSIVE names (name) AS (
		(SELECT name FROM jobledger.all_terms WHERE name IS NOT NULL ORDER BY name LIMIT 1)
		UNION ALL
		SELECT later.name FROM names, LATERAL (SELECT name FROM jobledger.all_terms WHERE name > names.name ORDER BY name LIMIT 1) later
	)`

// attributeNames returns the names that any job has, and those of them that are truncated in any.
func (r *Reads) attributeNames(ctx context.Context) (all, truncated []string, _ error) {
	err := r.snapshot(ctx, func(tx pgx.Tx) error {
		return tx.QueryRow(ctx, namesSQL+`
			SELECT array_agg(name ORDER BY name), array_agg(name ORDER BY name) FILTER (WHERE lowest = '') FROM (
				SELECT name, (SELECT term FROM jobledger.all_terms WHERE name = names.name ORDER BY term LIMIT 1) AS lowest FROM names
			) marked`).Scan(&all, &truncated)
	})
	return all, truncated, err
}

// Warnings says why a filter may miss jobs that the caller means: it names an attribute that no job has,
// or jobs that match the rest of it had more values than are indexed.
func (v Visible) Warnings(ctx context.Context, filter domain.JobFilter) (warnings []string, _ error) {
	var asked []string
	for _, match := range filter.Attributes {
		asked = append(asked, match.Name)
	}
	searches := filter.Search != "" && uuid.Validate(strings.TrimSpace(filter.Search)) != nil
	if len(asked) == 0 && !searches {
		return nil, nil
	}
	known, truncated, err := v.reads.attributeNames(ctx)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(asked))) {
		// The names are those of all job types, so even a missing warning would tell a limited caller of the others.
		if !v.caller.Limited() && !slices.Contains(known, name) {
			warnings = append(warnings, unknownAttribute(name, known))
		}
	}
	// A job may match in the values that were left out, so those conditions say nothing about it.
	rest := filter
	rest.Attributes = slices.DeleteFunc(slices.Clone(filter.Attributes), func(m domain.AttributeMatch) bool { return slices.Contains(truncated, m.Name) })
	if searches {
		rest.Search = ""
	}
	for _, name := range truncated {
		if !searches && !slices.Contains(asked, name) {
			continue
		}
		undecided, err := v.countUndecided(ctx, filter, rest, name)
		if err != nil {
			return nil, err
		}
		if undecided > 0 {
			warnings = append(warnings, fmt.Sprintf("the attribute %q had more values than are indexed in %d of the jobs that were left out, "+
				"so they may match too. The filter --truncated %[1]q lists such jobs", name, undecided))
		}
	}
	return warnings, nil
}

func unknownAttribute(name string, known []string) string {
	text := fmt.Sprintf("no job has an attribute named %.60q", name)
	if len(known) > 0 {
		text += fmt.Sprintf("; the jobs have %.500s", strings.Join(known, ", "))
	}
	return text + ". If it is new in the configuration, 'jobledger reindex TYPE' adds it to the stored jobs"
}

// countUndecided counts the jobs that have an attribute truncated, and match the rest of a filter but not the whole.
func (v Visible) countUndecided(ctx context.Context, whole, rest domain.JobFilter, name string) (int64, error) {
	whole.Truncated, rest.Truncated = name, name
	possible, err := v.countJobs(ctx, rest)
	if err != nil || possible == 0 {
		return 0, err
	}
	matched, err := v.countJobs(ctx, whole)
	return possible - matched, err
}

func (v Visible) countJobs(ctx context.Context, filter domain.JobFilter) (total int64, _ error) {
	for _, part := range v.Filters(filter) {
		count, err := v.reads.CountJobs(ctx, part)
		if err != nil {
			return 0, err
		}
		total += count
	}
	return total, nil
}
