// Package rules has only tests. They hold the whole repository to the rules of docs/architecture.md.
package rules
