package unused

import (
	"ex/compiler"
)

// addConfigurations joins to the graph each configuration that gives the target's code a meaning.
func (a *analysis) addConfigurations() error {
	a.add(a.ctx)
	for _, config := range a.ctx.Configurations()[1:] {
		if err := a.ctx.Context().Err(); err != nil {
			return err
		}
		a.add(a.ctx.Derive(compiler.Change{Config: &config, FilesOf: a.ctx}))
	}
	return nil
}
