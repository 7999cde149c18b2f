;; Declares 8 tables of 1 GiB each. Expect: rejected.
(module
  (table 134217727 funcref)
  (table 134217727 funcref)
  (table 134217727 funcref)
  (table 134217727 funcref)
  (table 134217727 funcref)
  (table 134217727 funcref)
  (table 134217727 funcref)
  (table 134217727 funcref)
  (func (export "_start"))
  (memory (export "memory") 1))
