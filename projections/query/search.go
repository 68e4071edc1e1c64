package query

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/pg"
)

// searching is a snapshot for searches, whose joins are left to the planner. While the statistics are behind, as after
// a burst, it may pair every row of one view with every row of another. So a statement that is slow is given up, and
// read is called again with joins whose time is linear at worst.
func (r *Reads) searching(ctx context.Context, read func(pgx.Tx) error) error {
	err := snapshotOn(ctx, r.queries, "SET LOCAL statement_timeout = '1s'", read)
	if !pg.HasCode(err, pg.QueryCanceled) {
		return err
	}
	return snapshotOn(ctx, r.queries, "SET LOCAL enable_nestloop = off", read)
}

// search is a filter within a range of positions.
type search struct {
	domain.JobFilter
	oldestFirst    bool
	after, through int64
	holders        []termHolder // for each of the Attributes, if they have been located

	// What Search means:
	searchedQueue string
	spellings     []spelling
}

// branch is one way in which a job can match: for each view, conditions that all
// must hold. It has no OR, so that an index can serve it in the order of positions.
type branch []condition

type condition struct{ view, sql string }

const (
	origins    = "job_origins"
	unfinished = "jobs_unfinished"
	finished   = "jobs_finished"
)

const (
	hasType     = "type = @type"
	hasQueue    = "queue = @queue"
	hasPrefix   = "queue >= @prefix AND queue < @prefixEnd"
	lacksPrefix = "NOT (" + hasPrefix + ")"
	// anyPlace is job_places where several queues of one unit may match.
	anyPlace = "job_places p"
)

// branches gives the ways to match. Only those of a Search can overlap.
func (s *search) branches() []branch {
	if s.Search == "" {
		return s.besideSearch()
	}
	return combine(s.besideSearch(), slices.Concat(s.bySearch()...))
}

// combine gives the ways to match one branch of each list.
func combine(these, those []branch) (product []branch) {
	for _, this := range these {
		for _, that := range those {
			if b := slices.Concat(this, that); !b.reads(unfinished) || !b.reads(finished) {
				product = append(product, b)
			}
		}
	}
	return product
}

// besideSearch gives the ways to match all but the Search. They do not overlap.
func (s *search) besideSearch() []branch {
	if !s.storable() || s.through <= s.after {
		return nil
	}
	all := []branch{nil}
	either := func(ways ...branch) { all = combine(all, ways) }
	if s.IDs != nil {
		either(branch{{origins, "id = ANY (@ids)"}})
	}
	if s.Type != "" {
		either(branch{{origins, hasType}})
	}
	if s.Types != nil {
		either(s.typeBranches()...)
	}
	if s.ChangedSince > 0 {
		either(changeBranches(s.ChangedSince)...)
	}
	if len(s.States) > 0 {
		either(stateBranches(s.States)...)
	}
	if s.Cause != "" {
		either(branch{{unfinished, "cause = @cause"}})
	}
	if s.Node != "" {
		either(branch{{unfinished, "node = @node"}}, branch{{finished, "node = @node"}})
	}
	if s.Queue != "" {
		either(branch{{origins, hasQueue}}, branch{{"job_places", hasQueue + " AND further"}})
	}
	if s.QueuePrefix != "" { // a unit matches by a further queue only if its first lacks the prefix
		either(branch{{origins, hasPrefix}}, branch{{anyPlace, hasPrefix}, {origins, lacksPrefix}})
	}
	either(s.byAttributes())
	either(s.byFlow()...)
	return all
}

// storable reports whether a row can hold what the filter asks for.
func (s *search) storable() bool {
	for _, match := range s.Attributes {
		if !storable(match.Name, match.Value) {
			return false
		}
	}
	return storable(s.Types...) && storable(s.Type, s.Queue, s.Node, s.Cause, s.Search, s.QueuePrefix, s.Truncated) && len(s.Search) <= domain.MaxTextBytes
}

func stateBranches(states []domain.State) (ways []branch) {
	for _, state := range domain.States() {
		view := unfinished
		if state.Finished() {
			view = finished
		}
		if slices.Contains(states, state) {
			ways = append(ways, branch{{view, "state = '" + string(state) + "'"}})
		}
	}
	return ways
}

func (b branch) reads(view string) bool {
	return slices.ContainsFunc(b, func(c condition) bool { return c.view == view })
}

// bounds leaves out those that exclude nothing. Without statistics, PostgreSQL takes any range for a narrow one.
func (s *search) bounds() (sql string) {
	if s.after > 0 {
		sql += " AND position > @after"
	}
	if s.through < math.MaxInt64 {
		sql += " AND position <= @through"
	}
	return sql
}

// sql selects the positions of the branch's jobs.
func (b branch) sql(bounds string) string {
	if len(b) == 0 {
		b = branch{{origins, "true"}}
	}
	var from string
	for i, first := range b {
		if b[:i].reads(first.view) {
			continue
		}
		where := "true" + bounds
		for _, c := range b[i:] {
			if c.view == first.view {
				where += " AND " + c.sql
			}
		}
		source := fmt.Sprintf("(SELECT position FROM jobledger.%s WHERE %s) v%d", first.view, where, i)
		if i > 0 {
			source = " JOIN " + source + " USING (position)"
		}
		from += source
	}
	if b.reads(anyPlace) {
		return "SELECT DISTINCT position FROM " + from
	}
	return "SELECT position FROM " + from
}

func (s *search) arguments(ctx context.Context) pgx.NamedArgs {
	args := pgx.NamedArgs{
		"after": s.after, "through": s.through, "ids": rawIDs(s.IDs), "types": s.Types, "type": s.Type, "cause": s.Cause, "node": s.Node, "queue": s.Queue,
		"prefix": s.QueuePrefix, "prefixEnd": s.QueuePrefix + "\U0010FFFF",
	}
	s.addAttributeArguments(args)
	s.addFlowArguments(ctx, args)
	s.addSearchArguments(ctx, args)
	return args
}

// lastBeforeSQL gives a position that parts the jobs created before a time from the others. It bisects, which spares an index.
const lastBeforeSQL = `
	WITH RECURSIVE bounds (low, high) AS (
		SELECT 0::bigint, coalesce((SELECT position FROM jobledger.job_origins ORDER BY position DESC LIMIT 1), 0)
		UNION ALL
		SELECT CASE WHEN early THEN middle ELSE low END, CASE WHEN early THEN high ELSE middle - 1 END FROM (
			SELECT *, (SELECT created_at < $1 FROM jobledger.job_origins WHERE position <= middle ORDER BY position DESC LIMIT 1) IS NOT FALSE AS early
			FROM (SELECT *, high - (high - low) / 2 AS middle FROM bounds WHERE low < high) halves OFFSET 0
		) probes
	)
	SELECT max(low) FROM bounds`

// narrow turns the times of creation into positions, which rise with them, and locates the attributes.
func (s *search) narrow(ctx context.Context, tx pgx.Tx) error {
	if err := s.locateAttributes(ctx, tx); err != nil {
		return err
	}
	lastBefore := func(t time.Time) (position int64, err error) {
		err = tx.QueryRow(ctx, lastBeforeSQL, roundUp(t, time.Microsecond)).Scan(&position)
		return position, err
	}
	if !s.CreatedFrom.IsZero() {
		position, err := lastBefore(s.CreatedFrom)
		if err != nil {
			return err
		}
		s.after = max(s.after, position)
	}
	if !s.CreatedTo.IsZero() {
		position, err := lastBefore(s.CreatedTo)
		if err != nil {
			return err
		}
		s.through = min(s.through, position)
	}
	return nil
}

func roundUp(t time.Time, unit time.Duration) time.Time { return t.Add(unit - 1).Truncate(unit) }

// jobs returns the newest matches, or the oldest.
func (s search) jobs(ctx context.Context, tx pgx.Tx, limit int) ([]*Job, error) {
	if err := s.narrow(ctx, tx); err != nil {
		return nil, err
	}
	o := descending
	if s.oldestFirst {
		o = ascending
	}
	first := fmt.Sprintf(" ORDER BY position %s LIMIT %d", o.direction, limit)
	var parts []string
	for _, b := range s.branches() {
		parts = append(parts, "("+b.sql(s.bounds())+first+")")
	}
	if len(parts) == 0 {
		return nil, nil
	}
	rows, _ := tx.Query(ctx, "SELECT position FROM ("+strings.Join(parts, " UNION ")+") found"+first, s.arguments(ctx))
	positions, err := pgx.CollectRows(rows, pgx.RowTo[int64])
	if err != nil {
		return nil, err
	}
	return jobsAt(ctx, tx, positions)
}
