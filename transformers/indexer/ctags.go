package indexer

import (
	"bufio"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
)

// maxPattern is how many bytes of a line a tag's pattern holds, as in Universal Ctags.
const maxPattern = 96

// The mode and the separator together tell readers that names and paths are escaped.
const tagsHeader = "!_TAG_FILE_FORMAT\t2\t/extended format/\n" +
	"!_TAG_FILE_SORTED\t1\t/0=unsorted, 1=sorted, 2=foldcase/\n" +
	"!_TAG_OUTPUT_FILESEP\tslash\t/slash or backslash/\n" +
	"!_TAG_OUTPUT_MODE\tu-ctags\t/u-ctags or e-ctags/\n" +
	"!_TAG_PROGRAM_NAME\tex\t//\n"

// writeTags writes a tag for each named definition that is not local. Editors read paths from the
// folder of the tags file.
func writeTags(program *model.Program, folder string, out *bufio.Writer) error {
	from, err := realFolder(folder)
	if err != nil {
		return err
	}
	files := distinctFiles(program)
	perFile := make([][]string, len(files))
	parallel.Each(len(files), func(index int) {
		file := files[index]
		defer parallel.Blame(file.Path())
		if file.Module.Origin == module.Embedded {
			return // an editor cannot open it
		}
		path := filepath.ToSlash(from.Shorten(file.Path()))
		var tag []byte
		for r := range file.References() {
			if r.Role == model.Definition && !r.Symbol.Is(model.Local) {
				tag = appendTag(tag[:0], program, r, path)
				perFile[index] = append(perFile[index], string(tag))
			}
		}
	})
	tags := slices.Concat(perFile...)
	slices.Sort(tags)
	out.WriteString(tagsHeader)
	for _, tag := range slices.Compact(tags) {
		out.WriteString(tag)
	}
	return nil
}

// appendTag appends the line for a definition. Its fields have tabs between them:
//
//	area  src/a.ch  /^public func area() {$/;"  kind:function  line:2  namespace:geo  access:public
func appendTag(tag []byte, program *model.Program, r model.Reference, path string) []byte {
	symbol := r.Symbol
	line := r.Span().Position().Line
	tag = appendEscaped(tag, r.Node().Text())
	tag = append(tag, '\t')
	tag = appendEscaped(tag, path)
	tag = append(tag, '\t')
	tag = appendPattern(tag, r.File.Tree.File.Line(line))
	tag = append(tag, `;"`...)
	tag = appendTagField(tag, "kind", symbol.Kind.String())
	tag = appendTagField(tag, "line", strconv.Itoa(line))
	if owner := symbol.Owner(); owner != nil && !owner.Is(model.Local) {
		tag = appendTagField(tag, owner.Kind.String(), program.QualifiedName(owner))
	}
	tag = appendTagField(tag, "access", symbol.Visibility.String())
	return append(tag, '\n')
}

func appendTagField(tag []byte, name, value string) []byte {
	tag = append(tag, '\t')
	tag = append(tag, name...)
	tag = append(tag, ':')
	return appendEscaped(tag, value)
}

// appendPattern appends a search for a line, or for as much of its start as a pattern can hold.
func appendPattern(tag []byte, line string) []byte {
	end := patternLength(line)
	tag = append(tag, "/^"...)
	for index, c := range []byte(line[:end]) {
		if c == '\\' || c == '/' || c == '$' && index == end-1 {
			tag = append(tag, '\\')
		}
		tag = append(tag, c)
	}
	if end == len(line) {
		tag = append(tag, '$')
	}
	return append(tag, '/')
}

// patternLength returns how many bytes of a line go into its pattern. A long line is cut between two characters.
// Any line is cut at a control character, since a search is an editor's command, which nothing in the line may end.
func patternLength(line string) int {
	for index, c := range line {
		if index >= maxPattern || c < ' ' && c != '\t' {
			return index
		}
	}
	return len(line)
}

// appendEscaped appends a name, a path or a field's value as tags(5) says.
func appendEscaped(tag []byte, text string) []byte {
	for index, c := range []byte(text) {
		switch {
		case c == '\\':
			tag = append(tag, `\\`...)
		case c == '\t':
			tag = append(tag, `\t`...)
		case c == '\n':
			tag = append(tag, `\n`...)
		case c == '\r':
			tag = append(tag, `\r`...)
		case c < ' ' || c == 0x7f || index == 0 && (c == '!' || c == ' '):
			tag = fmt.Appendf(tag, `\x%02X`, c)
		default:
			tag = append(tag, c)
		}
	}
	return tag
}
