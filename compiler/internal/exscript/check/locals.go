package check

import "ex/compiler/syntax"

const localsPerPage = 256

// A localTable has the innermost local of each name. Its pages are made as they are needed, so that checking
// one module does not cost an entry for every name of the program.
type localTable struct {
	pages []*[localsPerPage]*binding
}

func (t *localTable) get(name syntax.Name) *binding {
	page := int(name / localsPerPage)
	if page >= len(t.pages) || t.pages[page] == nil {
		return nil
	}
	return t.pages[page][name%localsPerPage]
}

func (t *localTable) set(name syntax.Name, local *binding) {
	page := int(name / localsPerPage)
	if missing := page + 1 - len(t.pages); missing > 0 {
		t.pages = append(t.pages, make([]*[localsPerPage]*binding, missing)...)
	}
	if t.pages[page] == nil {
		t.pages[page] = new([localsPerPage]*binding)
	}
	t.pages[page][name%localsPerPage] = local
}
