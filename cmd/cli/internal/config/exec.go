package config

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Exec is the keys of the exec processor.
type Exec struct {
	// Command's first word is an absolute path, or a name to be looked up in PATH.
	Command []string          `key:"command" compare:"-"`
	Dir     Path              `key:"dir" compare:"-"` // the configuration file's folder by default
	Env     map[string]string `key:"env"`
	// Workers is how many long-lived programs each node keeps; zero starts one for each job.
	Workers int `key:"workers" min:"1" max:"256"`

	Agent string `key:"agent"`
	// Script is kept here and sent to the agent, which adds its path to Command.
	Script Path `key:"script"`
	// AsWritten is Command for the agent, whose paths do not start at this file's folder.
	AsWritten []string `compare:"command"`
	AgentDir  Path     `compare:"dir"` // Dir, if the file gives one
	// ScriptSHA256 lets nodes compare what Script holds.
	ScriptSHA256 string `compare:"script_sha256"`
	ScriptText   []byte
	// FromVariables is the parts of Command that ${…} gave, which may be secrets.
	FromVariables []string
}

func (e *Exec) check(at keys) error {
	e.FromVariables = at.decoder.variables[join(at.path, "command")]
	e.AgentDir, e.AsWritten = e.Dir, slices.Clone(e.Command)
	if e.Script != "" {
		return e.checkScript(at)
	}
	if len(e.Command) == 0 || e.Command[0] == "" {
		return at.errorf("command", "the processor exec needs a command, such as [./report.sh, --weekly]")
	}
	folder, err := filepath.Abs(filepath.Dir(at.decoder.file))
	if err != nil {
		return err
	}
	if e.Dir == "" {
		e.Dir = Path(folder)
	}
	if program := e.Command[0]; !filepath.IsAbs(program) {
		beside := filepath.Join(folder, program)
		if info, err := os.Stat(beside); filepath.Base(program) != program || err == nil && info.Mode().IsRegular() {
			e.Command[0] = beside
		}
	}
	return nil
}

const maxScriptBytes = 1 << 20

func (e *Exec) checkScript(at keys) error {
	info, err := os.Stat(string(e.Script))
	switch {
	case e.Agent == "":
		return at.errorf("script", "a script is sent to an agent, and this job type names none. To run it on the nodes, name it in command")
	case err != nil:
		return at.errorf("script", "%v", err)
	case !info.Mode().IsRegular() || info.Size() > maxScriptBytes:
		return at.errorf("script", "it must be a file of at most %s", Size(maxScriptBytes))
	}
	script, err := os.ReadFile(string(e.Script))
	if err != nil {
		return at.errorf("script", "%v", err)
	}
	e.ScriptText = script
	e.ScriptSHA256 = fmt.Sprintf("%x", sha256.Sum256(script))
	return nil
}
