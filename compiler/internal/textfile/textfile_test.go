package textfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestDecode(t *testing.T) {
	for name, test := range map[string]struct{ raw, want string }{
		"empty":         {"", ""},
		"line ends":     {"a\r\nb\n", "a\r\nb\n"},
		"lone returns":  {"a\rb\r\r\nc\r", "a\nb\n\r\nc\n"},
		"Latin-1":       {"// caf\xe9", "// caf\xe9"},
		"UTF-8 mark":    {"\xef\xbb\xbfé", "é"},
		"only a mark":   {"\xef\xbb\xbf", ""},
		"little-endian": {"\xff\xfea\x00\xe9\x00", "aé"},
		"big-endian":    {"\xfe\xff\x00a\xd8\x3d\xde\x00", "a😀"},
	} {
		if text, err := Decode("a.ch", []byte(test.raw)); err != nil || text != test.want {
			t.Errorf("%s: got %q, %v", name, text, err)
		}
	}
}

func TestDecodeLeavesItsInputAlone(t *testing.T) {
	raw := []byte("a\rb")
	text, err := Decode("a.ch", raw)
	if err != nil || string(raw) != "a\rb" {
		t.Fatalf("the input is now %q, with the error %v", raw, err)
	}
	clear(raw)
	if text != "a\nb" {
		t.Errorf("the text is now %q", text)
	}
}

func TestRead(t *testing.T) {
	for raw, want := range map[string]string{"": "", "a\rb": "a\nb", "\xff\xfea\x00": "a"} {
		path := filepath.Join(t.TempDir(), "a b.ch")
		if err := os.WriteFile(path, []byte(raw), 0o600); err != nil {
			t.Fatal(err)
		}
		if text, err := Read(path); err != nil || text != want {
			t.Errorf("%q: got %q, %v", raw, text, err)
		}
	}
}

func TestReadRefuses(t *testing.T) {
	folder := t.TempDir()
	huge := filepath.Join(folder, "huge.ch")
	if err := errors.Join(os.WriteFile(huge, nil, 0o600), os.Truncate(huge, MaxSize+1)); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]error{
		folder: ErrNotRegular, huge: ErrTooLarge, filepath.Join(folder, "none.ch"): fs.ErrNotExist,
	} {
		if _, err := Read(path); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", path, err, want)
		}
	}
}
