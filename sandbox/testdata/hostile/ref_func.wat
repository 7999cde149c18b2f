;; Each ref.func makes the engine keep a host object. Expect: rejected.
(module (func $f) (elem declare func $f)
  (func (export "_start") (loop $l (drop (ref.func $f)) (br $l)))
  (memory (export "memory") 1))
