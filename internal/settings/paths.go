package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"ex/compiler/source"
)

// resultsFolder is the folder, beside ex.toml, that holds the results which that file names. Nothing else is kept
// there and no other tool looks there, so a result can neither replace a project's file nor pass for one, such as a Makefile.
const resultsFolder = "ex-out"

// pathFor returns the absolute path for the value of a flag in a transformer's table.
func (s *Settings) pathFor(table, flagName, value string) (string, error) {
	path, err := s.confined(value)
	if err != nil {
		return "", err
	}
	extension := filepath.Ext(path)
	isResult := flagName == "output" || flagName == "report-output"
	switch {
	case flagName == "baseline" && extension != ".json":
		return "", errors.New("the name of a baseline ends in .json")
	// Writing files is the job of refgen and build, and each replaces only what has its own mark.
	case flagName == "output" && table == "refgen":
	case flagName == "output" && table == "build":
		if extension != ".mjs" && extension != ".js" {
			return "", errors.New("the name of a program ends in .mjs or .js")
		}
	case isResult && !strings.HasPrefix(path, filepath.Join(s.Dir, resultsFolder)+string(filepath.Separator)):
		return "", fmt.Errorf("ex.toml can send a result only into %s, as in %q; --%s can name any place",
			resultsFolder, resultsFolder+"/"+filepath.Base(path), flagName)
	}
	return path, nil
}

// confined returns the absolute path for one in the file, if nothing that is written there can end up elsewhere.
func (s *Settings) confined(name string) (string, error) {
	name = filepath.Clean(filepath.FromSlash(name))
	switch {
	case !filepath.IsLocal(name) || name == "." || strings.ContainsAny(filepath.ToSlash(name), `\:`):
		return "", errors.New("it has to be a path within the project's folder, with forward slashes")
	case strings.EqualFold(name, FileName):
		return "", errors.New("that is this file")
	}
	path := s.Dir
	for part := range strings.SplitSeq(name, string(filepath.Separator)) {
		// What is written into .git can be run. On Windows that folder also answers to GIT~1.
		if strings.HasPrefix(part, ".") || strings.Contains(part, "~") {
			return "", errors.New("no part of it may start with a dot or hold a tilde")
		}
		path = filepath.Join(path, part)
		info, err := os.Lstat(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err == nil {
			err = requirePlain(path, info.Mode())
		}
		if err != nil {
			return "", err
		}
	}
	return path, requireNoLinks(path)
}

// requireNoLinks looks through a folder, since a link in it would lead a write out again.
func requireNoLinks(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return err
		}
		return requirePlain(path, entry.Type())
	})
}

func requirePlain(path string, mode fs.FileMode) error {
	if mode.IsRegular() || mode.Type() == fs.ModeDir {
		return nil
	}
	return fmt.Errorf("%s is a link or a device, which could lead out of the project", source.DisplayPath(path))
}
