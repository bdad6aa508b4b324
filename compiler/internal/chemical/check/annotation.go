package check

import (
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/naming"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// marks are facts about an entity, from its annotations, its modifiers or its members.
type marks uint32

const (
	markConstructor marks = 1 << iota
	markDestructor
	markImplicit
	markExtern
	markRetained // its body is kept for compile-time calls
	markStatic
	markDirectInit
	markAllowZeroed
	markNeverDestructed
	markNonDynamic
	markDeprecated
	markNoReturn
	markEntryPoint
	markUnmangled
	markDLLExport
	markTest
	markOverride

	markComptime
	markAsync
	markWhere
	markHasDefaults // for its parameters
	markTakesSelf
	markLinked // public or protected
	markCopy   // a type parameter that is bound by Copy
	markDestructible
	markDefaultConstructible
	markHasData
	markIncomplete   // a syntax error or an unknown base leaves parts out, so what is missing proves nothing
	markUnreadMember // a type of a dependency has a member that could not be parsed
	markNoDrop
	markUnknownAnnotation
)

// An annotation is one that the language knows.
type annotation struct {
	name  string
	marks marks
	// only is the one kind of declaration that can have it, if there is one.
	only syntax.Kind
}

var annotations = [...]annotation{
	{"extern", markExtern, 0}, {"test", markTest | markEntryPoint, 0},
	{"constructor", markConstructor, syntax.KindFuncDecl}, {"make", markConstructor, syntax.KindFuncDecl},
	{"delete", markDestructor, syntax.KindFuncDecl}, {"implicit", markImplicit, syntax.KindFuncDecl},
	{"no_mangle", markEntryPoint | markUnmangled, 0}, {"export", markEntryPoint | markUnmangled, 0},
	{"dllexport", markEntryPoint | markDLLExport, 0},
	{"dllimport", 0, 0}, {"stdcall", 0, syntax.KindFuncDecl}, {"cpp", 0, 0}, {"retained", markRetained, 0},
	{"static", markStatic, syntax.KindInterfaceDecl}, {"compiler.interface", markStatic | markExtern, 0},
	{"direct_init", markDirectInit, syntax.KindStructDecl}, {"allow_zeroed", markAllowZeroed, 0},
	{"never_destructed", markNeverDestructed, 0}, {"non_dyn", markNonDynamic, 0},
	{"deprecated", markDeprecated, 0}, {"override", markOverride, 0},
	{"test.before_each", markEntryPoint, 0}, {"test.after_each", markEntryPoint, 0},
	{name: "test.id"}, {name: "test.name"}, {name: "test.group"}, {name: "test.pass_on_crash"}, {name: "test.ignore"},
	{name: "test.timeout"}, {name: "test.retry"}, {name: "test.benchmark"}, {name: "test.async"},
	{"inline", 0, syntax.KindFuncDecl}, {"inline.always", 0, syntax.KindFuncDecl}, {"inline.no", 0, syntax.KindFuncDecl},
	{"noinline", 0, syntax.KindFuncDecl}, {"compiler.inline", 0, syntax.KindFuncDecl}, {"no_return", markNoReturn, syntax.KindFuncDecl},
	{"size:opt", 0, syntax.KindFuncDecl}, {"size:min", 0, syntax.KindFuncDecl}, {"no_init", 0, syntax.KindStructDecl},
	{name: "unsafe"}, {name: "anonymous"}, {name: "const"},
	{name: "thread_local"}, {name: "align"}, {name: "maxalign"}, {name: "partial_instantiate"},
	{name: "volatile"}, {name: "repr"}, {"no_drop", markNoDrop, 0}, {"expand", 0, syntax.KindFuncDecl},
}

// marksOf reads a declaration's annotations and modifiers.
func (c *checker) marksOf(decl syntax.Node) (found marks) {
	list := decl.Annotations()
	if decl.Kind() == syntax.KindMacro {
		list = decl // they are its first children
	}
	for written := range list.Children() {
		if written.Kind() != syntax.KindAnnotation {
			break
		}
		found |= c.annotationMarks(written, decl.Kind())
	}
	if decl.Has(syntax.FlagBroken) {
		found |= markIncomplete
	}
	if decl.Has(syntax.FlagAsync) {
		found |= markAsync
	}
	if decl.Has(syntax.FlagComptime) {
		found |= markComptime
	}
	if decl.Op() == syntax.KwPublic || decl.Op() == syntax.KwProtected {
		found |= markLinked
	}
	return found
}

// annotationMarks checks an annotation, on a declaration of the given kind or on none.
func (c *checker) annotationMarks(written syntax.Node, on syntax.Kind) marks {
	name := strings.TrimPrefix(written.Tree.Text(written.Token()), "@")
	index := slices.IndexFunc(annotations[:], func(a annotation) bool { return a.name == name })
	switch {
	case index < 0 && slices.Contains(c.config.Annotations, name): // a build script or the transformer has declared it
	case index < 0:
		misspelled := diag.New(UnknownAnnotation, written.Span(), "there is no annotation `@%s`", name)
		c.report(naming.Suggest(misspelled, name, c.annotationNames))
		return markUnknownAnnotation
	case annotations[index].only != syntax.KindNone && on != syntax.KindNone && annotations[index].only != on:
		c.errorf(MisplacedAnnotation, written, "`@%s` does not apply to this kind of declaration", name)
	default:
		return annotations[index].marks
	}
	return 0
}

func (c *checker) annotationNames(yield func(string) bool) {
	for _, a := range annotations {
		if !yield(a.name) {
			return
		}
	}
	slices.Values(c.config.Annotations)(yield)
}

func (m marks) traits() (traits model.Traits) {
	if m&markExtern != 0 {
		traits |= model.External
	}
	if m&markEntryPoint != 0 {
		traits |= model.EntryPoint
	}
	if m&markDeprecated != 0 {
		traits |= model.Deprecated
	}
	if m&markNoReturn != 0 {
		traits |= model.NoReturn
	}
	return traits
}
