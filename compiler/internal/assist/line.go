package assist

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"ex/compiler/source"
)

// A Line is the text of an import, up to the cursor. It is read by itself, as a string that is still open has no token.
//
//	import { trim } from "../text/ca
//
// Its Words are import, trim and from. Its Folder is `../text/`, and `ca` is Typed.
type Line struct {
	// Words are those before the name or the string that the cursor is in.
	Words               []string
	InString, InComment bool
	// Folder is the part of the string up to its last slash.
	Folder string
	// Typed is the rest of the string, or the word that ends at the cursor. Before is all that precedes it.
	Typed, Before string
}

// LineBefore reads the line that ends at offset.
func LineBefore(file *source.File, offset uint32) (line Line) {
	text := file.Text[:offset]
	text = text[strings.LastIndexAny(text, "\r\n")+1:]
	parts := strings.Split(text, `"`)
	last := parts[len(parts)-1]
	line.InString = len(parts)%2 == 0
	if line.InString {
		cut := strings.LastIndexByte(last, '/') + 1
		line.Folder = last[:cut]
		line.Typed = last[cut:]
	} else {
		rest := strings.TrimRightFunc(last, isWordRune)
		line.Typed = last[len(rest):]
		parts[len(parts)-1] = rest
	}
	line.Before = text[:len(text)-len(line.Typed)]
	for index := 0; index < len(parts); index += 2 {
		line.InComment = line.InComment || strings.Contains(parts[index], "//")
		line.Words = append(line.Words, strings.FieldsFunc(parts[index], func(r rune) bool { return !isWordRune(r) })...)
	}
	return line
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// Last returns the last of the words, or "".
func (l Line) Last() string {
	if len(l.Words) == 0 {
		return ""
	}
	return l.Words[len(l.Words)-1]
}

// NamesIn returns the folders in a folder, and the files with one of the extensions. It leaves out hidden ones.
func NamesIn(folder string, extensions ...string) (names []string) {
	entries, _ := os.ReadDir(folder) // a folder that cannot be listed has nothing to offer
	for _, entry := range entries {
		isWanted := !entry.Type().IsRegular() || slices.Contains(extensions, filepath.Ext(entry.Name()))
		if isWanted && entry.Name()[0] != '.' {
			names = append(names, entry.Name())
		}
	}
	return names
}
