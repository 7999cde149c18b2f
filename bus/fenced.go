//go:build !unfenced

package bus

// Fenced is false only under the build tag "unfenced", which exists to prove that the chaos
// run notices a stale worker's frames.
const Fenced = true
