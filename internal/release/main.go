// Release builds the archives of ex for every supported platform, with a file of their checksums.
// Run it from the root of a clone: go run ./internal/release
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing/fstest"
	"time"

	"ex/internal/gitcache"
)

func main() {
	output := flag.String("o", "dist", "write the archives to `folder`")
	platforms := flag.String("platforms", "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64", "build for this `list`")
	flag.Parse()
	log.SetFlags(0)
	if err := release(*output, strings.Split(*platforms, ",")); err != nil {
		log.Fatal(err)
	}
}

func release(output string, platforms []string) error {
	version, err := git("describe", "--tags", "--always", "--dirty")
	if err != nil {
		return err
	}
	// Files get the commit's time, so that one commit always gives the same archives.
	date, err := git("show", "--no-patch", "--format=%cI")
	if err != nil {
		return err
	}
	committed, err := time.Parse(time.RFC3339, date)
	err = errors.Join(err, os.MkdirAll(output, 0o777))
	if err != nil {
		return err
	}
	var checksums bytes.Buffer
	for _, platform := range platforms {
		system, arch, _ := strings.Cut(platform, "/")
		name := fmt.Sprintf("ex_%s_%s_%s", version, system, arch)
		files, err := contents(name, system, arch, committed)
		if err != nil {
			return fmt.Errorf("building for %s: %w", platform, err)
		}
		var archive bytes.Buffer
		if system == "windows" {
			name, err = name+".zip", writeZip(&archive, files)
		} else {
			name, err = name+".tar.gz", writeTar(&archive, files)
		}
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(output, name), archive.Bytes(), 0o666); err != nil {
			return err
		}
		fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)
		log.Println(filepath.Join(output, name))
	}
	return os.WriteFile(filepath.Join(output, "SHA256SUMS"), checksums.Bytes(), 0o666)
}

// contents builds the binary, and returns it in a folder with the manual.
func contents(folder, system, arch string, committed time.Time) (_ fs.FS, err error) {
	staging, err := os.MkdirTemp("", "ex-release-*")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(staging)) }()
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=true", "-ldflags=-s -w",
		"-tags=urfave_cli_no_template", "-o", staging, "./runner/cmd/ex")
	build.Env = append(build.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return nil, err
	}
	files := fstest.MapFS{}
	add := func(from fs.FS, pattern string, mode fs.FileMode) {
		names, errGlob := fs.Glob(from, pattern)
		for _, name := range names {
			data, errRead := fs.ReadFile(from, name)
			files[folder+"/"+name] = &fstest.MapFile{Data: data, Mode: mode, ModTime: committed}
			err = errors.Join(err, errRead)
		}
		err = errors.Join(err, errGlob)
	}
	add(os.DirFS(staging), "ex*", 0o755)
	for _, pattern := range []string{"*.md", "LICENSE*", "docs/*.*"} {
		add(os.DirFS("."), pattern, 0o644)
	}
	for _, name := range []string{folder, folder + "/docs"} {
		files[name] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: committed}
	}
	return files, err
}

func writeZip(to io.Writer, files fs.FS) error {
	archive := zip.NewWriter(to)
	return errors.Join(archive.AddFS(files), archive.Close())
}

func writeTar(to io.Writer, files fs.FS) error {
	compressed := gzip.NewWriter(to)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}

func git(args ...string) (string, error) {
	output, err := gitcache.Command{Args: args}.Run(context.Background())
	if err != nil {
		return "", err
	}
	return strings.TrimSpace(output), nil
}
