// Package fused has the fault that the engine must not have.
package fused

// MulAdd is rounded once on arm64, and twice on amd64 v1.
func MulAdd(a, b, c float64) float64 { return a*b + c }
