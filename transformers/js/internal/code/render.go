package code

import (
	"encoding/json"
	"slices"
	"strconv"
	"unicode/utf16"

	"ex/compiler/source"
)

// A Renderer writes one file of JavaScript, and its source map in the format of ECMA-426.
type Renderer struct {
	text     []byte
	mappings []byte
	sources  []*source.File
	indexes  map[*source.File]int
	// column is that of the end of text, in UTF-16 units as every column of a map is.
	column int
	// last is the segment that the next one is relative to.
	last           segment
	lineHasSegment bool
	// cursor is the last place that was looked up in a source, so that a long line is not counted again and again.
	cursor place
}

type segment struct{ column, source, sourceLine, sourceColumn int }

type place struct {
	file         *source.File
	offset       uint32
	line, column int
}

// Write appends code and a line end. Its marks are offsets in from, which is nil for code that has no source.
func (r *Renderer) Write(text string, from *source.File) {
	if from == nil {
		r.startSegment()
	}
	// Unlike append, this doubles a long text's room.
	if needed := len(r.text) + 2*len(text); needed > cap(r.text) {
		r.text = slices.Grow(r.text, max(needed, 4<<10))
	}
	depth := 0
	for index := 0; index < len(text); index++ {
		switch char := text[index]; char {
		case indent:
			depth++
		case outdent:
			depth--
		case '\n':
			r.endLine()
			for range depth {
				r.text = append(r.text, "  "...)
			}
			r.column = 2 * depth
		case markStart:
			offset := uint32(0)
			// Of several marks in a row, the last is the most exact.
			for index++; text[index] != markEnd; index++ {
				offset = offset*10 + uint32(text[index]-'0')
			}
			if index+1 == len(text) || text[index+1] != markStart {
				r.addMapping(from, offset)
			}
		default:
			end := index + 1
			for end < len(text) && text[end] >= ' ' {
				end++
			}
			r.text = append(r.text, text[index:end]...)
			r.column += units(text[index:end])
			index = end - 1
		}
	}
	r.endLine()
}

// BlankLine appends an empty line.
func (r *Renderer) BlankLine() { r.endLine() }

func (r *Renderer) endLine() {
	r.text = append(r.text, '\n')
	r.mappings = append(r.mappings, ';')
	r.column = 0
	r.last.column = 0
	r.lineHasSegment = false
}

// startSegment writes a segment's column. With no more than that, it says that the code there has no source.
func (r *Renderer) startSegment() {
	if r.lineHasSegment {
		r.mappings = append(r.mappings, ',')
	}
	r.lineHasSegment = true
	r.addDelta(&r.last.column, r.column)
}

func (r *Renderer) addMapping(from *source.File, offset uint32) {
	if offset == Nowhere {
		r.startSegment()
		return
	}
	index := r.last.source
	if from != r.cursor.file {
		index = r.indexOf(from)
	}
	r.moveCursor(from, offset)
	r.startSegment()
	r.addDelta(&r.last.source, index)
	r.addDelta(&r.last.sourceLine, r.cursor.line)
	r.addDelta(&r.last.sourceColumn, r.cursor.column)
}

// indexOf returns a file's place among the map's sources, to which it is added if need be.
func (r *Renderer) indexOf(file *source.File) int {
	index, known := r.indexes[file]
	if !known {
		if r.indexes == nil {
			r.indexes = map[*source.File]int{}
		}
		index = len(r.sources)
		r.indexes[file] = index
		r.sources = append(r.sources, file)
	}
	return index
}

func (r *Renderer) moveCursor(file *source.File, offset uint32) {
	starts := file.LineStarts()
	line, isStart := slices.BinarySearch(starts, offset)
	if !isStart {
		line--
	}
	if r.cursor.file != file || r.cursor.line != line {
		r.cursor = place{file: file, offset: starts[line], line: line}
	}
	if offset >= r.cursor.offset {
		r.cursor.column += units(file.Text[r.cursor.offset:offset])
	} else {
		r.cursor.column -= units(file.Text[offset:r.cursor.offset])
	}
	r.cursor.offset = offset
}

func units(text string) (count int) {
	for _, char := range text {
		count += utf16.RuneLen(char)
	}
	return count
}

// addDelta writes how far a field has moved, in base 64 with the sign in the lowest bit.
func (r *Renderer) addDelta(field *int, value int) {
	const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	rest := (value - *field) << 1
	if rest < 0 {
		rest = -rest | 1
	}
	*field = value
	for ; rest >= 32; rest >>= 5 {
		r.mappings = append(r.mappings, digits[rest&31|32])
	}
	r.mappings = append(r.mappings, digits[rest])
}

// Text returns the JavaScript.
func (r *Renderer) Text() []byte { return r.text }

// MapHeader is how each source map starts, by which one is known to be safe to replace.
const MapHeader = `{"version":3,"x_generator":"ex",`

// SourceMap returns the map, in which each source has the address that urlOf gives, and its text.
// A stamp that is not nil becomes its field x_module.
func (r *Renderer) SourceMap(urlOf func(*source.File) string, stamp any) ([]byte, error) {
	urls := make([]string, len(r.sources))
	texts := make([]string, len(r.sources))
	for index, file := range r.sources {
		urls[index] = urlOf(file)
		texts[index] = file.Text
	}
	return json.Marshal(struct {
		Version   int      `json:"version"`
		Generator string   `json:"x_generator"`
		Stamp     any      `json:"x_module,omitempty"`
		Sources   []string `json:"sources"`
		Texts     []string `json:"sourcesContent"`
		Names     []string `json:"names"`
		Mappings  string   `json:"mappings"`
	}{3, "ex", stamp, urls, texts, []string{}, string(r.mappings)})
}

// Number returns a literal for a whole number.
func Number(value int) Expr { return Expr{strconv.Itoa(value), Unary, Constant} }
