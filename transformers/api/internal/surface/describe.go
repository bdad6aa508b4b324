package surface

// This file makes the entry of one declaration.

import (
	"crypto/sha256"
	"fmt"
	"go/constant"
	"slices"
	"strconv"
	"strings"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
	"ex/transformers/api/internal/listing"
)

const (
	// maxValueLength is the length in bytes past which a value is listed as a digest.
	maxValueLength = 200
	// selfName stands for a method's owner in its receiver, so that the method reads the same in a base.
	selfName = "Self"
	// callName is the last name of a constructor that the language supplies.
	callName = "init"
)

// describe adds the entry of a symbol, and that of the constructor that a type gets from its fields. It returns them.
func (c *collector) describe(symbol *model.Symbol, name string) []*listing.Entry {
	e := &listing.Entry{Name: name, Kind: symbol.Kind, Deprecated: symbol.Is(model.Deprecated), At: symbol.Span(), Symbol: symbol}
	e.Rights, e.Duties = c.language.Contract(symbol)
	c.describeTypeParams(e, symbol)
	if symbol.Parent != nil && symbol.Parent.Kind == model.Impl && len(symbol.Parent.Bases()) > 0 {
		e.Impl = c.spell(symbol.Parent.Bases()[0])
	}
	switch kind := symbol.Kind; {
	case kind == model.Impl:
		e.Receiver = c.spell(symbol.Type)
		e.Type = c.spell(symbol.Bases()[0])
	case kind == model.Alias:
		e.Type = c.nameOf(symbol.Resolved())
	case kind == model.TypeAlias:
		if symbol.Node().Type().Exists() {
			e.Type = c.spell(symbol.Type)
		}
	case kind.IsType():
		c.describeType(e, symbol)
	case kind.IsCallable():
		c.describeFunction(e, symbol)
	case kind == model.Case:
		e.Params = c.params(symbol, symbol.Params())
		e.Value = caseValue(symbol)
	case kind == model.Constant:
		e.Type = c.spell(symbol.Type)
		e.Value = valueOf(symbol.File, symbol.Node().Value())
	default:
		e.Type = c.spell(symbol.Type)
	}
	start := len(c.entries)
	c.entries = append(c.entries, e)
	if e.Can(listing.CanPositional) {
		c.entries = append(c.entries, c.callOfFields(e, symbol))
	}
	return c.entries[start:]
}

// describeTypeParams takes bounds from syntax, since a method's `where` can add to the symbols of its type's parameters.
func (c *collector) describeTypeParams(e *listing.Entry, symbol *model.Symbol) {
	addBounds := func(subject *model.Type, bounds syntax.Node) {
		for bound := range bounds.Children() {
			if bound.Kind() != syntax.KindLifetime {
				e.Bounds = append(e.Bounds, c.spell(subject)+": "+c.spell(symbol.File.TypeOf(bound)))
			}
		}
	}
	for _, param := range symbol.TypeParams() {
		fallback := ""
		if written := param.Node().Type(); written.Exists() {
			fallback = c.spell(symbol.File.TypeOf(written))
		}
		e.TypeParams = append(e.TypeParams, fallback)
		addBounds(param.Type, param.Node().Bounds())
	}
	for constraint := range symbol.Node().Where().Children() {
		if constraint.Type().Kind() != syntax.KindLifetime {
			addBounds(symbol.File.TypeOf(constraint.Type()), constraint.Bounds())
		}
	}
	slices.Sort(e.Bounds)
	e.Bounds = slices.Compact(e.Bounds)
}

func (c *collector) describeType(e *listing.Entry, symbol *model.Symbol) {
	for _, base := range symbol.Bases() {
		if symbol.Kind == model.Enum && base.Underlying().Kind() == model.PrimitiveType {
			e.Layout = c.spell(base)
		} else {
			e.Bases = append(e.Bases, c.spell(base))
		}
	}
	slices.Sort(e.Bases)
	if !c.language.IsExternal(symbol) || symbol.Kind == model.Enum {
		return
	}
	var parts []string
	for _, member := range c.membersInFile(symbol) {
		switch {
		case member.Kind == model.Field && member.Name != "":
			parts = append(parts, member.Name+": "+c.spellUnlisted(member.Type))
		case member.Kind == model.Field:
			parts = append(parts, c.spellUnlisted(member.Type))
		}
	}
	if parts != nil {
		e.Layout = "{" + strings.Join(parts, ", ") + "}"
	}
}

func (c *collector) describeFunction(e *listing.Entry, function *model.Symbol) {
	params := function.Params()
	written := len(function.Type.Params())
	if function.Kind == model.Method && !function.Is(model.Static) {
		e.Receiver = selfName
		if len(params) > written {
			e.Receiver = c.spellReceiver(function, params[0].Type)
			params = params[1:]
		}
	}
	if function.Kind == model.Constructor && len(params) > written {
		params = params[1:] // a constructor that names self is called like any other
	}
	e.Params = c.params(function, params)
	if function.Kind != model.Constructor && function.Type.Kind() == model.FunctionType {
		e.Type = c.spell(function.Type.Result())
	}
}

// spellReceiver writes `&mut Self` for a mutable reference to the method's owner.
func (c *collector) spellReceiver(method *model.Symbol, receiver *model.Type) string {
	owner := method.Parent
	if method.Is(model.Extension) {
		owner = method.Receiver()
	}
	text := c.spell(receiver)
	if owner == nil || owner.Type == nil {
		return text
	}
	prefix, isOwner := strings.CutSuffix(text, c.spell(owner.Type))
	if isOwner && strings.Trim(prefix, "&*mut ") == "" {
		return prefix + selfName
	}
	return text
}

func (c *collector) params(of *model.Symbol, symbols []*model.Symbol) []listing.Param {
	var params []listing.Param
	implicit := len(symbols) - len(of.Type.Params())
	for index, symbol := range symbols {
		rights, _ := c.language.Contract(symbol)
		param := listing.Param{
			Type: c.spell(symbol.Type), Implicit: index < implicit, Optional: slices.Contains(rights, listing.CanOmit),
			Variadic: index == len(symbols)-1 && of.Type.IsVariadic(),
		}
		if param.Implicit || slices.Contains(rights, listing.CanName) {
			param.Name = symbol.Name
		}
		params = append(params, param)
	}
	return params
}

// callOfFields returns the constructor that fills a type's fields in order, up to the first that clients cannot give.
func (c *collector) callOfFields(owner *listing.Entry, symbol *model.Symbol) *listing.Entry {
	call := &listing.Entry{Name: owner.Name + c.language.Separator() + callName, Kind: model.Constructor, Generated: true, At: owner.At}
	call.Params, _ = c.fieldParams(symbol, map[*model.Symbol]bool{})
	return call
}

func (c *collector) fieldParams(owner *model.Symbol, visited map[*model.Symbol]bool) (params []listing.Param, isComplete bool) {
	visited[owner] = true
	for _, base := range owner.Bases() {
		named := base.Underlying().Named()
		if named == nil || named.File == nil || named.Kind == model.Interface || visited[named] {
			continue
		}
		inherited, isComplete := c.fieldParams(named, visited)
		_, args := listing.Instance(c.spell(base))
		for _, param := range inherited {
			param.Type = listing.Instantiate(param.Type, args)
			params = append(params, param)
		}
		if !isComplete {
			return params, false
		}
	}
	for _, field := range c.membersInFile(owner) {
		if field.Kind != model.Field {
			continue
		}
		if field.Visibility != model.Public {
			return params, false
		}
		_, duties := c.language.Contract(field)
		params = append(params, listing.Param{Name: field.Name, Type: c.spell(field.Type), Optional: !slices.Contains(duties, listing.MustGive)})
	}
	return params, true
}

// spell writes a type, and exposes the own types in it that clients cannot name.
func (c *collector) spell(t *model.Type) string {
	text := c.spellUnlisted(t)
	if len(c.mentioned) > 0 {
		// An alias is asked for its name too, and then resolved.
		for _, word := range listing.Words(text) {
			if symbol := c.mentioned[word]; symbol != nil {
				c.expose(symbol, word, true)
			}
		}
	}
	return text
}

func (c *collector) spellUnlisted(t *model.Type) string {
	clear(c.mentioned)
	if t.Kind() == model.PrimitiveType {
		return t.Symbol().Name
	}
	return t.Spell(c.nameOf, c.varying.alias)
}

// nameOf returns the name of a symbol in a type.
func (c *collector) nameOf(symbol *model.Symbol) string {
	switch {
	case symbol.File == nil, symbol.File.Module.Origin == module.Embedded && symbol.Kind != model.TypeParam:
		return builtinName(symbol, c.language)
	case symbol.Kind == model.TypeParam:
		return typeParamName(symbol)
	}
	if name := c.groupOf(symbol).name; name != "" {
		return name
	}
	name := declaredName(symbol, c.language)
	isListedLater := symbol.IsPublic() && c.published[symbol.File.Module.ID]
	if c.isOwn(symbol.File.Module) && symbol.Name != "" && !isListedLater {
		c.mentioned[name] = symbol
	}
	return name
}

// builtinName names a symbol that comes with the language. It has no module, so that a later ex can declare it elsewhere.
func builtinName(symbol *model.Symbol, language model.Language) string {
	return strings.Join(symbol.Path(), language.Separator())
}

func typeParamName(param *model.Symbol) string {
	position := slices.Index(param.Parent.TypeParams(), param)
	switch {
	case position < 0:
		return selfName
	case param.Parent.Kind.IsCallable():
		return "$$" + strconv.Itoa(position)
	}
	for outer := param.Parent.Parent; outer != nil; outer = outer.Parent {
		position += len(outer.TypeParams())
	}
	return "$" + strconv.Itoa(position)
}

// declaredName returns `module:path`. An impl is named after its type.
func declaredName(symbol *model.Symbol, language model.Language) string {
	path := symbol.Path()
	if symbol.Kind == model.Impl {
		path = implementerPath(symbol)
	}
	return symbol.File.Module.ID + ":" + strings.Join(path, language.Separator())
}

func implementerPath(impl *model.Symbol) []string {
	t := impl.Type
	for t.Elem() != nil {
		t = t.Elem()
	}
	switch {
	case impl.Receiver() != nil:
		return impl.Receiver().Path()
	case t.Symbol() != nil && t.Kind() != model.ParamType && t.Symbol().Name != "":
		return t.Symbol().Path()
	}
	return []string{"_"}
}

// DeclaredName returns the name that a symbol would have in a listing, if it were public.
func (s *Surface) DeclaredName(symbol *model.Symbol) string {
	return declaredName(symbol, s.Context.Language())
}

func caseValue(symbol *model.Symbol) string {
	if written := symbol.Node().Value(); written.Exists() {
		return valueOf(symbol.File, written)
	}
	if number := symbol.File.ConstantOf(symbol.Node()); number != nil {
		return number.ExactString()
	}
	return ""
}

// valueOf returns the value of a constant expression, or else its code. It is empty for code that runs with the program.
func valueOf(file *model.File, written syntax.Node) string {
	if !written.Exists() {
		return ""
	}
	var text string
	switch value := file.ConstantOf(written); {
	case value == nil:
		text = codeOf(written)
	case value.Kind() == constant.Float:
		number, _ := constant.Float64Val(value)
		text = strconv.FormatFloat(number, 'g', -1, 64)
	default:
		text = value.ExactString()
	}
	if len(text) > maxValueLength {
		return fmt.Sprintf("#%x", sha256.Sum256([]byte(text)))
	}
	return text
}

// codeOf returns an expression's tokens, whatever its layout, or "" if it has a call or a function.
func codeOf(value syntax.Node) string {
	for id := value.Earliest(); id <= value.ID; id++ {
		if kind := value.Tree.Node(id).Kind(); kind == syntax.KindCall || kind == syntax.KindLambda {
			return ""
		}
	}
	value = value.Unparen()
	tokens := value.Tree.Tokens[value.First() : value.Last()+1]
	var code strings.Builder
	for index, token := range tokens {
		isSeparator := token.Kind == syntax.Comma || token.Kind == syntax.Semicolon
		if isSeparator { // a line break can stand for one, and the last of a list is optional
			continue
		}
		if index > 0 {
			code.WriteByte(' ')
		}
		code.WriteString(strings.ReplaceAll(value.Tree.Text(token), "\r\n", "\n"))
	}
	return code.String()
}
