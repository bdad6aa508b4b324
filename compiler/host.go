package compiler

import "ex/internal/host"

// hosted is a context as ex itself sees it.
type hosted struct{ *TransformerContext }

// Host is for the driver, the language server and the refactorings. A transformer has no key, and cannot call it.
func (c *TransformerContext) Host(host.Key) host.Context[*TransformerContext] { return hosted{c} }
