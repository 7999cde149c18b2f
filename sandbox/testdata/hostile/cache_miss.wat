;; Slowest time per unit of fuel: dependent loads over 32 MiB. Expect: suspended every tick.
(module (memory (export "memory") 512)
  (func (export "_start") (local $x i32) (local $p i32) (loop $l
    (local.set $p (i32.shr_u (local.get $x) (i32.const 7)))
    (local.set $x (i32.add (i32.mul (local.get $x) (i32.const 1664525))
      (i32.add (i32.load8_u (local.get $p)) (i32.const 1013904223))))
    (i32.store8 (local.get $p) (local.get $x))
    (br $l))))
