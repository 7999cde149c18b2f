;; Invalid as written, but valid once a fuel global is appended. Expect: rejected.
(module (func (export "_start") (loop $l (global.set 0 (i64.const 1000000)) (br $l)))
  (memory (export "memory") 1))
