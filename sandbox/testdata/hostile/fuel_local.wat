;; The same trick against an injected local. Expect: rejected.
(module (func (export "_start") (loop $l (local.set 0 (i64.const 1000000)) (br $l)))
  (memory (export "memory") 1))
