package listing

// This file works on the text of types, of which it knows only the brackets, the quotes and the words.

import (
	"iter"
	"strconv"
	"strings"
)

// scanText returns where a name, a type or a value ends: at a closing bracket that it has not opened,
// or at a mark of the line that stands outside all brackets and quotes.
//
//	fun(int, int) -> bool, char)    ends before the second comma
func scanText(text string) (end int, isBalanced bool) {
	depth := 0
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			length := quotedLength(text[at:])
			if length == 0 {
				return at, false
			}
			at += length - 1
		case '(', '[', '{', '<':
			depth++
		case ')', ']', '}', '>':
			isArrow := text[at] == '>' && strings.HasSuffix(text[:at], " -") && strings.HasPrefix(text[at:], "> ")
			if isArrow {
				continue
			}
			if depth == 0 {
				return at, true
			}
			depth--
		case ',', ':', ' ', '.':
			if depth == 0 && startsWithMark(text[at:]) {
				return at, true
			}
		}
	}
	return len(text), depth == 0 && !strings.HasSuffix(text, " -") && !strings.HasSuffix(text, ".")
}

func startsWithMark(text string) bool {
	for _, mark := range [...]string{", ", ": ", " @", " = ", variadicMark} {
		if strings.HasPrefix(text, mark) {
			return true
		}
	}
	return false
}

// quotedLength returns the length of the string in Go's quotes that a text starts with, or 0.
func quotedLength(text string) int {
	if !strings.HasPrefix(text, `"`) {
		return 0
	}
	quoted, _ := strconv.QuotedPrefix(text) // it is empty after an error
	return len(quoted)
}

// words yields the start and the end of each name in a type, such as `int`, `$0` and `std:std::string`.
func words(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for at := 0; at < len(text); {
			end := at
			for end < len(text) && !endsWord(text[end:]) {
				end++
			}
			if end > at && !yield(at, end) {
				return
			}
			at = end + max(1, quotedLength(text[end:]))
		}
	}
}

func endsWord(rest string) bool {
	switch rest[0] {
	case ' ', '(', ')', '[', ']', '{', '}', '<', '>', ',', ';', '*', '&', '|', '"':
		return true
	case ':', '.':
		return startsWithMark(rest)
	}
	return false
}

// Words returns the names in a type, in order.
func Words(text string) []string {
	var all []string
	for start, end := range words(text) {
		all = append(all, text[start:end])
	}
	return all
}

// Replace returns a type with each name replaced.
func Replace(text string, replacement func(word string) string) string {
	var replaced strings.Builder
	copied := 0
	for start, end := range words(text) {
		if next := replacement(text[start:end]); next != text[start:end] {
			replaced.WriteString(text[copied:start])
			replaced.WriteString(next)
			copied = end
		}
	}
	if copied == 0 {
		return text
	}
	return replaced.String() + text[copied:]
}

// Instance cuts `app:Map<int, $0>` into its name and its arguments. The name is empty for a type of any other form.
func Instance(text string) (name string, args []string) {
	name, rest, isGeneric := strings.Cut(text, "<")
	if all := Words(name); len(all) != 1 || all[0] != name {
		return "", nil
	}
	if !isGeneric {
		return name, nil
	}
	args, rest = arguments(rest)
	if rest != ">" {
		return "", nil
	}
	return name, args
}

// arguments returns the items that a text starts with, and the rest from the bracket that closes their list.
func arguments(text string) (args []string, rest string) {
	for hasMore := true; hasMore; {
		end, _ := scanText(text)
		args = append(args, text[:end])
		text, hasMore = strings.CutPrefix(text[end:], ", ")
	}
	return args, text
}

// Instantiate returns a type with arguments in the place of $0, $1 and so on.
func Instantiate(text string, args []string) string {
	return Replace(text, func(word string) string {
		digits, isParam := strings.CutPrefix(word, "$")
		position, err := strconv.Atoi(digits)
		if !isParam || err != nil || position < 0 || position >= len(args) {
			return word
		}
		return args[position]
	})
}

// TrimArguments returns a type in which each instance has only as many arguments as keep says.
func TrimArguments(text string, keep func(name string, args []string) int) string {
	for start, end := range words(text) {
		if !strings.HasPrefix(text[end:], "<") {
			continue
		}
		args, rest := arguments(text[end+1:])
		rest, isClosed := strings.CutPrefix(rest, ">")
		if !isClosed {
			break
		}
		for index, arg := range args {
			args[index] = TrimArguments(arg, keep)
		}
		args = args[:keep(text[start:end], args)]
		if len(args) == 0 {
			return text[:end] + TrimArguments(rest, keep)
		}
		return text[:end] + "<" + strings.Join(args, ", ") + ">" + TrimArguments(rest, keep)
	}
	return text
}
