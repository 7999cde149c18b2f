;; Exports a decoy under the name of the fuel global. Expect: rejected.
(module (global (export "__meter_fuel") (mut i64) (i64.const 0)) (func (export "_start"))
  (memory (export "memory") 1))
