package reach

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"

	"ex/compiler/internal/compose"
	"ex/compiler/internal/layout"
	"ex/compiler/internal/writing"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// importChanges returns the changes that give each importer the imports that it is going to have.
func (p *Plan) importChanges() (changes []compose.Change, obstacle string) {
	for _, file := range p.Files {
		path := file.Tree.File.Path
		if p.gone[path] != nil && path == ImportsPath(file.Module) {
			slices.SortFunc(p.gone[path], source.Span.Compare)
			p.prune(file.Tree, p.importerOf(file.Module))
		}
	}
	for _, path := range slices.Sorted(maps.Keys(p.importers)) {
		written, failure := p.changesTo(p.importers[path])
		changes = append(changes, written...)
		obstacle = cmp.Or(obstacle, failure)
	}
	return changes, obstacle
}

// containsAny reports whether one of some spans, which are in order and apart, contains another.
func containsAny(spans []source.Span, inner source.Span) bool {
	index := sort.Search(len(spans), func(index int) bool { return spans[index].Start > inner.Start })
	return index > 0 && inner.End <= spans[index-1].End
}

func hasBraces(imported module.Import) bool { return strings.Contains(imported.Statement.Text(), "{") }

func (p *Plan) changesTo(imports *importer) (changes []compose.Change, obstacle string) {
	var added []string
	var removed []source.Span
	var last source.Span
	var comments []compose.Change
	for _, e := range imports.edges {
		kept := slices.DeleteFunc(slices.Clone(e.items), func(selected *item) bool { return selected.isRemoved })
		isEmptied := e.isRemoved || len(e.items) > 0 && len(kept) == 0
		switch {
		case e.Statement.File == nil && e.Span.File == nil && !isEmptied:
			request := writing.ImportRequest{From: imports.path, Module: e.Module, IsExported: e.Exported}
			if e.example.Statement.File != nil {
				request.Example = e.example
			}
			for _, selected := range kept {
				request.Items = append(request.Items, p.textOf(selected))
			}
			statement, failure := p.rules.Import(request)
			added = append(added, statement)
			obstacle = cmp.Or(obstacle, failure)
			continue
		case e.Statement.File == nil:
			continue
		case isEmptied:
			comments = append(comments, p.keepComments(e.Statement, compose.Change{At: e.Statement})...)
			removed = append(removed, e.Statement)
			continue
		case len(kept) != len(e.Items) || len(kept) != len(e.items):
			change := p.listChange(e)
			comments = append(comments, p.keepComments(e.Statement, change)...)
			changes = append(changes, change)
		}
		if e.Statement.End > last.End {
			last = e.Statement
		}
	}
	// A new statement takes the place of one that goes.
	for len(added) > 0 && len(removed) > 0 {
		changes = append(changes, compose.Change{At: removed[0], Code: compose.Text(added[0])})
		last = slices.MaxFunc([]source.Span{last, removed[0]}, source.Span.Compare)
		added = added[1:]
		removed = removed[1:]
	}
	deleted := deletions(removed)
	// A deletion can take in the lines above its statement, and would take a comment that is put there.
	for index, comment := range comments {
		for _, deletion := range deleted {
			if deletion.At.Start < comment.At.Start && comment.At.Start < deletion.At.End {
				comments[index] = compose.Insert(deletion.At.File, deletion.At.Start, comment.Code)
			}
		}
	}
	changes = slices.Concat(comments, changes, deleted)
	if len(added) > 0 {
		changes = append(changes, p.addition(p.Read(imports.path), last, added))
	}
	return changes, obstacle
}

// keepComments returns the changes that put above an import the comments which a change within it would drop.
func (p *Plan) keepComments(statement source.Span, change compose.Change) (changes []compose.Change) {
	tree := p.Language.ParseFragment(statement.File, model.DeclarationsFragment) // only for its comments
	lines := layout.At(statement)
	start := layout.WholeLines(statement).Start
	rest := change.Code.String()
	for _, comment := range tree.CommentsIn(change.At.Start, change.At.End) {
		text := statement.File.Text[comment.Start:layout.CommentEnd(tree, comment)]
		_, after, isKept := strings.Cut(rest, text)
		if isKept {
			rest = after
		} else {
			changes = append(changes, compose.Insert(statement.File, start, compose.Text(lines.Indent+text+lines.LineEnd)))
		}
	}
	return changes
}

// deletions returns the changes that delete statements with their lines, and the blank lines that those set apart.
func deletions(statements []source.Span) (changes []compose.Change) {
	slices.SortFunc(statements, source.Span.Compare)
	for _, statement := range statements {
		if strings.HasPrefix(statement.File.Text[statement.End:], ";") {
			statement.End++
		}
		lines := layout.WholeLines(statement)
		if last := len(changes) - 1; last >= 0 && changes[last].At.End == lines.Start {
			changes[last].At.End = lines.End
		} else {
			changes = append(changes, compose.Change{At: lines})
		}
	}
	for index, change := range changes {
		if strings.HasSuffix(change.At.Text(), "\n") {
			changes[index].At = layout.WithBlankLines(change.At)
		}
	}
	return changes
}

func (p *Plan) textOf(selected *item) string {
	text := strings.Join(selected.Path, p.Language.Separator())
	if selected.Alias != "" {
		text += " as " + selected.Alias
	}
	return text
}

// listChange returns the change to the names between an import's braces.
func (p *Plan) listChange(e *edge) compose.Change {
	tree := p.Language.ParseFragment(e.Statement.File, model.DeclarationsFragment) // only for its tokens
	var extents []source.Span
	for _, selected := range e.Items {
		extents = append(extents, selected.Extent)
	}
	list := compose.ListAt(tree, tree.TokenAt(extents[0].Start)-1, extents)
	var items []compose.Item
	for index, selected := range e.items {
		switch {
		case selected.isRemoved:
		case index < len(extents):
			items = append(items, list.Items[index])
		default:
			items = append(items, compose.Item{Code: compose.Text(p.textOf(selected))})
		}
	}
	return list.With(items)
}

// addition returns the change that adds statements after a file's last import. If it has none, they go to the end
// of a manifest, and before the first code of a source.
func (p *Plan) addition(file *source.File, last source.Span, statements []string) compose.Change {
	lineEnd := layout.At(file.Span(0, 0)).LineEnd
	text := strings.Join(statements, lineEnd)
	if last.File != nil {
		return compose.Insert(file, endOfLine(file, last.End), compose.Text(lineEnd+text))
	}
	if !p.rules.FilesAreModules() {
		return AtEnd(file, compose.Text(text))
	}
	tree := p.Language.ParseFragment(file, model.DeclarationsFragment)
	start := uint32(0)
	if comments := layout.CommentsBefore(tree, 0); len(comments) > 0 {
		start = comments[0].Start
	} else if tree.Tokens[0].Kind != syntax.EOF {
		start = tree.Tokens[0].Start
	}
	return compose.Insert(file, start, compose.Text(text+lineEnd+lineEnd))
}

func endOfLine(file *source.File, offset uint32) uint32 {
	length := strings.IndexAny(file.Text[offset:], "\r\n")
	if length < 0 {
		return uint32(len(file.Text))
	}
	return offset + uint32(length)
}

// AtEnd returns the change that adds lines at the end of a file, after a blank one.
func AtEnd(file *source.File, lines compose.Code) compose.Change {
	end := uint32(len(file.Text))
	lineEnd := layout.At(file.Span(0, 0)).LineEnd
	code := strings.TrimRight(file.Text, " \t\r\n")
	before := ""
	if code != "" {
		before = strings.Repeat(lineEnd, max(0, 2-strings.Count(file.Text[len(code):], "\n")))
	}
	return compose.Insert(file, end, compose.Join(compose.Text(before), lines, compose.Text(lineEnd)))
}
