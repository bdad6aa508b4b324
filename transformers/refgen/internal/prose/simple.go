package prose

import "strings"

// appendSimple renders what most comments are, without building a tree: a web address, or paragraphs
// with code spans. It reports false if the text may have any other Markdown in it.
func appendSimple(to []byte, text string, hasLinks bool) ([]byte, bool) {
	if isAddress(text) {
		return append(append(append(append(append(to, `<p><a href="`...), text...), `">`...), text...), "</a></p>\n"...), true
	}
	open := false
	for line := range strings.SplitSeq(text, "\n") {
		if continued := strings.TrimLeft(line, " "); open && continued != "" {
			line = continued
		}
		switch {
		case line == "":
			if open {
				to, open = append(to, "</p>\n"...), false
			}
			continue
		case startsBlock(line) || line[len(line)-1] <= ' ':
			return nil, false
		case open:
			to = append(to, '\n')
		default:
			to, open = append(to, "<p>"...), true
		}
		for line != "" {
			plain, rest, hasCode := strings.Cut(line, "`")
			if !isPlain(plain, hasLinks) {
				return nil, false
			}
			to, line = AppendEscaped(to, plain), rest
			if hasCode {
				code, after, closed := strings.Cut(rest, "`")
				if !closed || code == "" || code[0] == ' ' || strings.HasPrefix(after, "`") {
					return nil, false
				}
				to, line = append(AppendEscaped(append(to, "<code>"...), code), "</code>"...), after
			}
		}
	}
	if open {
		to = append(to, "</p>\n"...)
	}
	return to, true
}

func startsBlock(line string) bool {
	rest := strings.TrimLeft(line, "0123456789")
	if rest != line {
		return strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, ")")
	}
	return line[0] <= ' ' || strings.IndexByte("#>-+*=|:[", line[0]) >= 0
}

// isPlain reports whether a piece of a line has no emphasis, link, escape or entity.
func isPlain(text string, hasLinks bool) bool {
	for i := range len(text) {
		if isAlphanumeric(text[i]) || text[i] == ' ' {
			continue
		}
		before, after := text[:i], text[i+1:]
		special := false
		switch text[i] {
		case '~', '@', '\r':
			special = true
		case '\\':
			special = after == "" || !isAlphanumeric(after[0])
		case '*':
			// It takes a star that follows a word to close emphasis.
			special = !strings.HasSuffix(before, " ")
		case '_':
			special = after == "" || !isAlphanumeric(after[0])
		case '&':
			special = !strings.HasPrefix(after, " ") && strings.Contains(after[:min(len(after), 40)], ";")
		case ']':
			special = hasLinks || strings.HasPrefix(after, "(")
		case ':':
			special = strings.HasPrefix(after, "//") || strings.HasSuffix(before, "mailto")
		case '.':
			special = strings.HasSuffix(before, "www")
		}
		if special {
			return false
		}
	}
	return true
}

func isAlphanumeric(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}

func isAddress(text string) bool {
	rest, ok := strings.CutPrefix(text, "https://")
	host, _, _ := strings.Cut(rest, "/")
	dot := strings.LastIndexByte(host, '.')
	if !ok || dot < 1 || len(host) > 250 || dot == len(host)-1 || strings.Trim(host[dot+1:], "abcdefghijklmnopqrstuvwxyz") != "" {
		return false
	}
	return isAlphanumeric(rest[len(rest)-1]) && strings.IndexFunc(rest, func(r rune) bool {
		return r >= 0x80 || !isAlphanumeric(byte(r)) && !strings.ContainsRune("./-_#", r)
	}) < 0
}
