package check

import (
	"ex/compiler/diag"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
)

func (c *checker) declareFile(f *file) {
	defer parallel.Blame(f.File.Path())
	c.environment = environment{file: f, scope: &scope{file: f}}
	c.leaveMisread(f.Tree)
	c.declareAll(f.Tree.Root(), nil)
}

// declareAll declares what a file, a namespace, a type or a compile-time branch holds.
func (c *checker) declareAll(body syntax.Node, parent *model.Symbol) {
	if kind := body.Kind(); kind != syntax.KindBlock && kind != syntax.KindFile {
		c.declare(body, parent)
		return
	}
	for decl := range body.Children() {
		c.declare(decl, parent)
	}
}

func (c *checker) declare(decl syntax.Node, parent *model.Symbol) {
	if decl.Kind() == syntax.KindBad || decl.Has(syntax.FlagBroken) && decl.Kind().IsDeclaration() {
		c.leaveSkipped(decl, parent)
	}
	switch decl.Kind() {
	case syntax.KindFuncDecl:
		c.declareFunction(decl, parent)
	case syntax.KindVarDecl:
		c.declareVariable(decl, parent)
	case syntax.KindCaseDecl:
		c.declareCase(decl, parent)
	case syntax.KindStructDecl, syntax.KindUnionDecl, syntax.KindVariantDecl, syntax.KindInterfaceDecl,
		syntax.KindEnumDecl, syntax.KindImplDecl:
		c.enter(c.declareType(decl, parent).symbol)
	case syntax.KindTypeDecl:
		c.enter(c.newEntity(model.TypeAlias, decl, decl.Name(), parent).symbol)
	case syntax.KindAliasDecl:
		c.enter(c.newEntity(model.Alias, decl, decl.Name(), parent).symbol)
	case syntax.KindNamespaceDecl:
		c.declareNamespace(decl, parent)
	case syntax.KindIf:
		if c.outlinesDependency() && !c.isDecided(decl) {
			c.leaveSkipped(decl, parent) // the first branch is a guess
		}
		c.declareAll(c.liveBranch(decl), parent)
	case syntax.KindUnsafe:
		c.declareAll(decl.Body(), parent)
	case syntax.KindUsing:
		c.file.usings = append(c.file.usings, c.enterUsing(decl))
	case syntax.KindExport:
		c.declareExport(decl, parent)
	case syntax.KindImport:
		c.errorf(ImportInSource, decl, "a source file cannot import")
	case syntax.KindAnnotation:
		c.annotationMarks(decl, syntax.KindNone)
	case syntax.KindMacro:
		if c.macroOf(decl) == nil {
			c.leaveSkipped(decl, parent)
		}
		c.declareMacro(decl, parent)
	case syntax.KindComptime, syntax.KindProvide:
		c.later(statementTask, decl, parent)
	default:
	}
}

// newMember makes the symbol of a declaration that is not a local variable.
func (c *checker) newMember(kind model.SymbolKind, decl, name syntax.Node, parent *model.Symbol) *model.Symbol {
	symbol := c.newSymbol(kind, decl, name, parent)
	symbol.Visibility = visibilityOf(decl, parent)
	if c.inBody {
		symbol.Traits |= model.Local
	} else {
		c.file.File.Symbols = append(c.file.File.Symbols, symbol)
	}
	return symbol
}

func visibilityOf(decl syntax.Node, parent *model.Symbol) model.Visibility {
	switch op := decl.Op(); {
	case op == syntax.KwPrivate:
		return model.Private
	case op == syntax.KwInternal:
		return model.Internal
	case op == syntax.KwPublic, op == syntax.KwProtected && parent != nil,
		parent != nil && parent.Kind != model.Namespace, decl.Kind() == syntax.KindImplDecl:
		return model.Public
	}
	return model.Internal
}

// newEntity makes the symbol of a declaration whose signature is resolved later.
func (c *checker) newEntity(kind model.SymbolKind, decl, name syntax.Node, parent *model.Symbol) *entity {
	e := c.attachEntity(c.newMember(kind, decl, name, parent), c.scope)
	e.marks = c.marksOf(decl)
	e.symbol.Traits |= e.marks.traits() | nameTraits(e.symbol, e.marks)
	if params := decl.TypeParams(); params.Exists() {
		c.declareTypeParams(e, params)
	}
	if !c.inBody {
		c.file.unit.entities = append(c.file.unit.entities, e)
	}
	return e
}

func (c *checker) declareTypeParams(e *entity, params syntax.Node) {
	e.scope = c.scope.nested(namesScope, nil)
	for param := range params.Children() {
		if param.Kind() != syntax.KindTypeParam || param.Name().Kind() != syntax.KindIdent {
			continue
		}
		symbol := c.newSymbol(model.TypeParam, param, param.Name(), e.symbol)
		symbol.Traits = model.Local
		symbol.Type = repr.NewType(repr.Type{Kind: model.ParamType, Symbol: symbol})
		c.attachEntity(symbol, e.scope).progress = finished
		c.checkUnique(symbol, e.scope.names.get(symbol.Word))
		e.scope.names.put(symbol)
		e.scope.generic = true
		e.TypeParams = append(e.TypeParams, symbol)
	}
}

// enter puts a symbol into the table of its parent, its module or its file.
func (c *checker) enter(symbol *model.Symbol) {
	u := c.file.unit
	parent := symbol.Parent
	switch {
	case symbol.Word == 0:
	case parent == nil && symbol.Visibility == model.Private:
		c.fileScope().names.put(symbol)
	case parent == nil && symbol.Node().Op() == syntax.KwProtected && !symbol.Kind.IsCallable() && u.lookup(symbol.Word) != nil:
		c.fileScope().names.put(symbol) // like a private one, it hides the other in its file
	case parent == nil:
		if earlier := u.lookup(symbol.Word); !marked(symbol, markOverride) || u.names.get(symbol.Word) != nil {
			c.checkUnique(symbol, earlier)
		}
		u.names.put(symbol)
		if symbol.Visibility == model.Public {
			u.exports.put(symbol)
		}
	case parent.Kind == model.Namespace:
		// Within the block that first opens a namespace, the compiler lets the later of two win, unless it is a function.
		earlier := c.child(parent, symbol.Word)
		inFirstBlock := parent.File == c.file.File && parent.Node().Contains(symbol.Node())
		if symbol.Kind.IsCallable() || !inFirstBlock {
			c.checkUnique(symbol, earlier)
		}
		if parent.File.Module != c.file.Module {
			c.add(slot{parent, symbol.Word, addedMember}, symbol)
			return
		}
		fallthrough
	default:
		entityOf(parent).members.put(symbol)
	}
}

func (c *checker) fileScope() *scope {
	s := c.scope
	for s.parent != nil {
		s = s.parent
	}
	return s
}

func (c *checker) checkUnique(symbol, earlier *model.Symbol) {
	if earlier == nil {
		return
	}
	if e := entityOf(symbol); e != nil && symbol.Kind.IsCallable() && c.outlinesDependency() {
		e.marks |= markIncomplete // a call may mean either of the two
	}
	d := diag.New(Duplicate, symbol.Span(), "`%s` is already declared", symbol.Name)
	if earlier.File != nil {
		d = d.See(earlier.Span(), "the other declaration")
		if earlier.File.Module != symbol.File.Module {
			d = d.Because("module `%s` already brings this name", earlier.File.Module.Name)
		}
	}
	c.report(d)
}

func (c *checker) declareFunction(decl syntax.Node, parent *model.Symbol) {
	e := c.newEntity(model.Function, decl, decl.Name(), parent)
	symbol := e.symbol
	of := layoutOf(parent)
	c.later(functionTask, decl.Body(), symbol)
	switch {
	case decl.Receiver().Exists():
		symbol.Kind = model.Method
		symbol.Traits |= model.Extension
		return
	case of == nil && e.marks&markTest != 0:
		symbol.Kind = model.Test
	case of == nil && parent == nil && symbol.Name == "main":
		symbol.Traits |= model.EntryPoint
	case of == nil:
	case e.marks&markConstructor != 0:
		symbol.Kind = model.Constructor
		of.constructors = append(of.constructors, symbol)
	case e.marks&markDestructor != 0:
		symbol.Kind = model.Destructor
		of.destructor = symbol
	default:
		symbol.Kind = model.Method
	}
	if of != nil {
		of.methods = append(of.methods, symbol)
		if e.marks&markImplicit != 0 {
			of.conversions = append(of.conversions, symbol)
		}
		symbol.Traits |= parent.Traits & model.External
		if parent.Kind == model.Interface && !decl.Body().Exists() && !decl.Has(syntax.FlagBroken) {
			symbol.Traits |= model.Abstract
		}
		if symbol.Visibility == model.Public {
			e.marks |= markLinked
		}
	}
	c.enter(symbol)
}

func (c *checker) declareVariable(decl syntax.Node, parent *model.Symbol) {
	if layoutOf(parent) != nil {
		field := c.newMember(model.Field, decl, decl.Name(), parent)
		field.Traits |= c.marksOf(decl).traits()
		c.declareField(field)
		return
	}
	c.enter(c.newEntity(variableKind(decl), decl, decl.Name(), parent).symbol)
}

// declareCase makes an entity only for the case of a variant. That of an enum is a plain value, and there are thousands.
func (c *checker) declareCase(decl syntax.Node, parent *model.Symbol) {
	if parent == nil || parent.Kind != model.Enum {
		c.declareField(c.newEntity(model.Case, decl, decl.Name(), parent).symbol)
		return
	}
	symbol := c.newMember(model.Case, decl, decl.Name(), parent)
	symbol.Type = parent.Type
	symbol.Traits |= c.marksOf(decl).traits()
	c.declareField(symbol)
	if !c.inBody {
		c.later(expressionTask, decl.Value(), symbol)
	}
}

func variableKind(decl syntax.Node) model.SymbolKind {
	if decl.Has(syntax.FlagConst) {
		return model.Constant
	}
	return model.Variable
}

func (c *checker) declareField(field *model.Symbol) {
	owner := entityOf(field.Parent)
	if owner == nil || owner.layout == nil {
		return
	}
	// The parser reports a case that is repeated.
	if earlier := owner.members.get(field.Word); earlier != nil && earlier.Kind == model.Field {
		c.checkUnique(field, earlier)
	}
	owner.layout.fields = append(owner.layout.fields, field)
	owner.members.put(field)
	if field.Word == 0 && field.Kind == model.Field && field.Node().Type().Body().Exists() {
		owner.layout.unnamed = append(owner.layout.unnamed, field)
	}
}

func (c *checker) declareType(decl syntax.Node, parent *model.Symbol) *entity {
	e := c.newEntity(typeKindOf(decl), decl, decl.Name(), parent)
	if e.symbol.Kind == model.Interface && e.marks&markStatic != 0 {
		e.symbol.Traits |= model.Static
	}
	e.layout = &layout{params: e.TypeParams, inner: e.scope.nested(membersScope, e.symbol)}
	if outer := layoutOf(c.scope.enclosingType()); outer != nil && len(e.TypeParams) == 0 {
		e.layout.params = outer.params
	}
	if e.symbol.Kind != model.Impl {
		e.symbol.Type = repr.NewType(repr.Type{Kind: model.NamedType, Symbol: e.symbol, Args: c.typesOf(e.layout.params)})
	}
	e.members.reserve(decl.Body().Len())
	outer := c.scope
	c.scope = e.layout.inner
	c.declareAll(decl.Body(), e.symbol)
	c.scope = outer
	return e
}

func typeKindOf(decl syntax.Node) model.SymbolKind {
	switch decl.Kind() {
	case syntax.KindUnionDecl:
		return model.Union
	case syntax.KindVariantDecl:
		return model.Variant
	case syntax.KindInterfaceDecl:
		return model.Interface
	case syntax.KindEnumDecl:
		return model.Enum
	case syntax.KindImplDecl:
		return model.Impl
	default:
		return model.Struct
	}
}

func (c *checker) declareNamespace(decl syntax.Node, parent *model.Symbol) {
	name := decl.Name()
	if !name.Exists() {
		return
	}
	symbol := c.child(parent, name.Word())
	if parent == nil {
		symbol = c.fileScope().names.get(name.Word())
		if symbol == nil {
			symbol = c.file.unit.lookup(name.Word())
		}
	}
	if symbol == nil || symbol.Kind != model.Namespace || symbol.File == nil {
		symbol = c.newEntity(model.Namespace, decl, name, parent).symbol
		c.enter(symbol)
	} else {
		c.reopen(decl, symbol)
	}
	outer := c.scope
	c.scope = outer.nested(namespaceScope, symbol)
	c.declareAll(decl.Body(), symbol)
	c.scope = outer
}

func (c *checker) reopen(decl syntax.Node, namespace *model.Symbol) {
	c.record().Bind(decl.Name().ID, namespace, model.Definition)
	switch visibility := visibilityOf(decl, namespace.Parent); {
	case visibility < namespace.Visibility:
		c.report(diag.New(NarrowedNamespace, decl.Name().Span(), "namespace `%s` is %s, and cannot be reopened as %s",
			namespace.Name, namespace.Visibility, visibility).See(namespace.Span(), "it is first opened here"))
	case visibility == model.Public && namespace.Parent == nil:
		c.file.unit.exports.put(namespace)
	}
}

func (c *checker) declareExport(decl syntax.Node, parent *model.Symbol) {
	if parent != nil {
		c.errorf(BadExport, decl, "`export` can stand only at the top level of a file")
		return
	}
	written := decl.Value()
	named := c.path(written, model.Mention)
	target := resolvedOrNil(named)
	if target == nil || !isExportable(target) {
		c.leaveUnread(decl)
	}
	switch {
	case target == nil:
	case target.File != nil && target.File.Module == c.file.Module:
		c.report(diag.New(BadExport, written.Span(), "`%s` is declared in this module", target.Name).Fix("declare it `public`"))
	case !isExportable(target):
		c.errorf(BadExport, written, "the %s `%s` cannot be exported", target.Kind, target.Name)
	case decl.Alias().Exists():
		alias := c.newMember(model.Alias, decl, decl.Alias(), nil)
		e := c.attachEntity(alias, c.scope)
		alias.Visibility = model.Public
		alias.Type = target.Type
		e.Target = target
		e.progress = finished
		c.file.unit.exports.put(alias)
	default:
		c.file.unit.exports.set(lastName(written).Word(), named)
	}
}

// isExportable follows the compiler's list, which has no enum, and an interface only if it is generic.
func isExportable(symbol *model.Symbol) bool {
	switch symbol.Kind {
	case model.Enum:
		return false
	case model.Interface:
		return len(symbol.TypeParams()) > 0
	default:
		return symbol.Kind.IsType() || symbol.Kind.IsCallable() || symbol.Kind == model.Namespace
	}
}
