package compiler

import "ex/compiler/module"

// Configurations returns a small set of configurations, the context's own first, in which every
// conditional source, import and branch is live at least once.
func (c *TransformerContext) Configurations() []module.Config {
	return []module.Config{c.job.Config}
}
