package macros

import (
	"slices"
	"strings"

	"ex/compiler/macro"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// An output is a sort of code that the compiler generates for a macro. That code uses names that
// stand nowhere in the source, so they are recorded as implicit references.
type output uint8

const (
	componentOutput output = iota // the zero value, which the macros that declare something have
	htmlOutput
	cssOutput
	scriptOutput
	markdownOutput
)

// The names that generated code can use, by output: the main method of the page, the other members
// of the page, and top-level names.
var generatedNames = [...]struct{ writer, members, globals string }{
	htmlOutput:     {"append_html", htmlMembers + headMembers + scriptMembers + componentMembers + "pageHead pageJs", markupGlobals},
	cssOutput:      {"append_css", cssMembers, ""},
	scriptOutput:   {"append_js", scriptMembers, ""},
	markdownOutput: {"append_html", htmlMembers, ""},
	componentOutput: {
		"append_html", htmlMembers + scriptMembers + cssMembers + componentMembers +
			"pageJs capture_html_delta_to_js get_js_pos move_js_range js_hoist_pos",
		markupGlobals + "renderHtmlAttrs renderHtmlAttrsWithBase renderHtmlAttrValue renderHtmlChildValue " +
			"renderJsAttrValue getSsrAttributeValue getMultipleAttributeValues isSsrAttributeValueTruthy " +
			"ssrMultipleGet ssrTextEquals ssrValuesEqual ssrPickValue ssrNoneValue ssrMakeTextValue " +
			"ssrMakeBoolValue ssrMakeIntegerValue ssrMakeUIntegerValue ssrMakeMultipleValue",
	},
}

const (
	htmlMembers = "append_html_char append_html_char_ptr append_html_integer append_html_uinteger " +
		"append_html_float append_html_double "
	headMembers = "append_head append_head_char append_head_char_ptr append_head_integer append_head_uinteger " +
		"append_head_float append_head_double "
	cssMembers = "append_css append_css_char append_css_char_ptr append_css_integer append_css_uinteger " +
		"append_css_float append_css_double require_css_hash set_css_hash require_random_css_hash set_random_css_hash "
	scriptMembers = "append_js append_js_char append_js_char_ptr append_js_integer append_js_uinteger " +
		"append_js_float append_js_double append_js_escaped append_js_escaped_char_ptr "
	componentMembers = "require_component set_component_hash get_html_size truncate_html pageHtml "
	markupGlobals    = "SsrAttribute SsrAttributeList SsrAttributeValue SsrText MultipleAttributeValues renderJsAttrs "
	// markupParts are the members of other types that the code for tags uses, each after its type.
	markupParts = "SsrText.data SsrText.size SsrAttribute.name SsrAttribute.value SsrAttributeList.data SsrAttributeList.size " +
		"MultipleAttributeValues.data MultipleAttributeValues.size SsrAttributeValue.None SsrAttributeValue.Boolean " +
		"SsrAttributeValue.Char SsrAttributeValue.UInteger SsrAttributeValue.Integer SsrAttributeValue.Double " +
		"SsrAttributeValue.Text SsrAttributeValue.PtrChar SsrAttributeValue.Multiple SsrAttributeValue.Spread " +
		"std.string.empty_str std.string.append_with_len std.string.data std.string.size std"
	// pageNames are those through which the code finds its page and its strings.
	pageNames = "page HtmlPage std string SsrText"
	// valueMethods are those that it calls on an embedded value of any type.
	valueMethods = "writeToPageHtml writeToPageJs getSsrAttributeValue"
)

// imply records what the code for a use needs, given the type of its page.
func (o output) imply(checker macro.Checker, use syntax.Node, page *model.Symbol) {
	names := &generatedNames[o]
	if o == htmlOutput || o == componentOutput {
		// These tie the use to the imports of std and of the page's library.
		imply(checker, use, checker.Lookup("std", "string"))
		imply(checker, use, checker.Lookup("SsrText"))
	}
	if page == nil {
		return
	}
	imply(checker, use, checker.Member(page, names.writer))
	// Dozens of helpers for each use would drown a call graph. They only matter where they could be
	// taken for unused, which is in the user's own code.
	if page.File == nil || page.File.Module.Origin != module.Own {
		return
	}
	for name := range strings.FieldsSeq(names.members) {
		imply(checker, use, checker.Member(page, name))
	}
	for name := range strings.FieldsSeq(names.globals) {
		imply(checker, use, checker.Lookup(name))
	}
}

// LooksUp implements [macrokit.Vocabulary].
func (o output) LooksUp(name string) bool {
	names := &generatedNames[o]
	return name == names.writer || lists(names.members, name) || lists(names.globals, name) || lists(pageNames, name)
}

// lists reports whether a name is one of the words of a list.
func lists(list, name string) bool {
	return strings.Contains(list, name) && slices.Contains(strings.Fields(list), name)
}

// needs reports whether the code for a use finds a symbol by its name, in whatever module it is.
func (o output) needs(symbol *model.Symbol) bool {
	names := &generatedNames[o]
	path := symbol.Path()
	isMarkup := o == htmlOutput || o == componentOutput
	switch {
	case symbol.Is(model.Local):
		return false
	case len(path) == 2 && path[0] == "HtmlPage":
		return symbol.Name == names.writer || lists(names.members, symbol.Name)
	case len(path) == 1 && lists(names.globals, symbol.Name):
		return true
	default:
		isValueMethod := symbol.Kind == model.Method && lists(valueMethods, symbol.Name)
		return isMarkup && (isValueMethod || lists(markupParts, strings.Join(path, ".")))
	}
}

// imply records a use of symbol, if there is one.
func imply(checker macro.Checker, at syntax.Node, symbol *model.Symbol) {
	switch {
	case symbol == nil:
	case symbol.Kind.IsType():
		checker.Imply(at, symbol, model.TypeUse)
	case symbol.Kind.IsCallable():
		checker.Imply(at, symbol, model.Call)
	default:
		checker.Imply(at, symbol, model.Read)
	}
}
