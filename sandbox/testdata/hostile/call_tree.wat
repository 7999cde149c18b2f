;; 2^60 calls with no loop instruction. Expect: suspended by the function-entry check.
(module
  (func $f (param $d i32)
    (if (local.get $d) (then
      (call $f (i32.sub (local.get $d) (i32.const 1)))
      (call $f (i32.sub (local.get $d) (i32.const 1))))))
  (func (export "_start") (call $f (i32.const 60)))
  (memory (export "memory") 1))
