package lift

import "testing"

func TestOnlyAnExpressionWithOneMatchIsPlainText(t *testing.T) {
	plain := map[string]string{" ": " ", ", ": ", ", `\.`: ".", `\\`: `\`, `\|\|`: "||", "\n": "\n", "a]": "a]"}
	for expression, want := range plain {
		if got, ok := plainText(expression); !ok || got != want {
			t.Errorf("%q is %q, %v", expression, got, ok)
		}
	}
	for _, expression := range []string{"", ".", `\s`, `\1`, " +", "a|b", "[,]", `\`, "^a", "a{2}", "é"} {
		if _, ok := plainText(expression); ok {
			t.Errorf("%q counts as plain", expression)
		}
	}
}
