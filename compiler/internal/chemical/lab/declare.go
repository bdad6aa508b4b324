package lab

import (
	"path"
	"slices"
	"strings"

	"ex/compiler/internal/chemical/condition"
	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/internal/chemical/plan"
	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

func (e *Evaluator) script(file *plan.File) *script {
	if s := e.scripts[file]; s != nil {
		return s
	}
	s := &script{file: file, tree: e.host.Parse(file)}
	s.namespace = namespace{script: s, node: s.tree.Node(0), members: map[string]*member{}}
	s.links = mentionsLinking(s.tree)
	e.scripts[file] = s
	e.declare(&s.namespace, s.tree.Root())
	return s
}

// mentionsLinking reports whether a script has a call that adds a library or an object to the link.
func mentionsLinking(tree *syntax.Tree) bool {
	for call := range syntax.All[syntax.Call](tree.Root()) {
		// The functions of lab::safe are named after the methods.
		if addsToLink(strings.TrimPrefix(call.Callee().LastName().Text(), "safe_")) {
			return true
		}
	}
	return false
}

func (e *Evaluator) declare(in *namespace, node syntax.Node) {
	switch name := node.Name().Text(); node.Kind() {
	case syntax.KindFile, syntax.KindBlock, syntax.KindList:
		for child := range node.Children() {
			e.declare(in, child)
		}
	case syntax.KindIf:
		if taken, known := e.staticCondition(node.Condition()); known && taken {
			e.declare(in, node.Then())
		} else if known {
			e.declare(in, node.Else())
		}
	case syntax.KindImport:
		e.declareImport(in, node)
	case syntax.KindUsing:
		if node.Op() == kw.Namespace {
			in.used = append(in.used, node.Value())
		} else if name := node.Value().Name(); name.Exists() {
			in.members[name.Text()] = &member{node: node, scope: in}
		}
	case syntax.KindNamespaceDecl, syntax.KindStructDecl, syntax.KindEnumDecl, syntax.KindVariantDecl:
		inner := e.inner(in, name, node)
		inner.node = node // an impl may have come first
		e.declare(inner, node.Body())
	case syntax.KindImplDecl:
		// The methods of an impl are called like those of its struct.
		e.declare(e.inner(in, node.Target().Text(), node), node.Body())
	case syntax.KindFuncDecl, syntax.KindVarDecl, syntax.KindCaseDecl, syntax.KindTypeDecl, syntax.KindAliasDecl:
		in.members[name] = &member{node: node, scope: in}
		if node.Kind() == syntax.KindFuncDecl || node.Type().Kind() == syntax.KindFuncType || node.Value().Kind() == syntax.KindLambda {
			e.functions[name] = true
		}
	}
}

// inner returns the namespace of a name, which several declarations can add to.
func (e *Evaluator) inner(in *namespace, name string, node syntax.Node) *namespace {
	if m := in.members[name]; m != nil && m.stored.into != nil {
		if inner, reopened := m.stored.into.items[0].(*namespace); reopened {
			return inner
		}
	}
	inner := &namespace{script: in.script, outer: in, node: node, members: map[string]*member{}}
	in.members[name] = &member{node: node, scope: in, stored: variable(inner)}
	return inner
}

func (e *Evaluator) declareImport(in *namespace, node syntax.Node) {
	if node.Value().Kind() != syntax.KindLiteral {
		return // a library as code, of which the evaluator has its own version
	}
	if node.Condition().Exists() {
		if taken, _ := e.staticCondition(node.Condition()); !taken {
			return
		}
	}
	from, _ := lexer.DecodeString(node.Value().Text()) // a bad escape stays as written, and names no file
	isFile := slices.Contains([]string{".lab", ".mod", ".ch"}, path.Ext(from)) && !strings.Contains(from, "://")
	if !isFile && strings.IndexAny(from, "@.") != 0 {
		return
	}
	file := e.host.Locate(in.script.file, from, node.Span())
	for item := range node.Items().Children() {
		name := item.Alias()
		if !name.Exists() {
			name = item.Value().LastName()
		}
		in.members[name.Text()] = &member{node: item, scope: in, file: file}
	}
	if node.Alias().Exists() {
		in.members[node.Alias().Text()] = &member{node: node, scope: in, stored: variable(importedFile{file})}
	} else if file != nil && !file.IsManifest() && !node.Items().Exists() {
		in.included = append(in.included, file)
	}
}

// staticCondition decides an `if` among declarations, or that of an import, whose names stand without def.
func (e *Evaluator) staticCondition(node syntax.Node) (taken, known bool) {
	node.Walk(func(n syntax.Node) bool {
		if n.Kind() == syntax.KindIdent {
			e.defined(n.Text(), e.request.Config)
		}
		return true
	})
	return condition.Evaluate(node, e.request.Config, func(n syntax.Node) (bool, bool) { return e.request.Config.Defined(n.Text()) })
}
