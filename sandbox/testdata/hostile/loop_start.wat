;; Spins in the start section. Expect: instantiation returns; the spin is metered.
(module (func $s (loop $l (br $l))) (start $s) (func (export "_start"))
  (memory (export "memory") 1))
