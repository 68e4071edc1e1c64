package intake

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"runtime/debug"
	"sync"
	"time"
)

// ruleUse is what the table queue_rules says about one job type. Its times are the database's.
type ruleUse struct {
	now         time.Time
	from        time.Time // since when this rule has been used without a break
	agreedAt    time.Time // when the waiting jobs last agreed with it
	othersAt    time.Time // when another rule or build was last used
	otherRuleAt time.Time // when a rule with another text was
}

// contested reports whether another process may be putting jobs into other queues right now.
func (u ruleUse) contested() bool { return u.otherRuleAt.Add(writeWindow).After(u.now) }

// program tells one build from another. Builds that it confuses still get the spot checks.
var program = sync.OnceValue(func() string {
	var size int64
	if path, err := os.Executable(); err == nil {
		if file, err := os.Stat(path); err == nil {
			size = file.Size()
		}
	}
	build, _ := debug.ReadBuildInfo()
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, build, size)))[:16]
})

// useRule records the use of this process's rule, and then reads that of the others. Since the
// record is committed first, of two processes that begin together at least one sees the other.
func (g *RuleGuard) useRule(ctx context.Context, jobType string) (use ruleUse, _ error) {
	rule := g.Rules[jobType]
	err := g.Pool.QueryRow(ctx, `
		INSERT INTO jobledger.queue_rules AS r (type, rule, program, used_from, used_at) VALUES ($1, $2, $3, now(), now())
		ON CONFLICT (type, rule, program) DO UPDATE SET used_at = now(),
			used_from = CASE WHEN r.used_at > now() - $4::float8 * interval '1 second' THEN r.used_from ELSE now() END
		RETURNING now(), used_from, coalesce(agreed_at, 'epoch')`,
		jobType, rule, program(), (writeWindow-announceEvery).Seconds()).Scan(&use.now, &use.from, &use.agreedAt)
	if err != nil {
		return use, err
	}
	err = g.Pool.QueryRow(ctx, `
		SELECT coalesce(max(used_at), 'epoch'), coalesce(max(used_at) FILTER (WHERE rule <> $2), 'epoch')
		FROM jobledger.queue_rules WHERE type = $1 AND (rule, program) <> ($2, $3)`,
		jobType, rule, program()).Scan(&use.othersAt, &use.otherRuleAt)
	return use, err
}

// recordCheck notes whether the waiting jobs agreed with this process's rule. A check that they
// pass also drops the rules that have long been out of use, all but the latest.
func (g *RuleGuard) recordCheck(ctx context.Context, jobType string, at time.Time, agreed bool) error {
	_, err := g.Pool.Exec(ctx, `
		WITH unused AS (
			DELETE FROM jobledger.queue_rules WHERE $5 AND type = $1 AND used_at < now() - interval '30 days'
			AND used_at < (SELECT max(used_at) FROM jobledger.queue_rules WHERE type = $1 AND (rule, program) <> ($2, $3))
		)
		UPDATE jobledger.queue_rules SET agreed_at = CASE WHEN $5 THEN $4::timestamptz END
		WHERE (type, rule, program) = ($1, $2, $3) AND agreed_at IS DISTINCT FROM CASE WHEN $5 THEN $4::timestamptz END`,
		jobType, g.Rules[jobType], program(), at, agreed)
	return err
}
