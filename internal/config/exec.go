package config

import (
	"cmp"
	"os"
	"path/filepath"
)

// Exec is the keys of the exec processor.
type Exec struct {
	// Command's first word is an absolute path, or a name to be looked up in PATH.
	Command []string          `key:"command" digest:"-"`
	Dir     Path              `key:"dir" digest:"-"` // the configuration file's folder by default
	Env     map[string]string `key:"env" digest:"-"`
}

func (e *Exec) check(at keys) error {
	if len(e.Command) == 0 || e.Command[0] == "" {
		return at.errorf("command", "the processor exec needs a command, such as [./report.sh, --weekly]")
	}
	folder, err := filepath.Abs(filepath.Dir(at.decoder.file))
	if err != nil {
		return err
	}
	e.Dir = cmp.Or(e.Dir, Path(folder))
	if program := e.Command[0]; !filepath.IsAbs(program) {
		beside := filepath.Join(folder, program)
		if info, err := os.Stat(beside); filepath.Base(program) != program || err == nil && info.Mode().IsRegular() {
			e.Command[0] = beside
		}
	}
	return nil
}
