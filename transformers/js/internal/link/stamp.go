package link

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/url"
	"path/filepath"
)

// A stamp is the part of a module's source map by which a later run knows the module's output, unchanged and in its place.
// A bundle has none.
type stamp struct {
	// Source is the address of the module's source, from the output.
	Source string `json:"source"`
	// Digest covers the output's path within the output folder, and its text.
	Digest string `json:"digest"`
}

// stamp returns that of a finished output, or nil.
func (w *writer) stamp() any {
	if w.module == nil {
		return nil
	}
	return stamp{Source: w.urlOf(w.module.Path()), Digest: digestOf(w.folder, w.path, w.Text())}
}

func digestOf(folder, path string, text []byte) string {
	hash := sha256.New()
	fmt.Fprintln(hash, filepath.ToSlash(path[len(folder):]))
	hash.Write(text)
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// SourceOf returns the path of the source from which [Program.Modules] has made an output for a folder.
// It is not known for any other file, nor for one that has since been edited, renamed or moved within the folder.
func SourceOf(folder string, output Output) (path string, isKnown bool) {
	var sourceMap struct {
		Stamp stamp `json:"x_module"`
	}
	err := json.Unmarshal(output.SourceMap, &sourceMap)
	if err != nil || sourceMap.Stamp.Digest != digestOf(folder, output.Path, output.Text) {
		return "", false
	}
	address, err := url.Parse(sourceMap.Stamp.Source)
	if err != nil || address.IsAbs() {
		return "", false
	}
	return filepath.Join(filepath.Dir(output.Path), address.Path), true
}
