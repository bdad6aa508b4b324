// Package startup makes the start of the process faster. It is imported for its effect.
//
// Go initializes the packages that are ready in the order of their paths. This one imports next to nothing,
// so it comes before the libraries, which allocate a megabyte of tables before main runs.
package startup
