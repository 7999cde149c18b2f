package emit

import (
	"github.com/gunheat/gunheat/sandbox/java/classfile"
	"github.com/gunheat/gunheat/sandbox/java/ir"
)

// These are from the index of instructions in WebAssembly's specification.
const (
	i32Eq  = 0x46
	i32LtS = 0x48
	i32LtU = 0x49
	i64Ne  = 0x52
	i32Add = 0x6a
	i32Sub = 0x6b
)

// byType holds an op's opcodes for arguments of each type. A reference counts as an int.
type byType struct{ int, long, float, double int }

func (b byType) of(kind ir.Type) int {
	switch kind {
	case ir.Long:
		return b.long
	case ir.Float:
		return b.float
	case ir.Double:
		return b.double
	}
	return b.int
}

var arithmetic = map[ir.Op]byType{
	ir.Eq:            {0x46, 0x51, 0x5b, 0x61},
	ir.Ne:            {0x47, 0x52, 0x5c, 0x62},
	ir.Lt:            {0x48, 0x53, 0x5d, 0x63},
	ir.Gt:            {0x4a, 0x55, 0x5e, 0x64},
	ir.Le:            {0x4c, 0x57, 0x5f, 0x65},
	ir.Ge:            {0x4e, 0x59, 0x60, 0x66},
	ir.Add:           {0x6a, 0x7c, 0x92, 0xa0},
	ir.Sub:           {0x6b, 0x7d, 0x93, 0xa1},
	ir.Mul:           {0x6c, 0x7e, 0x94, 0xa2},
	ir.Div:           {0x6d, 0x7f, 0x95, 0xa3},
	ir.LeadingZeros:  {int: 0x67, long: 0x79},
	ir.TrailingZeros: {int: 0x68, long: 0x7a},
	ir.BitCount:      {int: 0x69, long: 0x7b},
	ir.Rem:           {int: 0x6f, long: 0x81},
	ir.And:           {int: 0x71, long: 0x83},
	ir.Or:            {int: 0x72, long: 0x84},
	ir.Xor:           {int: 0x73, long: 0x85},
	ir.Shl:           {int: 0x74, long: 0x86},
	ir.Shr:           {int: 0x75, long: 0x87},
	ir.UShr:          {int: 0x76, long: 0x88},
	ir.ExtendByte:    {int: 0xc0},
	ir.ExtendShort:   {int: 0xc1},
	ir.Abs:           {float: 0x8b, double: 0x99},
	ir.Neg:           {float: 0x8c, double: 0x9a},
	ir.Ceil:          {float: 0x8d, double: 0x9b},
	ir.Floor:         {float: 0x8e, double: 0x9c},
	ir.Rint:          {float: 0x90, double: 0x9e},
	ir.Sqrt:          {float: 0x91, double: 0x9f},
	ir.Min:           {float: 0x96, double: 0xa4},
	ir.Max:           {float: 0x97, double: 0xa5},
	ir.Reinterpret:   {0xbe, 0xbf, 0xbc, 0xbd},
}

// conversions holds the opcodes for converting to each type. Those of two bytes saturate.
var conversions = map[ir.Type]byType{
	ir.Int:    {long: 0xa7, float: 0xfc00, double: 0xfc02},
	ir.Long:   {int: 0xac, float: 0xfc04, double: 0xfc06},
	ir.Float:  {int: 0xb2, long: 0xb4, double: 0xb6},
	ir.Double: {int: 0xb7, long: 0xb9, float: 0xbb},
}

var loads = map[classfile.Type]int{
	ir.Int: 0x28, ir.Reference: 0x28, ir.Long: 0x29, ir.Float: 0x2a, ir.Double: 0x2b,
	classfile.Boolean: 0x2c, classfile.Byte: 0x2c, classfile.Short: 0x2e, classfile.Char: 0x2f,
}

var stores = map[classfile.Type]int{
	ir.Int: 0x36, ir.Reference: 0x36, ir.Long: 0x37, ir.Float: 0x38, ir.Double: 0x39,
	classfile.Boolean: 0x3a, classfile.Byte: 0x3a, classfile.Short: 0x3b, classfile.Char: 0x3b,
}
