package frame

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
)

// fill sets a value's fields by reflection, so that one which the encoder forgets fails the test.
func fill(v reflect.Value, chance *rand.Rand) {
	if v.Kind() != reflect.Slice && chance.IntN(4) == 0 && v.Type() != reflect.TypeFor[Frame]() {
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, chance)
		}
	case reflect.Slice:
		n := chance.IntN(3)
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for i := range n {
			fill(v.Index(i), chance)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), chance)
	case reflect.Float64:
		v.SetFloat(Round(chance.NormFloat64() * math.Pow10(chance.IntN(18)-4)))
	case reflect.Int, reflect.Int64:
		v.SetInt(chance.Int64N(1000))
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		v.SetString("#word")
	}
}

func TestAppendJSONWritesWhatMarshalDoes(t *testing.T) {
	chance := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		var f Frame
		fill(reflect.ValueOf(&f).Elem(), chance)
		want, _ := json.Marshal(f)
		if got, err := f.AppendJSON([]byte("kept")); err != nil || string(got) != "kept"+string(want) {
			t.Fatalf("%v\n got %s\nwant %s", err, got, want)
		}
	}
}

func TestMissingListsAreWrittenEmpty(t *testing.T) {
	if got, _ := new(Frame).AppendJSON(nil); string(got) != `{"seq":0,"round":0,"tick":0,"tanks":[],"bullets":[]}` {
		t.Errorf("got %s", got)
	}
}

func TestRoundGivesOnlyWhatJSONCanCarry(t *testing.T) {
	for _, c := range [][2]float64{{1.23456, 1.235}, {-0.0001, 0}, {math.NaN(), 0}, {math.Inf(1), 1e12}, {-1e300, -1e12}} {
		if got := Round(c[0]); math.Float64bits(got) != math.Float64bits(c[1]) {
			t.Errorf("Round(%v) = %v, want %v", c[0], got, c[1])
		}
	}
}
