package compiler

import "ex/internal/gitcache"

// Git runs the user's git in a folder with input as its standard input, and returns what it printed.
// It works on the repository around that folder even inside a git hook, whose variables name another one.
// If git ends with a status other than 0, the error wraps an [os/exec.ExitError].
func (c *TransformerContext) Git(dir, input string, args ...string) (string, error) {
	return gitcache.Command{Dir: dir, Args: args, Input: input}.Run(c.run)
}
