;; Never ends its turn. Expect: suspended every tick, killed cleanly.
(module (func (export "_start") (loop $l (br $l)))
  (memory (export "memory") 1))
