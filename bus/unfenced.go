//go:build unfenced

package bus

// Fenced is false in this build: stale workers carry on, and their chunks are stored.
const Fenced = false
