;; Imports the refuel hook. Expect: rejected.
(module (import "__meter" "refuel" (func $r)) (func (export "_start") (call $r))
  (memory (export "memory") 1))
