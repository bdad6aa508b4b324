package compiler

import (
	"ex/compiler/internal/assist"
	"ex/compiler/source"
	"ex/internal/host"
)

// Complete implements [host.Context].
func (c hosted) Complete(path string, offset uint32) (candidates []host.Candidate, start uint32, isWhole bool) {
	text, err := c.Read(path)
	if err != nil || int(offset) > len(text.Text) {
		return nil, offset, true
	}
	if names, start, isImport := c.frontEnd.OfferImports(text, offset, c.job.Libs); isImport {
		candidates, isWhole = assist.Filter(names, text.Text[start:offset])
		return candidates, start, isWhole
	}
	program := c.program()
	file := program.File(path)
	if file == nil {
		return nil, offset, true
	}
	site, found := assist.SiteAt(file.Tree, offset)
	if !found && !assist.IsInText(file.Tree, offset) {
		filled := source.NewFile(path, text.Text[:offset]+assist.Filler(file.Tree, offset)+text.Text[offset:])
		tree := c.frontEnd.NewParser()(filled)
		site, found = assist.SiteAt(tree, offset)
		if found {
			program, file = program.WithInsertion(c.frontEnd.NewAnalyzer(program.Model.Config), file, tree, offset)
		}
	}
	if !found {
		return nil, offset, true
	}
	candidates, isWhole = assist.Complete(program.PlaceAt(file, site.Node), file, site, text.Text[site.Start:offset])
	return candidates, site.Start, isWhole
}

// Callees implements [host.Context].
func (c hosted) Callees(path string, offset uint32) (callees []host.Candidate, active []int) {
	file := c.Analyze().File(path)
	if file == nil {
		return nil, nil
	}
	call := assist.CallAround(file.Tree, offset)
	if !call.Exists() {
		return nil, nil
	}
	callees = c.program().PlaceAt(file, call).Callees(call)
	for _, callee := range callees {
		active = append(active, assist.ActiveParameter(call, callee, offset))
	}
	return callees, active
}
