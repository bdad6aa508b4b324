package indexer

import (
	"bufio"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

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

func appendTag(tag []byte, program *model.Program, r model.Reference, path string) []byte {
	symbol, line := r.Symbol, r.Span().Position().Line
	tag = append(appendEscaped(tag, r.Node().Text()), '\t')
	tag = append(appendEscaped(tag, path), '\t')
	tag = appendPattern(tag, r.File.Tree.File.Line(line))
	tag = append(append(tag, ";\"\tkind:"...), symbol.Kind.String()...)
	tag = strconv.AppendInt(append(tag, "\tline:"...), int64(line), 10)
	if owner := symbol.Owner(); owner != nil && !owner.Is(model.Local) {
		tag = append(append(append(tag, '\t'), owner.Kind.String()...), ':')
		tag = appendEscaped(tag, program.QualifiedName(owner))
	}
	tag = append(append(tag, "\taccess:"...), symbol.Visibility.String()...)
	return append(tag, '\n')
}

// appendPattern appends a search for a line. It holds the start of a line that is long or has a control
// character: a search is an editor's command, which nothing in the line may end.
func appendPattern(tag []byte, line string) []byte {
	end := 0
	for end < len(line) && (line[end] >= ' ' || line[end] == '\t') && (end < maxPattern || end < maxPattern+utf8.UTFMax && !utf8.RuneStart(line[end])) {
		end++
	}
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

// appendEscaped appends a name, a path or a field's value as tags(5) says.
func appendEscaped(tag []byte, text string) []byte {
	for index, c := range []byte(text) {
		switch {
		case c == '\\' || c == '\t' || c == '\n' || c == '\r':
			tag = append(tag, '\\', `\tnr`[strings.IndexByte("\\\t\n\r", c)])
		case c < ' ' || c == 0x7f || index == 0 && (c == '!' || c == ' '):
			tag = fmt.Appendf(tag, `\x%02X`, c)
		default:
			tag = append(tag, c)
		}
	}
	return tag
}
