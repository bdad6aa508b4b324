package catalog

// This file finds where a component passes its props on, as in `<Button {...props}>`.

import (
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A Forward is something that gets the props of a component without their being named.
type Forward struct {
	// Element is the name of an HTML element. If it is empty, the props go to Component, which is nil unless documented.
	Element   string
	Component *Item
	// Props are those of Component that a caller can set this way, and that no earlier list has.
	Props []*Item
}

// maxForwards is how many tags are followed from one component.
const maxForwards = 16

// Forwards returns what a component passes its props on to, and then what those pass them on to.
func (c *Catalog) Forwards(item *Item) []Forward {
	if item.Kind != model.Component {
		return nil
	}
	taken := map[string]bool{}
	for _, prop := range item.Members {
		taken[prop.Name] = true
	}
	var forwards []Forward
	visited := map[*Item]bool{item: true}
	pending := c.spreadsIn(item)
	for ; len(pending) > 0 && len(forwards) < maxForwards; pending = pending[1:] {
		next := pending[0]
		forward := Forward{Element: next.element}
		if next.component != nil {
			if visited[next.component] {
				continue
			}
			visited[next.component] = true
			for _, inner := range c.spreadsIn(next.component) {
				inner.fixed = append(inner.fixed, next.fixed...)
				pending = append(pending, inner)
			}
			if next.component.Page != nil {
				forward.Component = next.component
				forward.Props = next.openProps(taken)
			}
		}
		isSame := func(other Forward) bool {
			return other.Element == forward.Element && other.Component == forward.Component
		}
		if !slices.ContainsFunc(forwards, isSame) {
			forwards = append(forwards, forward)
		}
	}
	return forwards
}

// A spread is a tag that gets all of a component's props. It is that of an element or of a component.
type spread struct {
	element   string
	component *Item
	// fixed are the attributes that follow the props in the tag, and so replace a caller's.
	fixed []string
}

// openProps returns the component's props that are neither fixed nor taken, and takes them.
func (s spread) openProps(taken map[string]bool) []*Item {
	var props []*Item
	for _, prop := range s.component.Members {
		if !taken[prop.Name] && !slices.Contains(s.fixed, prop.Name) {
			taken[prop.Name] = true
			props = append(props, prop)
		}
	}
	return props
}

// A componentCode is the tokens of a component's declaration. Most of them are in no node, since they are another language's.
type componentCode struct {
	*syntax.Tree
	first, last syntax.TokenID
}

func (code componentCode) text(id syntax.TokenID) string {
	return code.Text(code.Tokens[min(id, code.last)])
}

func (c *Catalog) spreadsIn(component *Item) []spread {
	if component.File.withheld {
		return nil
	}
	code := componentCode{component.File.Tree, component.first, component.last}
	var spreads []spread
	// names are those that stand for the props: the parameter, and the rest in `const { size, ...rest } = props`.
	var names []string
	for id := code.first; id < code.last; id++ {
		switch {
		case names == nil && code.Tokens[id].Kind == syntax.LParen:
			names = append(names, code.text(id+1))
			// `#styled Wide(Button)` wraps a component.
			if wrapped := c.targetAt(component.File, id+1); wrapped != nil && wrapped.Kind == model.Component {
				spreads = append(spreads, spread{component: wrapped.shownAs})
			}
		case code.isRestOf(id, names):
			names = append(names, code.text(id+1))
		case code.isSpreadOf(id, names):
			if found, ok := c.spreadAt(component.File, code, id-1); ok {
				spreads = append(spreads, found)
			}
		}
	}
	return spreads
}

// isRestOf reports whether a token is the dots in `...rest } = props`, with one of the names for props.
func (code componentCode) isRestOf(dots syntax.TokenID, names []string) bool {
	return code.isLastInBraces(dots) && code.text(dots+3) == "=" && slices.Contains(names, code.text(dots+4))
}

// isSpreadOf reports whether a token is the dots in the attribute `{...props}`, with one of the names for props.
func (code componentCode) isSpreadOf(dots syntax.TokenID, names []string) bool {
	if !code.isLastInBraces(dots) {
		return false
	}
	isAttribute := code.text(dots-1) == "{" && code.text(dots-2) != "="
	return isAttribute && slices.Contains(names, code.text(dots+1))
}

// isLastInBraces reports whether a token is the dots in `...name }`.
func (code componentCode) isLastInBraces(dots syntax.TokenID) bool {
	return code.text(dots) == "..." && code.text(dots+2) == "}"
}

// spreadAt describes the tag among whose attributes the brace of a `{...props}` stands.
func (c *Catalog) spreadAt(file *File, code componentCode, brace syntax.TokenID) (spread, bool) {
	start, found := code.tagStart(brace)
	if !found {
		return spread{}, false
	}
	if element := strings.TrimSpace(code.text(start)[len("<"):]); element != "" {
		return spread{element: element}, true
	}
	component := c.targetAt(file, start+1)
	if component == nil || component.Kind != model.Component {
		return spread{}, false
	}
	return spread{component: component.shownAs, fixed: code.attributesAfter(brace)}, true
}

// tagStart returns the `<` or the `<div` of the tag that a token lies directly in.
func (code componentCode) tagStart(id syntax.TokenID) (syntax.TokenID, bool) {
	for depth := 0; id > code.first && depth <= 0; {
		id--
		depth += code.nesting(id)
		if depth == 0 && code.Tokens[id].Kind == syntax.ForeignTag {
			return id, strings.HasPrefix(code.text(id), "<")
		}
	}
	return 0, false
}

// attributesAfter returns the attributes from a token to the end of its tag, but for those whose value is computed.
// Such a value is often made from the caller's.
func (code componentCode) attributesAfter(id syntax.TokenID) []string {
	var names []string
	for depth := 0; id < code.last && (depth > 0 || code.Tokens[id].Kind != syntax.ForeignTag); id++ {
		depth += code.nesting(id)
		if depth == 0 && code.Tokens[id].Kind == syntax.Identifier && code.text(id+2) != "{" {
			names = append(names, code.text(id))
		}
	}
	return names
}

// nesting returns 1 for an opening brace, -1 for a closing one, and 0 for any other token.
func (code componentCode) nesting(id syntax.TokenID) int {
	switch code.text(id) {
	case "{":
		return 1
	case "}":
		return -1
	}
	return 0
}
