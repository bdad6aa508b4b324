// Package support holds the JavaScript that compiled programs call, cut into declarations so that a program
// gets only those that it reaches.
//
// In the files, a blank line separates two declarations and stands nowhere else. Each declares one name, which
// starts with `$`. The extern member `List.push` of the standard library is `$List_push`, and takes its receiver
// first. The extern function `sleep` of std.async is `$async_sleep`. If there is also a `$List_contains_plain`,
// that one serves where the elements or keys can be compared with `===`.
package support

import (
	"embed"
	"strings"
)

//go:embed *.js
var files embed.FS

// A Declaration is one function, class, constant or import.
type Declaration struct {
	Name string
	// Text has no comments.
	Text string
	// Index is its place in the library, which is an order in which the declarations can run.
	Index int
}

// A Library has every declaration by its name.
type Library map[string]*Declaration

// Load reads the library.
func Load() Library {
	library := Library{}
	entries, _ := files.ReadDir(".") // the folder is embedded, so it is there
	for _, entry := range entries {
		text, _ := files.ReadFile(entry.Name())
		for paragraph := range strings.SplitSeq(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n\n") {
			code := withoutComments(paragraph)
			if name, _ := nextName(code); name != "" {
				library[name] = &Declaration{Name: name, Text: code, Index: len(library)}
			}
		}
	}
	return library
}

func withoutComments(text string) string {
	var code strings.Builder
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(strings.TrimSpace(line), "//") {
			code.WriteString(line)
		}
	}
	return strings.TrimSpace(code.String())
}

// nextName returns the first word of a text that starts with `$`, and what follows it.
func nextName(text string) (name, rest string) {
	start := strings.IndexByte(text, '$')
	if start < 0 {
		return "", ""
	}
	end := start + 1
	for end < len(text) && (text[end] == '_' || 'a' <= text[end]|0x20 && text[end]|0x20 <= 'z') {
		end++
	}
	return text[start:end], text[end:]
}

// Needs returns the other declarations that one mentions.
func (l Library) Needs(declaration *Declaration) []*Declaration {
	var needs []*Declaration
	for name, rest := nextName(declaration.Text); name != ""; name, rest = nextName(rest) {
		if other := l[name]; other != nil && other != declaration {
			needs = append(needs, other)
		}
	}
	return needs
}

// ExpectSurrogates makes strings count their code points from the start, and not only once input has had a surrogate pair.
func (l Library) ExpectSurrogates() {
	changed := *l["$surrogates"]
	changed.Text = strings.Replace(changed.Text, "false", "true", 1)
	l[changed.Name] = &changed
}

// A Native is a part of JavaScript that does all of a declaration's job, so that a call can go straight to it.
type Native struct {
	// Name is a member of the first argument, or with IsGlobal a function such as `Math.abs`.
	Name             string
	IsGlobal, IsCall bool
}

// Native recognizes a declaration that only passes its parameters on, in one of these forms:
//
//	const $List_push = (list, value) => list.push(value);
//	const $List_length = (list) => list.length;
//	const $Float_abs = (number) => Math.abs(number);
func (d *Declaration) Native() (Native, bool) {
	rest, isArrow := strings.CutPrefix(d.Text, "const "+d.Name+" = (")
	params, body, _ := strings.Cut(strings.TrimSuffix(rest, ";"), ") => ")
	receiver, others, _ := strings.Cut(params, ", ")
	callee, args, isCall := strings.Cut(body, "(")
	if !isArrow || strings.ContainsAny(callee, " [$") {
		return Native{}, false
	}
	if member, isMember := strings.CutPrefix(callee, receiver+"."); isMember {
		return Native{Name: member, IsCall: isCall}, args == others+")" || !isCall && others == ""
	}
	return Native{Name: callee, IsGlobal: true, IsCall: true}, args == params+")"
}
