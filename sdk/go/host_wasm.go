package gunheat

//go:wasmimport gunheat_v1 attach
func attach(block *float64)

//go:wasmimport gunheat_v1 exchange
func exchange()
