package refgen

import (
	"cmp"
	"context"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/transformers/refgen/internal/catalog"
)

// noRepository warns that --github-links has nothing to link a module to.
const noRepository diag.Code = "W1403"

// A checkout is what git says about a working tree.
type checkout struct{ web, commit string }

// findRepositories tells each module where its files are on the web. A remote module is linked at the
// commit that was fetched, since the target's branches and tags mean nothing in its repository.
func findRepositories(ctx *compiler.TransformerContext, modules []*catalog.Module, ref string) {
	checkouts := map[string]checkout{}
	home, warned := ctx.Graph().LibraryHome, false
	for _, m := range modules {
		if m.Origin == module.Embedded || len(m.Files) == 0 {
			continue
		}
		if m.Origin == module.Library {
			// Libraries are installed, and a repository around their folder is someone else's.
			if home.URL != "" {
				m.Repository = catalog.Repository{URL: blobURL(home.URL, cmp.Or(ref, "main")), Folder: path.Join(home.Folder, filepath.Base(m.Dir))}
			}
			continue
		}
		top := workingTree(m.Dir)
		found, known := checkouts[top]
		if !known && top != "" {
			found = checkout{webURL(git(ctx.Context(), top, "config", "--get", "remote.origin.url")), git(ctx.Context(), top, "rev-parse", "--verify", "--quiet", "HEAD")}
			checkouts[top] = found
		}
		if m.IsOwn() && ref != "" {
			found.commit = ref
		}
		if folder, err := filepath.Rel(top, m.Dir); found.web != "" && err == nil {
			m.Repository = catalog.Repository{URL: blobURL(found.web, cmp.Or(found.commit, "HEAD")), Folder: filepath.ToSlash(folder)}
		} else if m.IsOwn() && !warned {
			warned = true
			ctx.Report(diag.New(noRepository, source.Span{}, "module `%s` gets no repository links: it is not in a git checkout whose `origin` is on the web", m.ID))
		}
	}
}

func blobURL(repository, ref string) string {
	return repository + (&url.URL{Path: "/blob/" + ref}).EscapedPath()
}

// workingTree returns the nearest folder from dir upwards that has a .git, or nothing.
func workingTree(dir string) string {
	for {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

// git returns a command's output, or nothing if it fails.
func git(ctx context.Context, dir string, args ...string) string {
	output, _ := exec.CommandContext(ctx, "git", append([]string{"-C", dir}, args...)...).Output()
	return strings.TrimSpace(string(output))
}

// webURL turns a remote's address into that of its pages, without any user name or token.
// It returns nothing for a remote on this machine.
func webURL(remote string) string {
	if host, rest, ok := strings.Cut(remote, ":"); ok && !strings.HasPrefix(rest, "//") && len(host) > 1 && !strings.Contains(host, "/") {
		remote = "ssh://" + host + "/" + strings.TrimPrefix(rest, "/")
	}
	address, err := url.Parse(remote)
	if err != nil || address.Host == "" {
		return ""
	}
	web := url.URL{Scheme: address.Scheme, Host: address.Host, Path: strings.TrimSuffix(strings.TrimSuffix(address.Path, "/"), ".git")}
	switch address.Scheme {
	case "http", "https":
	case "ssh", "git", "git+ssh":
		web.Scheme, web.Host = "https", address.Hostname()
	default:
		return ""
	}
	return web.String()
}
