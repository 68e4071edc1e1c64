package site

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"

	"github.com/jobledger/jobledger/infra/agent/internal/wire"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/script"
)

// defines reports whether the agent's own configuration has the processor of a job type.
func (s *Site) defines(jobType string) bool {
	own := s.own[jobType]
	return own.Agent == s.opts.Name && own.Processor != nil
}

// configurationOf returns the cluster's version under which a job type runs here, or zero if the agent defines it.
func (s *Site) configurationOf(jobType string) int {
	if s.defines(jobType) {
		return 0
	}
	return s.work.Types[jobType].Configuration
}

// processor returns what runs a job of a type, as far as the agent's own configuration allows.
func (s *Site) processor(name string, t wire.Type, log io.Writer) (processors.Processor, error) {
	command := t.Command
	switch {
	case s.defines(name):
		return s.own[name].Processor, nil
	case len(command) == 0 && t.ScriptSHA256 == "":
		return nil, fmt.Errorf("the configuration of agent %q has no job type %q that is bound to it, and the cluster names no command for that", s.opts.Name, name)
	case t.ScriptSHA256 == "" && s.opts.Trust != Commands && s.opts.Trust != Scripts:
		return nil, fmt.Errorf("agent %q takes no command from the cluster. In its own configuration, define the job type %q with 'agent: %[1]s', "+
			"or allow every command with 'agent: {trust: commands}'", s.opts.Name, name)
	case t.ScriptSHA256 == "":
	case s.opts.Trust != Scripts:
		return nil, fmt.Errorf("the job type %q has a script that is kept centrally, and agent %q runs those only with 'agent: {trust: scripts}' in its own configuration", name, s.opts.Name)
	default:
		path, err := s.install(t)
		if err != nil {
			return nil, fmt.Errorf("the script of job type %q cannot be run: %w", name, err)
		}
		fmt.Fprintf(log, "script %s, SHA-256 %s\n", t.ScriptName, t.ScriptSHA256)
		command = append(slices.Clip(command), path)
	}
	dir := t.Dir
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(s.opts.WorkDir, dir)
	}
	return s.programs.get(name, script.Options{Command: command, Dir: dir, Env: t.Env, Secrets: t.Secrets, Workers: t.Workers})
}

// programs keeps the processors that the cluster has described, so that their workers outlive a job.
type programs struct {
	mu     sync.Mutex
	byType map[string]program
}

type program struct {
	opts      script.Options
	processor processors.Processor
}

// get returns a job type's processor. If the type has changed, it ends the workers of the one before.
func (p *programs) get(jobType string, opts script.Options) (processors.Processor, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	before := p.byType[jobType]
	if reflect.DeepEqual(before.opts, opts) {
		return before.processor, nil
	}
	processor, err := script.New(opts)
	if err != nil {
		return nil, err
	}
	before.close()
	p.byType[jobType] = program{opts, processor}
	return processor, nil
}

func (p *programs) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, kept := range p.byType {
		kept.close()
	}
}

func (p program) close() {
	if workers, ok := p.processor.(io.Closer); ok {
		_ = workers.Close() // it has no error to give
	}
}

// install returns the path of a central script, having checked both what was sent and what lies there.
func (s *Site) install(t wire.Type) (string, error) {
	if sha256Hex(t.Script) != t.ScriptSHA256 {
		return "", fmt.Errorf("it does not have the SHA-256 %s", t.ScriptSHA256)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	path, err := filepath.Abs(filepath.Join(s.opts.Dir, "scripts", t.ScriptSHA256+filepath.Ext(t.ScriptName)))
	if err != nil {
		return "", err
	}
	if present, err := os.ReadFile(path); err == nil && sha256Hex(present) == t.ScriptSHA256 {
		return path, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	return path, os.WriteFile(path, t.Script, 0o700)
}
