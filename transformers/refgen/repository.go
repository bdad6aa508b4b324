package refgen

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/transformers/internal/worktree"
	"ex/transformers/refgen/internal/catalog"
)

// noRepository warns that --github-links has nothing to link a module to.
const noRepository diag.Code = "W1403"

var errNoOrigin = errors.New("it is not in a git checkout whose `origin` is on the web")

// A checkout is what git says about a working tree.
type checkout struct {
	web    *url.URL
	commit string
	// err says why web is nil.
	err error
}

// findRepositories tells each module where its files are on the web. The ref is one of the target's repository,
// and means nothing in another, so the modules of others are linked at the commit that is checked out.
func findRepositories(ctx *compiler.TransformerContext, modules []*catalog.Module, ref string) {
	checkouts := map[string]checkout{"": {err: errNoOrigin}}
	targetTop := worktree.Top(ctx.Graph().Dir)
	warned := false
	for _, m := range modules {
		if m.Origin == module.Embedded || !m.HasSources() {
			continue
		}
		top := worktree.Top(m.Dir)
		found, known := checkouts[top]
		if !known {
			found = readCheckout(ctx, top)
			checkouts[top] = found
		}
		if found.err != nil {
			if m.IsOwn() && !warned {
				warned = true
				ctx.Report(diag.New(noRepository, source.Span{}, "module `%s` gets no repository links: %s", m.ID, explainGit(top, found.err)))
			}
			continue
		}
		folder := filepath.ToSlash(strings.TrimPrefix(m.Dir[len(top):], string(filepath.Separator)))
		if m.Origin == module.Library && !found.isHome(ctx.Graph(), folder) {
			continue
		}
		revision := cmp.Or(found.commit, "HEAD")
		if m.IsOwn() && top == targetTop {
			revision = cmp.Or(ref, revision)
		}
		m.Repository = repositoryAt(found.web, revision, folder)
	}
}

// isHome reports whether a library's folder lies in a checkout of the repository that publishes it.
// Only then is its commit known. Any other repository around an installed library is someone else's.
func (c checkout) isHome(graph *module.Graph, folder string) bool {
	return c.commit != "" && strings.EqualFold(c.web.String(), graph.LibraryURL) && path.Dir(folder) == graph.LibraryFolder
}

func readCheckout(ctx *compiler.TransformerContext, top string) checkout {
	ask := func(args ...string) (string, error) {
		output, err := ctx.Git(top, "", args...)
		return strings.TrimSpace(output), err
	}
	// get-url spells out the short forms that `insteadOf` defines.
	remote, err := ask("remote", "get-url", "origin")
	if err != nil && !exitedWith(err, noSuchRemote) {
		return checkout{err: err}
	}
	web := webURL(remote)
	if web == nil {
		// `insteadOf` can also lead away from the web, to a mirror on this machine.
		remote, _ = ask("config", "--get", "remote.origin.url")
		web = webURL(remote)
	}
	if web == nil {
		return checkout{err: errNoOrigin}
	}
	commit, _ := ask("rev-parse", "--verify", "--quiet", "HEAD") // a new repository has none
	return checkout{web: web, commit: commit}
}

// The exit statuses by which git answers no.
const (
	noneIgnored  = 1 // of check-ignore
	noSuchRemote = 2 // of remote get-url
)

func exitedWith(err error, status int) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.ExitCode() == status
}

// explainGit says why git failed in a working tree.
func explainGit(top string, err error) string {
	if text := err.Error(); strings.Contains(text, "dubious ownership") || strings.Contains(text, "unsafe repository") {
		return fmt.Sprintf("the checkout belongs to another user; if you trust it, run `git config --global --add safe.directory %s`", top)
	}
	return err.Error()
}

// repositoryAt returns where a host shows a folder's files at a revision. A host that is not known is taken to be like GitHub.
func repositoryAt(web *url.URL, revision, folder string) catalog.Repository {
	route := "/blob/" + revision
	linePrefix := "#L"
	switch host := strings.ToLower(web.Hostname()); {
	case host == "bitbucket.org":
		route = "/src/" + revision
		linePrefix = "#lines-"
	case host == "codeberg.org", strings.HasPrefix(host, "gitea."), strings.HasPrefix(host, "forgejo."):
		// These find out by themselves whether the revision is a branch, a tag or a commit.
		route = "/src/" + revision
	case strings.HasPrefix(host, "gitlab."):
		route = "/-/blob/" + revision
	}
	return catalog.Repository{URL: web.String() + (&url.URL{Path: route}).EscapedPath(), Folder: folder, LinePrefix: linePrefix}
}

// webURL turns a remote's address into that of its pages, without any user name or token.
// It returns nil for a remote on this machine.
func webURL(remote string) *url.URL {
	host, rest, hasColon := strings.Cut(remote, ":")
	isLikeSCP := hasColon && !strings.HasPrefix(rest, "//") && len(host) > 1 && !strings.Contains(host, "/")
	if isLikeSCP {
		remote = "ssh://" + host + "/" + strings.TrimPrefix(rest, "/")
	}
	address, err := url.Parse(remote)
	if err != nil || address.Host == "" {
		return nil
	}
	repository := strings.TrimSuffix(strings.TrimSuffix(address.Path, "/"), ".git")
	switch address.Scheme {
	case "http", "https":
		return &url.URL{Scheme: address.Scheme, Host: address.Host, Path: repository}
	case "ssh", "git", "git+ssh":
		return &url.URL{Scheme: "https", Host: address.Hostname(), Path: repository}
	}
	return nil
}
