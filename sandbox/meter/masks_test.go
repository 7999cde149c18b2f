package meter

import (
	"fmt"
	"testing"

	"github.com/gunheat/gunheat/sandbox/sandboxtest"
)

func TestABranchOnMaskedBitsAndZeroGoesTheRightWay(t *testing.T) {
	// Each has a type and a comparison to fill in. Local 1 is zero, and local 2 holds the masked bits.
	tests := []string{
		"(%[1]s.%[2]s (%[1]s.const 0) (%[1]s.and (local.get 0) (%[1]s.const -2)))",
		"(%[1]s.%[2]s (%[1]s.and (local.get 0) (%[1]s.const -2)) (%[1]s.const 0))",
		"(local.set 2 (%[1]s.and (local.get 0) (%[1]s.const -2))) (%[1]s.%[2]s (local.get 1) (local.get 2))",
		"(local.set 2 (%[1]s.and (local.get 0) (%[1]s.const -2))) (%[1]s.%[2]s (local.get 2) (local.get 1))",
	}
	const module = `(module (func (export "f") (param %[1]s) (result i32) (local %[1]s %[1]s)
		(block %[2]s (br_if 0) (return (i32.const 0))) (i32.const 1)))`
	run := newSpecRun(t)
	for _, kind := range []string{"i32", "i64"} {
		for _, op := range []string{"lt_s", "lt_u", "gt_s", "gt_u", "le_s", "le_u", "ge_s", "ge_u"} {
			for i, test := range tests {
				test = fmt.Sprintf(test, kind, op)
				pair := run.instantiate(t, test, sandboxtest.Assemble(t, fmt.Sprintf(module, kind, test)))
				for _, bits := range []int64{0, 6, -6} {
					a, b := int64(0), bits
					if i%2 == 1 {
						a, b = b, a
					}
					less := a < b
					if op[3] == 'u' {
						less = uint64(a) < uint64(b)
					}
					holds := map[string]bool{"lt": less, "ge": !less, "le": less || a == b, "gt": !less && a != b}
					got, err := pair.metered.ExportedFunction("f").Call(t.Context(), uint64(bits))
					if err != nil || (uint32(got[0]) == 1) != holds[op[:2]] {
						t.Errorf("with %d, %s gives %v and the error %v", bits, test, got, err)
					}
				}
				pair.close()
			}
		}
	}
}
