// Package watch tells which directories of a tree have changed, so that a caller
// need not examine the others. It works on local Linux file systems; elsewhere
// New fails and the caller compares every file.
//
// Add a directory before listing it, and Drain before answering: the kernel
// queues an event before the write that caused it returns, so no finished write
// is missed. Writes through a memory map that is still open, or through a hard
// link outside the tree, raise no event.
package watch
