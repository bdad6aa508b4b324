package indexer

import (
	"cmp"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/module"
	"ex/transformers/internal/worktree"
)

// A scipPackage is how symbols name their module. A library's own index and its users' have to agree on it.
type scipPackage struct{ name, version string }

// A release is what git says about a working tree. Either part may be empty.
type release struct{ owner, tag string }

// packagesOf returns the package of each module of the graph. A version, if given, is that of the target's repository.
func packagesOf(ctx *compiler.TransformerContext, version string) []scipPackage {
	graph := ctx.Graph()
	targetTop := worktree.Top(graph.Dir)
	releases := map[string]release{}
	taken := map[scipPackage]bool{}
	packages := make([]scipPackage, len(graph.Modules))
	// Importers come last in the graph, and keep the plain name.
	for index, m := range slices.Backward(graph.Modules) {
		found := scipPackage{m.ID, m.Version}
		// A repository around installed libraries is someone else's.
		if m.Origin == module.Own || m.Origin == module.Remote {
			top := worktree.Top(m.Dir)
			if _, known := releases[top]; !known && top != "" {
				releases[top] = releaseAt(ctx, top)
			}
			found.name = ownedName(m, releases[top].owner)
			if m.Origin == module.Own {
				found.version = releases[top].tag
			}
			if m.Origin == module.Own && top == targetTop {
				found.version = cmp.Or(version, found.version)
			}
		}
		if taken[found] {
			found.name += "/" + m.ID
		}
		taken[found] = true
		packages[index] = found
	}
	return packages
}

// releaseAt asks git about a working tree. Without git, an origin or a tag, that part stays empty.
func releaseAt(ctx *compiler.TransformerContext, top string) release {
	origin, _ := ctx.Git(top, "", "config", "--get", "remote.origin.url")
	owner, repository := splitAddress(origin)
	if homeOwner, home := splitAddress(ctx.Graph().LibraryURL); home != "" && owner == homeOwner && repository == home {
		return release{} // users have these modules as installed libraries, of no known version
	}
	return release{owner, versionTag(ctx, top)}
}

// versionTag returns the tag of the commit that is checked out, or "". It prefers v2.0 to v2.0-rc1, and that to latest.
func versionTag(ctx *compiler.TransformerContext, top string) string {
	describe := []string{"describe", "--tags", "--exact-match"}
	versions := []string{"--match", "v[0-9]*", "--match", "[0-9]*"}
	releases := slices.Concat(versions, []string{"--exclude", "*-*"})
	for _, filter := range [][]string{releases, versions, nil} {
		if tag, err := ctx.Git(top, "", slices.Concat(describe, filter)...); err == nil {
			return strings.TrimSpace(tag)
		}
	}
	return ""
}

// splitAddress returns the last two names of a repository's address, in lower case as hosts ignore it.
//
//	https://github.com/acme/json
//	git@github.com:Acme/json.git
func splitAddress(address string) (owner, repository string) {
	address = strings.ToLower(strings.TrimSpace(address))
	if _, rest, isURL := strings.Cut(address, "://"); isURL {
		_, address, _ = strings.Cut(rest, "/") // what comes before can hold a password
	} else if _, path, hasHost := strings.Cut(address, ":"); hasHost {
		address = path
	}
	names := strings.FieldsFunc(address, func(r rune) bool { return r == '/' || r == '\\' })
	if len(names) < 2 {
		return "", ""
	}
	return names[len(names)-2], strings.TrimSuffix(names[len(names)-1], ".git")
}

// ownedName puts the owner in the place of a module's scope, as Chemical's compiler does for a remote module.
// A module without a manifest is named after its file, and has no scope.
func ownedName(m *module.Module, owner string) string {
	if owner == "" || m.Manifest == "" {
		return m.ID
	}
	return owner + "." + m.Name[strings.LastIndex(m.Name, ".")+1:]
}
