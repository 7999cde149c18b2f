;; Spins in _initialize. Expect: suspended like any other code.
(module (func (export "_initialize") (loop $l (br $l))) (func (export "_start"))
  (memory (export "memory") 1))
