;; Imports something the host does not offer. Expect: rejected, naming the import.
(module (import "env" "mystery" (func)) (func (export "_start"))
  (memory (export "memory") 1))
