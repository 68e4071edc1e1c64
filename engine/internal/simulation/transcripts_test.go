package simulation_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

var update = flag.Bool("update", false, "rewrite the indented lines of the transcripts")

const indent = "    "

// TestTranscripts plays the commands of each transcript, and compares what comes of them with the file.
func TestTranscripts(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) {
			text, err := os.ReadFile(file)
			require.NoError(t, err)
			want := strings.ReplaceAll(string(text), "\r\n", "\n")
			got := play(t, want)
			if *update {
				require.NoError(t, os.WriteFile(file, []byte(got), 0o644))
				return
			}
			require.Equal(t, want, got, "if the change is meant, run this test with -update")
		})
	}
}

// play returns the transcript with fresh output under each command.
func play(t *testing.T, transcript string) string {
	c := newCluster(t)
	var played strings.Builder
	for line := range strings.Lines(transcript) {
		if strings.HasPrefix(line, indent) {
			continue
		}
		played.WriteString(line)
		text, isCommand := strings.CutPrefix(line, "> ")
		if !isCommand {
			continue
		}
		c.output = nil
		c.do(parse(t, text))
		c.settle()
		for _, output := range c.output {
			played.WriteString(indent + output + "\n")
		}
	}
	return played.String()
}

// command is a line such as "submit first queue=4711".
type command struct {
	t             *testing.T
	verb, subject string
	options       map[string]string // those not yet used
}

func parse(t *testing.T, line string) command {
	words := strings.Fields(line)
	cmd := command{t: t, verb: words[0], options: map[string]string{}}
	for _, word := range words[1:] {
		if name, value, isOption := strings.Cut(word, "="); isOption {
			cmd.options[name] = value
		} else {
			cmd.subject = word
		}
	}
	return cmd
}

func (c command) text(option, otherwise string) string {
	value, given := c.options[option]
	if !given {
		return otherwise
	}
	delete(c.options, option)
	return value
}

func (c command) list(option string) []string {
	return strings.FieldsFunc(c.text(option, ""), func(r rune) bool { return r == ',' })
}

func (c command) number(option, otherwise string) int {
	n, err := strconv.Atoi(c.text(option, otherwise))
	require.NoError(c.t, err)
	return n
}

func (c command) duration(text string) time.Duration {
	d, err := time.ParseDuration(text)
	require.NoError(c.t, err)
	return d
}

var operator = domain.Request{Actor: "operator"}

// do carries out a command. testdata/README.md describes them.
func (c *cluster) do(cmd command) {
	switch cmd.verb {
	case "type":
		c.policies[cmd.subject] = policy(cmd.number("attempts", "3"), cmd.list("resource"))
	case "resource":
		c.limits[cmd.subject] = domain.Limit{Concurrency: cmd.number("concurrency", "1")}
	case "start":
		c.start(cmd.subject, cmd.number("workers", "4"))
	case "kill":
		c.kill(cmd.subject)
	case "submit":
		c.submit(cmd)
	case "succeed":
		c.end(cmd.subject, c.success(cmd.subject, cmd.list("then")))
	case "fail":
		c.end(cmd.subject, domain.Ending{Error: "failed"})
	case "reject":
		c.end(cmd.subject, domain.Ending{Error: "rejected", Permanent: true})
	case "unavailable":
		c.end(cmd.subject, domain.Ending{Error: "unavailable", Unavailable: true})
	case "commit":
		c.committed[cmd.subject] = c.success(cmd.subject, cmd.list("then"))
	case "create":
		c.createFollowUps()
	case "notify":
		job := c.job(cmd.subject)
		fact := &domain.JobDependencyFinished{Dependency: idOf(cmd.text("finished", "")), Place: job.Position}
		c.write(job.Stream(), domain.Event{Job: job.ID, Actor: "orchestrator", Fact: fact})
	case "restart":
		c.operate(cmd.subject, (*domain.Job).Restart)
	case "archive":
		c.operate(cmd.subject, (*domain.Job).Archive)
	case "pause":
		c.control(cmd.subject, (*domain.Cluster).Pause)
	case "resume":
		c.control(cmd.subject, (*domain.Cluster).Resume)
	case "wait":
		c.wait(cmd.duration(cmd.subject))
	case "jobs":
		c.listJobs()
	default:
		c.t.Fatalf("there is no command %q", cmd.verb)
	}
	require.Empty(c.t, cmd.options, "%s has no such option", cmd.verb)
}

func (c *cluster) submit(cmd command) {
	created := &domain.JobCreated{Type: cmd.text("type", "default"), Queues: cmd.list("queue")}
	for _, name := range cmd.list("after") {
		created.DependsOn = append(created.DependsOn, idOf(name))
	}
	if delay := cmd.text("delay", ""); delay != "" {
		created.RunAt = c.now.Add(cmd.duration(delay))
	}
	if priority := cmd.text("priority", ""); priority != "" {
		require.NoError(c.t, created.Priority.UnmarshalText([]byte(priority)))
	}
	job := domain.Job{ID: idOf(cmd.subject), Queues: created.Queues}
	c.write(job.Stream(), domain.Event{Job: job.ID, Actor: "sender", Fact: created})
}

func (c *cluster) operate(name string, verb func(*domain.Job, domain.Request) (domain.Event, error)) {
	job := c.job(name)
	event, err := verb(job, operator)
	require.NoError(c.t, err)
	c.write(job.Stream(), event)
}

func (c *cluster) control(queue string, verb func(*domain.Cluster, domain.Switch, domain.Request) (domain.Event, error)) {
	view := c.view()
	event, err := verb(&view.Cluster, domain.Switch{What: domain.PausedQueue, Name: queue}, operator)
	require.NoError(c.t, err)
	c.write(domain.ControlStream, event)
}

func (c *cluster) listJobs() {
	for _, job := range c.jobs() {
		c.print("%-8s %-11s attempts: %d", nameOf(job.ID), job.State, job.Attempts())
	}
}

// A job's id is its name, so backoffs have no jitter. The number of a follow-up, as in first.2, is the last byte.
func idOf(name string) (id uuid.UUID) {
	name, number, _ := strings.Cut(name, ".")
	copy(id[:len(id)-1], name)
	n, _ := strconv.Atoi(number) // zero if there is none
	id[len(id)-1] = byte(n)
	return id
}

func nameOf(id uuid.UUID) string {
	name := strings.TrimRight(string(id[:len(id)-1]), "\x00")
	if number := id[len(id)-1]; number > 0 {
		return fmt.Sprintf("%s.%d", name, number)
	}
	return name
}

// printCommit writes a commit as its time, author, stream and events.
func (c *cluster) printCommit(entry ledger.Entry) {
	stream := entry.Stream
	if domain.IsUnitStream(stream) {
		stream = "unit-" + nameOf(entry.Events[0].Job)
	}
	var events strings.Builder
	for i, e := range entry.Events {
		switch {
		case e.Job == uuid.Nil:
		case i == 0:
			events.WriteString(nameOf(e.Job) + ": ")
		case e.Job != entry.Events[i-1].Job:
			events.WriteString("; " + nameOf(e.Job) + ": ")
		default:
			events.WriteString(", ")
		}
		events.WriteString(strings.TrimPrefix(e.Fact.EventType(), "Job"))
		if detail := detailOf(e.Fact); detail != "" {
			events.WriteString(" (" + detail + ")")
		}
	}
	c.print("%-6s %-12s %-12s %s", c.now.Sub(start), entry.Events[0].Actor, stream, events.String())
}

func detailOf(fact domain.Fact) string {
	switch fact := fact.(type) {
	case *domain.SlotsAssigned:
		var shares []string
		for _, m := range fact.Members {
			shares = append(shares, fmt.Sprintf("%s owns %d", m.Node, len(m.Slots)))
		}
		slices.Sort(shares)
		return strings.Join(shares, ", ")
	case *domain.JobCreated:
		return fact.Priority.String()
	case *domain.JobStarted:
		if fact.Alone {
			return "alone"
		}
	case *domain.JobSucceeded:
		if fact.FollowUps != nil {
			return fmt.Sprintf("follow-ups: %d", fact.FollowUps.Count)
		}
	case *domain.JobFailed:
		if fact.RetryAt.IsZero() {
			return "for good"
		}
		return fmt.Sprintf("retry at %v", fact.RetryAt.Sub(start))
	case *domain.JobInterrupted:
		return string(fact.Cause)
	case *domain.JobReachedHead:
		if fact.Behind != 0 {
			return fmt.Sprintf("of %s, with %s behind it", fact.Queue, fact.Behind)
		}
		return "of " + fact.Queue
	case *domain.Paused:
		return fact.String()
	case *domain.Resumed:
		return fact.String()
	}
	return ""
}
