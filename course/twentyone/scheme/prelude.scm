; The built-in procedures that call other procedures. Written in Scheme, they serve both evaluators.

(define (fold-left combine result items)
  (if (null? items)
      result
      (fold-left combine (combine result (car items)) (cdr items))))

(define (fold-right combine result items)
  (fold-left (lambda (later item) (combine item later)) result (reverse items)))

(define (reduce combine if-empty items)
  (if (null? items)
      if-empty
      (fold-left (lambda (earlier item) (combine item earlier)) (car items) (cdr items))))

(define (filter keep? items)
  (reverse (fold-left (lambda (kept item) (if (keep? item) (cons item kept) kept)) '() items)))

(define (map procedure . lists)
  (fold-right (lambda (row later) (cons (apply procedure row) later)) '() (apply zip lists)))

(define (append-map procedure . lists)
  (apply append (apply map procedure lists)))

(define (for-each procedure . lists)
  (fold-left (lambda (ignored row) (apply procedure row)) #t (apply zip lists)))
