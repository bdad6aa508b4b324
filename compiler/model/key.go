package model

import (
	"slices"
	"strconv"
	"strings"

	"ex/compiler/syntax"
)

// A Key names a symbol apart from any program. It is the same in every configuration and checkout, and stays so when
// other code is edited or reordered. Declarations that stand in for each other share one:
//
//	if(def.windows) { func sleep() { … } }  // app:sleep
//	else            { func sleep() { … } }  // app:sleep
//
// A variable in a body has no name outside of it, so its key holds only while its file's text does.
// Compare keys, and do not take them apart.
type Key string

// Key returns the symbol's key.
func (s *Symbol) Key() Key {
	var key strings.Builder
	if s.File != nil {
		key.WriteString(s.File.Module.ID)
	}
	key.WriteByte(':')
	s.writeKey(&key)
	return Key(key.String())
}

// writeKey goes by where a symbol is written. What an extension method extends can differ between configurations.
func (s *Symbol) writeKey(key *strings.Builder) {
	switch {
	case s.File != nil && s.Is(Local) && !s.isParameterOfParent():
		key.WriteString(s.File.Name + "@" + strconv.Itoa(int(s.Span().Start)) + "/")
	case s.Parent != nil:
		s.Parent.writeKey(key)
		key.WriteByte('.')
	case s.File != nil && (s.Visibility == Private || s.isForPrivateType()):
		key.WriteString(s.File.Name + "/")
	}
	if s.Is(Extension) {
		key.WriteString(withoutSpaces(bareType(s.Node().Receiver().Type())) + ".")
	}
	switch {
	case s.File == nil:
		key.WriteString(s.Name)
	case s.Node().Kind() == syntax.KindImplDecl:
		key.WriteString("impl " + withoutSpaces(s.Node().Type()) + " for " + withoutSpaces(s.Node().Target()))
	case s.Name == "":
		key.WriteString(distinguishUnnamed(s.Node()))
	case s.Kind == Constructor: // several can have one name
		key.WriteString(s.Name)
		writeParameterTypes(key, s.Node())
	case s.Kind == Method: // a field can have its name
		key.WriteString(s.Name + "()")
	default:
		key.WriteString(s.Name)
	}
}

// isForPrivateType reports whether an extension method or an impl names a type of its file alone, as another file can too.
func (s *Symbol) isForPrivateType() bool {
	decl := s.Node()
	var written []syntax.Node
	switch {
	case s.Is(Extension):
		written = []syntax.Node{decl.Receiver().Type()}
	case decl.Kind() == syntax.KindImplDecl:
		written = []syntax.Node{decl.Type(), decl.Target()}
	}
	return slices.ContainsFunc(written, func(each syntax.Node) bool {
		name := bareType(each).LastName()
		return name.Exists() && s.File.hasPrivateType(name.Text())
	})
}

// hasPrivateType goes by syntax, so that the answer is the same in every configuration.
func (f *File) hasPrivateType(name string) bool {
	f.privateTypesOnce.Do(func() {
		f.privateTypes = map[string]bool{}
		for id := range syntax.NodeID(f.Tree.Size()) {
			decl := f.Tree.Node(id)
			_, isType := syntax.As[syntax.TypeDecl](decl)
			if (isType || decl.Kind() == syntax.KindTypeDecl) && decl.Op() == syntax.KwPrivate && decl.Name().Exists() {
				f.privateTypes[decl.Name().Text()] = true
			}
		}
	})
	return f.privateTypes[name]
}

func (s *Symbol) isParameterOfParent() bool {
	if s.Parent == nil || s.Name == "" || s.Name == "_" {
		return false
	}
	return slices.Contains(s.Parent.Params(), s) || slices.Contains(s.Parent.TypeParams(), s)
}

// bareType returns `Point` for `&mut Point<T>`.
func bareType(written syntax.Node) syntax.Node {
	for written.Type().Exists() {
		written = written.Type()
	}
	if written.Kind() == syntax.KindInstantiate {
		written = written.Operand()
	}
	return written
}

// distinguishUnnamed tells a declaration without a name from its siblings: by its first member, or else by its place.
func distinguishUnnamed(decl syntax.Node) string {
	for _, body := range []syntax.Node{decl.Body(), decl.Type().Body()} {
		if first := body.At(0).Name(); first.Exists() {
			return "{" + first.Text() + "}"
		}
	}
	return "#" + strconv.Itoa(slices.Index(decl.Parent().ChildIDs(), decl.ID))
}

func writeParameterTypes(key *strings.Builder, function syntax.Node) {
	var types []string
	for param := range function.Params().Children() {
		types = append(types, withoutSpaces(param.Type()))
	}
	key.WriteString("(" + strings.Join(types, ",") + ")")
}

// withoutSpaces returns a node's tokens with nothing between them.
func withoutSpaces(node syntax.Node) string {
	if !node.Exists() {
		return ""
	}
	var text strings.Builder
	for _, token := range node.Tree.Tokens[node.First() : node.Last()+1] {
		text.WriteString(node.Tree.Text(token))
	}
	return text.String()
}
