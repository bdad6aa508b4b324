package lab

import (
	"slices"
	"strconv"
	"strings"

	"ex/compiler/syntax"
)

// textMethod implements std's string and string_view. It returns nil for a method that it does not have.
func (c *call) textMethod(t text, stored pointer) value {
	if changed := c.changedText(t); changed != nil {
		if stored.into != nil {
			*c.slot(stored, c.node) = changed
		}
		return null{}
	}
	if u, tainted := c.unknownArgument(); tainted {
		return u
	}
	switch c.name {
	case "to_view", "to_string", "data", "c_str", "copy":
		return t
	case "size":
		return size(len(t))
	case "empty":
		return truth(t == "")
	case "reserve":
		return null{}
	case "get":
		character, _ := c.element(t, c.arg(0).value, c.node)
		return character
	case "substring", "subview":
		return c.slice(t, c.integer(c.arg(0)), c.integer(c.arg(1)))
	case "skip":
		return c.slice(t, c.integer(c.arg(0)), int64(len(t)))
	}
	c.spend(len(t)/bytesPerStep, c.node)
	switch c.name {
	case "equals", "equals_view", "equals_text":
		return truth(string(t) == c.textAt(0))
	case "starts_with":
		return truth(strings.HasPrefix(string(t), c.textAt(0)))
	case "ends_with":
		return truth(strings.HasSuffix(string(t), c.textAt(0)))
	case "contains":
		return truth(strings.Contains(string(t), c.textAt(0)))
	case "find":
		return size(strings.Index(string(t), c.textAt(0)))
	case "find_last":
		return size(strings.LastIndex(string(t), c.textAt(0)))
	case "to_int", "to_i32", "to_uint", "to_u32":
		number, err := strconv.ParseInt(strings.TrimSpace(string(t)), 10, 33)
		if err != nil || number < 0 && strings.HasPrefix(c.name, "to_u") {
			return standardCase("Err", unknown{c.node})
		}
		return standardCase("Ok", whole(number))
	case "trim":
		return text(strings.TrimSpace(string(t)))
	case "split":
		parts := new(list)
		for part := range strings.SplitSeq(string(t), string([]byte{byte(c.integer(c.arg(0)))})) {
			c.spend(1, c.node)
			parts.items = append(parts.items, text(part))
		}
		return parts
	}
	return nil
}

// changedText returns what a method makes of a string, or nil if it is not one that changes it.
func (c *call) changedText(t text) value {
	switch c.name {
	case "clear":
		return text("")
	case "append", "append_view", "append_string", "append_char_ptr", "append_expr":
		return c.appended(t, c.arg(0).value, c.node)
	case "append_integer", "append_uinteger", "append_with_len":
		if u, tainted := c.unknownArgument(); tainted {
			return u
		} else if c.name == "append_with_len" {
			return c.appended(t, c.slice(text(c.textAt(0)), 0, c.integer(c.arg(1))), c.node)
		}
		return c.appended(t, integer{c.integer(c.arg(0)), 64, c.name == "append_uinteger"}, c.node)
	}
	return nil
}

// appended returns a text with another text, a character or a number after it.
func (e *Evaluator) appended(to, added value, at syntax.Node) value {
	start, isText := to.(text)
	if !isText {
		return to
	}
	var end string
	switch added, _ := e.follow(added, pointer{}, at); added := added.(type) {
	case text:
		end = string(added)
	case integer:
		end = strconv.FormatInt(added.bits, 10)
		if added.width == 8 {
			end = string([]byte{byte(added.bits)})
		} else if added.unsigned {
			end = strconv.FormatUint(uint64(added.bits), 10)
		}
	case unknown:
		return added
	default:
		return unknown{at}
	}
	e.spend((len(start)+len(end))/bytesPerStep, at)
	return start + text(end)
}

func (c *call) slice(t text, start, end int64) text {
	if start < 0 || start > end || end > int64(len(t)) {
		c.fault(c.node, "the range from %d to %d is outside a string of %d", start, end, len(t))
	}
	return t[start:end]
}

// listMethod implements std's vector and span. It returns nil for a method that it does not have.
func (c *call) listMethod(l *list) value {
	switch c.name {
	case "size":
		return size(len(l.items))
	case "empty":
		return truth(len(l.items) == 0)
	case "data":
		return pointer{into: l}
	case "get", "get_ptr", "get_ref":
		// A vector's get gives the item and a span's a pointer to it, which all but `*` treat alike.
		item, stored := c.element(l, c.arg(0).value, c.node)
		if c.name == "get_ptr" || c.node.Parent().Kind() == syntax.KindUnary && c.node.Parent().Op() == syntax.Star {
			return stored
		}
		return item
	case "last", "last_ptr":
		return pointer{l, len(l.items) - 1}
	case "push", "push_back":
		l.items = append(l.items, c.copied(c.arg(0).value, c.node))
	case "set":
		_, stored := c.element(l, c.arg(0).value, c.node)
		*c.slot(stored, c.node) = c.copied(c.arg(1).value, c.node)
	case "remove", "erase":
		_, stored := c.element(l, c.arg(0).value, c.node)
		c.spend(len(l.items), c.node)
		l.items = slices.Concat(l.items[:stored.index], l.items[stored.index+1:])
	case "remove_last", "pop_back":
		l.items = l.items[:max(len(l.items)-1, 0)]
	case "clear":
		l.items = nil
	case "reserve":
	default:
		return nil
	}
	return null{}
}
