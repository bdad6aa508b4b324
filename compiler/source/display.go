package source

import (
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// DisplayPath returns a path for people: from the current folder if it lies under it.
func DisplayPath(path string) string { return CurrentFolder().Shorten(path) }

// A Folder is the real path of a folder that other paths are written from.
type Folder string

// CurrentFolder returns the working folder. It is empty if that is gone.
func CurrentFolder() Folder {
	here, err := os.Getwd()
	if err != nil {
		return ""
	}
	resolved, _ := filepath.EvalSymlinks(here)
	return Folder(resolved)
}

// Shorten returns the path from the folder to a real path under it, and any other path as it is.
func (f Folder) Shorten(path string) string {
	const separator = string(filepath.Separator)
	if f == "" {
		return path
	}
	return strings.TrimPrefix(path, strings.TrimSuffix(string(f), separator)+separator)
}

// Printable replaces the characters that would break a line or that a terminal would act on.
// Text without any stays as it is, so that a path in another encoding still leads to its file.
func Printable(text string) string {
	if !strings.ContainsFunc(text, unicode.IsControl) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// Abridge returns at most limit bytes of a text's first line, followed by mark if there was more.
func Abridge(text string, limit int, mark string) string {
	shown := text[:min(len(text), limit)]
	if end := strings.IndexAny(shown, "\r\n"); end >= 0 {
		shown = shown[:end]
	}
	if len(shown) < len(text) {
		return strings.ToValidUTF8(shown, "") + mark
	}
	return text
}
