package macros

import (
	"fmt"
	"strings"

	"ex/compiler/internal/macrokit"
	"ex/compiler/internal/parsekit"
	"ex/compiler/syntax"
)

// An htmlScanner reads HTML with `{value}`, `@(value)`, `@{statement}` and `@if(condition) { } @else { }` in it.
type htmlScanner struct {
	scanner
	// blocks are the body and the open branches, and elements the open elements.
	blocks   []htmlBlock
	elements []tag
	// pre is the place among elements of the outermost pre, counted from 1, and preBraces the number of
	// braces of its text that are open.
	pre, preBraces int
	// rawScripts says that a script element never holds Chemical.
	rawScripts bool
}

type htmlBlock struct {
	brace int
	// outside is the number of elements that were open before the block.
	outside int
}

func scanHTML(s scanner) { (&htmlScanner{scanner: s}).body() }

func (h *htmlScanner) body() {
	brace, found := h.open()
	if !found {
		return
	}
	h.blocks = []htmlBlock{{brace: brace}}
	for len(h.blocks) > 0 && h.more() {
		switch {
		case h.pre > 0 && h.preBrace():
		case h.has("}"):
			h.endBlock()
		case h.has("{"):
			h.embedded()
		case h.has("@{") || h.has("@("):
			h.emit(syntax.ForeignKeyword, h.at+1)
			h.embedded()
		case h.isIf(h.at):
			h.branch(len("@if"))
		case h.has("<!--"):
			h.delimited(syntax.ForeignComment, len("<!--"), "-->")
		case h.has("<!"):
			h.delimited(syntax.ForeignKeyword, len("<!"), ">")
		case h.has("</"):
			h.closingTag()
		case h.has("<") && parsekit.IsLetter(h.byteAt(h.at+1)):
			h.openingTag()
		default:
			h.prose()
		}
	}
	if len(h.blocks) > 0 {
		h.closeElements()
		brace = h.blocks[len(h.blocks)-1].brace
		h.unclosed(brace, brace+1)
	}
}

// preBrace reads a brace that is part of the text of a pre element, if one is at hand.
func (h *htmlScanner) preBrace() bool {
	switch {
	case h.has("{") && h.isPlainValue(h.at):
		h.ambiguous()
		return true
	case h.has("{"):
		h.preBraces++
	case h.has("}") && (h.preBraces > 0 || h.pre > h.blocks[len(h.blocks)-1].outside):
		h.preBraces = max(h.preBraces-1, 0)
	default:
		return false
	}
	h.emit(syntax.ForeignText, h.at+1)
	return true
}

// closeElements reports and drops the elements that the innermost block leaves open.
func (h *htmlScanner) closeElements() {
	if outside := h.blocks[len(h.blocks)-1].outside; len(h.elements) > outside {
		open := h.elements[len(h.elements)-1]
		h.fail(MalformedMarkup, open.start, open.end(), fmt.Sprintf("`<%s>` has no closing tag", open.name))
		h.keepElements(outside)
	}
}

func (h *htmlScanner) keepElements(count int) {
	h.elements = h.elements[:count]
	if h.pre > count {
		h.pre = 0
		h.preBraces = 0
	}
}

func (h *htmlScanner) isIf(at int) bool {
	return h.hasWord(at, "@if") && h.byteAt(h.spaceEnd(at+len("@if"))) == '('
}

// prose reads text. Quotes and comment marks mean nothing in it.
func (h *htmlScanner) prose() {
	end := h.find(h.at+1, "<{}@")
	for h.byteAt(end) == '@' && !h.startsCode(end) {
		end = h.find(end+1, "<{}@")
	}
	h.emitTrimmed(syntax.ForeignText, end)
}

// startsCode reports whether an @ within text starts Chemical:
//
//	<p>Hello @(name), @if(late) { hurry }</p>  // both do
//	<p>Write to me@if(x).org</p>               // this one is text
func (h *htmlScanner) startsCode(at int) bool {
	next := h.byteAt(at + 1)
	return next == '{' || next == '(' || isSpace(h.text[at-1]) && h.isIf(at)
}

// branch reads a keyword of the given length, any condition, and the brace after them.
func (h *htmlScanner) branch(keyword int) {
	h.emit(syntax.ForeignKeyword, h.at+keyword)
	if h.more() && h.has("(") {
		h.embedded()
	}
	if !h.more() || !h.has("{") {
		h.fail(macrokit.Malformed, h.host.Offset()-1, h.host.Offset(), "expected `{` after this, to start the branch")
		return
	}
	h.blocks = append(h.blocks, htmlBlock{h.at, len(h.elements)})
	h.emit(syntax.ForeignPunctuation, h.at+1)
}

// endBlock reads the brace that ends the body or a branch, and any `@else` after it.
func (h *htmlScanner) endBlock() {
	h.closeElements()
	h.blocks = h.blocks[:len(h.blocks)-1]
	if len(h.blocks) == 0 {
		h.next()
		return
	}
	h.emit(syntax.ForeignPunctuation, h.at+1)
	if !h.more() || !h.hasWord(h.at, "@else") {
		return
	}
	end := h.at + len("@else")
	for _, word := range []string{"@if", "if"} {
		if next := h.spaceEnd(end); h.hasWord(next, word) {
			end = next + len(word)
			break
		}
	}
	h.branch(end - h.at)
}

func (h *htmlScanner) openingTag() {
	opening := h.tagStart("<")
	if h.tagRest(opening) != opened || isVoidElement(opening.name) {
		return
	}
	h.elements = append(h.elements, opening)
	if strings.EqualFold(opening.name, "script") {
		h.script()
	} else if opening.name == "pre" && h.pre == 0 {
		h.pre = len(h.elements)
	}
}

func (h *htmlScanner) tagRest(of tag) tagStop {
	stop := h.attributes(of)
	for ; stop == atBrace; stop = h.attributes(of) {
		h.embedded()
	}
	return stop
}

func (h *htmlScanner) closingTag() {
	closing := h.tagStart("</")
	end := h.at
	h.tagRest(closing)
	if len(h.elements) == h.blocks[len(h.blocks)-1].outside {
		h.fail(MalformedMarkup, closing.start, end, fmt.Sprintf("`</%s>` has no opening tag", closing.name))
		return
	}
	opening := h.elements[len(h.elements)-1]
	h.keepElements(len(h.elements) - 1)
	switch {
	case closing.name == opening.name:
	case strings.HasPrefix(closing.name, opening.name): // the compiler compares no further
		h.host.Report(MismatchedTag, closing.start, end, mismatch(opening, closing))
	default:
		h.fail(MalformedMarkup, closing.start, end, mismatch(opening, closing))
	}
}

// script reads what a script element holds: raw text, unless every brace in it holds a plain value.
func (h *htmlScanner) script() {
	const closer = "</script"
	end := h.find(h.at, "<")
	for end < len(h.text) && !strings.EqualFold(h.text[end:min(end+len(closer), len(h.text))], closer) {
		end = h.find(end+1, "<")
	}
	var braces []int
	for at := h.at; at < end && !h.rawScripts; at++ {
		if h.text[at] != '{' {
			continue
		}
		if !h.isPlainValue(at) {
			braces = nil
			break
		}
		braces = append(braces, at)
	}
	for _, brace := range braces {
		if brace >= h.at {
			h.emitTrimmed(syntax.ForeignText, brace)
			h.ambiguous()
		}
	}
	h.emitTrimmed(syntax.ForeignText, max(end, h.at))
}

func isVoidElement(name string) bool {
	switch name {
	case "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr":
		return true
	}
	return false
}
