package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"strings"
)

// indent is one level of a JSON document's indentation.
const indent = "  "

// encodeWithList writes a document that ends in an empty list, with an element for each finding in that list.
// The elements are encoded one by one, since a whole report takes several times the memory of its findings.
func encodeWithList[D []record | sarifLog, E record | result](out *bufio.Writer, document D, findings []Finding, elementOf func(Finding) E) error {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(document)
	if err != nil {
		return err
	}
	text := buffer.String()
	inside := strings.LastIndex(text, "[]") + len("[")
	// Each line after the list closes one level that it is in.
	margin := strings.Repeat(indent, strings.Count(text[inside:], "\n")-1)
	encoder.SetIndent(margin+indent, indent)
	out.WriteString(text[:inside])
	for index, f := range findings {
		buffer.Reset()
		err = encoder.Encode(elementOf(f))
		if err != nil {
			return err
		}
		if index > 0 {
			out.WriteByte(',')
		}
		out.WriteString("\n" + margin + indent)
		out.Write(bytes.TrimSuffix(buffer.Bytes(), []byte("\n")))
	}
	if len(findings) > 0 {
		out.WriteString("\n" + margin)
	}
	_, err = out.WriteString(text[inside:])
	return err
}
