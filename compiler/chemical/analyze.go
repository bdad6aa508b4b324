package chemical

import "ex/compiler/model"

// Analyze resolves and checks the request's units.
func (f *FrontEnd) Analyze(request model.Request) { panic("not implemented") }

// FormatType implements [model.Language].
func (*FrontEnd) FormatType(t *model.Type) string { panic("not implemented") }
