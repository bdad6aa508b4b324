package markup

import (
	"errors"
	"html"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"
)

func written(t *testing.T, write func(*Writer)) string {
	t.Helper()
	var out strings.Builder
	var w Writer
	w.Reset(&out)
	write(&w)
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEveryWayInEscapesText(t *testing.T) {
	for text, want := range map[string]string{
		"":                   "",
		`<a href="x">&amp;'`: "&lt;a href=&quot;x&quot;&gt;&amp;amp;'",
		"a\r\n\tb\f":         "a\n\tb",
		"\x00\x1b\x7f":       "\uFFFD\uFFFD\uFFFD",
		"é世😀\uFFFD":          "é世😀\uFFFD",
		"caf\xe9<\xe4\xb8":   "caf\uFFFD&lt;\uFFFD\uFFFD",
	} {
		for way, got := range map[string]string{
			"Text":                written(t, func(w *Writer) { w.Text(text) }),
			"Element":             written(t, func(w *Writer) { w.Element("", text, "") }),
			"Sprintf":             Sprintf("%s", text).String(),
			"Sprintf of an error": Sprintf("%v", errors.New(text)).String(),
		} {
			if got != want {
				t.Errorf("%s of %q gives %q, want %q", way, text, got, want)
			}
		}
	}
}

func TestNoByteGetsOutOfItsText(t *testing.T) {
	for c := range 256 {
		text := string([]byte{'a', byte(c), 'b'})
		got := Sprintf("%s", text).String()
		if strings.ContainsAny(got, `<>"`) || !utf8.ValidString(got) {
			t.Errorf("%q gives %q", text, got)
		}
		if ' ' <= c && c <= '~' && html.UnescapeString(got) != text {
			t.Errorf("%q reads back as %q", text, html.UnescapeString(got))
		}
	}
}

func TestMarkupIsNotEscapedAgain(t *testing.T) {
	got := Sprintf(`<p id="%d">%s</p>`, 7, Concat(Constant("<br>"), Sprintf("<b>%s</b>", "<")))
	if want := `<p id="7"><br><b>&lt;</b></p>`; got.String() != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// A failingOnce fails its first write, and counts them all.
type failingOnce struct{ writes int }

func (f *failingOnce) Write(data []byte) (int, error) {
	f.writes++
	if f.writes == 1 {
		return 0, io.ErrShortWrite
	}
	return len(data), nil
}

func TestWriterKeepsItsFirstError(t *testing.T) {
	var out failingOnce
	var w Writer
	w.Reset(&out)
	w.Text(strings.Repeat("a", flushSize))
	w.Text("more")
	if err := w.Flush(); !errors.Is(err, io.ErrShortWrite) || out.writes != 1 {
		t.Errorf("got %v after %d writes", err, out.writes)
	}
}

func TestAStringDoesNotCompileAsMarkup(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the Go compiler")
	}
	path := filepath.Join("testdata", "refused", "refused.go")
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	output, _ := exec.CommandContext(t.Context(), "go", "build", path).CombinedOutput()
	if got, want := strings.Count(string(output), "cannot use name"), strings.Count(string(text), "// refused"); got != want {
		t.Errorf("%d calls are refused, want %d:\n%s", got, want, output)
	}
}
