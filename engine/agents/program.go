package agents

// Path is where agents call a node. The name of the call follows.
const Path = "/api/agent/"

// Program is what an agent runs for a job type. Relative paths start where the agent works.
type Program struct {
	Command []string
	Dir     string
	Env     map[string]string
	// Secrets is the parts of Command that are to be masked in logs and errors.
	Secrets []string
	// Script, if it has a name, is sent to the agent, and its path there is added to Command.
	Script     []byte
	ScriptName string
}
